#include "frontend/import/onnx/known.h"

#include "frontend/import/floats.h"

#include <cfloat>
#include <cmath>
#include <cstring>
#include <numeric>

namespace ingot::onnx {
namespace {

/// Without the difference, which may overflow for the "infinite" ends of slices.
bool is_at_most(const Dim& a, const Dim& b) {
  DimBounds low = bounds_of(a), high = bounds_of(b);
  return low.max <= high.min || (low.min <= high.max && bounds_of(b - a).min >= 0);
}

/// An extent of 0 counts as 1, and a negative one as infinite.
double volume(const Integers& extents) {
  double count = 1;
  for (std::int64_t extent : extents)
    count *= extent < 0 ? INFINITY : static_cast<double>(std::max<std::int64_t>(extent, 1));
  return count;
}

/// In a narrower type, a mask's "lowest float" has to stay finite, and an epsilon above 0.
double fitted(double value, DType dtype) {
  constexpr double least_mask = 1e9;
  double magnitude = std::abs(value), most = dtype == f16    ? 65504
                                             : dtype == bf16 ? 0x1.fep127
                                                             : DBL_MAX;
  if (magnitude > most && magnitude < least_mask)
    throw Error("--dtype: the model's constant " + std::to_string(value) +
                " does not fit in f16; try bf16");
  return std::isfinite(value) && value != 0
             ? std::copysign(std::clamp(magnitude, dtype == f16 ? 0x1p-24 : 0, most), value)
             : value;
}

Tensor from_numbers(const Known& known, DType dtype, const Shape& shape,
                    std::span<const Number> numbers) {
  if (!is_floating(known.dtype)) {
    Integers values;
    for (const Number& number : numbers)
      values.push_back(std::get<Ratio>(number).top.constant().value());
    return dtype == u64 ? bitcast(constant(shape, values), u64)
                        : cast(constant(shape, values), dtype);
  }
  std::vector<double> values;
  for (const Number& number : numbers)
    values.push_back(fitted(std::get<double>(number), dtype));
  return dtype == f64
             ? constant(shape, values)
             : cast(constant(shape, std::vector<float>(values.begin(), values.end())), dtype);
}

} // namespace

std::optional<Integers> to_integers(const Shape& shape) {
  Integers extents;
  for (const Dim& extent : shape) {
    std::optional<std::int64_t> value = extent.constant();
    if (!value)
      return std::nullopt;
    extents.push_back(*value);
  }
  return extents;
}

Dim product(std::span<const Dim> extents) {
  return std::accumulate(extents.begin(), extents.end(), Dim(1), std::multiplies<>());
}

Dim least(const Dim& a, const Dim& b) {
  return is_at_most(a, b) ? a : is_at_most(b, a) ? b : minimum(a, b);
}
Dim greatest(const Dim& a, const Dim& b) {
  return is_at_most(a, b) ? b : is_at_most(b, a) ? a : maximum(a, b);
}

bool is_possible_shape(const Integers& extents) {
  constexpr double max_elements = 0x1p44;
  return extents.size() <= INGOT_MAX_RANK && volume(extents) <= max_elements;
}

std::optional<Integers> small_shape(const Shape& shape) {
  std::optional<Integers> extents = to_integers(shape);
  return extents && is_possible_shape(*extents) && volume(*extents) <= max_known_elements
             ? extents
             : std::nullopt;
}

std::optional<double> to_real(const Number& number) {
  if (const auto* real = std::get_if<double>(&number))
    return *real;
  const auto& ratio = std::get<Ratio>(number);
  std::optional<std::int64_t> top = ratio.top.constant();
  return top ? std::optional(static_cast<double>(*top) / static_cast<double>(ratio.bottom))
             : std::nullopt;
}

std::optional<Ratio> to_ratio(const Number& number) {
  if (const auto* ratio = std::get_if<Ratio>(&number))
    return *ratio;
  for (std::int64_t bottom = 1; bottom <= 1024; bottom *= 2)
    if (double top = std::get<double>(number) * static_cast<double>(bottom);
        std::abs(top) < 0x1p24 && top == std::trunc(top))
      return Ratio{static_cast<std::int64_t>(top), bottom};
  return std::nullopt;
}

Known Known::of(const runtime::Array& array) {
  Known known{array.dtype(), array.shape(), {}};
  if (is_floating(known.dtype)) {
    runtime::Array wide(f64, array.shape());
    convert_floats(array.bytes().data(), array.dtype(), wide);
    known.elements.assign(wide.values<double>().begin(), wide.values<double>().end());
    return known;
  }
  size_t width = element_bytes(known.dtype),
         spare = known.dtype >= i8 && known.dtype <= i64 ? 64 - 8 * width : 0;
  for (std::int64_t i = 0; i < array.size(); ++i) {
    std::int64_t bits = 0;
    std::memcpy(&bits, &array.bytes()[i * width], width);
    known.elements.emplace_back(Ratio{bits << spare >> spare});
  }
  return known;
}

Tensor Known::tensor(DType held_as) const {
  auto is_constant = [](const Number& number) { return to_real(number).has_value(); };
  if (std::ranges::all_of(elements, is_constant))
    return from_numbers(*this, held_as, to_shape(shape), elements);
  Tensors scalars;
  for (const Number& number : elements) {
    if (is_constant(number)) {
      scalars.push_back(from_numbers(*this, held_as, {}, {&number, 1}));
      continue;
    }
    const auto& [top, bottom] = std::get<Ratio>(number);
    Tensor size = Operand(top).tensor();
    scalars.push_back(cast(bottom == 1 ? size : cast(size, dtype) / bottom, held_as));
  }
  return reshape(scalars.size() == 1 ? scalars[0] : stack(scalars), to_shape(shape));
}

Known Known::rearranged(const Integers& extents,
                        const std::function<void(Integers&)>& source) const {
  Known result{dtype, extents, {}};
  std::int64_t count =
      std::reduce(extents.begin(), extents.end(), std::int64_t{1}, std::multiplies<>());
  for (std::int64_t position = 0; position < count; ++position) {
    Integers index(extents.size());
    for (std::int64_t axis = std::ssize(extents) - 1, rest = position; axis >= 0; --axis) {
      index[axis] = rest % extents[axis];
      rest /= extents[axis];
    }
    source(index);
    std::int64_t flat = 0;
    for (size_t axis = 0; axis < shape.size(); ++axis)
      flat = flat * shape[axis] + index[axis];
    result.elements.push_back(elements.at(flat));
  }
  return result;
}

Known Known::broadcast(const Integers& extents) const {
  return rearranged(extents, [&](Integers& index) {
    index.erase(index.begin(), index.end() - std::ssize(shape));
    for (size_t axis = 0; axis < shape.size(); ++axis)
      index[axis] %= shape[axis];
  });
}

} // namespace ingot::onnx
