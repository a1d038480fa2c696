#include "passes/passes.h"
#include "passes/support/blocks.h"

using namespace mlir;

namespace ingot::passes {
namespace {

using namespace kernel;
using graph::Val;

void decode_load(LoadOp load, const BlockLayout& layout, Value bytes) {
  OpBuilder ops(load);
  graph::Builder b(ops, load.getLoc());
  Sizes extents = cast<NestOp>(load->getParentOp()).extents();
  BlockLayout::Place place = layout.locate(load.getIndices());
  const graph::BlockFormat& format = *layout.format;
  Size start = layout.panel_start(place) +
               floor_div(place.column, format.elements) * (format.bytes * layout.width);

  // The format speaks of one block, with the element's index in it as loop 0.
  auto in_kernel = [&](const Size& index) {
    return replace_loops(index, floor_mod(place.column, format.elements));
  };
  auto byte = [&](const Size& offset) {
    // Interleaving has to see the offset before it can become a constant, which could be an f16's.
    Size within = layout.interleave(offset, Size::loop(1));
    within = replace_loops(
        within, {floor_mod(place.column, format.elements), floor_mod(place.row, layout.width)});
    auto [index, dynamic] =
        with_used_operands(simplify(start + within, extents), load.getDynamic());
    return b(
        LoadOp::create(ops, load.getLoc(), b.type(u8), bytes, index, dynamic, load.getGuard()));
  };
  auto integer = [&](const Size& value) {
    auto [index, dynamic] =
        with_used_operands(simplify(in_kernel(value), extents), load.getDynamic());
    if (index[0].is_constant())
      return b.integer(i64, index[0].constant());
    return b(IndexOp::create(ops, load.getLoc(), b.type(i64), index, dynamic));
  };
  Val value = graph::decode(format, Size::loop(0), {byte, integer});
  // Bytes of zeros may decode to -0.
  if (load.getGuard())
    value = select(b(load.getGuard()), value, value.filled(0));
  load.replaceAllUsesWith(convert(value, load.getType().getDtype()).value());
  load.erase();
}

bool is_multiplied_as_integers(LoadOp load) {
  return llvm::any_of(load->getBlock()->getOps<DotOp>(), [&](DotOp dot) {
    return dot->hasAttr(integer_attribute) && as_block_load(dot.getRhs()) == load;
  });
}

} // namespace

void decode_blocks(graph::EntryOp entry) {
  for (VariableOp variable : llvm::to_vector(entry.getOps<VariableOp>())) {
    std::optional<BlockLayout> layout = BlockLayout::of(variable);
    if (!layout)
      continue;
    OpBuilder ops(variable);
    auto type = graph::TensorType::get(entry.getContext(), u8, {layout->bytes()});
    auto bytes =
        VariableOp::create(ops, variable.getLoc(), BufferType::get(type.getContext(), type),
                           variable.getName(), graph::StorageAttr());
    for (Operation* user : llvm::to_vector(variable->getUsers()))
      if (auto load = cast<LoadOp>(user); !is_multiplied_as_integers(load))
        decode_load(load, *layout, bytes);
    for (VariableOp buffer : {variable, bytes})
      if (buffer.use_empty())
        buffer.erase();
  }
}

} // namespace ingot::passes
