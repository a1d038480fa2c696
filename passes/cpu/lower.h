// The CPU back end: from planned kernels to functions in MLIR's vector, scf, arith and llvm
// dialects.
#pragma once

#include "dialects/graph/graph.h"
#include "passes/cpu/machine.h"

#include <mlir/IR/BuiltinOps.h>

namespace ingot::cpu {

/// The functions of an entry point, by name. `sizes` is indexed in the order of the model's dims,
/// without the local ones.
struct EntryFunctions {
  /// i32 run(sizes, inputs, outputs, variables, workspace, scratch, parallel_for, pool, i64
  /// threads, check_values, observer). Gives 0, or 1 plus the position of the failed step among the
  /// entry's kernel.require and kernel.check ops, in the order of the text.
  std::string run;
  /// void extents(sizes, extents), for the axes of all inputs and then of all outputs.
  std::string extents;
  /// i64 workspace_bytes(sizes)
  std::string workspace_bytes;
};

/// void(to, from), in each direction. Both are empty for a row-major variable.
struct RelayoutFunctions {
  std::string pack, unpack;
};

struct Lowered {
  /// Every symbol in it is internal, and starts with the model's name.
  mlir::OwningOpRef<mlir::ModuleOp> module;
  std::vector<EntryFunctions> entries;
  std::vector<RelayoutFunctions> variables;
  std::string cache_bytes;   // i64 cache_bytes(sizes)
  int64_t scratch_bytes = 0; // for each thread
};

/// The model's memory is planned and its loops are arranged. Identical kernels share their code.
Lowered lower(graph::ModelOp model, const Machine& machine);

/// The part of that which lays out variables. It needs no instructions of the machine's own.
Lowered lower_relayouts(graph::ModelOp model, const Machine& machine);

/// The host's part of a model for a GPU. In place of each entry point's `run` it has a function
/// void(sizes, values), which evaluates one of `values`; there, `sizes` has the local ones too.
Lowered lower_sizes(graph::ModelOp model, const Machine& machine, llvm::ArrayRef<Sizes> values);

/// Loads the dialects that the back end emits.
void load_dialects(mlir::MLIRContext& context);

} // namespace ingot::cpu
