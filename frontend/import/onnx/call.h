// Builds a graph's nodes, one after the other.
#pragma once

#include "frontend/import/onnx/network.h"

namespace ingot::onnx {

/// One call of a network.
class Evaluation {
public:
  explicit Evaluation(const Network& network) : network(network), values(network.given) {}

  /// The outputs, once the graph's inputs have their values.
  Values run(const Graph& graph);

  const Network& network;
  std::vector<std::optional<Value>> values;
};

/// One node, as its operator sees it. A mistake in the node throws an Error that names it.
class Call {
public:
  Call(Evaluation& evaluation, const Node& node) : evaluation(evaluation), node(node) {}

  [[noreturn]] void fail(const std::string& message) const;
  void require(bool condition, const std::string& message) const;

  int opset() const { return node.opset; }
  /// Whether anything reads this output.
  bool wants(int output) const;

  // ---- Inputs, by position ----

  int count() const { return static_cast<int>(node.inputs.size()); }
  bool has(int input) const { return input < count() && node.inputs[input] != absent; }
  const Value& value(int input) const;
  Values values(int first = 0) const;
  Tensor operator[](int input) const { return value(input).tensor(); }
  /// Fails unless its rank is in this range.
  Tensor ranked(int input, int least, int most) const;
  Tensor ranked(int input, int rank) const { return ranked(input, rank, rank); }
  /// One of one element, without axes.
  Tensor scalar(int input) const { return reshape((*this)[input], {}); }
  /// Its element if there is just one, and that is a constant.
  std::optional<double> constant(int input) const;

  // Those that the operator lists as fixed. Floats that stand for sizes are truncated.
  const Known& known(int input) const;
  Shape sizes(int input) const;
  Dim size(int input) const;
  Integers integers(int input) const;
  std::int64_t integer(int input) const;
  std::vector<double> reals(int input) const;
  double real(int input) const;

  // ---- Attributes, by name. One without a default is required ----

  using Name = std::string_view;

  /// Null if it is absent.
  template <typename T>
  const T* find(Name name) const {
    auto found = node.attributes.find(name);
    if (found == node.attributes.end())
      return nullptr;
    require(std::holds_alternative<T>(found->second),
            "the attribute " + std::string(name) + " has the wrong type");
    return &std::get<T>(found->second);
  }

  template <typename T>
  T get(Name name, std::optional<T> fallback = {}) const {
    if (const T* given = find<T>(name))
      return *given;
    if (!fallback)
      fail("needs the attribute " + std::string(name));
    return *fallback;
  }

  std::int64_t integer(Name name, std::optional<std::int64_t> fallback = {}) const {
    return get(name, fallback);
  }
  std::int64_t positive(Name name, std::optional<std::int64_t> fallback = {}) const;
  bool flag(Name name, bool fallback = false) const { return integer(name, fallback) != 0; }
  double real(Name name, std::optional<double> fallback = {}) const { return get(name, fallback); }
  /// One of the options, of which the first is the default.
  std::string choice(Name name, const std::vector<std::string>& options) const;
  const Graph& graph(Name name) const { return *get<std::shared_ptr<Graph>>(name); }
  /// As Ingot holds it.
  DType dtype(Name name, std::optional<DType> fallback = {}) const;
  /// What early opsets give as an attribute, and later ones as an input.
  std::optional<Shape> list(Name name, int input) const;

  // ---- Axes, counted from the front ----

  int axis(std::int64_t given, int rank) const;
  int axis(Name name, std::int64_t fallback, int rank) const {
    return axis(integer(name, fallback), rank);
  }
  /// Distinct ones. All by default.
  std::vector<int> axes(const std::optional<Shape>& given, int rank) const;

  /// A result that is known.
  Value result(Known known) const;
  /// A key that no other draw gets.
  Tensor random_key() const;

  Evaluation& evaluation;
  const Node& node;
};

/// A node's results, if its inputs are known and it is arithmetic on shapes.
std::optional<Value> fold(const Call& call);

/// The composite that ends in this node, if its exporter has spelled one out. `plain` is what the
/// node gives by itself.
std::optional<Tensor> recognise(const Call& call, const Value& plain);

} // namespace ingot::onnx
