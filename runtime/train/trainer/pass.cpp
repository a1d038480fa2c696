#include "runtime/train/trainer/pass.h"

#include "runtime/train/data/convert.h"
#include "runtime/train/wording.h"

#include <cmath>
#include <functional>
#include <numeric>

namespace ingot::train {
namespace {

std::int32_t find_entry(const runtime::Model& model, const std::string& name) {
  std::int32_t index = 0;
  check(ingot_find_entry(model.get(), name.c_str(), &index));
  return index;
}

} // namespace

Pass::Pass(ingot_context* context, const runtime::Model& model, const std::string& entry,
           bool sums_tensors)
    : context_(context), index_(find_entry(model, entry)), entry_(model.entries()[index_]),
      buffers_(entry_.outputs.size()), outputs_(buffers_.size(), INGOT_INIT(ingot_tensor)) {
  std::size_t offset = 1;
  for (std::size_t i = 0; i < outputs_.size(); i++) {
    if (entry_.outputs[i].shape.empty() && entry_.outputs[i].name == "weight") {
      has_weight_ = true;
      summed_.push_back({i, 0, 1});
    } else if (entry_.outputs[i].shape.empty()) {
      metric_names_.push_back(entry_.outputs[i].name);
      summed_.push_back({i, offset++, 1});
    }
  }
  for (std::size_t i = 0; i < outputs_.size() && sums_tensors; i++) {
    const std::vector<std::int64_t>& shape = entry_.outputs[i].shape;
    if (shape.empty() || std::ranges::min(shape) < 0)
      continue;
    const std::size_t count =
        std::reduce(shape.begin(), shape.end(), std::int64_t{1}, std::multiplies());
    summed_.push_back({i, offset, count});
    offset += count;
  }
  latest_.resize(offset);
  sums_.resize(offset);
}

void Pass::infer_shapes(std::span<const ingot_tensor> inputs) {
  check(ingot_output_shapes(context_, index_, inputs.data(), std::ssize(inputs), outputs_.data(),
                            std::ssize(outputs_)));
}

void Pass::prepare(std::span<const ingot_tensor> inputs) {
  infer_shapes(inputs);
  for (std::size_t i = 0; i < outputs_.size(); i++) {
    runtime::Array needed = runtime::Array::zeros_like(outputs_[i]);
    if (needed.size() > buffers_[i].size())
      buffers_[i] = std::move(needed);
    outputs_[i].data = buffers_[i].bytes().data();
  }
}

std::span<const double> Pass::call(std::span<const ingot_tensor> inputs) {
  infer_shapes(inputs);
  check(ingot_call(context_, index_, inputs.data(), std::ssize(inputs), outputs_.data(),
                   std::ssize(outputs_), nullptr));
  for (const auto [output, offset, count] : summed_)
    decode(outputs_[output].dtype, outputs_[output].data, {latest_.data() + offset, count});
  return {latest_.data() + 1, metric_names_.size()};
}

double Pass::pool(const Ranks& ranks, std::int64_t rows) {
  double& own = latest_[0];
  if (!has_weight_)
    own = static_cast<double>(rows);
  if (rows == 0)
    std::ranges::fill(latest_, 0);
  if (!(own >= 0 && std::isfinite(own)))
    throw Failure(INGOT_INVALID_ARGUMENT, "the output 'weight' of " + shown(entry_.name) +
                                              " must be finite and not negative, but is " +
                                              number_text(own));
  if (ranks.count() > 1) {
    const std::span<double> means(latest_.data() + 1, metric_names_.size());
    for (double& mean : means)
      mean = own > 0 ? mean * own : 0; // the mean of nothing is NaN
    ranks.sum(latest_);
    for (double& mean : means)
      mean /= latest_[0];
  }
  return latest_[0];
}

void Pass::accumulate() {
  const double own = latest_[0];
  sums_[0] += own;
  for (std::size_t i = 1; i < sums_.size(); i++)
    if (own > 0 || i > metric_names_.size())
      sums_[i] += latest_[i] * (i <= metric_names_.size() ? own : 1);
}

std::vector<double> Pass::means() const {
  std::vector<double> means(metric_names_.size());
  for (std::size_t i = 0; i < means.size(); i++)
    means[i] = mean(i);
  return means;
}

runtime::Array Pass::result_for(const runtime::TensorInfo& input) const {
  for (const auto [output, offset, count] : summed_) {
    const runtime::TensorInfo& source = entry_.outputs[output];
    if (source.name != input.name)
      continue;
    std::vector<double> values(sums_.data() + offset, sums_.data() + offset + count);
    if (source.shape.empty() && offset > 0 && weight() > 0)
      values[0] /= weight();
    runtime::Array array(input.dtype, source.shape);
    const auto dtype = static_cast<ingot_dtype>(input.dtype);
    if (const std::size_t done = encode(values, dtype, array.bytes().data()); done < count)
      throw Failure(INGOT_INVALID_ARGUMENT, "input " + shown(input.name) + " is " +
                                                ingot_dtype_name(dtype) + ", which cannot hold " +
                                                number_text(values[done]));
    return array;
  }
  throw Failure(INGOT_INVALID_ARGUMENT, "input " + shown(input.name) + " is no output of " +
                                            shown(entry_.name) + " with a constant shape");
}

void Pass::reset() { std::ranges::fill(sums_, 0); }

} // namespace ingot::train
