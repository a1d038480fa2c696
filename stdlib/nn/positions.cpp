#include "stdlib/support.h"

#include <ingot/nn/positions.h>

#include <algorithm>
#include <bit>
#include <numbers>

namespace ingot::nn {
namespace {

/// In radians a position, for each pair of features.
std::vector<double> frequencies(const CallSite& site, std::int64_t width, double base) {
  if (width < 0 || width % 2 != 0)
    site.fail("needs an even number of features, not " + std::to_string(width));
  std::vector<double> waves;
  for (std::int64_t i = 0; i < width; i += 2)
    waves.push_back(std::pow(base, -static_cast<double>(i) / static_cast<double>(width)));
  return waves;
}

Tensor angles_of(const Operand& positions, const std::vector<double>& waves, DType dtype) {
  return expand_dims(cast(positions, dtype), -1) * cast(constant({waves.size()}, waves), dtype);
}

Tensor interleave(const Tensor& a, const Tensor& b) {
  Shape shape = a.shape();
  shape.back() = shape.back() * 2;
  return reshape(stack({a, b}, -1), shape);
}

/// How often a wave goes round within a context.
double turns(double wave, std::int64_t context) {
  return wave * static_cast<double>(context) / (2 * std::numbers::pi);
}

double slowed(double wave, double factor, double share) {
  return std::lerp(wave, wave / factor, std::clamp(share, 0.0, 1.0));
}

// Each gives a factor for the sines and cosines.

double rescale(const LinearScaling& s, double, std::vector<double>& waves) {
  for (double& wave : waves)
    wave /= s.factor;
  return 1;
}

double rescale(const WaveScaling& s, double, std::vector<double>& waves) {
  if (s.factors.size() != waves.size() ||
      !std::ranges::all_of(s.factors, [](double f) { return f > 0; }))
    CallSite("WaveScaling", Location::current())
        .fail("needs a positive factor for each of the " + std::to_string(waves.size()) + " waves");
  std::ranges::transform(waves, s.factors, waves.begin(), std::divides());
  return 1;
}

double rescale(const Llama3Scaling& s, double, std::vector<double>& waves) {
  for (double& wave : waves)
    wave = slowed(wave, s.factor,
                  (s.high_freq_factor - turns(wave, s.original_context)) /
                      (s.high_freq_factor - s.low_freq_factor));
  return 1;
}

double rescale(const YarnScaling& s, double theta, std::vector<double>& waves) {
  if (s.original_context < 1)
    CallSite("YaRN", Location::current()).fail("needs the context that the model was trained with");
  auto pairs = static_cast<double>(waves.size());
  auto pair_with = [&](double count) {
    return pairs * std::log(turns(1, s.original_context) / count) / std::log(theta);
  };
  double first = pair_with(s.beta_fast), last = pair_with(s.beta_slow);
  first = std::max(s.truncate ? std::floor(first) : first, 0.0);
  last = std::min(s.truncate ? std::ceil(last) : last, 2 * pairs - 1);
  for (std::size_t i = 0; i < waves.size(); ++i)
    waves[i] = slowed(waves[i], s.factor,
                      (static_cast<double>(i) - first) / (last == first ? 1e-3 : last - first));
  return s.attention_factor.value_or(1 + 0.1 * std::log(std::max(s.factor, 1.0)));
}

} // namespace

Tensor sinusoidal_positions(const Operand& positions, std::int64_t width, double base,
                            DType dtype) {
  CallSite site("nn::sinusoidal_positions", positions.location());
  Tensor angles = angles_of(positions, frequencies(site, width, base), dtype == f64 ? f64 : f32);
  return cast(interleave(sin(angles), cos(angles)), dtype);
}

Tensor alibi_bias(std::int64_t heads, const Dim& queries, const Dim& keys, DType dtype,
                  Location location) {
  CallSite site("nn::alibi_bias", location);
  if (heads < 1)
    site.fail("needs at least one head");
  // Heads beyond a power of two take every other slope of the next one.
  auto regular = static_cast<std::int64_t>(std::bit_floor<std::uint64_t>(heads));
  std::vector<double> slopes;
  for (std::int64_t i = 0; i < heads; ++i) {
    double rank = i < regular ? static_cast<double>(i + 1) : static_cast<double>(i - regular) + 0.5;
    slopes.push_back(-std::exp2(-8 * rank / static_cast<double>(regular)));
  }
  Tensor distance = abs(expand_dims(arange(queries) + (keys - queries), 1) - arange(keys));
  return cast(constant({heads, 1, 1}, slopes), dtype) * distance;
}

Tensor rope(const Operand& x, const Operand& positions, const RopeOptions& options) {
  CallSite site("nn::rope", x.location());
  Tensor v = widened(x);
  std::int64_t width = v.dim(-1).constant().value_or(-1), rotated = options.rotated.value_or(width);
  if (width < 0 || rotated > width)
    site.fail("needs a constant width of at least the features that turn, not " +
              x.tensor().type_name());

  std::vector<double> waves = frequencies(site, rotated, options.theta);
  double gain =
      std::visit([&](const auto& s) { return rescale(s, options.theta, waves); }, options.scaling);
  Tensor angles = angles_of(positions, waves, v.dtype());
  Tensor cosine = cos(angles) * gain, sine = sin(angles) * gain;

  Tensor a = slice(v, -1, options.interleaved ? Slice{0, rotated, 2} : Slice{0, rotated / 2});
  Tensor b = slice(v, -1, options.interleaved ? Slice{1, rotated, 2} : Slice{rotated / 2, rotated});
  Tensors parts{a * cosine - b * sine, b * cosine + a * sine};
  if (options.interleaved)
    parts = {interleave(parts[0], parts[1])};
  if (rotated < width)
    parts.push_back(slice(v, -1, {rotated}));
  return narrowed(concatenate(parts, -1), x);
}

} // namespace ingot::nn
