// Householder's reflections make the matrix tridiagonal, and implicit QR steps with Wilkinson's
// shift make it diagonal. Jacobi's method would be shorter, but takes ten times the work.
#include "frontend/dsl/matrices.h"

#include <cfloat>
#include <cmath>

namespace ingot {
namespace {

using detail::at;
using detail::with_row;

/// The matrix is basis^T T basis. `beside[i]` is T[i + 1, i], and its last element is 0.
struct Tridiagonal {
  Tensor diagonal, beside, basis;

  explicit Tridiagonal(const Tensors& all) : diagonal(all[0]), beside(all[1]), basis(all[2]) {}
  Tensors all() const { return {diagonal, beside, basis}; }
};

double epsilon(const Tensor& x) { return x.dtype() == f64 ? DBL_EPSILON : FLT_EPSILON; }

Tensor outer(const Tensor& a, const Tensor& b) { return expand_dims(a, 1) * b; }

/// |size|, with the sign of `x`, and positive where that is 0.
Tensor signed_as(const Tensor& x, const Tensor& size) { return where(x < 0, -size, size); }

/// For a matrix whose largest magnitude is 1, so that no square overflows, and one that underflows
/// does not matter.
Tridiagonal reflect(const Tensor& matrix) {
  const Dim n = matrix.dim(0);
  const Tensor index = arange(n);
  auto clear_row = [&](const Tensors& carry, const Tensors& step) {
    const Tensor &a = carry[0], &basis = carry[1], &k = step[0];
    const Tensor row = at(a, k), tail = where(index > k, row, 0);
    const Tensor first = sum(where(index == k + 1, row, 0));
    const Tensor length = signed_as(first, sqrt(sum(square(tail))));
    // The reflection is 1 - v v^T.
    const Tensor v =
        where(abs(length) > std::pow(epsilon(a), 2),
              where(index == k + 1, tail + length, tail) * rsqrt(length * (length + first)), 0);
    const Tensor p = matmul(a, v), w = p - v * (sum(p * v) / 2);
    return Scanned{{a - (outer(v, w) + outer(w, v)), basis - outer(v, matmul(v, basis))},
                   {at(row, k), -length}};
  };
  const Scanned reduced = scan(clear_row, {matrix, one_hot(index, n, matrix.dtype())}, {index});
  return Tridiagonal({reduced.ys[0], reduced.ys[1], reduced.carry[1]});
}

/// Chases a bulge from row `top` to row `bottom`, between which nothing beside the diagonal is 0.
Tridiagonal sweep(Tridiagonal t, const Tensor& top, const Tensor& bottom) {
  const Tensor last = at(t.diagonal, bottom), coupling = at(t.beside, bottom - 1);
  const Tensor gap = (at(t.diagonal, bottom - 1) - last) / 2;
  const Tensor shift = last - square(coupling) / (gap + signed_as(gap, hypot(gap, coupling)));

  // Turns rows k and k + 1 so that (x, bulge) becomes (r, 0). Their block is [a b; b d].
  auto rotate = [](const Tensors& carry, const Tensors& next) {
    const Tensor &x = carry[0], &bulge = carry[1], &a = carry[2], &b = carry[3], &row = carry[4];
    const Tensor &d = next[0], &below = next[1], &next_row = next[2];
    const Tensor r = hypot(x, bulge), c = where(r > 0, x / r, 1), s = where(r > 0, bulge / r, 0);
    const Tensor mixed = s * (d - a) + 2 * c * b;
    return Scanned{{c * mixed - b, s * below, d - s * mixed, c * below, c * next_row - s * row},
                   {a + s * mixed, r, c * row + s * next_row}};
  };
  const RowBlock block{top + 1, as_dim(bottom - top, t.diagonal.dim(0))};
  const Tensor a = at(t.diagonal, top), b = at(t.beside, top);
  const Scanned turned = scan(rotate, {a - shift, b, a, b, at(t.basis, top)},
                              {block.of(t.diagonal), block.of(t.beside), block.of(t.basis)});
  // A step's r lies beside the row before it, and the last x beside the last.
  const Tensor beside = update_slice(t.beside, 0, top, slice(turned.ys[1], 0, {1}));
  return Tridiagonal(
      {with_row(update_slice(t.diagonal, 0, top, turned.ys[0]), bottom, turned.carry[2]),
       with_row(beside, bottom - 1, turned.carry[0]),
       with_row(update_slice(t.basis, 0, top, turned.ys[2]), bottom, turned.carry[4])});
}

Tridiagonal diagonalize(const Tridiagonal& start) {
  const Dim n = start.diagonal.dim(0);
  const Tensor index = arange(n);
  const Tensor negligible =
      epsilon(start.diagonal) / 2 * max(abs(start.diagonal) + abs(start.beside));
  // With a NaN, nothing is coupled.
  auto is_coupled = [&](const Tensors& t) { return abs(Tridiagonal(t).beside) > negligible; };
  auto step = [&](const Tensors& t) {
    check(t[3] < n * 30, "the eigenvalues do not converge");
    const Tensor bottom = max(where(is_coupled(t), index, 0)) + 1;
    const Tensor top = max(where(~is_coupled(t) & (index < bottom), index + 1, 0));
    Tensors next = sweep(Tridiagonal(t), top, bottom).all();
    next.push_back(t[3] + 1);
    return next;
  };
  Tensors first = start.all();
  first.push_back(zeros(i64, {}));
  return Tridiagonal(while_loop([&](const Tensors& t) { return any(is_coupled(t)); }, step, first));
}

Tensors decompose(const Tensors& xs) {
  const Tensor largest = max(abs(xs[0])), scale = where(largest == 0, 1, largest);
  const Tridiagonal t = diagonalize(reflect(xs[0] / scale));
  const Tensor order = argsort(t.diagonal), rows = take(t.basis, order, 0);
  const Tensor is_largest = arange(rows.dim(1)) == argmax(abs(rows), 1, true);
  // Its sign is NaN for a matrix that is not finite.
  const Tensor signs = sign(sum(where(is_largest, rows, 0), 1, true) + 0 * scale);
  return {take(t.diagonal, order, 0) * scale + 0 * scale, transpose(rows * signs)};
}

/// Equal eigenvalues' vectors have no derivative, and are left out.
Tensors pull_back(const Tensors&, const Tensors& ys, const Tensors& gs) {
  const Tensor &values = ys[0], &vectors = ys[1], index = arange(values.dim(0));
  const Tensor gaps = values - expand_dims(values, 1);
  const Tensor turning =
      where(gaps == 0, 0, matmul(transpose(vectors), gs[1]) / where(gaps == 0, 1, gaps));
  const Tensor inner = where(expand_dims(index, 1) == index, gs[0], turning);
  return {matmul(matmul(vectors, inner), transpose(vectors))};
}

} // namespace

Eigh eigh(const Operand& a) {
  CallSite site("eigh", a.location());
  Autocast off(f32);
  auto one = [](const Tensors& xs) {
    return custom_vjp(decompose, pull_back, {detail::mirrored(xs[0])});
  };
  const Tensors results = detail::for_each_matrix(one, {detail::square_matrices(site, a)});
  return {detail::in_type_of(a, results[0]), detail::in_type_of(a, results[1])};
}

} // namespace ingot
