// Puts a model's nodes in an order in which they can run.
#include "frontend/import/onnx/model.h"

#include <queue>
#include <set>

namespace ingot::onnx {
namespace {

/// The values that a node reads, in its subgraphs too. `visit` may change them.
void for_each_use(Node& node, const std::function<void(Id&)>& visit) {
  for (Id& input : node.inputs)
    if (input != absent)
      visit(input);
  for (Graph* graph : node.subgraphs()) {
    for (Node& inner : graph->nodes)
      for_each_use(inner, visit);
    std::ranges::for_each(graph->outputs, visit);
  }
}

class Arranger {
public:
  explicit Arranger(Model& model) : model_(model) {}

  void arrange(Graph& graph) {
    std::vector<Node> ordered;
    for (size_t position : order_of(graph)) {
      Node& node = graph.nodes[position];
      std::ranges::for_each(node.inputs, [&](Id& input) { resolve(input); });
      for (Graph* inner : node.subgraphs())
        arrange(*inner);
      if (node.op == "Identity" && node.inputs.size() == 1 && node.inputs[0] != absent &&
          node.outputs.size() == 1)
        aliases_[node.outputs[0]] = node.inputs[0];
      else
        ordered.push_back(std::move(node));
    }
    std::ranges::for_each(graph.outputs, [&](Id& output) { resolve(output); });
    graph.nodes = needed(std::move(ordered), graph.outputs);
  }

private:
  void resolve(Id& id) const {
    if (auto alias = aliases_.find(id); id != absent && alias != aliases_.end())
      id = alias->second;
  }

  /// As near to the file's order as can be.
  std::vector<size_t> order_of(Graph& graph) const {
    std::map<Id, size_t> producers;
    for (size_t i = 0; i < graph.nodes.size(); ++i)
      for (Id output : graph.nodes[i].outputs)
        producers[output] = i;
    std::vector<std::vector<size_t>> users(graph.nodes.size()), sources(graph.nodes.size());
    std::vector<size_t> waiting(graph.nodes.size()), order;
    std::priority_queue<size_t, std::vector<size_t>, std::greater<>> ready;
    for (size_t i = 0; i < graph.nodes.size(); ++i) {
      for_each_use(graph.nodes[i], [&](Id id) {
        if (auto producer = producers.find(id); producer != producers.end()) {
          users[producer->second].push_back(i);
          sources[i].push_back(producer->second);
        }
      });
      if ((waiting[i] = sources[i].size()) == 0)
        ready.push(i);
    }
    while (!ready.empty()) {
      order.push_back(ready.top());
      ready.pop();
      for (size_t user : users[order.back()])
        if (--waiting[user] == 0)
          ready.push(user);
    }
    if (order.size() == graph.nodes.size())
      return order;

    // A node that still waits may only depend on the cycle. Going back far enough ends on it.
    size_t stuck = std::ranges::max_element(waiting) - waiting.begin();
    for (size_t step = 0; step < graph.nodes.size(); ++step)
      stuck = *std::ranges::find_if(sources[stuck],
                                    [&](size_t source) { return waiting[source] != 0; });
    const Node& node = graph.nodes[stuck];
    throw Error(model_.path + ":" + std::to_string(node.number) + ": " + node.describe() +
                " is part of a cycle: it needs its own output");
  }

  static std::vector<Node> needed(std::vector<Node> nodes, const std::vector<Id>& outputs) {
    std::set<Id> live(outputs.begin(), outputs.end());
    std::vector<Node> kept;
    for (; !nodes.empty(); nodes.pop_back()) {
      if (std::ranges::none_of(nodes.back().outputs, [&](Id id) { return live.contains(id); }))
        continue;
      for_each_use(nodes.back(), [&](Id id) { live.insert(id); });
      kept.push_back(std::move(nodes.back()));
    }
    std::ranges::reverse(kept);
    return kept;
  }

  Model& model_;
  std::map<Id, Id> aliases_;
};

} // namespace

std::vector<Graph*> Node::subgraphs() const {
  std::vector<Graph*> graphs;
  for (const auto& [key, value] : attributes)
    if (const auto* graph = std::get_if<std::shared_ptr<Graph>>(&value))
      graphs.push_back(graph->get());
  return graphs;
}

void for_each_node(const Graph& graph, const std::function<void(const Node&)>& visit) {
  for (const Node& node : graph.nodes) {
    visit(node);
    for (const Graph* inner : node.subgraphs())
      for_each_node(*inner, visit);
  }
}

void arrange(Model& model) { Arranger(model).arrange(model.graph); }

} // namespace ingot::onnx
