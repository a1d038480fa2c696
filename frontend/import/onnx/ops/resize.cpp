// Resize and Upsample, one axis at a time. Coordinates are rounded to f32 as ONNX Runtime rounds
// them.
#include "frontend/import/onnx/ops/interpolation.h"

#include <cmath>

namespace ingot::onnx {
namespace {

using C = const Call&;

struct Stretch {
  int axis;
  Dim from, to;
  /// Nothing if it is the ratio of extents that are not both constants.
  std::optional<double> scale;
};

Dim scaled_extent(C c, const Dim& extent, double scale) {
  c.require(scale > 0 && scale < 0x1p24, "cannot scale by " + std::to_string(scale));
  if (std::optional<std::int64_t> fixed = extent.constant())
    return static_cast<std::int64_t>(
        std::min(static_cast<float>(scale) * static_cast<float>(*fixed), 0x1p62F));
  for (std::int64_t bottom = 1; bottom <= 1024; ++bottom)
    if (double top = std::round(scale * static_cast<double>(bottom));
        static_cast<float>(top / static_cast<double>(bottom)) == static_cast<float>(scale))
      return extent * static_cast<std::int64_t>(top) / bottom;
  c.fail("a named size can be scaled only by a simple fraction, not by " + std::to_string(scale));
}

void keep_aspect_ratio(C c, std::vector<Stretch>& stretches) {
  std::string policy =
      c.choice("keep_aspect_ratio_policy", {"stretch", "not_larger", "not_smaller"});
  if (policy == "stretch" || stretches.empty())
    return;
  std::vector<double> scales;
  for (const Stretch& stretch : stretches) {
    if (!stretch.scale)
      c.fail("keeps an aspect ratio only between constant extents; fix the sizes with --dim");
    scales.push_back(*stretch.scale);
  }
  double scale = policy == "not_larger" ? std::ranges::min(scales) : std::ranges::max(scales);
  for (Stretch& stretch : stretches) {
    stretch.scale = scale;
    stretch.to = std::llround(scale * static_cast<double>(stretch.from.constant().value()));
  }
}

std::vector<Stretch> stretches_of(C c) {
  Shape shape = c.value(0).shape();
  std::vector<int> axes = c.axes(c.list("axes", 4), c.value(0).rank());
  int input = c.opset() < 11 ? 1 : 2;
  std::vector<double> scales =
      c.has(input) ? c.reals(input) : c.get<std::vector<double>>("scales", std::vector<double>());
  Shape sizes = scales.empty() ? c.sizes(3) : Shape();
  c.require(scales.size() + sizes.size() == axes.size(), "needs a scale or a size for each axis");
  std::vector<Stretch> stretches;
  for (size_t i = 0; i < axes.size(); ++i) {
    const Dim& from = shape[axes[i]];
    if (!scales.empty())
      stretches.push_back({axes[i], from, scaled_extent(c, from, scales[i]), scales[i]});
    else if (std::optional<Integers> fixed = to_integers({from, sizes[i]});
             fixed && fixed->front() > 0)
      stretches.push_back({axes[i], from, sizes[i],
                           static_cast<float>(fixed->back()) / static_cast<float>(fixed->front())});
    else if (std::optional<std::int64_t> factor = (sizes[i] / from).constant();
             factor && from * *factor == sizes[i])
      stretches.push_back({axes[i], from, sizes[i], *factor});
    else
      stretches.push_back({axes[i], from, sizes[i], std::nullopt});
  }
  if (scales.empty())
    keep_aspect_ratio(c, stretches);
  return stretches;
}

class Resizer {
public:
  explicit Resizer(C c)
      : c_(c), mode_(c.choice("mode", {"nearest", "linear", "cubic", "bilinear"})),
        transform_(c.opset() < 11 ? "asymmetric"
                                  : c.choice("coordinate_transformation_mode",
                                             {"half_pixel", "half_pixel_symmetric",
                                              "pytorch_half_pixel", "align_corners", "asymmetric",
                                              "tf_half_pixel_for_nn", "tf_crop_and_resize"})),
        dtype_(c.value(0).dtype() == f64 ? f64 : f32) {
    if (mode_ == "cubic")
      filter_.cubic = c.real("cubic_coeff_a", -0.75);
  }

  Tensor resize() const {
    Tensor given = c_[0], x = mode_ == "nearest" ? given : widened(given),
           outside = zeros(boolean, {});
    bool crops = transform_ == "tf_crop_and_resize";
    std::vector<Stretch> stretches = stretches_of(c_);
    for (int i = 0; i < std::ssize(stretches); ++i) {
      const Stretch& s = stretches[i];
      if (s.scale == 1 && !crops)
        continue;
      Tensor source =
          crops ? cropped(s, element(reshape(cast(c_[1], dtype_), {2, stretches.size()}), 1, i))
                : sources(s);
      if (crops)
        outside = outside | along((source < 0) | (source > s.from - 1), s.axis, x.rank());
      x = mode_ == "nearest"                                ? nearest(x, s, source)
          : c_.flag("antialias") && s.scale.value_or(0) < 1 ? smoothed(x, s, source)
                                                            : interpolated(x, s, source);
    }
    x = cast(is_floating(given.dtype()) || mode_ == "nearest" ? x : round(x), given.dtype());
    return crops ? where(outside, full(x.dtype(), {}, c_.real("extrapolation_value", 0)), x) : x;
  }

private:
  Tensor real(const Operand& x) const { return cast(x, dtype_); }
  Tensor scale_of(const Stretch& s) const {
    return s.scale ? real(*s.scale) : real(s.to) / real(s.from);
  }

