// Fourier transforms, their windows, and mel filters.
#include "frontend/import/onnx/operators.h"

#include <cmath>
#include <numbers>

namespace ingot::onnx {
namespace {

using C = const Call&;

constexpr double turn = 2 * std::numbers::pi;

/// The first `count` frequencies of a transform of this length, as a product with its matrix.
/// Its sums cancel more than those of a fast transform, so they are in f64.
/// `x` is [..., samples, 1 or 2], and the result [..., count, 2].
Tensor transform(C c, const Tensor& x, const Dim& length, const Dim& count, bool is_inverse) {
  c.require(x.dim(-1) == 1 || x.dim(-1) == 2,
            "needs a last axis of 1 for real numbers or 2 for complex ones, not " + x.type_name());
  // Reducing each angle in integers keeps it accurate.
  Tensor angles = cast((expand_dims(arange(x.dim(-2)), 1) * arange(count)) % length, x.dtype()) /
                  length * (is_inverse ? turn : -turn);
  Tensor cosine = cos(angles), sine = sin(angles), given = element(x, -1, 0);
  Tensor real = matmul(given, cosine), imaginary = matmul(given, sine);
  if (x.dim(-1) == 2) {
    real = real - matmul(element(x, -1, 1), sine);
    imaginary = imaginary + matmul(element(x, -1, 1), cosine);
  }
  return stack({real, imaginary}, -1);
}

Tensor fourier(C c) {
  Tensor given = c.ranked(0, 2, max_rank);
  int rank = given.rank(), axis = c.axis(c.opset() < 20 ? c.integer("axis", 1)
                                         : c.has(2)     ? c.integer(2)
                                                        : -2,
                                         rank);
  c.require(axis != rank - 1, "the last axis holds the parts of each number");
  std::vector<int> order = c.axes({}, rank);
  std::swap(order[axis], order[rank - 2]);
  Tensor x = transpose(cast(given, f64), order);

  bool is_inverse = c.flag("inverse"), gives_reals = is_inverse && c.flag("onesided");
  Dim length = c.has(1)      ? c.size(1)
               : gives_reals ? 2 * (x.dim(-2) - 1)
                             : x.dim(-2),
      half = length / 2 + 1;
  x = slice(x, -2, {.stop = gives_reals ? half : length});
  if (gives_reals) {
    // Each frequency but the first and the middle one stands for its mirror image too.
    Tensor frequency = expand_dims(arange(x.dim(-2)), 1);
    x = where((frequency == 0) | (2 * frequency == length), x, 2 * x);
  }
  Tensor y = transform(c, x, length, c.flag("onesided") && !is_inverse ? half : length, is_inverse);
  y = gives_reals ? slice(y, -1, {.stop = 1}) : y;
  return cast(transpose(is_inverse ? y / length : y, order), given.dtype());
}

Tensor short_time_fourier(C c) {
  Tensor signal = c[0].rank() == 2 ? expand_dims(c[0], 2) : c.ranked(0, 3);
  Dim step = c.size(1), length = c.has(3) ? c.size(3) : c.has(2) ? c[2].dim(0) : signal.dim(1);
  c.require(bounds_of(step).min > 0, "needs a positive step");
  Tensor frames =
      take(cast(signal, f64),
           expand_dims(arange(greatest((signal.dim(1) - length) / step + 1, 0)), 1) * step +
               arange(length),
           1);
  if (c.has(2))
    frames = frames * expand_dims(c.ranked(2, 1), 1);
  return cast(
      transform(c, frames, length, c.flag("onesided", true) ? length / 2 + 1 : length, false),
      signal.dtype());
}

Operator cosine_window(const char* name, double level, double first, double second) {
  auto build = [=](C c) {
    DType dtype = c.dtype("output_datatype", f32);
    Tensor angle = cast(arange(c.size(0)), dtype == f64 ? f64 : f32) * turn /
                   (c.size(0) - (c.flag("periodic", true) ? 0 : 1));
    return cast(level - first * cos(angle) + second * cos(2 * angle), dtype);
  };
  return {name, 17, build, {0}};
}

Tensor mel_weights(C c) {
  std::int64_t bands = c.integer(0), length = c.integer(1);
  c.require(bands >= 0 && bands <= 1 << 16 && length >= 0 && c.integer(2) > 0,
            "needs up to 65,536 bands, a length and a positive rate");
  auto mel = [](double hertz) { return 2595 * std::log10(1 + hertz / 700); };
  std::vector<float> edges;
  for (std::int64_t i = 0; i < bands + 2; ++i) {
    double pitch = mel(c.real(3)) + static_cast<double>(i) * (mel(c.real(4)) - mel(c.real(3))) /
                                        static_cast<double>(bands + 2);
    edges.push_back(static_cast<float>(
        std::floor((c.real(1) + 1) * 700 * (std::pow(10, pitch / 2595) - 1) / c.real(2))));
  }
  Tensor all = constant({bands + 2}, edges),
         bin = cast(expand_dims(arange(length / 2 + 1), 1), f32);
  Tensor low = slice(all, 0, {0, bands}), centre = slice(all, 0, {1, bands + 1}),
         high = slice(all, 0, {2, bands + 2});
  Tensor slope = where(bin < centre, (bin - low) / (centre - low), (high - bin) / (high - centre));
  return cast(where(bin == centre, 1, where((bin > low) & (bin < high), slope, 0)),
              c.dtype("output_datatype", f32));
}

} // namespace

Operators signal_operators() {
  return {{"DFT", 17, fourier, {1, 2}},
          {"STFT", 17, short_time_fourier, {1, 3}},
          cosine_window("HannWindow", 0.5, 0.5, 0),
          cosine_window("HammingWindow", 25.0 / 46, 21.0 / 46, 0),
          cosine_window("BlackmanWindow", 0.42, 0.5, 0.08),
          {"MelWeightMatrix", 17, mel_weights, {0, 1, 2, 3, 4}}};
}

} // namespace ingot::onnx
