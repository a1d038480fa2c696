#include "frontend/dsl/operands.h"

#include <ingot/ops.h>

#include <cmath>
#include <numbers>

namespace ingot {
namespace {

using detail::Access;
using detail::Call;
using detail::working;
using graph::Val;

bool is_tensor(const Operand& x) { return std::holds_alternative<Tensor>(Access::content(x)); }

Val key_value(const Call& call, const Operand& key) {
  Val value = is_tensor(key) ? value_of(call, key) : value_as(call, key, u64);
  if (value.dtype() != u64)
    call.fail("needs a key of u64[], not {}", value.type());
  return value;
}

Dim count_of(const Call& call, const Shape& shape) {
  return Access::dim(call.type(u8, shape).elements());
}

/// A bijection that spreads each bit over all: Stafford's thirteenth mixer, as in SplitMix64.
Tensor mix(Tensor x) {
  x = (x ^ (x >> 30)) * 0xBF58476D1CE4E5B9U;
  x = (x ^ (x >> 27)) * 0x94D049BB133111EBU;
  return x ^ (x >> 31);
}

/// One of several keys for the parts of a draw, far from those that users fold in.
Tensor part(const Operand& key, uint64_t index) {
  return random_fold_in(key, 0xA5A5A5A5A5A5A5A5U + index);
}

Tensor wide_bits(const Operand& key, const Shape& shape) {
  Tensor high = cast(random_bits(part(key, 0), shape), u64);
  return (high << 32) | random_bits(part(key, 1), shape);
}

/// Uniform in (0, 1) as f32 or f64. Near 0 it is finer than the type is near 1, for the tails'
/// sake.
Tensor open_unit(const Operand& key, DType dtype, const Shape& shape) {
  if (dtype == f64)
    return minimum((cast(wide_bits(key, shape), f64) + 0.5) * 0x1p-64, 1 - 0x1p-53);
  return minimum((cast(random_bits(key, shape), f32) + 0.5) * 0x1p-32, 1 - 0x1p-24);
}

/// Never 0.
Tensor standard_exponential(const Operand& key, DType dtype, const Shape& shape) {
  return -log1p(-open_unit(key, dtype, shape));
}

/// By Box and Muller's transform.
Tensor standard_normal(const Operand& key, DType dtype, const Shape& shape) {
  Tensor radius = sqrt(-2 * log(open_unit(part(key, 0), dtype, shape)));
  return radius * cos(open_unit(part(key, 1), dtype, shape) * (2 * std::numbers::pi));
}

/// For a vector of shapes from 1 on, by Marsaglia and Tsang's method. It accepts 95% of proposals,
/// so eight of them all fail less than once in 2^32. The result is then alpha - 1/3.
Tensor gamma_by_rejection(const Operand& key, Tensor alpha) {
  constexpr int proposals = 8;
  Shape grid{proposals, alpha.dim(0)};
  Tensor d = alpha - 1.0 / 3;
  Tensor z = standard_normal(part(key, 0), alpha.dtype(), grid), w = z / (3 * sqrt(d));
  // d * (1 - v + log v) + z*z/2 for v = (1 + w)^3. Its terms cancel up to the third order in w.
  Tensor direct = log1p(w) - w * (1 - w * (0.5 - w / 3));
  Tensor series = square(square(w)) * (w * (0.2 - w * (1.0 / 6 - w / 7)) - 0.25);
  Tensor log_ratio = d * (3 * where(abs(w) < 0.02, series, direct));
  Tensor accepted = log(open_unit(part(key, 1), alpha.dtype(), grid)) < log_ratio;

  Tensor index = expand_dims(arange(proposals), 1);
  Tensor chosen = sum(where(index == min(where(accepted, index, proposals), 0), w, 0), 0);
  // For a large shape, 1 + w would lose most of w.
  Tensor t = 1 + chosen;
  return where(abs(chosen) < 0.25, d + d * (chosen * (3 + chosen * (3 + chosen))), d * t * t * t);
}

/// The greatest value of its type below x.
Tensor next_below(Tensor x) {
  DType dtype = x.dtype(), integer = dtype == f64 ? i64 : dtype == f32 ? i32 : i16;
  Tensor bits = bitcast(abs(x), integer);
  return where(x > 0, bitcast(bits - 1, dtype), -bitcast(bits + 1, dtype));
}

/// A draw of floats, which is computed in the working type and rounded once.
class RealDraw : public Call {
public:
  RealDraw(const char* name, const Operand& key, DType dtype, const Shape& shape)
      : Call(name, key), count(count_of(*this, shape)), inner(working(dtype)), shape_(shape) {
    b.check_type(b.type(dtype));
    if (!is_floating(dtype))
      fail("needs a floating-point type, not {}", dtype);
  }

