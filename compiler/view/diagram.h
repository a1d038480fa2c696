// An entry point as boxes and arrows, in groups: what Graphviz and the report both draw.
#pragma once

#include "compiler/view/layers.h"

namespace ingot::view {

struct Diagram {
  /// The first is the entry point, and each other one follows its parent.
  struct Group {
    int parent;
    std::string name;
    bool is_region = false; // of a branch or a loop, and no layer
  };
  enum class Kind { op, input, output, variable, buffer, control };
  struct Node {
    int group;
    Kind kind;
    std::string title, type;
    mlir::Operation* op; // for a region's argument, null
    llvm::SetVector<int> sources = {};
  };

  /// "h.0.attn": the layers from the entry point down to this group.
  std::string path(int group) const;

  std::vector<Group> groups;
  std::vector<Node> nodes;
};

/// Ops and the values between them; or, once there are kernels, those and their buffers. Names are
/// as the user gave them. A literal is no node, but a part of its user's title.
Diagram make_diagram(graph::EntryOp entry, const Layers& layers);

/// "contraction" for a kernel, and "copy" or "for" for another step.
std::string step_kind(mlir::Operation* step);
/// "[batch, 10] over [256]", or whatever else tells one step of a kind from another.
std::string step_detail(mlir::Operation* step);
/// The op that says most about a step: a kernel's product or reduction, if it has one.
mlir::Operation* main_op(mlir::Operation* step);

/// The entry point with this name, or all of them. Throws if there is no such one.
llvm::SmallVector<graph::EntryOp> choose_entries(graph::ModelOp model,
                                                 const std::optional<std::string>& name);

} // namespace ingot::view
