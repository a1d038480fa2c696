// The layers of a model. The IR has none, so they are worked out from the dotted names of
// variables, from the dataflow around their uses, and from the calls that locations name.
#pragma once

#include "dialects/graph/graph.h"

namespace ingot::view {

/// A tree, in which a layer is a number.
class Layers {
public:
  static constexpr int top = 0;

  /// Tags each op of the entry points with its layer. They are still as the DSL built them.
  explicit Layers(graph::ModelOp model);

  int of(mlir::Operation* op) const;
  int parent(int layer) const { return layers_[layer].parent; }
  const std::string& name(int layer) const { return layers_[layer].name; }
  /// The innermost layer that is, or holds, both.
  int common(int a, int b) const;

private:
  class Finder;

  struct Layer {
    int parent, depth;
    std::string name;
    int instance = 0;
  };

  /// `instance` tells apart layers of one name.
  int child(int parent, llvm::StringRef name, int instance = 0);
  /// The layer with the same path from `root` as `layer` has from the top.
  int twin(int root, int layer);

  std::vector<Layer> layers_{{top, 0, ""}};
  std::map<std::tuple<int, std::string, int>, int> children_;
};

/// The constant of a value that has one number in every element, if it is such a one.
graph::ConstantOp as_literal(mlir::Value value);

} // namespace ingot::view
