// A block of a product's result, held in the registers of 16×16 threads.
#pragma once

#include "compiler/halide/schedules.h"

namespace ingot::gpu {

class Tile {
public:
  static constexpr int side = 16, threads = side * side;
  /// The terms that pass through shared memory at a time.
  static constexpr int depth = 16;

  /// One side of a product.
  struct Operand {
    /// The element for a row or column of the tile, and a term that is below the count.
    std::function<Expr(const Expr& line, const Expr& term)> element;
    /// Whether its memory is contiguous along the terms.
    bool lies_along_terms;
  };

  /// Each thread has `rows`×`columns` elements, which start as zeros.
  Tile(Code& code, Halide::Type type, int rows, int columns);

  /// The rows or columns a thread for an extent: 2, 4 or `most`.
  static int share_for(int64_t extent, int most) {
    return std::max(power_of_two(llvm::divideCeil(extent, side), most), 2);
  }
  /// The shared memory that add() takes.
  static int64_t shared_bytes(Halide::Type type, int rows, int columns);

  /// Where a thread's rows and columns lie in the tile. Neighbours have neighbouring columns.
  static Expr row(const Expr& r) { return r * side + Code::thread() / side; }
  static Expr column(const Expr& c) { return c * side + Code::thread() % side; }

  /// Adds `count` terms. Every thread of the block has to take part, and it ends in a barrier.
  void add(const Expr& count, const Operand& lhs, const Operand& rhs) const;

  Expr get(const Expr& r, const Expr& c) const { return elements_[r * columns + c]; }
  void set(const Expr& r, const Expr& c, const Expr& value) const {
    elements_.set(r * columns + c, value);
  }
  /// Visits the thread's elements in unrolled code.
  void for_each(llvm::function_ref<void(const Expr& r, const Expr& c)> visit) const;
  /// The same for longer code, which is unrolled only along a row. It leaves the tile spoiled.
  void drain(llvm::function_ref<void(const Expr& r, const Expr& c, const Expr& value)> visit) const;

  const int rows, columns;

private:
  Code& code_;
  Halide::Type type_;
  Array elements_;
};

} // namespace ingot::gpu
