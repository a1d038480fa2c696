// What the schedules of row reductions share. A row takes one pass for each level of reductions
// that depend on each other.
#pragma once

#include "passes/cpu/emit/body.h"

namespace ingot::cpu {

inline constexpr int64_t max_unrolled_ops = 256;
inline constexpr int64_t prefetch_distance = 512;

struct RowPass {
  llvm::SmallVector<kernel::ReduceOp> reductions;
  llvm::SmallVector<kernel::StoreOp> stores;
  llvm::SmallVector<mlir::Value> saved;    // into scratch memory, for later passes
  llvm::SmallVector<mlir::Value> restored; // from there

  llvm::SmallVector<mlir::Value> roots() const;
  /// Those that it runs, without what is behind earlier reductions.
  OpSet ops() const;
  Vs identities(Code& code, int lanes) const;
  /// Processors do not fetch ahead of masked loads by themselves.
  void prefetch(Body& body, V ahead = {}) const;
  /// Makes the results known to a body.
  void bind(Body& body, llvm::ArrayRef<V> results) const;
};

V combine(kernel::ReduceOp op, V a, V b);
/// Combines a partial result's lanes down to `lanes`.
V narrow(kernel::ReduceOp op, V x, int lanes);

class RowPasses {
public:
  explicit RowPasses(Kernel& kernel);

  Kernel& kernel;
  const OpSet ops;
  const int lanes;
  const unsigned first_serial, last_serial;
  std::vector<RowPass> passes;
  llvm::SmallVector<kernel::StoreOp> row_stores;

  int64_t most(const Size& size) const { return kernel.program.bounds.max(size); }
  bool is_per_element(mlir::Operation* op) const {
    return kernel.dependence.of(op) >> first_serial;
  }
  /// Whether a parallel loop moves a window: it shares an index of a load with a serial loop.
  bool slides(unsigned loop) const;
  /// Several vectors at a time hide the latency of a light reduction; a heavy one would spill.
  int lanes_for(const RowPass& pass, const Size& extent) const;
  /// The lanes that suit every pass, across the last parallel loop.
  int lanes_across() const;
  /// How many copies of a step are worth unrolling.
  int64_t copies() const;

  /// Has passes along a row keep costly values for later ones, rather than compute them again.
  void plan_kept_values();
  void reserve_kept_values(Task& task);

  /// One iteration of a pass. Lanes outside `mask` leave the partial results as they are.
  Vs step(const RowPass& pass, Body& body, const Vs& partial, V mask = {});
  /// Runs a pass over [begin, end) of the last loop, adding to partial results of one register.
  Vs sweep_along(const RowPass& pass, const Body& body, V begin, V end, Vs partial);
  /// Reduces a vector of rows, and prefetches for the one that is `ahead` indices further.
  void reduce_lanes(Body rows, V ahead = {});

private:
  llvm::MapVector<mlir::Value, int64_t> kept_bytes_;
  llvm::DenseMap<mlir::Value, V> kept_;
};

// Each of these emits the kernel and gives true, if it is of the kind that it serves.

/// Windows that slide along the vectors, or along the loop around them.
bool emit_windows_across(RowPasses& rows);
/// A sum for each tap of a window, as for a depthwise convolution's weight.
bool emit_taps_together(RowPasses& rows);
/// A lone row, or a few side by side, that threads have to share.
bool emit_lone_row_in_pieces(RowPasses& rows);
bool emit_columns_in_pieces(RowPasses& rows);

} // namespace ingot::cpu