  Tensor parameter(const Operand& x) const {
    Val value = value_as(*this, x, inner);
    if (!can_stretch(*this, value.shape(), Access::sizes(shape_)))
      fail("cannot broadcast a parameter of {} to {}", value.type(), to_string(shape_));
    return result(value);
  }

  /// A parameter that is NaN where it is negative.
  Tensor spread(const Operand& x) const {
    Tensor value = parameter(x);
    return where(value < 0, NAN, value);
  }

  const Dim count;
  const DType inner;

private:
  const Shape& shape_;
};

/// The value of an operand that is a number.
std::optional<double> number_in(const Operand& x) {
  return std::visit(
      []<typename T>(const T& content) -> std::optional<double> {
        if constexpr (std::is_arithmetic_v<T>)
          return static_cast<double>(content);
        else
          return std::nullopt;
      },
      Access::content(x));
}

/// A bound of random_integers as i64 or u64, and where that keeps its value.
std::pair<Tensor, Tensor> integer_bound(const Call& call, const Operand& bound, DType wide) {
  DType own = common_dtype(call, &bound);
  if (is_floating(own))
    call.fail("needs integer bounds, not {}", own);
  Tensor value = cast(bound, wide);
  return {value, is_tensor(bound) ? (value < 0) == (bound < 0) : value == value};
}

} // namespace

Tensor random_fold_in(const Operand& key, const Operand& data) {
  constexpr uint64_t golden_ratio = 0x9E3779B97F4A7C15U;
  Call call("random_fold_in", key);
  Tensor seed = call.result(key_value(call, key));
  if (DType own = common_dtype(call, &data); is_floating(own))
    call.fail("needs integer data, not {}", own);
  bool is_unsigned = std::holds_alternative<uint64_t>(Access::content(data));
  Tensor index = is_unsigned ? cast(data, u64) : cast(data.tensor(), u64);
  return mix(mix(seed + golden_ratio) + (index + 1) * golden_ratio);
}

std::vector<Tensor> random_split(const Operand& key, int count) {
  Call call("random_split", key);
  if (count < 0)
    call.fail("cannot make {} keys", count);
  std::vector<Tensor> keys(count);
  for (int i = 0; i < count; ++i)
    keys[i] = random_fold_in(key, i);
  return keys;
}

Tensor random_bits(const Operand& key, const Shape& shape) {
  Call call("random_bits", key);
  Val value = key_value(call, key);
  return call.result(call.b.random_bits(value, call.type(u32, shape).getShape()));
}

Tensor random_uniform(const Operand& key, DType dtype, const Shape& shape, const Operand& low,
                      const Operand& high) {
  RealDraw draw("random_uniform", key, dtype, shape);
  // As many random bits as the type has significant ones: 24 of one word, or 27 and 26 of two.
  Tensor unit;
  if (dtype == f64) {
    Tensor words = random_bits(key, {draw.count, 2}) >> constant<uint32_t>({2}, {5, 6});
    unit = reshape(sum(words * constant<double>({2}, {0x1p-27, 0x1p-53}), 1), shape);
  } else {
    unit = cast(random_bits(key, shape) >> 8, f32) * 0x1p-24;
  }
  // The distance between the bounds may overflow, but not its half.
  Tensor from = draw.parameter(low), to = draw.parameter(high);
  Tensor half_width = to * 0.5 - from * 0.5;
  half_width = where((from <= to) & isfinite(half_width), half_width, NAN);
  Tensor value = (unit * half_width + from * 0.5) * 2;

  // Rounding cannot pass limits that the type holds. The gradient ignores them, as it does
  // rounding.
  Tensor least = cast(low, dtype);
  Tensor exact_low = is_tensor(low) ? low.tensor() : cast(low, f64);
  least = where(least < exact_low, -next_below(-least), least);
  Tensor inside = maximum(minimum(value, next_below(cast(high, dtype))), least);
  return cast(stop_gradient(inside) + (value - stop_gradient(value)), dtype);
}

Tensor random_normal(const Operand& key, DType dtype, const Shape& shape, const Operand& mean,
                     const Operand& stddev) {
  RealDraw draw("random_normal", key, dtype, shape);
  Tensor z = standard_normal(key, draw.inner, shape), scaled = z * draw.spread(stddev);
  return cast(scaled + draw.parameter(mean), dtype);
}

Tensor random_lognormal(const Operand& key, DType dtype, const Shape& shape, const Operand& mean,
                        const Operand& stddev) {
  RealDraw draw("random_lognormal", key, dtype, shape);
  return cast(exp(random_normal(key, draw.inner, shape, mean, stddev)), dtype);
}

Tensor random_exponential(const Operand& key, DType dtype, const Shape& shape,
                          const Operand& scale) {
  RealDraw draw("random_exponential", key, dtype, shape);
  Tensor unscaled = standard_exponential(key, draw.inner, shape);
  return cast(unscaled * draw.spread(scale), dtype);
}

Tensor random_gamma(const Operand& key, DType dtype, const Shape& shape, const Operand& alpha,
                    const Operand& scale) {
  RealDraw draw("random_gamma", key, dtype, shape);
  Tensor a = reshape(broadcast_to(draw.parameter(alpha), shape), {draw.count});
  a = where((a > 0) & isfinite(a), a, NAN);

  // A sample for a + 1, times u^(1/a), is one for a. It is kept from underflowing to 0.
  Tensor fixed = stop_gradient(a), is_small = fixed < 1;
  Tensor x = gamma_by_rejection(part(key, 0), where(is_small, fixed + 1, fixed));
  Tensor boost = exp(log(open_unit(part(key, 1), draw.inner, {draw.count})) / fixed);
  double smallest = dtype == f64 ? 0x1p-1022 : dtype == f16 ? 0x1p-24 : 0x1p-126;
  x = maximum(where(is_small, x * boost, x), smallest);

  x = draw.result(graph::elementwise<graph::GammaSampleOp>(draw.value(a), draw.value(x)));
  return cast(reshape(x, shape) * draw.spread(scale), dtype);
}

Tensor random_bernoulli(const Operand& key, const Shape& shape, const Operand& p) {
  Call call("random_bernoulli", key);
  Tensor chance = cast(p, working(common_dtype(call, &p)));
  if (std::optional<double> number = number_in(p); !number)
    check((chance >= 0) & (chance <= 1), "random_bernoulli: a probability is not in [0, 1]");
  else if (!(*number >= 0 && *number <= 1))
    call.fail("needs a probability in [0, 1], not {}", *number);
  Tensor unit = open_unit(key, chance.dtype(), shape);
  return unit < broadcast_to(chance, shape);
}

Tensor random_integers(const Operand& key, DType dtype, const Shape& shape, const Operand& low,
                       const Operand& high) {
  Call call("random_integers", key);
  call.type(dtype, shape);
  if (!is_integer(dtype))
    call.fail("needs an integer type, not {}", dtype);
  DType wide = dtype == u64 ? u64 : i64;
  auto [from, from_fits] = integer_bound(call, low, wide);
  auto [to, to_fits] = integer_bound(call, high, wide);
  auto fits = [&](Tensor x) { return cast(cast(x, dtype), wide) == x; };
  Tensor valid = from_fits & to_fits & (from < to) & fits(from) & fits(to - 1);
  check(valid | (Operand(count_of(call, shape)) == 0),
        "random_integers: the range is empty, or does not fit in " + to_string(dtype));

  // The whole part of span * r, for a fraction r with 32 bits more than the type, word by word.
  Tensor start = broadcast_to(cast(from, u64), shape);
  Tensor span = broadcast_to(cast(to, u64), shape) - start;
  Tensor offset = zeros(u64, shape);
  for (int i = 0; i < (graph::bit_width(dtype) == 64 ? 3 : 2); ++i) {
    Tensor word = cast(random_bits(part(key, i), shape), u64);
    Tensor carry = (word * (span & 0xFFFFFFFFU) + (offset & 0xFFFFFFFFU)) >> 32;
    offset = carry + word * (span >> 32) + (offset >> 32);
  }
  return cast(start + offset, dtype);
}

Tensor random_categorical(const Operand& key, const Operand& logits, int axis) {
  Call call("random_categorical", key);
  Val value = value_of(call, logits);
  call.axis(axis, value.rank(), value.type());
  Tensor x = cast(logits, working(value.dtype())), largest = max(x, axis, true);
  check(isfinite(largest), "random_categorical: the largest logit of a row is not finite");
  // The first of several exponential clocks to ring wins in proportion to its rate.
  Tensor times = standard_exponential(key, x.dtype(), x.shape());
  return argmax((x - largest) - log(times), axis);
}

Tensor random_permutation(const Operand& key, const Operand& x, int axis) {
  Call call("random_permutation", key);
  const auto& content = Access::content(x);
  Tensor source;
  if (const auto* size = std::get_if<Dim>(&content))
    source = arange(*size);
  else if (!is_tensor(x) && is_integer(common_dtype(call, &x)))
    source = arange(static_cast<int64_t>(std::min(number_in(x).value_or(0), 0x1p62)));
  else
    source = x.tensor();
  Val value = call.value(source);
  int64_t along = call.axis(axis, value.rank(), value.type());
  Tensor order = argsort(wide_bits(key, {Access::dim(value.shape()[along])}));
  return is_tensor(x) ? take(source, order, axis) : order;
}

} // namespace ingot
