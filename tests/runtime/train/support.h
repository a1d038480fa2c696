// What the tests of data sets share.
#pragma once

#include "tests/runtime/support.h"

#include <ingot/train.hpp>

#include <numeric>

namespace ingot::runtime::test {

using Numbers = std::vector<double>;
using Shape = std::vector<std::int64_t>;

inline std::string train_data(const std::string& name) { return fs::path(INGOT_TRAIN_DATA) / name; }

inline Numbers counting(std::size_t count, double first = 0) {
  Numbers numbers(count);
  std::iota(numbers.begin(), numbers.end(), first);
  return numbers;
}

/// The elements of the first tensor in each batch that is left.
template <typename T = double>
std::vector<std::vector<T>> batches_of(Loader& loader) {
  std::vector<std::vector<T>> batches;
  while (const std::optional<Batch> batch = loader.next()) {
    const auto* first = static_cast<const T*>(batch->tensors[0].data);
    batches.emplace_back(first, first + Array::zeros_like(batch->tensors[0]).size());
  }
  return batches;
}

/// A whole column, in order.
template <typename T = double>
std::vector<T> read_column(const Dataset& data, const std::string& name,
                           DType dtype = dtype_of<T>()) {
  Loader loader(data, {{.name = name, .dtype = dtype, .shape = {-1, -1}}},
                {.batch_size = data.rows(), .keep_order = true});
  return batches_of<T>(loader).at(0);
}

inline Dataset one_column(const Numbers& values) {
  Dataset data;
  data.add("x", Array({std::ssize(values)}, values));
  return data;
}

} // namespace ingot::runtime::test
