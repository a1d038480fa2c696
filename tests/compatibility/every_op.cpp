// Each op of the graph dialect. All that need no input and no C function give one vector.
#include <ingot/ingot.h>
using namespace ingot;

namespace {

Tensors elementwise(const Tensor& x) {
  const Tensor n = cast(x * 100, i32);
  return {abs(-x),
          acos(x),
          acosh(x + 1),
          asin(x),
          asinh(x),
          atan2(x, 2),
          atanh(x),
          cbrt(x),
          ceil(x),
          cos(x),
          cosh(x),
          erf(x),
          erfc(x),
          exp(x),
          expm1(x),
          floor(x),
          hypot(x, 2),
          lgamma(x),
          log(x),
          log10(x),
          log1p(x),
          log2(x),
          digamma(x),
          pow(x, x),
          round(x),
          sigmoid(x),
          sin(x),
          sinh(x),
          sqrt(x),
          tan(x),
          tanh(x),
          trunc(x * 9),
          x / 3 - x,
          n & 6,
          n | 6,
          n ^ 6,
          n << 2,
          n >> 1,
          n % 7,
          fmod(n, 5),
          trunc_divide(n, 3),
          maximum(x, 0.5),
          minimum(x, 0.5),
          where(x < 0.5, x, 2),
          bitcast(bitcast(x, u32), f32)};
}

Tensors structured(const Tensor& x) {
  const Tensor image = reshape(x, {1, 1, 3, 4}), one = constant<int64_t>({}, {1});
  const Tensor attended = attention(image, image, image, {.causal = true});
  const Tensor key = cast(one, u64), rows = constant<int64_t>({2}, {2, 0});
  return {matmul(x, transpose(x)),
          softmax(x),
          log_softmax(x),
          cumsum(x, 1),
          argsort(-x),
          take(x, rows, 0),
          scatter_add(x, expand_dims(rows, 1), slice(x, 0, {.stop = 2}), 0),
          update_slice(x, 0, one, slice(x, 0, {.stop = 1})),
          conv(image, image, {.padding = 1}),
          max_pool(image, 2),
          attended,
          grad(sum(square(attended)), image),
          random_gamma(key, f32, {3}, 2.5),
          reduce_scatter(all_gather(all_reduce(x)))};
}

Tensors nested(const Tensor& x) {
  const Tensor saved = checkpoint([&] { return sin(x) * stop_gradient(x); });
  const Tensor custom =
      custom_vjp([](Tensor a) { return a * a; }, [](Tensor, Tensor, Tensor g) { return g * 3; }, x);
  auto add_row = [](const Tensors& total, const Tensors& row) {
    return Scanned{{total[0] + row[0]}};
  };
  return {grad(sum(saved + custom), x),
          cond(
              sum(x) > 1, [&] { return x + 1; }, [&] { return x; }),
          while_loop([](Tensor a) { return sum(a) < 50; }, [](Tensor a) { return a * 2; }, x),
          scan(add_row, {zeros(f32, {4})}, {x}).carry[0],
          sum(arange(as_dim(cast(sum(x), i64), 100)))};
}

} // namespace

INGOT_MODULE(every_op, m) {
  const Dim a = m.dim("a", {.max = 4}), b = m.dim("b", {.max = 4});
  const Variable steps = m.state("steps", f32, {}), last = m.cache("last", f32, {});
  m.entry("main", [&](Entry& e) {
    const Tensor x = cast(reshape(arange(12) + 1, {3, 4}), f32) / 13 + steps.value() + last.value();
    Tensors parts;
    for (auto family : {elementwise, structured, nested})
      for (const Tensor& part : family(x))
        parts.push_back(cast(reshape(part, {-1}), f32));
    e.output("y", slice(concatenate(parts), 0, {}));
    steps.assign(steps.value() + 1);
  });
  m.entry("other", [&](Entry& e) {
    const Tensor total = e.input("p", f32, {a}) + e.input("q", f32, {b});
    e.output("y", CFunction{"twice"}({total / a}, f32, {a}));
  });
}
