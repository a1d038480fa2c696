// Finds all that a model needs and is not implemented, before any of it is built.
#include "frontend/import/onnx/network.h"
#include "frontend/import/onnx/operators.h"

#include <set>

namespace ingot::onnx {
namespace {

class Gaps {
public:
  explicit Gaps(const Model& model) : model_(model) {
    for (Id input : model.graph.inputs) {
      const Slot& slot = model.slots[input];
      if (!slot.declared)
        add("the input '" + slot.name + "', which is no tensor", "");
      else if (!slot.declared->element.dtype() || slot.declared->element.narrow_bits() != 0)
        add("the type " + slot.declared->element.name(), "the input '" + slot.name + "'");
    }
    check_tensors(model.graph.outputs, false);
    for_each_node(model.graph, [&](const Node& node) { check(node); });
  }

  /// Empty if there is none.
  std::string describe() const {
    constexpr size_t max_places = 3;
    std::string text;
    for (const auto& [what, places] : places_) {
      text += (text.empty() ? "" : "; ") + what;
      for (size_t i = 0; i < std::min(places.size(), max_places); ++i)
        text += (i == 0 ? ", in " : ", ") + places[i];
      if (places.size() > max_places)
        text += " and " + std::to_string(places.size() - max_places) + " more";
    }
    return text;
  }

private:
  void add(const std::string& what, const std::string& place) {
    std::vector<std::string>& places = places_[what];
    if (!place.empty())
      places.push_back(place);
  }

  void check(const Node& node) {
    std::string place =
        "node " + std::to_string(node.number) + (node.name.empty() ? "" : " '" + node.name + "'");
    if (!find_operator(node))
      add(node.op + " of opset " + std::to_string(node.opset), place);
    bool is_quantising = node.op == "QuantizeLinear" || node.op == "DequantizeLinear";
    check_tensors(node.inputs, is_quantising);
    for (const Graph* graph : node.subgraphs())
      check_tensors(graph->outputs, false);
    for (const char* name : {"to", "dtype", "output_dtype", "output_datatype"}) {
      auto found = node.attributes.find(name);
      const auto* code =
          found == node.attributes.end() ? nullptr : std::get_if<std::int64_t>(&found->second);
      if (Element element{code ? *code : 0};
          element.code != 0 && (!element.dtype() || (element.narrow_bits() != 0 && !is_quantising)))
        add("the type " + element.name(), node.op + " at " + place);
    }
  }

  void check_tensors(const std::vector<Id>& ids, bool allows_narrow) {
    for (Id id : ids) {
      if (id == absent)
        continue;
      const std::optional<Stored>& stored = model_.slots[id].stored;
      if (stored && (!stored->read || (stored->element.narrow_bits() != 0 && !allows_narrow)) &&
          reported_.insert(id).second)
        add("the type " + stored->element.name(), "the tensor '" + model_.slots[id].name + "'");
    }
  }

  const Model& model_;
  std::map<std::string, std::vector<std::string>> places_;
  std::set<Id> reported_;
};

} // namespace

Model load(const std::filesystem::path& file, std::vector<std::string>& outputs) {
  Model model = read_model(file);
  if (outputs.empty()) {
    for (Id output : model.graph.outputs)
      outputs.push_back(model.slots[output].name);
  }
  model.graph.outputs.clear();
  for (const std::string& name : outputs) {
    auto found = model.names.find(name);
    if (found == model.names.end())
      throw Error(model.path + " has no value named '" + name + "'");
    model.graph.outputs.push_back(found->second);
  }
  arrange(model);
  if (std::string gaps = Gaps(model).describe(); !gaps.empty())
    throw Error(model.path + " needs what is not supported: " + gaps);
  return model;
}

} // namespace ingot::onnx
