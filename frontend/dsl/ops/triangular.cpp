// Cholesky's factorisation and substitution, each a loop over rows.
#include "frontend/dsl/matrices.h"

namespace ingot {
namespace {

using detail::at;
using detail::with_row;

/// The other triangle of `a` holds zeros, and so do the rows of x that are not solved yet.
Tensor substitute(const Tensor& a, const Tensor& b, bool is_lower) {
  auto solve_row = [](const Tensors& x, const Tensors& row) {
    const Tensor &weights = row[0], &wanted = row[1], &index = row[2];
    return Scanned{{with_row(x[0], index, (wanted - matmul(weights, x[0])) / at(weights, index))}};
  };
  return scan(solve_row, {zeros(b.dtype(), b.shape())}, {a, b, arange(a.dim(0))},
              {.reverse = !is_lower})
      .carry[0];
}

/// The loop's own gradient would keep every step's x.
Tensor solve(const Tensor& a, const Tensor& b, bool is_lower) {
  auto forward = [&](const Tensors& xs) { return Tensors{substitute(xs[0], xs[1], is_lower)}; };
  auto backward = [&](const Tensors& xs, const Tensors& ys, const Tensors& gs) {
    const Tensor for_b = substitute(transpose(xs[0]), gs[0], !is_lower);
    return Tensors{-matmul(for_b, transpose(ys[0])), for_b};
  };
  return custom_vjp(forward, backward, {a, b})[0];
}

/// Builds the transpose, whose rows are contiguous.
Tensor factor(const Tensor& symmetric) {
  const Tensor columns = arange(symmetric.dim(0));
  auto next_row = [&](const Tensors& upper, const Tensors& given) {
    const Tensor& index = given[1];
    const Tensor rest = given[0] - matmul(take(upper[0], index, 1), upper[0]);
    const Tensor pivot = at(rest, index);
    check(~(pivot <= 0), "the matrix is not positive definite, from its row {} on", {index});
    return Scanned{{with_row(upper[0], index, where(columns >= index, rest / sqrt(pivot), 0))}};
  };
  const Tensor none = zeros(symmetric.dtype(), symmetric.shape());
  return transpose(scan(next_row, {none}, {symmetric, columns}).carry[0]);
}

/// L^-T P L^-1, where P is the lower triangle of L^T g with half its diagonal.
Tensor pull_back_factor(const Tensor& lower, const Tensor& g) {
  const Tensor product = matmul(transpose(lower), g), upper = transpose(lower);
  const Tensor half = solve(upper, (tril(product) + tril(product, -1)) / 2, false);
  return transpose(solve(upper, transpose(half), false));
}

Shape with_leading_axes(const Tensor& leading, const Tensor& matrices) {
  Shape shape = leading.shape();
  shape.insert(shape.end(), {matrices.dim(-2), matrices.dim(-1)});
  return shape;
}

} // namespace

Tensor cholesky(const Operand& a) {
  CallSite site("cholesky", a.location());
  Autocast off(f32);
  auto one = [](const Tensors& xs) {
    auto backward = [](Tensor, Tensor lower, Tensor g) { return pull_back_factor(lower, g); };
    return Tensors{custom_vjp(factor, backward, detail::mirrored(xs[0]))};
  };
  return detail::in_type_of(a, detail::for_each_matrix(one, {detail::square_matrices(site, a)})[0]);
}

Tensor solve_triangular(const Operand& a, const Operand& b, const TriangularOptions& options) {
  CallSite site("solve_triangular", a.location());
  Autocast off(f32);
  Tensor matrices = detail::square_matrices(site, a);
  const bool is_vector = b.tensor().rank() == 1;
  Tensor sides = is_vector ? expand_dims(b, 1) : b.tensor();
  if (sides.rank() == 0 || (sides.dim(-2) - matrices.dim(-1)).constant().value_or(0) != 0)
    site.fail("cannot solve " + a.tensor().type_name() + " for " + b.tensor().type_name());

  // Only their types matter: the promoted one, and the broadcast of the leading axes.
  const Tensor promoted = zeros(a.tensor().dtype(), {}) * zeros(b.tensor().dtype(), {});
  const Tensor leading = sum(matrices, {-2, -1}) + sum(cast(sides, f32), {-2, -1});
  const DType dtype = promoted.dtype() == f64 ? f64 : f32;
  matrices = broadcast_to(cast(matrices, dtype), with_leading_axes(leading, matrices));
  sides = broadcast_to(cast(sides, dtype), with_leading_axes(leading, sides));

  auto one = [&](const Tensors& xs) {
    const Tensor index = arange(xs[0].dim(0));
    Tensor triangle = options.lower ? tril(xs[0]) : triu(xs[0]);
    if (options.unit_diagonal)
      triangle = where(expand_dims(index, 1) == index, 1, triangle);
    else
      check(einsum("ii->i", {triangle}) != 0, "the matrix has 0 on the diagonal, in row {}",
            {index});
    return Tensors{solve(options.transpose ? transpose(triangle) : triangle, xs[1],
                         options.lower != options.transpose)};
  };
  const Tensor x = detail::for_each_matrix(one, {matrices, sides})[0];
  return detail::in_type_of(promoted, is_vector ? squeeze(x, -1) : x);
}

} // namespace ingot
