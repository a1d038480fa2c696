#include "frontend/import/onnx/network.h"

#include "frontend/import/floats.h"
#include "frontend/import/onnx/call.h"

#include <ingot/init.h>

#include <set>

namespace ingot {
namespace onnx {
namespace {

/// A list of axes or of pads is no longer.
constexpr std::int64_t max_index_list = 16;

bool draws_randomly(const Node& node) {
  return node.op.starts_with("Random") || node.op == "Bernoulli" || node.op == "Multinomial" ||
         (node.op == "Dropout" && node.inputs.size() > 2 && node.inputs[2] != absent);
}

/// Whether an array may stand for an input.
bool fits(const runtime::Array& array, const Declared& declared) {
  auto agrees = [](const auto& extent, std::int64_t given) {
    return !std::holds_alternative<std::int64_t>(extent) || std::get<std::int64_t>(extent) == given;
  };
  return array.dtype() == declared.element.dtype() &&
         (!declared.shape || std::ranges::equal(*declared.shape, array.shape(), agrees));
}

std::string describe(const Declared& declared) {
  std::string text;
  for (const auto& extent : declared.shape.value_or(decltype(Declared::shape)::value_type())) {
    const auto* name = std::get_if<std::string>(&extent);
    text += (text.empty() ? "" : ", ") + (!name ? std::to_string(std::get<std::int64_t>(extent))
                                          : name->empty() ? "?"
                                                          : *name);
  }
  return to_string(declared.element.dtype().value()) + (declared.shape ? "[" + text + "]" : "");
}

} // namespace

Network::Network(const Scope& scope, const std::filesystem::path& file, const OnnxOptions& options)
    : output_names(options.outputs), model(load(file, output_names)), flow(model),
      given(model.slots.size()), single_(options.dtype) {
  if (!is_floating(single_))
    throw Error("a model cannot compute in " + to_string(single_));
  fix_inputs(options.constants);
  declare_weights(scope);
}

void Network::fix_inputs(const std::map<std::string, runtime::Array>& constants) {
  for (const auto& [name, array] : constants) {
    auto found = model.names.find(name);
    if (found == model.names.end() || std::ranges::count(model.graph.inputs, found->second) == 0)
      throw Error(model.path + " has no input '" + name + "' to fix");
    if (const Declared& declared = model.slots[found->second].declared.value();
        !fits(array, declared))
      throw Error(model.path + ": the input '" + name + "' is " + describe(declared) +
                  ", but its constant is " + to_string(array.dtype()) +
                  to_string(to_shape(array.shape())));
    given[found->second].emplace(Known::of(array), held_as(array.dtype()));
  }
  std::string missing;
  for (Id input : model.graph.inputs) {
    if (given[input])
      continue;
    inputs.push_back(input);
    if (const Node* user = flow.deciding[input])
      missing += (missing.empty() ? ": " : "; ") +
                 ("the input '" + model.slots[input].name + "' decides a shape or an axis of " +
                  user->describe() + ", so fix it with --constant " + model.slots[input].name +
                  "=FILE.npy");
  }
  if (!missing.empty())
    throw Error(model.path + missing);
}

void Network::declare_weights(const Scope& scope) {
  // What only a Shape reads is needed too.
  std::set<Id> used(model.graph.outputs.begin(), model.graph.outputs.end()), untrained;
  bool needs_key = false;
  for_each_node(model.graph, [&](const Node& node) {
    used.insert(node.inputs.begin(), node.inputs.end());
    for (const Graph* graph : node.subgraphs())
      used.insert(graph->outputs.begin(), graph->outputs.end());
    if (node.op == "BatchNormalization" && node.inputs.size() == 5)
      untrained.insert({node.inputs[3], node.inputs[4]});
    needs_key = needs_key || draws_randomly(node);
  });

  std::set<std::string> taken{"__metadata__"};
  auto unique = [&](const std::string& name) {
    std::string candidate = name;
    for (int number = 2; !taken.insert(candidate).second; ++number)
      candidate = name + "_" + std::to_string(number);
    return candidate;
  };
  CallSite site("an initialiser", {model.path.c_str(), 0});
  for (Id id : used) {
    if (id == absent || !model.slots[id].stored)
      continue;
    const Slot& slot = model.slots[id];
    const Stored& stored = slot.stored.value();
    DType own = stored.element.dtype().value(), dtype = held_as(own);
    if (flow.deciding[id] || stored.shape.empty() || stored.size == 0 ||
        (own == i64 && stored.size <= max_index_list) ||
        (slot.is_literal && stored.size <= max_known_elements)) {
      given[id].emplace(Known::of(stored.read()), dtype);
      continue;
    }
    bool is_trained = is_floating(own) && !slot.is_literal && !untrained.contains(id);
    Variable variable = is_trained
                            ? scope.parameter(unique(slot.name), dtype, to_shape(stored.shape))
                            : scope.state(unique(slot.name), dtype, to_shape(stored.shape));
    variable.start_from([read = stored.read, dtype] {
      runtime::Array array = read();
      if (array.dtype() == dtype)
        return array;
      runtime::Array converted(dtype, array.shape());
      convert_floats(array.bytes().data(), array.dtype(), converted);
      return converted;
    });
    given[id].emplace(variable);
  }
  if (needs_key)
    random_key = scope.state(unique("random_key"), u64, {}, init::key());
}

Tensors Network::operator()(const Tensors& arguments, Location location) const {
  Evaluation evaluation(*this);
  {
    CallSite site(std::filesystem::path(model.path).filename(), location);
    if (arguments.size() != inputs.size())
      site.fail("takes " + std::to_string(inputs.size()) + " inputs, not " +
                std::to_string(arguments.size()));
    for (size_t i = 0; i < inputs.size(); ++i) {
      const Slot& slot = model.slots[inputs[i]];
      const Declared& declared = slot.declared.value();
      DType own = declared.element.dtype().value();
      const Tensor& argument = arguments[i];
      if ((argument.dtype() != own && argument.dtype() != held_as(own)) ||
          (declared.shape && std::ssize(*declared.shape) != argument.rank()))
        site.fail("the input '" + slot.name + "' is " + describe(declared) + ", not " +
                  argument.type_name());
      evaluation.values[inputs[i]] = cast(argument, held_as(own));
    }
  }
  Values results = evaluation.run(model.graph);
  CallSite site("an output", {model.path.c_str(), 0});
  Tensors outputs = tensors_of(results);
  for (Tensor& output : outputs)
    output = output.dtype() == single_ ? cast(output, f32) : output;
  return outputs;
}

} // namespace onnx

OnnxModel::OnnxModel(const Scope& scope, const std::filesystem::path& file,
                     const OnnxOptions& options)
    : network_(std::make_shared<onnx::Network>(scope, file, options)) {}

Tensors OnnxModel::operator()(const Tensors& inputs, Location location) const {
  return (*network_)(inputs, location);
}

Tensor OnnxModel::operator()(const Operand& input) const {
  if (size_t count = network_->output_names.size(); count != 1)
    CallSite("OnnxModel", input.location())
        .fail("has " + std::to_string(count) + " outputs, so call it with a list of inputs");
  return (*network_)({input.tensor()}, input.location()).front();
}

std::vector<std::string> OnnxModel::input_names() const {
  std::vector<std::string> names;
  for (onnx::Id input : network_->inputs)
    names.push_back(network_->model.slots[input].name);
  return names;
}

std::vector<std::string> OnnxModel::output_names() const { return network_->output_names; }

} // namespace ingot
