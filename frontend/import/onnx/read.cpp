// From protobuf's messages to a Model.
#include "frontend/import/onnx/tensors.h"

#include <google/protobuf/unknown_field_set.h>

namespace ingot::onnx {
namespace {

namespace fs = std::filesystem;
using runtime::Array;
using Opsets = std::map<std::string, int>;

constexpr int max_depth = 64, max_nodes = 1'000'000;
constexpr size_t max_inlined_bytes = 256 << 20;

/// Debian's schema is that of ONNX 1.12. Of the fields that came later, only these bear on a
/// model's meaning. They are read by number, so that any schema will do.
enum LaterField { node_overload = 8, function_defaults = 11, function_overload = 13 };

std::vector<std::string> later_field(const google::protobuf::MessageLite& message,
                                     LaterField number) {
  google::protobuf::UnknownFieldSet fields;
  fields.ParseFromString(message.SerializeAsString());
  std::vector<std::string> found;
  for (int i = 0; i < fields.field_count(); ++i)
    if (const auto& field = fields.field(i);
        field.number() == number &&
        field.type() == google::protobuf::UnknownField::TYPE_LENGTH_DELIMITED)
      found.push_back(field.length_delimited());
  return found;
}

std::string domain_of(const std::string& spelled) { return spelled == "ai.onnx" ? "" : spelled; }

std::string qualified(const std::string& domain, const std::string& name) {
  return domain_of(domain).empty() ? name : domain + "." + name;
}

Opsets with_imports(Opsets opsets, const auto& imports) {
  for (const proto::OperatorSetIdProto& import : imports)
    opsets[domain_of(import.domain())] =
        static_cast<int>(std::clamp<std::int64_t>(import.version(), 0, INT32_MAX));
  return opsets;
}

std::optional<Declared> declared_type(const proto::TypeProto& type) {
  // An optional tensor that is passed is a tensor.
  if (type.has_optional_type())
    return declared_type(type.optional_type().elem_type());
  if (!type.has_tensor_type())
    return std::nullopt;
  Declared declared{{type.tensor_type().elem_type()}, {}};
  if (type.tensor_type().has_shape()) {
    auto& shape = declared.shape.emplace();
    for (const auto& extent : type.tensor_type().shape().dim())
      if (extent.has_dim_value() && extent.dim_value() >= 0)
        shape.emplace_back(extent.dim_value());
      else
        shape.emplace_back(extent.dim_param());
  }
  return declared;
}

/// The tensor that a Constant node holds, in whichever attribute. Strings have no dtype.
Stored literal_of(const Attribute& value) {
  auto holding = [](Element element, const Array& array) {
    return Stored{element, array.shape(), array.size(), [array] { return array; }};
  };
  constexpr Element floats{proto::TensorProto::FLOAT}, integers{proto::TensorProto::INT64};
  if (const auto* stored = std::get_if<Stored>(&value))
    return *stored;
  if (const auto* number = std::get_if<std::int64_t>(&value))
    return holding(integers, Array({}, Integers{*number}));
  if (const auto* list = std::get_if<Integers>(&value))
    return holding(integers, Array({std::ssize(*list)}, *list));
  if (const auto* number = std::get_if<double>(&value))
    return holding(floats, Array({}, std::vector{static_cast<float>(*number)}));
  if (const auto* list = std::get_if<std::vector<double>>(&value))
    return holding(floats,
                   Array({std::ssize(*list)}, std::vector<float>(list->begin(), list->end())));
  return {{proto::TensorProto::STRING}, {}, 1, {}};
}

class Reader {
public:
  explicit Reader(const fs::path& file) : file_(file) { model_.path = file.string(); }

  Model read() {
    owner_ = std::make_shared<const ModelFile>(file_);
    const proto::ModelProto* message = &owner_->message();
    if (!message->has_graph() || message->opset_import().empty())
      throw Error("it is truncated, or not an ONNX model: it has no " +
                  std::string(message->has_graph() ? "opset" : "graph"));
    for (const proto::FunctionProto& function : message->functions())
      functions_[qualified(function.domain(), function.name())]
                [later_field(function, function_overload)] = &function;
    Names names{.opsets = with_imports({}, message->opset_import())};
    model_.graph = read_graph(message->graph(), names);
    model_.names = names.ids;
    return std::move(model_);
  }

private:
  /// An attribute that a function was called with. A graph in it sees the caller's names.
  struct Names;
  struct Argument {
    std::shared_ptr<const proto::AttributeProto> message;
    const Names* names;
  };

