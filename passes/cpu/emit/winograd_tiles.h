// How the schedules of Winograd's algorithm cut images into square tiles.
#pragma once

#include "passes/cpu/emit/body.h"

namespace ingot::cpu {

struct ImageTile {
  Body image;
  V y, x; // of its first pixel
};

/// The tiles of the loops [images..., y, x], numbered in row-major order.
class TileGrid {
public:
  TileGrid(const Kernel& kernel, unsigned first_loop, unsigned x_loop, int side);

  Size count() const { return product(grid_); }
  Size count_in_an_image() const { return product(llvm::ArrayRef(grid_).take_back(2)); }

  ImageTile locate(Body body, V number) const;
  /// A square of an operand's values, in the lanes of `channels`. It is `overhang` wider than the
  /// tile, and holds zeros where it is further than that past the loops' ends.
  Vs read(const Body& channels, const ImageTile& tile, mlir::Value operand, int overhang) const;
  /// `position` counts through the whole square, of which only the pixels that exist are visited.
  void for_each_pixel(const ImageTile& tile,
                      llvm::function_ref<void(const Body&, V position)> visit) const;

private:
  unsigned first_, y_, x_;
  int side_;
  Sizes grid_;
};

/// Added to the stride between a tile's points, it puts them into different sets of the cache.
inline constexpr int64_t point_skew = cache_line / sizeof(float);

/// Vectors of f32 that lie `stride` elements apart.
void store_points(const Vs& values, V first, int64_t stride);
Vs load_points(int count, int lanes, V first, int64_t stride);

} // namespace ingot::cpu
