#include "tests/support/arrays.h"

#include "runtime/files/safetensors.h"

#include <ingot/tensor.h>

#include <cmath>
#include <cstring>

namespace ingot::testing {
namespace {

/// f16 or bf16, by the definition of the format.
template <int exponent_bits>
class Half {
public:
  static constexpr int fraction_bits = 15 - exponent_bits, bias = (1 << (exponent_bits - 1)) - 1;
  static constexpr int infinity = ((1 << exponent_bits) - 1) << fraction_bits;

  Half() = default;
  Half(double value) {
    int exponent = std::max(std::ilogb(value), 1 - bias);
    double code = std::isinf(value)
                      ? infinity
                      : std::nearbyint(std::ldexp(std::abs(value), fraction_bits - exponent)) +
                            std::ldexp(exponent + bias - 1.0, fraction_bits);
    bits_ = std::isnan(value) ? 0x7FFF
                              : static_cast<int>(std::min<double>(code, infinity)) |
                                    (std::signbit(value) ? 0x8000 : 0);
  }

  explicit operator double() const {
    int code = bits_ & 0x7FFF, field = std::max(code >> fraction_bits, 1);
    double magnitude =
        std::ldexp(code - ((field - 1) << fraction_bits), field - bias - fraction_bits);
    if (code >= infinity)
      magnitude = code == infinity ? HUGE_VAL : NAN;
    return bits_ & 0x8000 ? -magnitude : magnitude;
  }

private:
  uint16_t bits_ = 0;
};

template <typename T>
std::span<T> view(Array& array) {
  return {reinterpret_cast<T*>(array.bytes().data()), static_cast<size_t>(array.size())};
}

double smallest_normal(DType dtype) {
  return dtype == f64 ? 0x1p-1022 : dtype == f16 ? 0x1p-14 : 0x1p-126;
}

/// Calls `visit` with a zero of the C++ type that stands for `dtype`.
template <typename... Types>
void for_type_among(DType dtype, const auto& visit) {
  if (!((dtype == dtype_of<Types>() && (visit(Types()), true)) || ...))
    throw Error("the tests have no C++ type for " + to_string(dtype));
}

void for_type(DType dtype, const auto& visit) {
  if (dtype == f16)
    return visit(Half<5>());
  if (dtype == bf16)
    return visit(Half<8>());
  for_type_among<bool, int8_t, int16_t, int32_t, int64_t, uint8_t, uint16_t, uint32_t, uint64_t,
                 float, double>(dtype, visit);
}

template <typename T>
std::vector<T> special_values(bool huge) {
  using Limits = std::numeric_limits<T>;
  if constexpr (std::is_class_v<T>) {
    double tiny = std::ldexp(1, 1 - T::bias - T::fraction_bits);
    std::vector<T> values{NAN, HUGE_VAL, -HUGE_VAL, 0.0, -0.0, 1, -1, tiny, -3 * tiny};
    if (huge)
      values.insert(values.end(), {std::ldexp(1.75, T::bias), 200, -100, 3, -2});
    return values;
  } else if constexpr (std::is_floating_point_v<T>) {
    std::vector<T> values{
        Limits::quiet_NaN(),  Limits::infinity(), -Limits::infinity(), 0, T(-0.0), 1, -1,
        Limits::denorm_min(), -Limits::min() / 4};
    if (huge)
      values.insert(values.end(),
                    {Limits::max(), Limits::lowest(), T(3e9), T(-1e19), 200, -100, 3, -2});
    return values;
  } else {
    return {Limits::min(), Limits::max(), T(0), T(1), T(Limits::max() - 1)};
  }
}

bool same_bits(const Array& a, const Array& b, std::int64_t position) {
  size_t width = a.bytes().size() / a.size();
  return std::memcmp(&a.bytes()[position * width], &b.bytes()[position * width], width) == 0;
}

std::string describe(const Array& array) {
  return to_string(array.dtype()) + to_string(Shape(array.shape().begin(), array.shape().end()));
}

} // namespace

double element(const Array& array, std::int64_t position) {
  double value = 0;
  for_type(array.dtype(), [&]<typename T>(T) {
    value = static_cast<double>(reinterpret_cast<const T*>(array.bytes().data())[position]);
  });
  return value;
}

void set_element(Array& array, std::int64_t position, double value) {
  for_type(array.dtype(), [&]<typename T>(T) { view<T>(array)[position] = static_cast<T>(value); });
}

std::vector<double> elements(const Array& array) {
  std::vector<double> values(array.size());
  for (std::int64_t i = 0; i < array.size(); ++i)
    values[i] = element(array, i);
  return values;
}

Array make_array(DType dtype, const Extents& shape, const std::vector<double>& values) {
  Array array(dtype, shape);
  if (array.size() != std::ssize(values))
    throw Error("the values do not fill " + describe(array));
  for (std::int64_t i = 0; i < array.size(); ++i)
    set_element(array, i, values[i]);
  return array;
}

Array row(const Array& array, int64_t index) {
  Array part(array.dtype(), {array.shape().begin() + 1, array.shape().end()});
  size_t bytes = part.bytes().size();
  std::ranges::copy(array.bytes().subspan(index * bytes, bytes), part.bytes().begin());
  return part;
}

Arrays load_arrays(const std::filesystem::path& path) {
  ingot_input_file file = {};
  ingot_safetensors_index index = {};
  runtime::check(ingot_input_open(path.c_str(), &file));
  runtime::check(ingot_safetensors_parse(&file, &index));
  Arrays arrays;
  for (const ingot_stored_tensor& stored : std::span(index.tensors, index.count)) {
    Array array(static_cast<DType>(stored.dtype), {stored.shape, stored.shape + stored.rank});
    std::ranges::copy(std::as_bytes(std::span(index.data + stored.begin, index.data + stored.end)),
                      array.bytes().begin());
    arrays[stored.name] = std::move(array);
  }
  ingot_safetensors_free(&index);
  ingot_input_close(&file);
  return arrays;
}

Array random_array(Random& random, DType dtype, const Extents& shape, double low, double high) {
  Array array(dtype, shape);
  for_type(dtype, [&]<typename T>(T) {
    if constexpr (std::is_integral_v<T>) {
      low = std::max(low, static_cast<double>(std::numeric_limits<T>::lowest()));
      high = std::min(high, static_cast<double>(std::numeric_limits<T>::max()));
    }
    for (T& value : view<T>(array)) {
      // The standard's distributions differ between libraries, and seeds have to travel.
      double unit = static_cast<double>(random() >> 11) * 0x1p-53;
      if constexpr (!std::is_integral_v<T>)
        value = static_cast<T>(low + unit * (high - low));
      else
        value = static_cast<T>(std::ceil(low) +
                               std::floor(unit * (std::floor(high) - std::ceil(low) + 1)));
    }
  });
  return array;
}

void add_special_values(Random& random, Array& array, double share, bool huge) {
  for_type(array.dtype(), [&]<typename T>(T) {
    std::vector<T> specials = special_values<T>(huge);
    for (T& value : view<T>(array))
      if (static_cast<double>(random() % 1000) < share * 1000)
        value = specials[random() % specials.size()];
  });
}

double tolerance(DType dtype, Accuracy accuracy) {
  if (accuracy == Accuracy::exact || !is_floating(dtype))
    return 0;
  if (accuracy == Accuracy::chained)
    return 10 * tolerance(dtype, Accuracy::combined);
  // One unit in the last place, or four.
  if (dtype == f16 || dtype == bf16)
    return (dtype == f16 ? 0x1p-10 : 0x1p-7) * (accuracy == Accuracy::rounded ? 1 : 4);
  if (dtype == f32)
    return accuracy == Accuracy::rounded ? 1e-6 : 2e-5;
  return accuracy == Accuracy::rounded ? 2e-15 : 1e-12;
}

::testing::AssertionResult agree(const Array& actual, const Array& expected, Accuracy accuracy) {
  if (actual.dtype() != expected.dtype() || actual.shape() != expected.shape())
    return ::testing::AssertionFailure()
           << "got " << describe(actual) << ", not " << describe(expected);

  std::vector<double> got = elements(actual), wanted = elements(expected);
  // Subnormal numbers have no more precision than the smallest normal one.
  double scale = smallest_normal(expected.dtype());
  if (accuracy >= Accuracy::combined) {
    scale = 1;
    for (double value : wanted)
      if (std::isfinite(value))
        scale = std::max(scale, std::abs(value));
  }
  double allowed = tolerance(expected.dtype(), accuracy);
  for (std::int64_t i = 0; i < expected.size(); ++i) {
    bool is_close = allowed > 0 && std::isfinite(wanted[i]) &&
                    std::abs(got[i] - wanted[i]) <= allowed * std::max(scale, std::abs(wanted[i]));
    if (!is_close && !same_bits(actual, expected, i) &&
        !(std::isnan(got[i]) && std::isnan(wanted[i])))
      return ::testing::AssertionFailure()
             << std::setprecision(17) << "element " << i << " of " << describe(expected) << " is "
             << got[i] << ", not " << wanted[i];
  }
  return ::testing::AssertionSuccess();
}

} // namespace ingot::testing
