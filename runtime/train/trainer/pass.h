// Calls of one entry point, and the sums of their outputs.
#pragma once

#include "runtime/train/trainer/ranks.h"

#include <ingot/runtime.hpp>

namespace ingot::train {

class Pass {
public:
  /// With `sums_tensors`, it also sums the outputs of rank 1 or more whose extents are constant.
  Pass(ingot_context* context, const runtime::Model& model, const std::string& entry,
       bool sums_tensors);

  const runtime::EntryInfo& entry() const { return entry_; }
  /// Those of the scalar outputs, but for `weight`.
  const std::vector<std::string>& metric_names() const { return metric_names_; }

  /// Checks that the entry point takes inputs of these shapes, and makes room for its outputs.
  void prepare(std::span<const ingot_tensor> inputs);

  /// Gives the scalar outputs. Allocates nothing.
  std::span<const double> call(std::span<const ingot_tensor> inputs);
  /// Weighs the latest call by its output `weight`, or else by its rows, and makes its outputs
  /// those of all ranks. Gives their weight.
  double pool(const Ranks& ranks, std::int64_t rows);
  /// Adds the latest call to the sums.
  void accumulate();

  /// The weight, each scalar times its weight, and the tensors' elements.
  std::vector<double>& sums() { return sums_; }
  double weight() const { return sums_[0]; }
  double mean(std::size_t metric) const { return sums_[metric + 1] / weight(); }
  std::vector<double> means() const;
  /// An output's mean or sum, as another entry point's input of the same name.
  runtime::Array result_for(const runtime::TensorInfo& input) const;
  void reset();

private:
  struct Summed {
    std::size_t output, offset, count;
  };

  void infer_shapes(std::span<const ingot_tensor> inputs);

  ingot_context* context_;
  std::int32_t index_;
  const runtime::EntryInfo& entry_;
  std::vector<std::string> metric_names_;
  bool has_weight_ = false;
  std::vector<Summed> summed_; ///< the scalars first
  std::vector<runtime::Array> buffers_;
  std::vector<ingot_tensor> outputs_;
  std::vector<double> latest_, sums_; ///< with the same offsets
};

} // namespace ingot::train
