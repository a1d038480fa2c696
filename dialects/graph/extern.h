// The code behind a graph.extern.
#pragma once

#include "dialects/graph/graph.h"

namespace ingot::graph {

inline constexpr size_t max_c_parameters = 16;

/// An op as it was compiled for one target: a sequence of calls, some of them in loops.
struct ExternCode {
  /// The fields of a `kernel.call`. Buffers are numbered: inputs, the result, temporaries.
  struct Call {
    std::string function;
    Axes read, written;
    /// In these, `i0`, `i1`, ... are the counters of the loops.
    Sizes scalars;
    Sizes blocks;
    Axes threads;
    int64_t local_bytes = 0;
    /// The loops around it, outermost first.
    Axes loops;
  };

  /// An object file, or a GPU's program.
  std::string program;
  Sizes temporary_bytes;
  Sizes loop_counts;
  std::vector<Call> calls;

  /// An op carries its code from the process that has its definition to the one that compiles it.
  static std::optional<ExternCode> of(ExternOp op);
  void attach(ExternOp op) const;
  static void detach(ExternOp op);
};

struct ExternTarget {
  /// "opencl", "cuda", or the name of a CPU target.
  std::string name;
  /// The start of every function's name.
  std::string prefix;
};

/// Both functions throw an Error that names the op's line if the definition is faulty.
class ExternDefinition {
public:
  virtual ~ExternDefinition() = default;

  virtual ExternCode compile(ExternOp op, const ExternTarget& target) const = 0;
  /// Computes the op plainly, for the interpreter. `data` has the inputs and then the result.
  virtual void evaluate(ExternOp op, llvm::function_ref<int64_t(const Size&)> value_of,
                        llvm::ArrayRef<void*> data) const = 0;
};

/// Throws if the graph was saved without it.
const ExternDefinition& definition_of(ExternOp op);

} // namespace ingot::graph
