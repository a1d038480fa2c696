// Products of matrices, and determinants.
#include "frontend/import/onnx/operators.h"

namespace ingot::onnx {
namespace {

using C = const Call&;

Tensor gemm(C c) {
  Tensor a = c.ranked(0, 2), b = c.ranked(1, 2);
  Tensor y = matmul(c.flag("transA") ? transpose(a) : a, c.flag("transB") ? transpose(b) : b);
  auto scaled = [&](const Tensor& x, const char* name) {
    return c.real(name, 1) == 1 ? x : x * c.real(name);
  };
  y = scaled(y, "alpha");
  return cast(c.has(2) && c.real("beta", 1) != 0 ? y + scaled(broadcast_to(c[2], y.shape()), "beta")
                                                 : y,
              a.dtype());
}

Tensor summation(C c) {
  auto equation = c.get<std::string>("equation");
  std::erase(equation, ' ');
  Tensors operands = tensors_of(c.values());
  return einsum(equation, {operands.begin(), operands.end()});
}

/// Gaussian elimination, with the largest element of each column as its pivot.
Tensor determinant(C c) {
  Tensor given = c.ranked(0, 2, max_rank);
  Dim n = given.dim(-1);
  Shape batch = extents(given, 0, given.rank() - 2);
  auto step = [&](const Tensors& carry, const Tensors& x) {
    Tensor k = x[0], rows = expand_dims(arange(n), 1);
    Tensor best = argmax(where(rows >= k, abs(dynamic_slice(carry[0], 2, k, 1)), -1), 1, true);
    Tensor a = take_along_axis(carry[0], where(rows == k, best, where(rows == best, k, rows)), 1);
    Tensor column = dynamic_slice(a, 2, k, 1), pivot = dynamic_slice(column, 1, k, 1);
    Tensor factors = where(rows > k, column / where(pivot == 0, 1, pivot), 0);
    return Scanned{
        {a - factors * dynamic_slice(a, 1, k, 1), carry[1] * where(best == k, pivot, -pivot)}};
  };
  Tensor a = reshape(widened(given), {product(batch), n, n});
  return cast(
      reshape(scan(step, {a, ones(a.dtype(), {product(batch), 1, 1})}, {arange(n)}).carry[1],
              batch),
      given.dtype());
}

} // namespace

Operators product_operators() {
  return {{"MatMul", 1, [](C c) { return matmul(c[0], c[1]); }},
          {"Gemm", 7, gemm},
          {"Einsum", 12, summation},
          {"Det", 11, determinant}};
}

} // namespace ingot::onnx
