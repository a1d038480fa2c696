// Making arrays, and comparing them.
#pragma once

#include <gtest/gtest.h>
#include <ingot/runtime.hpp>

#include <random>

namespace ingot::testing {

using runtime::Array;
using runtime::Arrays;
using Extents = std::vector<std::int64_t>;
using Random = std::mt19937_64;

/// An element as a double, which rounds only the largest 64-bit integers.
double element(const Array& array, std::int64_t position);
void set_element(Array& array, std::int64_t position, double value);
std::vector<double> elements(const Array& array);
Array make_array(DType dtype, const Extents& shape, const std::vector<double>& values);

/// The slice at one index of the first axis.
Array row(const Array& array, std::int64_t index);

/// The keys, as for a test of each.
template <typename Value>
std::vector<std::string> names_of(const std::map<std::string, Value>& cases) {
  std::vector<std::string> names;
  names.reserve(cases.size());
  for (const auto& [name, value] : cases)
    names.push_back(name);
  return names;
}

/// Every tensor of a safetensors file.
Arrays load_arrays(const std::filesystem::path& path);

/// Uniform in [low, high]; for integers, over the whole numbers there that the type holds.
Array random_array(Random& random, DType dtype, const Extents& shape, double low, double high);

/// Replaces a share of the elements by NaN, infinities, signed zeros and subnormals, or by an
/// integer type's extremes. With `huge`, also by the largest finite floats.
void add_special_values(Random& random, Array& array, double share, bool huge);

/// How a result may differ from the interpreter's. Integers and bools never may. docs/testing.md
/// has the table of tolerances.
enum class Accuracy {
  exact,    ///< the same bits, or both NaN
  rounded,  ///< each element close, relative to itself
  combined, ///< each element close, relative to the largest in the array or to 1
  chained,  ///< the same, after a dozen such ops and their gradients
};

double tolerance(DType dtype, Accuracy accuracy);
::testing::AssertionResult agree(const Array& actual, const Array& expected, Accuracy accuracy);

} // namespace ingot::testing
