#include "passes/cpu/panels.h"
#include "passes/passes.h"
#include "passes/support/access.h"

using namespace mlir;

namespace ingot::passes {
namespace {

using namespace kernel;

/// The loops of a product whose weight has a row of blocks for each index of `column`.
struct Arrangement {
  LoopGroup batch, rows;
  unsigned column;
};

std::optional<Arrangement> arrange(NestOp nest, Value activation, Value weight, int64_t width) {
  LoadOp load = as_block_load(weight);
  auto depth = static_cast<unsigned>(nest.getParallel().size());
  if (!load || nest.getSerial().size() != 1)
    return std::nullopt;
  BlockLayout layout = *BlockLayout::of(load);
  BlockLayout::Place place = layout.locate(load.getIndices());
  if (place.column != Size::loop(depth) ||
      nest.getSerial()[0] != layout.blocks * layout.format->elements || layout.blocks == 0)
    return std::nullopt;

  Dependence dependence(nest);
  LoopSet picking = loops_in(place.matrix);
  for (Value operand : load->getOperands().drop_front())
    picking |= dependence.of(operand);
  for (unsigned column : llvm::seq(depth)) {
    Size first_row = place.row - Size::loop(column);
    if (((picking | loops_in(first_row)) & (only(column) | only(depth))) != 0 ||
        floor_mod(first_row, width) != 0 || dependence.uses(activation, column))
      continue;
    Arrangement loops{.column = column};
    for (unsigned loop : llvm::seq(depth))
      if (loop != column)
        (dependence.uses(weight, loop) ? loops.batch : loops.rows).push_back(loop);
    return loops;
  }
  return std::nullopt;
}

/// Gives the variable that the product now multiplies as integers, or null.
VariableOp try_integers(DotOp dot, int64_t width) {
  auto nest = cast<NestOp>(dot->getParentOp());
  for (unsigned side : {1U, 0U}) {
    Value weight = dot->getOperand(side), activation = dot->getOperand(1 - side);
    std::optional<Arrangement> loops = arrange(nest, activation, weight, width);
    if (!loops)
      continue;
    SmallVector<LoopGroup> parallel;
    for (unsigned loop : llvm::concat<unsigned>(loops->batch, loops->rows))
      parallel.push_back({loop});
    if (loops->rows.empty())
      parallel.emplace_back();
    parallel.push_back({loops->column});
    regroup_loops(nest, parallel, LoopGroup{static_cast<unsigned>(nest.getParallel().size())});
    cpu::ProductLoops(std::max<size_t>(loops->rows.size(), 1), 1).attach(dot);

    // The load may also serve the other operand, which needs it decoded.
    LoadOp load = as_block_load(weight);
    OpBuilder ops(dot);
    graph::Builder b(ops, dot.getLoc());
    dot->setOperands({activation, convert(b(ops.clone(*load)->getResult(0)), f32)});
    dot->setAttr(integer_attribute, ops.getUnitAttr());
    auto variable = load.getBuffer().getDefiningOp<VariableOp>();
    for (Operation* op = weight.getDefiningOp(); isa<graph::CastOp, LoadOp>(op) && op->use_empty();)
      std::exchange(op, op->getOperand(0).getDefiningOp())->erase();
    return variable;
  }
  return {};
}

} // namespace

void choose_integer_products(graph::ModelOp model, const cpu::Machine& machine) {
  int64_t width = cpu::integer_tile(machine).columns();
  llvm::StringSet<> interleaved;
  for (graph::EntryOp entry : model.getOps<graph::EntryOp>()) {
    SmallVector<DotOp> dots;
    entry.walk([&](DotOp dot) { dots.push_back(dot); });
    for (DotOp dot : dots)
      if (VariableOp variable =
              dot.getType().getDtype() == f32 ? try_integers(dot, width) : nullptr)
        interleaved.insert(variable.getName());
  }
  model.walk([&](Operation* op) {
    TypeSwitch<Operation*>(op).Case<graph::VariableOp, VariableOp>([&](auto variable) {
      if (interleaved.contains(variable.getName()))
        op->setAttr(BlockLayout::attribute, Builder(op).getI64IntegerAttr(width));
    });
  });
}

} // namespace ingot::passes