  /// What a graph or a function's body can refer to.
  struct Names {
    const Names* outer = nullptr;
    Opsets opsets;
    std::map<std::string, Argument> arguments = {};
    /// The call that this is inlined for.
    std::string prefix = {};
    int depth = 0;
    std::map<std::string, Id> ids = {};
  };

  /// Each call of a function copies its body, its arguments, and its name into each name.
  void count_inlined(size_t bytes) {
    if ((inlined_bytes_ += bytes) > max_inlined_bytes)
      throw Error("its functions take more than 256 MiB once they are inlined");
  }

  Id define(Names& names, const std::string& name) {
    if (name.empty())
      return absent;
    if (!names.ids.emplace(name, static_cast<Id>(model_.slots.size())).second)
      throw Error("the name '" + name + "' is defined twice");
    count_inlined(names.prefix.size());
    model_.slots.push_back({names.prefix + name});
    return names.ids.at(name);
  }

  static Id find(const Names& names, const std::string& name, const std::string& user) {
    for (const Names* level = &names; level && !name.empty(); level = level->outer)
      if (auto found = level->ids.find(name); found != level->ids.end())
        return found->second;
    if (!name.empty())
      throw Error(user + " uses '" + name + "', which is not defined");
    return absent;
  }

  Slot& new_slot(Names& names, const std::string& name) {
    if (name.empty())
      throw Error("an input or an initialiser has no name");
    return model_.slots[define(names, name)];
  }

  Graph read_graph(const proto::GraphProto& message, Names& names) {
    for (const proto::TensorProto& tensor : message.initializer())
      new_slot(names, tensor.name()).stored = stored_tensor(tensor, owner_);
    for (const proto::SparseTensorProto& tensor : message.sparse_initializer())
      new_slot(names, tensor.values().name()).stored = stored_tensor(tensor, file_, owner_);
    Graph graph;
    for (const proto::ValueInfoProto& input : message.input()) {
      // Old files list their initialisers among the inputs.
      if (names.ids.contains(input.name()) && model_.slots[names.ids.at(input.name())].stored)
        continue;
      new_slot(names, input.name()).declared = declared_type(input.type());
      graph.inputs.push_back(names.ids.at(input.name()));
    }
    read_nodes(message.node(), names, graph);
    for (const proto::ValueInfoProto& output : message.output())
      if (graph.outputs.emplace_back(find(names, output.name(), "an output")) == absent)
        throw Error("an output has no name");
    return graph;
  }

  void read_nodes(const google::protobuf::RepeatedPtrField<proto::NodeProto>& nodes, Names& names,
                  Graph& graph) {
    if (names.depth > max_depth)
      throw Error("its functions call themselves, or its graphs nest more than " +
                  std::to_string(max_depth) + " deep");
    for (const proto::NodeProto& node : nodes)
      for (const std::string& output : node.output())
        define(names, output);
    for (const proto::NodeProto& node : nodes)
      read_node(node, names, graph);
  }

