// Dense linear algebra on the last two axes. Any axes before them hold separate problems.
#pragma once

#include <ingot/module.h>

namespace ingot {

/// The lower triangular L with L L^T = a. It reads the lower triangle alone, and fails the call
/// unless the matrix is positive definite.
Tensor cholesky(const Operand& a);

struct TriangularOptions {
  bool lower = false;         ///< which triangle is read
  bool transpose = false;     ///< solves a^T x = b instead
  bool unit_diagonal = false; ///< takes the diagonal for ones
};

/// The x with a x = b, where `b` is a vector or has a column for each right side. Leading axes
/// broadcast. A zero on the diagonal fails the call.
Tensor solve_triangular(const Operand& a, const Operand& b, const TriangularOptions& options = {});

struct Eigh {
  Tensor values;  ///< in ascending order
  Tensor vectors; ///< orthonormal columns, each with its largest element positive
};

/// The eigenvalues and eigenvectors of a symmetric matrix. It reads the lower triangle alone.
Eigh eigh(const Operand& a);

} // namespace ingot
