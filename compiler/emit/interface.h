// What callers see of a compiled model. The descriptor and the C header are both written from this.
#pragma once

#include "compiler/target.h"
#include "dialects/graph/graph.h"

namespace ingot::compiler {

struct Interface {
  struct NamedSize {
    std::string name;
    Interval bounds;
    bool is_per_context;
  };
  struct Tensor {
    std::string name;
    graph::TensorType type;
  };
  struct Variable {
    Tensor tensor;
    graph::Role role;
    int64_t resident_bytes;
    std::string storage; // the format of the blocks that the tensor's bytes are, if they are any
    int64_t values;
    bool is_sharded;
  };
  struct Use {
    int32_t variable;
    bool reads, writes;
  };
  struct Check {
    std::string location, message;
    int32_t value_count;
    bool after_write;
  };
  struct Entry {
    std::string name;
    std::vector<Tensor> inputs, outputs;
    std::vector<int32_t> sizes; // those it uses, ascending
    std::vector<Use> uses;
    std::vector<Check> checks;
    /// Changes whenever the typed function's meaning does.
    uint64_t signature = 0;
    bool exchanges = false;
  };

  std::string name;
  Target target;
  std::vector<NamedSize> sizes;
  std::vector<Variable> variables;
  std::vector<Entry> entries;
  bool embeds_weights = false;

  /// The index of the size that an input's axis of this extent binds, or -1.
  int32_t size_index(const Size& size) const;
};

/// The model is in the kernel dialect, with its steps in their final order.
Interface describe_interface(graph::ModelOp model, const Target& target);

} // namespace ingot::compiler
