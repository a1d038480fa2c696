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
  code.loop(code.index(0), code.index(inner.extent), width, [&](V j) {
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

} // namespace

LLVM::LLVMFuncOp emit_relayout(Program& program, const Layout& layout, bool packs) {
  StringRef name = packs ? "pack" : "unpack";
  MLIRContext* context = layout.type.getContext();
  Type pointer = LLVM::LLVMPointerType::get(context);
  Panels panels = layout.panels.value_or(Panels{});
  std::string key = llvm::formatv("{} {} {} {} {}", name, layout.type,
                                  llvm::iterator_range(layout.order), panels.axis, panels.width);
  return program.shared(key, [&] {
    return program.define(name, UnknownLoc::get(context), {pointer, pointer}, {},
                          [&](Code&, const Vs& x) {
                            copy_lines(layout, x[packs ? 1 : 0], x[packs ? 0 : 1], packs);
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