  void read_node(const proto::NodeProto& message, const Names& names, Graph& graph) {
    if (++node_count_ > max_nodes)
      throw Error("it has more than " + std::to_string(max_nodes) + " nodes");
    count_inlined(names.prefix.size());
    auto opset = names.opsets.find(domain_of(message.domain()));
    Node node{.op = qualified(message.domain(), message.op_type()),
              .name = message.name().empty() ? "" : names.prefix + message.name(),
              .opset = opset == names.opsets.end() ? 0 : opset->second,
              .number = node_count_,
              .inputs = {},
              .outputs = {},
              .attributes = {}};
    for (const std::string& input : message.input())
      node.inputs.push_back(find(names, input, node.describe()));
    for (const std::string& output : message.output())
      node.outputs.push_back(find(names, output, node.describe()));

    std::map<std::string, Argument> arguments;
    for (const proto::AttributeProto& attribute : message.attribute()) {
      if (attribute.ref_attr_name().empty()) {
        arguments[attribute.name()] = {{owner_, &attribute}, &names};
      } else if (auto given = names.arguments.find(attribute.ref_attr_name());
                 given != names.arguments.end()) {
        count_inlined(given->second.message->ByteSizeLong());
        arguments[attribute.name()] = given->second;
      }
    }
    if (auto overloads = functions_.find(node.op); overloads != functions_.end())
      if (auto function = overloads->second.find(later_field(message, node_overload));
          function != overloads->second.end())
        return inline_call(node, *function->second, std::move(arguments), names, graph);

    for (const auto& [name, argument] : arguments)
      node.attributes[name] = read_attribute(argument, names.depth);
    if (node.op != "Constant") {
      graph.nodes.push_back(std::move(node));
    } else if (node.attributes.size() != 1 || node.outputs.size() != 1 ||
               node.outputs[0] == absent) {
      throw Error(node.describe() + " needs one attribute and one output");
    } else {
      model_.slots[node.outputs[0]].stored = literal_of(node.attributes.begin()->second);
      model_.slots[node.outputs[0]].is_literal = true;
    }
  }

  void inline_call(const Node& call, const proto::FunctionProto& function,
                   std::map<std::string, Argument> arguments, const Names& caller, Graph& graph) {
    if (std::ssize(call.inputs) > function.input_size() ||
        std::ssize(call.outputs) > function.output_size())
      throw Error(call.describe() + " has more inputs or outputs than its function");
    count_inlined(function.ByteSizeLong());
    Names names{.opsets = with_imports(caller.opsets, function.opset_import()),
                .arguments = std::move(arguments),
                .prefix = (call.name.empty() ? function.name() : call.name) + "/",
                .depth = caller.depth + 1};
    for (const std::string& bytes : later_field(function, function_defaults)) {
      auto fallback = std::make_shared<proto::AttributeProto>();
      if (!fallback->ParseFromString(bytes))
        throw Error("the function " + function.name() + " has a damaged attribute");
      names.arguments.insert({fallback->name(), {fallback, &names}});
    }
    for (int i = 0; i < function.input_size(); ++i)
      names.ids[function.input(i)] = i < std::ssize(call.inputs) ? call.inputs[i] : absent;
    read_nodes(function.node(), names, graph);
    for (int i = 0; i < std::ssize(call.outputs); ++i)
      graph.nodes.push_back({"Identity",
                             call.name,
                             1,
                             call.number,
                             {find(names, function.output(i), call.describe())},
                             {call.outputs[i]},
                             {}});
  }

  Attribute read_attribute(const Argument& argument, int depth) {
    const proto::AttributeProto& message = *argument.message;
    switch (message.type()) {
    case proto::AttributeProto::INT:
      return message.i();
    case proto::AttributeProto::FLOAT:
      return static_cast<double>(message.f());
    case proto::AttributeProto::STRING:
      return message.s();
    case proto::AttributeProto::INTS:
      return Integers(message.ints().begin(), message.ints().end());
    case proto::AttributeProto::FLOATS:
      return std::vector<double>(message.floats().begin(), message.floats().end());
    case proto::AttributeProto::STRINGS:
      return std::vector<std::string>(message.strings().begin(), message.strings().end());
    case proto::AttributeProto::TENSOR:
      return stored_tensor(message.t(), file_, argument.message);
    case proto::AttributeProto::SPARSE_TENSOR:
      return stored_tensor(message.sparse_tensor(), file_, argument.message);
    case proto::AttributeProto::GRAPH: {
      const Names& outer = *argument.names;
      Names inner{&outer, outer.opsets, outer.arguments, outer.prefix, depth + 1};
      return std::make_shared<Graph>(read_graph(message.g(), inner));
    }
    default:
      return {};
    }
  }

  fs::path file_;
  Model model_;
  std::shared_ptr<const ModelFile> owner_;
  /// By name, and then by overload.
  std::map<std::string, std::map<std::vector<std::string>, const proto::FunctionProto*>> functions_;
  int node_count_ = 0;
  size_t inlined_bytes_ = 0;
};

} // namespace

Model read_model(const fs::path& file) {
  try {
    return Reader(file).read();
  } catch (const Error& error) {
    throw Error(file.string() + ": " + error.what());
  }
}

} // namespace ingot::onnx