  /// Where each element of the result lies in the input.
  Tensor sources(const Stretch& s) const {
    Tensor at = real(arange(s.to)), scale = scale_of(s);
    if (transform_ == "asymmetric")
      return at / scale;
    if (transform_ == "align_corners")
      return at * real(s.from - 1) / real(greatest(s.to - 1, 1));
    if (transform_ == "tf_half_pixel_for_nn")
      return (at + 0.5) / scale;
    Tensor centred = (at + 0.5) / scale - 0.5;
    if (transform_ == "half_pixel_symmetric")
      return real(s.from) / 2 * (1 - real(s.to) / (scale * real(s.from))) + centred;
    return transform_ == "pytorch_half_pixel" ? where(real(s.to) > 1, centred, 0) : centred;
  }

  /// `region` is its start and its end, from 0 to 1.
  Tensor cropped(const Stretch& s, const Tensor& region) const {
    Tensor start = element(region, 0, 0), end = element(region, 0, 1), last = real(s.from - 1);
    return where(real(s.to) > 1,
                 start * last +
                     real(arange(s.to)) * (end - start) * last / real(greatest(s.to - 1, 1)),
                 0.5 * (start + end) * last);
  }

  static Tensor pick(const Tensor& x, const Stretch& s, const Tensor& positions) {
    return take(x, clip(cast(positions, i64), 0, s.from - 1), s.axis);
  }

  Tensor nearest(const Tensor& x, const Stretch& s, const Tensor& source) const {
    std::string rounding =
        c_.opset() < 11 ? s.scale < 1 ? "ceil" : "floor"
                        : c_.choice("nearest_mode",
                                    {"round_prefer_floor", "round_prefer_ceil", "floor", "ceil"});
    // The usual way to enlarge only repeats.
    if (double times = s.scale.value_or(0.5); rounding == "floor" && transform_ == "asymmetric" &&
                                              times == std::floor(times) && times < 0x1p62) {
      Shape before = extents(x, 0, s.axis), after = extents(x, s.axis + 1);
      Dim lines = product(before) * s.from, width = product(after);
      return reshape(broadcast_to(reshape(x, {lines, 1, width}),
                                  {lines, static_cast<std::int64_t>(times), width}),
                     before + Shape{s.to} + after);
    }
    return pick(x, s,
                rounding == "floor"                ? floor(source)
                : rounding == "ceil"               ? ceil(source)
                : rounding == "round_prefer_floor" ? ceil(source - 0.5)
                                                   : floor(source + 0.5));
  }

  Tensor counted(const Stretch& s, const Tap& tap) const {
    return c_.flag("exclude_outside")
               ? where((tap.position >= 0) & (tap.position < s.from), tap.weight, 0)
               : tap.weight;
  }

  Tensor interpolated(const Tensor& x, const Stretch& s, const Tensor& source) const {
    Tensor total = real(0), y = real(0);
    Taps taps = taps_around(source, filter_);
    for (const Tap& tap : taps)
      total = total + counted(s, tap);
    for (const Tap& tap : taps)
      y = y + pick(x, s, tap.position) *
                  along(c_.flag("exclude_outside") ? counted(s, tap) / total : tap.weight, s.axis,
                        x.rank());
    return y;
  }

  /// The filter widens as much as the axis shrinks.
  Tensor smoothed(const Tensor& x, const Stretch& s, const Tensor& source) const {
    c_.require(!(s.scale > 0 && s.scale < 0x1p-44), "shrinks too much to be smoothed");
    Dim radius = s.scale > 0
                     ? static_cast<std::int64_t>(std::ceil(filter_.support() / s.scale.value()))
                     : filter_.support() * greatest(ceil_divide(s.from, greatest(s.to, 1)), 1);
    Tensor centre = expand_dims(source, 1),
           positions = floor(centre) + real(arange(2 * radius) - (radius - 1));
    Tensor weights =
        counted(s, {positions, filter_.weight((positions - centre) * minimum(scale_of(s), 1))});
    return sum(pick(x, s, positions) * along(weights / sum(weights, 1, true), s.axis, x.rank() + 1),
               s.axis + 1);
  }

  C c_;
  std::string mode_, transform_;
  DType dtype_;
  Filter filter_;
};

} // namespace

Operators resize_operators() {
  auto resize = [](C c) { return Resizer(c).resize(); };
  return {
      {"Upsample", 7, resize, {1}}, {"Resize", 10, resize, {1}}, {"Resize", 11, resize, {2, 3}}};
}

} // namespace ingot::onnx
