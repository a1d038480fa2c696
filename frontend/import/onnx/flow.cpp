#include "frontend/import/onnx/network.h"
#include "frontend/import/onnx/operators.h"

namespace ingot::onnx {
namespace {

/// The inputs whose elements, and not only whose type and shape, make a node's results.
std::vector<Id> sources_of(const Node& node) {
  if (node.op == "Shape" || node.op == "Size" || node.op == "EyeLike")
    return {};
  std::vector<Id> sources = node.inputs;
  if (node.op == "CastLike")
    sources.resize(1, absent);
  for (const Graph* graph : node.subgraphs())
    sources.insert(sources.end(), graph->outputs.begin(), graph->outputs.end());
  return sources;
}

std::vector<int> fixed_inputs(const Node& node) {
  // The number of steps is the extent of what a loop stacks.
  if (node.op == "Loop" && node.outputs.size() + 2 > node.inputs.size())
    return {0, 1};
  return find_operator(node)->fixed;
}

} // namespace

Flow::Flow(const Model& model)
    : producers(model.slots.size()), uses(model.slots.size()), deciding(model.slots.size()) {
  auto count = [&](const std::vector<Id>& ids) {
    for (Id id : ids)
      if (id != absent)
        ++uses[id];
  };
  std::vector<std::pair<Id, const Node*>> pending;
  count(model.graph.outputs);
  for_each_node(model.graph, [&](const Node& node) {
    // A tensor's shape is there whether or not its elements are computed.
    if (node.op != "Shape")
      count(node.inputs);
    for (const Graph* graph : node.subgraphs())
      count(graph->outputs);
    for (Id output : node.outputs)
      if (output != absent)
        producers[output] = &node;
    for (int position : fixed_inputs(node))
      if (position < std::ssize(node.inputs))
        pending.emplace_back(node.inputs[position], &node);
  });

  while (!pending.empty()) {
    auto [id, user] = pending.back();
    pending.pop_back();
    if (id == absent || std::exchange(deciding[id], user) || !producers[id])
      continue;
    for (Id source : sources_of(*producers[id]))
      pending.emplace_back(source, user);
  }
}

} // namespace ingot::onnx
