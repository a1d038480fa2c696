// An ONNX file as plain structs, with its names resolved and its functions inlined.
#pragma once

#include <ingot/runtime.hpp>

#include <functional>
#include <optional>
#include <variant>

namespace ingot::onnx {

using Integers = std::vector<std::int64_t>;

inline size_t element_bytes(DType dtype) {
  return ingot_dtype_bytes(static_cast<ingot_dtype>(dtype));
}

/// A type of elements, as the file numbers it.
struct Element {
  std::int64_t code = 0;

  /// Integers of 2 and 4 bits have that of 8.
  std::optional<DType> dtype() const;
  /// 2 or 4 for those integers, and else 0.
  int narrow_bits() const;
  std::string name() const;
};

/// A tensor in the file, or beside it.
struct Stored {
  Element element;
  Integers shape;
  std::int64_t size = 0;
  /// Empty if the type has no dtype.
  std::function<runtime::Array()> read;
};

/// A position among the model's slots.
using Id = int;
inline constexpr Id absent = -1;

struct Graph;
using Attribute =
    std::variant<std::monostate, std::int64_t, double, std::string, Integers, std::vector<double>,
                 std::vector<std::string>, Stored, std::shared_ptr<Graph>>;

struct Node {
  /// With its domain in front, unless that is the default one.
  std::string op;
  std::string name;
  int opset = 0;
  /// Counts from 1 through the file.
  int number = 0;
  std::vector<Id> inputs, outputs;
  std::map<std::string, Attribute, std::less<>> attributes;

  /// "Conv 'first'"
  std::string describe() const { return name.empty() ? op : op + " '" + name + "'"; }
  std::vector<Graph*> subgraphs() const;
};

struct Graph {
  std::vector<Id> inputs, outputs;
  std::vector<Node> nodes;
};

/// The type that the file states for an input.
struct Declared {
  Element element;
  /// A size without a name has the empty one.
  std::optional<std::vector<std::variant<std::int64_t, std::string>>> shape;
};

/// One value of the model.
struct Slot {
  std::string name;
  std::optional<Stored> stored = {};
  /// Whether `stored` is a Constant node's, rather than an initialiser.
  bool is_literal = false;
  /// An input that is no tensor has none.
  std::optional<Declared> declared = {};
};

struct Model {
  std::string path;
  Graph graph;
  std::vector<Slot> slots;
  /// The values of the outermost graph.
  std::map<std::string, Id> names;
};

/// Throws an Error that starts with the path. Nodes stay in the file's order.
Model read_model(const std::filesystem::path& file);

/// Leaves the nodes that the outputs need, apart from Identity, each after those that it needs.
/// Throws if there is a cycle.
void arrange(Model& model);

/// A file that holds one TensorProto.
runtime::Array read_tensor(const std::filesystem::path& file);

/// Visits the nodes of subgraphs too.
void for_each_node(const Graph& graph, const std::function<void(const Node&)>& visit);

} // namespace ingot::onnx
