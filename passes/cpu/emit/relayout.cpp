#include "passes/cpu/emit/relayout.h"

using namespace mlir;

namespace ingot::cpu {
namespace {

struct Dimension {
  int64_t extent, stride; // in the row-major tensor
};

SmallVector<Dimension> dimensions_of(const Layout& layout) {
  ArrayRef<Size> shape = layout.type.getShape();
  return llvm::map_to_vector(layout.order, [&](int64_t axis) {
    return Dimension{shape[axis].constant(), product(shape.drop_front(axis + 1)).constant()};
  });
}

/// The usual weight, [out, in] in panels of its rows, is packed by transposing squares in
/// registers. Gives the rows that this has done.
int64_t pack_whole_panels(const Layout& layout, V plain, V resident) {
  Code& code = plain.code();
  ArrayRef<Size> shape = layout.type.getShape();
  int side = code.machine.lanes(layout.type.getDtype() == f64 ? f64 : f32);
  if (!layout.panels || layout.order != ArrayRef<int64_t>{0, 1} || layout.panels->axis != 0 ||
      layout.panels->width % side != 0 || shape[1].constant() % side != 0)
    return 0;
  Type element = code.memory_type(layout.type.getDtype());
  int64_t width = layout.panels->width, depth = shape[1].constant();
  int64_t rows = shape[0].constant() / width * width;
  code.loop(code.index(0), code.index(rows), side, [&](V row) {
    V first = row / width * width;
    code.loop(code.index(0), code.index(depth), side, [&](V k) {
      V from = advance(plain, element, row * depth + k);
      V to = advance(resident, element, first * depth + k * width + (row - first));
      Vs square;
      for (int64_t i = 0; i < side; ++i) {
        prefetch(advance(from, element, code.index((i + side) * depth)), Cache::second);
        square.push_back(load(advance(from, element, code.index(i * depth)), element, side));
      }
      for (auto [i, line] : llvm::enumerate(transpose(square)))
        store(line, advance(to, element, code.index(static_cast<int64_t>(i) * width)));
    });
  });
  return rows;
}

/// Vectors run along the axis that is innermost in the layout.
void copy_lines(const Layout& layout, V plain, V resident, bool packs) {
  Code& code = plain.code();
  DType dtype = layout.type.getDtype();
  Type element = code.memory_type(dtype);
  SmallVector<Dimension> others = dimensions_of(layout);
  auto* position = layout.panels ? others.begin() + layout.panels->axis : others.end() - 1;
  Dimension inner = *position;
  others.erase(position);
  int64_t lines = 1;
  for (Dimension other : others)
    lines *= other.extent;

  int width = layout.panels ? static_cast<int>(layout.panels->width) : code.machine.lanes(dtype);
  int64_t done = packs ? pack_whole_panels(layout, plain, resident) : 0;
  code.loop(code.index(done), code.index(inner.extent), width, [&](V j) {
    V mask =
        inner.extent % width == 0 ? V() : code.first_lanes(code.index(inner.extent) - j, width);
    code.loop(code.index(0), code.index(lines), 1, [&](V line) {
      V offset = j * inner.stride, rest = line;
      for (Dimension other : llvm::reverse(others)) {
        V outer = binary<arith::DivUIOp>(rest, code.index(other.extent));
        offset = offset + (rest - outer * other.extent) * other.stride;
        rest = outer;
      }
      V source = advance(plain, element, offset);
      if (inner.stride != 1)
        source = advance(source, element, code.lane_indices(width) * inner.stride);
      // A panel's padding is written too.
      V place = advance(resident, element,
                        layout.panels ? j * lines + line * width : line * inner.extent + j);
      V own_mask = layout.panels ? V() : mask;
      if (packs)
        store(load(source, element, width, mask), place, own_mask);
      else
        store(load(place, element, width, own_mask), source, mask);
    });
  });
}

void copy_blocks(const BlockLayout& layout, V plain, V resident, bool packs) {
  Code& code = plain.code();
  Type byte = code.ops.getI8Type();
  int64_t bytes = layout.format->bytes, width = layout.width;
  V zero = code.index(0);
  code.loop(zero, code.index(layout.matrices * layout.panels()), 1, [&](V index) {
    V matrix = index / layout.panels(), first = (index - matrix * layout.panels()) * width;
    V rows = min(code.index(layout.rows) - first, width);
    V panel = advance(resident, byte, index * layout.panel_bytes());
    if (packs && layout.rows % width != 0)
      code.when(rows < width, [&] {
        code.emit<LLVM::MemsetOp>(panel, code.integer(byte, 0), code.index(layout.panel_bytes()),
                                  /*isVolatile=*/false);
      });
    V lines = advance(plain, byte, (matrix * layout.rows + first) * (layout.blocks * bytes));
    code.loop(zero, code.index(layout.blocks), 1, [&](V block) {
      V to = advance(panel, byte, block * bytes * width);
      code.loop(zero, rows, 1, [&](V row) {
        V from = advance(lines, byte, (row * layout.blocks + block) * bytes);
        if (packs)
          for (int64_t line = 0; line < bytes; line += cache_line)
            prefetch(advance(from, byte, code.index(line + layout.panel_bytes())), Cache::second);
        for (int64_t i = 0; i < bytes; i += layout.unit(i)) {
          V source = advance(from, byte, code.index(i));
          V place = advance(advance(to, byte, row * layout.unit(i)), byte, code.index(i * width));
          store(load(packs ? source : place, byte, layout.unit(i)), packs ? place : source);
        }
      });
    });
  });
}

} // namespace

LLVM::LLVMFuncOp emit_relayout(Program& program, const Layout& layout, bool packs) {
  StringRef name = packs ? "pack" : "unpack";
  MLIRContext* context = layout.type.getContext();
  Type pointer = LLVM::LLVMPointerType::get(context);
  Panels panels = layout.panels.value_or(Panels{});
  std::string key = llvm::formatv("{} {} {} {} {}", name, layout.type,
                                  llvm::iterator_range(layout.order), panels.axis, panels.width);
  if (layout.blocks)
    key += llvm::formatv(" {}", Attribute(layout.blocks->storage));
  return program.shared(key, [&] {
    return program.define(name, UnknownLoc::get(context), {pointer, pointer}, {},
                          [&](Code&, const Vs& x) {
                            V plain = x[packs ? 1 : 0], resident = x[packs ? 0 : 1];
                            if (layout.blocks)
                              copy_blocks(*layout.blocks, plain, resident, packs);
                            else
                              copy_lines(layout, plain, resident, packs);
                            return V();
                          });
  });
}

std::vector<char> pack_bytes(ArrayRef<char> bytes, graph::TensorType type, Panels panels) {
  ArrayRef<Size> shape = type.getShape();
  int64_t outers = product(shape.take_front(panels.axis)).constant();
  int64_t inners = product(shape.drop_front(panels.axis + 1)).constant();
  int64_t size = graph::byte_width(type.getDtype());
  std::vector<char> packed(product(panels.packed_shape(shape)).constant() * size);
  const char* from = bytes.data();
  for (int64_t outer = 0; outer < outers; ++outer) {
    for (int64_t j = 0; j < shape[panels.axis].constant(); ++j) {
      for (int64_t inner = 0; inner < inners; ++inner, from += size) {
        int64_t line = (j / panels.width * outers + outer) * inners + inner;
        std::copy_n(from, size, &packed[(line * panels.width + j % panels.width) * size]);
      }
    }
  }
  return packed;
}

} // namespace ingot::cpu
