#include "passes/cpu/emit/winograd_tiles.h"

using namespace mlir;

namespace ingot::cpu {

TileGrid::TileGrid(const Kernel& kernel, unsigned first_loop, unsigned x_loop, int side)
    : first_(first_loop), y_(x_loop - 1), x_(x_loop), side_(side),
      grid_(ArrayRef(kernel.extents).take_front(x_loop + 1).drop_front(first_loop)) {
  for (Size& pixels : MutableArrayRef(grid_).take_back(2))
    pixels = ceil_div(pixels, side);
}

ImageTile TileGrid::locate(Body body, V number) const {
  Vs indices;
  for (const Size& index : kernel::unflatten(Size::loop(0), grid_))
    indices.push_back(body.task().size(index, [&](const Atom&) { return number; }));
  for (unsigned loop : llvm::seq(first_, y_))
    body = body.at(loop, indices[loop - first_]);
  return {body, indices.end()[-2] * side_, indices.back() * side_};
}

Vs TileGrid::read(const Body& channels, const ImageTile& tile, Value operand, int overhang) const {
  Code& code = channels.code();
  Task& task = channels.task();
  auto exists = [&](unsigned loop, V first, int offset) {
    bool always = offset <= overhang || floor_mod(task.kernel.extents[loop], side_) == 0;
    return always ? code.always() : first + offset < task.extent(loop) + overhang;
  };
  Vs square;
  for (int i : llvm::seq(side_ + overhang)) {
    for (int j : llvm::seq(side_ + overhang)) {
      Body pixel = channels.at(y_, tile.y + i).at(x_, tile.x + j);
      square.append(code.choose(
          exists(y_, tile.y, i) & exists(x_, tile.x, j), [&] { return Vs{pixel.spread(operand)}; },
          [&] { return Vs{code.zeros(code.value_type(f32), channels.lanes())}; }));
    }
  }
  return square;
}

void TileGrid::for_each_pixel(const ImageTile& tile,
                              function_ref<void(const Body&, V position)> visit) const {
  Task& task = tile.image.task();
  V zero = task.code.index(0);
  task.code.loop(zero, min(task.extent(y_) - tile.y, side_), 1, [&](V dy) {
    task.code.loop(zero, min(task.extent(x_) - tile.x, side_), 1, [&](V dx) {
      visit(tile.image.at(y_, tile.y + dy).at(x_, tile.x + dx), dy * side_ + dx);
    });
  });
}

void store_points(const Vs& values, V first, int64_t stride) {
  Code& code = first.code();
  for (auto [point, value] : llvm::enumerate(values))
    store(value,
          advance(first, code.value_type(f32), code.index(static_cast<int64_t>(point) * stride)));
}

Vs load_points(int count, int lanes, V first, int64_t stride) {
  Code& code = first.code();
  Type element = code.value_type(f32);
  return llvm::map_to_vector(llvm::seq(count), [&](int point) {
    return load(advance(first, element, code.index(point * stride)), element, lanes);
  });
}

} // namespace ingot::cpu
