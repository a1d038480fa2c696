// The threads of a block, shared out between some rows.
#pragma once

#include "compiler/halide/schedules.h"

namespace ingot::gpu {

struct Team {
  using Combine = llvm::function_ref<Expr(const Expr&, const Expr&)>;

  /// Each row has `lanes` threads. Both are powers of two.
  int rows = 1, lanes = 1;
  /// Whether neighbouring threads share a row, or have neighbouring rows.
  bool is_along = true;

  /// For the loops [rows] over [length] of a nest. `least_each` is what a lane should have to do.
  static Team choose(const Nest& nest, int64_t least_each);

  int threads() const { return rows * lanes; }
  Expr row() const { return is_along ? Code::thread() / lanes : Code::thread() % rows; }
  Expr lane() const { return is_along ? Code::thread() % lanes : Code::thread() / rows; }
  /// The thread that is this lane of the calling thread's row.
  Expr thread_of(const Expr& lane) const {
    return is_along ? row() * lanes + lane : lane * rows + row();
  }

  /// Combines the values of a row's lanes, always in the same order, and gives each the result.
  /// Every thread of the block has to take part.
  Expr combine(Code& code, const Expr& value, Combine step) const;
};

} // namespace ingot::gpu
