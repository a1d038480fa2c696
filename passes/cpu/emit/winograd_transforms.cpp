#include "passes/cpu/emit/winograd_transforms.h"

#include <cmath>
#include <limits>

using namespace mlir;

namespace ingot::cpu {
namespace {

V multiply_add(double factor, V x, V sum) {
  if (std::abs(factor) == 1)
    return factor > 0 ? sum + x : sum - x;
  return fma(x, x.like(factor), sum);
}

/// Transforms the columns of a square, and then the rows of the result.
Vs on_both_axes(const Vs& square, function_ref<Vs(const Vs&)> transform) {
  auto side = static_cast<size_t>(std::lround(std::sqrt(square.size())));
  SmallVector<Vs> rows;
  for (size_t column : llvm::seq(side)) {
    Vs line = transform(llvm::map_to_vector(
        llvm::seq(side), [&](size_t row) { return square[row * side + column]; }));
    rows.resize(line.size());
    for (auto [row, value] : llvm::zip(rows, line))
      row.push_back(value);
  }
  Vs result;
  for (const Vs& row : rows)
    result.append(transform(row));
  return result;
}

/// The sum of d[first + k] times the coefficient of x^k in the product of all x*x - p*p.
V with_roots(const Vs& d, size_t first, ArrayRef<double> pairs) {
  SmallVector<double> coefficients{1}; // of the even powers, from the highest down
  for (double p : pairs) {
    coefficients.push_back(0);
    for (size_t k = coefficients.size() - 1; k > 0; --k)
      coefficients[k] -= p * p * coefficients[k - 1];
  }
  size_t highest = first + 2 * pairs.size();
  V sum = d[highest];
  for (size_t k = 1; k < coefficients.size(); ++k)
    sum = multiply_add(coefficients[k], d[highest - 2 * k], sum);
  return sum;
}

SmallVector<double> without(ArrayRef<double> pairs, double p) {
  return llvm::filter_to_vector(pairs, [&](double other) { return other != p; });
}

/// The product of all x*x - p*p.
double value_at(double x, ArrayRef<double> pairs) {
  double value = 1;
  for (double p : pairs)
    value *= x * x - p * p;
  return value;
}

/// What the points +p and -p contribute to the first output.
double first_factor(double p, ArrayRef<double> pairs) {
  return 1 / (2 * p * p * value_at(p, without(pairs, p)));
}

} // namespace

// Points near 1 and near each other's reciprocals round several times less than 1 and 2 would.
WinogradTransforms::WinogradTransforms(int side)
    : pairs_(side == 2 ? decltype(pairs_){1} : decltype(pairs_){0.625, 1.5}) {}

Vs WinogradTransforms::of_weights(const Vs& taps) const {
  return on_both_axes(taps, [&](const Vs& line) { return values_line(line); });
}

Vs WinogradTransforms::of_inputs(const Vs& inputs) const {
  return on_both_axes(inputs, [&](const Vs& line) { return input_line(line); });
}

Vs WinogradTransforms::to_outputs(const Vs& sums) const {
  return on_both_axes(sums, [&](const Vs& line) { return powers_line(line, 2 * pairs_.size()); });
}

Vs WinogradTransforms::of_output_gradients(const Vs& gradients) const {
  return on_both_axes(gradients, [&](const Vs& line) { return values_line(line); });
}

// A tap whose terms are all zero still gets the rounding errors of points that cancel. An optimizer
// that divides by a gradient's magnitude, as Adam does, would make real steps of those.
Vs WinogradTransforms::to_weights(const Vs& sums) const {
  constexpr double rounding = std::numeric_limits<float>::epsilon();
  Vs taps = on_both_axes(sums, [&](const Vs& line) { return powers_line(line, 3); });
  Vs errors = on_both_axes(llvm::map_to_vector(sums, [](V sum) { return abs(sum); }),
                           [&](const Vs& line) { return bounds_line(line, std::sqrt(rounding)); });
  for (auto [tap, error] : llvm::zip(taps, errors))
    tap = select(abs(tap) < error, tap.like(0), tap);
  return taps;
}

/// The values of the polynomial whose coefficients are g.
Vs WinogradTransforms::values_line(const Vs& g) const {
  Vs values{g.front()};
  for (double p : pairs_) {
    V by_parity[] = {g[0], g[1]};
    for (size_t k = 2; k < g.size(); ++k)
      by_parity[k % 2] = multiply_add(std::pow(p, k - k % 2), g[k], by_parity[k % 2]);
    auto [even, odd] = by_parity;
    values.append({multiply_add(p, odd, even), multiply_add(-p, odd, even)});
  }
  values.push_back(g.back());
  return values;
}

/// For each point, d weighted by the polynomial that vanishes at all the other finite ones.
Vs WinogradTransforms::input_line(const Vs& d) const {
  Vs values{with_roots(d, 0, pairs_)};
  for (double p : pairs_) {
    SmallVector<double> others = without(pairs_, p);
    V even = with_roots(d, 2, others), odd = with_roots(d, 1, others);
    values.append({multiply_add(p, odd, even), multiply_add(-p, odd, even)});
  }
  values.push_back(with_roots(d, 1, pairs_));
  return values;
}

/// Output j sums each point's j-th power, over the value that its polynomial has there.
Vs WinogradTransforms::powers_line(const Vs& m, size_t count) const {
  Vs outputs(count);
  outputs.front() = m.front() * (1 / value_at(0, pairs_));
  outputs.back() = m.back();
  for (auto [pair, p] : llvm::enumerate(pairs_)) {
    V plus = m[1 + 2 * pair], minus = m[2 + 2 * pair];
    V by_parity[] = {plus + minus, plus - minus};
    double factor = first_factor(p, pairs_);
    for (auto [j, output] : llvm::enumerate(outputs)) {
      V term = by_parity[j % 2];
      output = output.exists() ? multiply_add(factor, term, output) : term * factor;
      factor *= p;
    }
  }
  return outputs;
}

/// `scale` times the three sums of `powers_line`, were all their terms positive.
Vs WinogradTransforms::bounds_line(const Vs& magnitudes, double scale) const {
  Vs bounds{magnitudes.front() * std::abs(scale / value_at(0, pairs_)), V(),
            magnitudes.back() * scale};
  for (auto [pair, p] : llvm::enumerate(pairs_)) {
    V term = magnitudes[1 + 2 * pair] + magnitudes[2 + 2 * pair];
    double factor = std::abs(scale * first_factor(p, pairs_));
    for (V& bound : bounds) {
      bound = bound.exists() ? multiply_add(factor, term, bound) : term * factor;
      factor *= p;
    }
  }
  return bounds;
}

} // namespace ingot::cpu
