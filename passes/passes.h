// The transformations, in the order of their phases. compiler/pipeline.cpp says why it matters.
#pragma once

#include "dialects/graph/graph.h"
#include "passes/cpu/machine.h"
#include "passes/gpu/machine.h"

#include <mlir/Pass/Pass.h>

namespace ingot::passes {

// ---- Simplify: graph to graph ----

/// Merges a scan with an earlier one that differs only in having fewer results. A scan's derivative
/// starts with such a twin, to record the carried values.
void share_loops(graph::EntryOp entry);

/// Gives each variable that is stored as f16 or bf16 that type, and casts what is read from it.
void narrow_variables(graph::ModelOp model);

/// Has each op that computes on f16 or bf16 do so in f32, between casts. After it, those types are
/// only moved and converted, so a back end can treat them as bits.
void widen_halves(graph::EntryOp entry);

/// Replaces each composite by its decomposition, and each stop_gradient, checkpoint and custom_vjp
/// by its value. The graph can no longer be differentiated as its author meant.
void decompose_composites(graph::EntryOp entry);
/// The same, for the composites that have a kernel of their own too.
void decompose_all(graph::EntryOp entry);

/// Replaces each collective by what it does in a group of one.
void drop_collectives(graph::EntryOp entry);

/// Has the call fail where a NaN reaches an output, a variable or the end of a region, with a
/// message that names the op that produced it. Composites have been decomposed.
void trace_nans(graph::EntryOp entry);

/// Folds constants, and rewrites ops to simpler ones with the same result, NaN and signed zeros
/// included. Only small constant powers change their rounding.
void canonicalize(graph::EntryOp entry);

/// Computes ops on constants. It leaves exp, log, tanh and pow alone: the target's own code defines
/// their rounding, and a folded value has to agree with it.
void fold_constants(graph::EntryOp entry);

/// Removes the ops that nothing needs, with the results and carries of branches and loops, and
/// writes of a variable's own value. Checks stay.
void remove_dead_code(graph::EntryOp entry);

// ---- Fuse: graph to kernels ----

/// Gives a buffer and a kernel to each value that is reduced, contracted or needed more than once.
/// Every other op is computed where it is used. Variables are written last, by copies.
void form_kernels(graph::EntryOp entry);

/// Merges a kernel with the producer of what it loads wherever they run over the same elements, and
/// drops the buffers that this leaves unread. Never computes a value twice.
void merge_kernels(graph::EntryOp entry);

/// Replaces each load from a quantised variable by loads of bytes and the ops that decode them,
/// unless a product multiplies it as integers.
void decode_blocks(graph::EntryOp entry);

// ---- Plan ----

/// Has a kernel write a variable directly where every check, and every other reader of the old
/// value, can run first. A failed call therefore never changes a variable. Does the same in
/// branches, and for the values that a loop carries.
void update_in_place(graph::EntryOp entry);

/// Starts each collective as early as it can, and waits for it as late.
void overlap_exchanges(graph::EntryOp entry);

/// Places temporaries in the workspace. Those whose lives do not overlap share memory.
void plan_memory(graph::EntryOp entry);

// ---- CPU ----

/// Puts the channels last in the temporaries that convolutions use, and in those that reach them
/// through maps and reductions, and reorders their weights to match. It runs before kernels are
/// merged. Inputs, outputs and images with few channels stay as they are. A temporary that is read
/// transposed and reshaped is stored so that this needs no division.
void choose_layouts(graph::ModelOp model, const cpu::Machine& machine);

/// Marks and arranges the f32 convolutions of 3x3 taps and stride 1, and their gradients, for which
/// Winograd's algorithm should be faster.
void choose_winograd(graph::ModelOp model, const cpu::Machine& machine);

/// Marks and arranges the f32 products that sum along whole rows of a quantised variable's blocks,
/// and interleaves those rows.
void choose_integer_products(graph::ModelOp model, const cpu::Machine& machine);

/// Orders and joins each kernel's loops, so that the one to vectorise comes last. A contraction
/// ends as [batch..., m, n] over [k], where only the dot's left operand uses m and only its right
/// uses n; one that register tiles would not speed up becomes a rows kernel.
void arrange_loops(graph::ModelOp model);

/// Stores in panels each constant, and each variable that no entry writes, which is the right
/// operand of a contraction.
void pack_weights(graph::ModelOp model, const cpu::Machine& machine);

// ---- GPU ----

/// Keeps each large product that a library can compute apart from its epilogue, as [batch, m, n]
/// over [k]. It also writes out the operands that are no plain matrices, where that pays. It runs
/// before kernels are merged, so that the epilogue can join whatever uses it instead.
void isolate_products(graph::ModelOp model, const gpu::Machine& machine);

/// Joins each kernel's loops into those that its schedule expects, with the most contiguous one
/// innermost: [batch, rows, columns] for a tiled product, attention or a transposing map, and else
/// one parallel and at most one serial loop. Turns copies into maps, and numbers the checks.
void flatten_loops(graph::ModelOp model);

// ---- As MLIR passes ----

/// Adds the pass with this command-line name, such as "form-kernels", to a manager of models.
void add_pass(mlir::OpPassManager& models, llvm::StringRef name, const cpu::Machine& machine);

/// Registers every pass for ingot-opt. `machine` is asked when a pass runs.
void register_passes(const std::function<cpu::Machine()>& machine);

} // namespace ingot::passes
