#include "tools/invocation.h"

#include "runtime/core/internal.h"
#include "tools/text.h"

#include <algorithm>

namespace ingot::tools {
namespace {

using runtime::Array;
using runtime::SizeInfo;
using runtime::TensorInfo;

template <typename Named>
bool has_name(const std::vector<Named>& items, const std::string& name) {
  return std::any_of(items.begin(), items.end(),
                     [&](const Named& item) { return item.name == name; });
}

std::int32_t choose_entry(const runtime::Model& model, const std::optional<std::string>& name) {
  if (name)
    return model.find_entry(*name);
  if (model.entries().size() != 1)
    throw Error("choose an entry point with --entry; model '" + model.name() + "' has " +
                quoted_names(model.entries()));
  return 0;
}

Array read_input(const TensorInfo& input, const std::string& file) {
  Array array;
  try {
    array = Array::load_npy(file);
  } catch (const Error& error) {
    throw Error(std::string(error.what()) + "; input '" + input.name + "' needs " +
                numpy_dtype_text(input.dtype) + " of shape [" + join(input.shape_text, ", ") + "]");
  }
  if (array.dtype() != input.dtype)
    throw Error(file + ": input '" + input.name + "' must be " + numpy_dtype_text(input.dtype) +
                ", but the file holds " + numpy_dtype_text(array.dtype()));
  return array;
}

/// The axis of `input` whose extent is exactly the named size.
std::optional<std::size_t> axis_of(const TensorInfo& input, const SizeInfo& size) {
  for (std::size_t axis = 0; axis < input.shape.size(); axis++)
    if (input.shape[axis] < 0 && input.shape_text[axis] == size.name)
      return axis;
  return std::nullopt;
}

/// The value that the inputs give a named size. Where they disagree this is the largest, so that
/// the runtime reports the disagreement and not a limit.
std::optional<std::int64_t> size_from_inputs(const SizeInfo& size, const runtime::EntryInfo& entry,
                                             const runtime::Arrays& inputs) {
  std::optional<std::int64_t> value;
  for (const TensorInfo& input : entry.inputs) {
    const auto given = inputs.find(input.name);
    if (given == inputs.end() || given->second.shape().size() != input.shape.size())
      continue;
    if (const auto axis = axis_of(input, size))
      value = std::max(value.value_or(0), given->second.shape()[*axis]);
  }
  return value;
}

void check_chosen_size(const SizeInfo& size, std::int64_t chosen,
                       std::optional<std::int64_t> from_inputs) {
  const std::string flag = "--dim " + size.name + "=" + std::to_string(chosen);
  if (chosen < size.min || chosen > size.max)
    throw Error(flag + " is outside the compiled range " + std::to_string(size.min) + ".." +
                std::to_string(size.max));
  if (from_inputs && *from_inputs != chosen)
    throw Error(flag + " disagrees with the inputs, which give " + std::to_string(*from_inputs));
}

std::int64_t within_bounds(const SizeInfo& size, std::int64_t value) {
  return std::clamp(value, size.min, size.max);
}

} // namespace

Invocation::Invocation(const InvocationOptions& options, InputGenerator generator,
                       const Sizes& chosen)
    : model_(runtime::Model::open(options.model.path)),
      entry_index_(choose_entry(model_, options.entry)), threads_(options.model.thread_count()),
      files_(parse_assignments("--input", "NAME=FILE.npy", options.inputs)),
      inputs_(read_inputs(options.table, generator == nullptr)), sizes_(bind_sizes(chosen)),
      weights_(create_weights(model_, options.model)), context_(weights_, context_options()) {
  if (generator)
    generate_missing_inputs(generator);
  allocate_outputs();
  // Last, so that a mistake in the inputs does not wait for gigabytes to load.
  load_weights(weights_, options.model);
}

runtime::Arrays Invocation::read_inputs(const DataArguments& table, bool requires_all) {
  for (const auto& [name, file] : files_)
    if (!has_name(entry().inputs, name))
      throw Error("entry point '" + entry().name + "' has no input '" + name + "'; it takes " +
                  quoted_names(entry().inputs));
  runtime::Arrays inputs;
  if (!table.csv.empty()) {
    runtime::EntryInfo rest = entry();
    std::erase_if(rest.inputs,
                  [&](const TensorInfo& input) { return files_.contains(input.name); });
    Table read = read_table(rest, table);
    inputs = std::move(read.inputs);
    columns_ = std::move(read.columns);
  }
  for (const TensorInfo& input : entry().inputs) {
    if (const auto file = files_.find(input.name); file != files_.end())
      inputs[input.name] = read_input(input, file->second);
    else if (requires_all && !inputs.contains(input.name))
      throw Error("input '" + input.name + "' (" + type_text(input) + ") is missing; add --input " +
                  input.name + "=FILE.npy");
  }
  return inputs;
}

Sizes Invocation::bind_sizes(const Sizes& chosen) const {
  for (const auto& [name, value] : chosen)
    if (!has_name(model_.sizes(), name))
      throw Error("model '" + model_.name() + "' has no named size '" + name + "'; it has " +
                  quoted_names(model_.sizes()));
  Sizes sizes;
  for (const SizeInfo& size : model_.sizes()) {
    std::optional<std::int64_t> value = size_from_inputs(size, entry(), inputs_);
    if (const auto choice = chosen.find(size.name); choice != chosen.end()) {
      check_chosen_size(size, choice->second, value);
      value = choice->second;
    }
    if (std::any_of(entry().inputs.begin(), entry().inputs.end(),
                    [&](const TensorInfo& input) { return axis_of(input, size).has_value(); }))
      sizes[size.name] = value.value_or(within_bounds(size, 1));
  }
  return sizes;
}

runtime::ContextOptions Invocation::context_options() const {
  runtime::ContextOptions options = {.threads = threads_};
  for (const SizeInfo& size : model_.sizes()) {
    if (size.per_context && !sizes_.contains(size.name))
      continue;
    // A limit of 0 would mean no limit. A size out of bounds is for the call to report.
    const std::int64_t value = sizes_.contains(size.name) ? sizes_.at(size.name) : 0;
    options.limits[size.name] = within_bounds(size, std::max<std::int64_t>(value, 1));
  }
  return options;
}

void Invocation::generate_missing_inputs(InputGenerator generator) {
  std::vector<std::int64_t> sizes;
  for (const SizeInfo& size : model_.sizes())
    sizes.push_back(sizes_.contains(size.name) ? sizes_.at(size.name) : size.min);
  std::vector<ingot_tensor> types(entry().inputs.size(), INGOT_INIT(ingot_tensor));
  if (ingot_input_shapes(context_.handle(), entry_index_, sizes.data(), types.data()) != INGOT_OK)
    fail_naming_files(ingot_error_message());
  for (std::size_t i = 0; i < types.size(); i++)
    if (!inputs_.contains(entry().inputs[i].name))
      inputs_[entry().inputs[i].name] = generator(types[i]);
}

void Invocation::allocate_outputs() {
  for (const TensorInfo& input : entry().inputs)
    input_views_.push_back(inputs_.at(input.name).tensor());
  output_views_.assign(entry().outputs.size(), INGOT_INIT(ingot_tensor));
  if (ingot_output_shapes(context_.handle(), entry_index_, input_views_.data(),
                          static_cast<std::int32_t>(input_views_.size()), output_views_.data(),
                          static_cast<std::int32_t>(output_views_.size())) != INGOT_OK)
    fail_naming_files(ingot_error_message());
  outputs_.reserve(output_views_.size());
  for (ingot_tensor& view : output_views_)
    view = outputs_.emplace_back(Array::zeros_like(view)).tensor();
}

/// The runtime's messages name inputs, but only the command knows their files.
void Invocation::fail_naming_files(const std::string& message) const {
  std::vector<std::string> sources;
  for (const auto& [name, file] : files_)
    if (message.find("input '" + name + "'") != std::string::npos)
      sources.push_back("'" + name + "' is " + file);
  throw Error(sources.empty() ? message : message + " (" + join(sources, "; ") + ")");
}

} // namespace ingot::tools
