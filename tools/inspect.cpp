#include "tools/inspect.h"

#include "runtime/core/abi.h"
#include "runtime/core/internal.h"
#include "tools/text.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <functional>
#include <optional>

namespace ingot::tools {
namespace {

using runtime::EntryInfo;
using runtime::Model;
using runtime::SizeInfo;
using runtime::TensorInfo;

struct Summary {
  Model model;
  ingot_artifact_info info = INGOT_INIT(ingot_artifact_info);
  std::vector<TensorInfo> parameters;
  std::vector<TensorInfo> state;
  std::vector<std::string> variants;
  std::uint64_t weights_bytes = 0, embedded_bytes = 0;
  /// With one thread and the largest sizes. Finding it runs compiled code, which may not be
  /// possible.
  std::optional<std::uint64_t> context_bytes;
  std::string context_problem;
};

Summary summarise(const Model& model) {
  Summary summary = {.model = model};
  runtime::check(ingot_describe_artifact(model.get(), &summary.info));
  for (const TensorInfo& variable : model.variables())
    (variable.role == INGOT_STATE ? summary.state : summary.parameters).push_back(variable);
  runtime::check(ingot_weights_bytes(model.get(), &summary.weights_bytes));
  for (const ingot_artifact* variant = model.get(); variant; variant = variant->next_variant)
    summary.variants.emplace_back(variant->target);
  for (const ingot_abi_variable& variable :
       std::span(model.get()->variables, model.get()->variable_count))
    summary.embedded_bytes += variable.is_prepared ? variable.resident_bytes : 0;

  ingot_context_options options = INGOT_INIT(ingot_context_options);
  options.threads = 1;
  std::uint64_t bytes = 0;
  if (ingot_context_bytes(model.get(), &options, &bytes) == INGOT_OK)
    summary.context_bytes = bytes;
  else
    summary.context_problem = ingot_error_message();

  // The core counts only what stays on the host.
  if (const ingot_artifact& artifact = *model.get(); artifact.gpu) {
    for (const ingot_abi_variable& variable :
         std::span(artifact.variables, artifact.variable_count))
      summary.weights_bytes += variable.resident_bytes;
    if (summary.context_bytes)
      *summary.context_bytes += ingot_largest_workspace(&artifact);
  }
  return summary;
}

// ---- Text ----

using Rows = std::vector<std::pair<std::string, std::string>>;

void print_section(const std::string& title, const Rows& rows, std::ostream& out) {
  out << title << '\n';
  std::size_t width = 0;
  for (const auto& [label, value] : rows)
    width = std::max(width, label.size());
  for (const auto& [label, value] : rows)
    out << "  " << label << std::string(width - label.size() + 2, ' ') << value << '\n';
}

void add_tensor_rows(const std::string& prefix, const std::vector<TensorInfo>& tensors,
                     Rows& rows) {
  for (const TensorInfo& tensor : tensors)
    rows.emplace_back(prefix + tensor.name,
                      type_text(tensor) +
                          (tensor.storage.empty() ? "" : ", blocks of " + tensor.storage));
}

void print_variables(const std::string& title, const std::vector<TensorInfo>& variables,
                     std::ostream& out) {
  if (variables.empty())
    return;
  std::int64_t elements = 0;
  for (const TensorInfo& variable : variables)
    elements += variable.values;
  Rows rows;
  add_tensor_rows("", variables, rows);
  print_section("\n" + title + " (" + std::to_string(elements) +
                    (elements == 1 ? " element)" : " elements)"),
                rows, out);
}

void print_text(const Summary& summary, std::ostream& out) {
  const Model& model = summary.model;
  const std::string features = summary.info.cpu_features;
  Rows about{{"target", model.target()},
             {"CPU features", features.empty() ? "none" : features},
             {"ABI version", std::to_string(summary.info.abi_version)}};
  if (summary.variants.size() > 1)
    about.emplace(about.begin() + 1, "chosen from", join(summary.variants, ", "));
  print_section("model " + model.name(), about, out);

  Rows sizes;
  for (const SizeInfo& size : model.sizes())
    sizes.emplace_back(size.name, std::to_string(size.min) + ".." + std::to_string(size.max) +
                                      (size.per_context ? ", fixed for each context" : ""));
  if (!sizes.empty())
    print_section("\nsizes", sizes, out);

  for (const EntryInfo& entry : model.entries()) {
    Rows rows;
    add_tensor_rows("input   ", entry.inputs, rows);
    add_tensor_rows("output  ", entry.outputs, rows);
    print_section("\nentry " + entry.name + (entry.writes_weights ? " (writes the weights)" : ""),
                  rows, out);
  }
  print_variables("parameters", summary.parameters, out);
  print_variables("state", summary.state, out);

  const std::string context = summary.context_bytes ? bytes_text(*summary.context_bytes) +
                                                          " with one thread and the largest sizes"
                                                    : "unknown: " + summary.context_problem;
  std::string weights = bytes_text(summary.weights_bytes);
  if (summary.embedded_bytes != 0)
    weights += ", and " + bytes_text(summary.embedded_bytes) + " that are read in the object";
  else if (summary.info.embeds_weights)
    weights += ", copied from the object";
  print_section("\nmemory", {{"weights", weights}, {"context", context}}, out);
}

// ---- JSON ----

using Json = nlohmann::ordered_json;

/// An extent is a number, or text where it depends on a named size.
Json tensors_json(const std::vector<TensorInfo>& tensors) {
  Json list = Json::array();
  for (const TensorInfo& tensor : tensors) {
    Json shape = Json::array();
    for (std::size_t axis = 0; axis < tensor.shape.size(); axis++)
      shape.push_back(tensor.shape[axis] < 0 ? Json(tensor.shape_text[axis])
                                             : Json(tensor.shape[axis]));
    list.push_back({{"name", tensor.name}, {"dtype", dtype_text(tensor.dtype)}, {"shape", shape}});
    if (!tensor.storage.empty())
      list.back()["storage"] = tensor.storage;
  }
  return list;
}

Json summary_json(const Summary& summary) {
  Json sizes = Json::array();
  for (const SizeInfo& size : summary.model.sizes())
    sizes.push_back({{"name", size.name},
                     {"min", size.min},
                     {"max", size.max},
                     {"per_context", size.per_context}});
  Json entries = Json::array();
  for (const EntryInfo& entry : summary.model.entries())
    entries.push_back({{"name", entry.name},
                       {"inputs", tensors_json(entry.inputs)},
                       {"outputs", tensors_json(entry.outputs)},
                       {"writes_weights", entry.writes_weights}});
  return {{"name", summary.model.name()},
          {"target", summary.model.target()},
          {"variants", summary.variants},
          {"embeds_weights", summary.info.embeds_weights != 0},
          {"cpu_features", summary.info.cpu_features},
          {"abi_version", summary.info.abi_version},
          {"sizes", sizes},
          {"entries", entries},
          {"parameters", tensors_json(summary.parameters)},
          {"state", tensors_json(summary.state)},
          {"weights_bytes", summary.weights_bytes},
          {"context_bytes", summary.context_bytes ? Json(*summary.context_bytes) : Json()}};
}

} // namespace

void inspect(const InspectOptions& options, std::ostream& out) {
  const Summary summary = summarise(Model::open(options.model));
  if (options.json)
    out << summary_json(summary).dump(2, ' ', false, Json::error_handler_t::replace) << '\n';
  else
    print_text(summary, out);
}

} // namespace ingot::tools
