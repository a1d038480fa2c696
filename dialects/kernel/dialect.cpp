#include "dialects/kernel/indices.h"
#include "dialects/kernel/kernel.h"
#include "dialects/size/syntax.h"

#include <llvm/ADT/TypeSwitch.h>
#include <mlir/IR/DialectImplementation.h>

using namespace mlir;

#include "dialects/kernel/dialect.cpp.inc"
#define GET_TYPEDEF_CLASSES
#include "dialects/kernel/types.cpp.inc"
#define GET_OP_CLASSES
#include "dialects/kernel/ops.cpp.inc"

namespace ingot::kernel {
namespace {

constexpr llvm::StringLiteral kind_names[] = {"map", "rows", "contraction", "scatter"};
constexpr llvm::StringLiteral indices_name = "indices";

LogicalResult verify_body_op(Operation* op, size_t loop_count) {
  if (!isa<LoadOp, StoreOp, AccumulateOp, IndexOp, RandomOp, ReduceOp, DotOp, graph::ConstantOp>(
          op) &&
      !op->hasTrait<graph::Elementwise>())
    return op->emitOpError("cannot stand in a kernel");
  if (op->getNumResults() == 1 && graph::type_of(op->getResult(0)).rank() != 0)
    return op->emitOpError("must give a scalar in a kernel");
  Value buffer = accessed_buffer(op);
  int64_t wanted = buffer ? contents(buffer).rank() : isa<IndexOp>(op);
  if (std::ssize(indices_of(op)) != wanted)
    return op->emitOpError("needs ") << wanted << " indices";
  bool known = true;
  for (const Size& index : indices_of(op)) {
    index.for_each_leaf([&](const Atom& atom) {
      if (atom.kind != Atom::Kind::symbol)
        known =
            known && atom.position <
                         (atom.kind == Atom::Kind::loop ? loop_count : dynamic_operands(op).size());
    });
  }
  return known ? success() : op->emitOpError("uses a loop or an operand that does not exist");
}

} // namespace

void KernelDialect::initialize() {
  addTypes<BufferType>();
  addOperations<
#define GET_OP_LIST
#include "dialects/kernel/ops.cpp.inc"
      >();
}

Type KernelDialect::parseType(DialectAsmParser& parser) const { return BufferType::parse(parser); }

void KernelDialect::printType(Type type, DialectAsmPrinter& printer) const {
  cast<BufferType>(type).print(printer);
}

Type BufferType::parse(AsmParser& parser) {
  auto tensor = cast_or_null<graph::TensorType>(graph::TensorType::parse(parser));
  return tensor ? get(parser.getContext(), tensor) : Type();
}

void BufferType::print(AsmPrinter& printer) const { getTensor().print(printer); }

graph::TensorType element_type(Type buffer) {
  return graph::scalar_type(buffer.getContext(), cast<BufferType>(buffer).getTensor().getDtype());
}

Kind NestOp::kind() {
  if (getSerial().empty())
    return Kind::map;
  if (!getOps<DotOp>().empty())
    return Kind::contraction;
  return getOps<AccumulateOp>().empty() ? Kind::rows : Kind::scatter;
}

Sizes NestOp::extents() {
  Sizes all(getParallel());
  llvm::append_range(all, getSerial());
  return all;
}

// kernel.nest rows [batch] over [10] { ... }
void NestOp::print(OpAsmPrinter& printer) {
  printer << ' ' << kind_names[static_cast<int>(kind())] << ' ' << to_string(getParallel());
  if (!getSerial().empty())
    printer << " over " << to_string(getSerial());
  printer << ' ';
  printer.printRegion(getRegion());
}

ParseResult NestOp::parse(OpAsmParser& parser, OperationState& result) {
  // The kind follows from the body; the word is there for readers.
  StringRef kind;
  Sizes parallel, serial;
  Region* region = result.addRegion();
  if (parser.parseKeyword(&kind) || parse_sizes(parser, parallel) ||
      (succeeded(parser.parseOptionalKeyword("over")) && parse_sizes(parser, serial)) ||
      parser.parseRegion(*region))
    return failure();
  if (region->empty())
    region->emplaceBlock();
  auto& properties = result.getOrAddProperties<Properties>();
  properties.parallel = graph::SizesAttr::get(parser.getContext(), parallel);
  properties.serial = graph::SizesAttr::get(parser.getContext(), serial);
  return success();
}

LogicalResult NestOp::verifyRegions() {
  int reductions = 0, exclusive = 0;
  for (Operation& op : *getBody()) {
    if (failed(verify_body_op(&op, getParallel().size() + getSerial().size())))
      return failure();
    reductions += isa<ReduceOp, DotOp, AccumulateOp>(op);
    exclusive += isa<DotOp, AccumulateOp>(op);
  }
  if (getSerial().empty() && reductions > 0)
    return emitOpError("needs a serial loop to reduce over");
  if (exclusive > 0 && reductions > 1)
    return emitOpError("cannot hold another reduction beside a dot or an accumulate");
  return success();
}

bool writes(OpOperand& use) {
  return isa<StoreOp, AccumulateOp>(use.getOwner()) ||
         (isa<CopyOp>(use.getOwner()) && use.getOperandNumber() == 1);
}

bool reads(OpOperand& use) { return !writes(use) || isa<AccumulateOp>(use.getOwner()); }

void for_each_buffer_use(Operation* step, function_ref<void(OpOperand&)> visit) {
  step->walk([&](Operation* op) {
    for (OpOperand& operand : op->getOpOperands())
      if (isa<BufferType>(operand.get().getType()))
        visit(operand);
  });
}

Value accessed_buffer(Operation* op) {
  return TypeSwitch<Operation*, Value>(op)
      .Case<LoadOp, StoreOp, AccumulateOp>([](auto access) { return access.getBuffer(); })
      .Default(Value());
}

ArrayRef<Size> indices_of(Operation* op) {
  return TypeSwitch<Operation*, ArrayRef<Size>>(op)
      .Case<LoadOp, StoreOp, AccumulateOp, IndexOp>([](auto user) { return user.getIndices(); })
      .Default(ArrayRef<Size>());
}

void set_indices(Operation* op, ArrayRef<Size> indices) {
  op->setAttr(indices_name, graph::SizesAttr::get(op->getContext(), Sizes(indices)));
}

ValueRange dynamic_operands(Operation* op) {
  return TypeSwitch<Operation*, ValueRange>(op)
      .Case<LoadOp, AccumulateOp, IndexOp>([](auto user) { return ValueRange(user.getDynamic()); })
      .Default(ValueRange());
}

Size offset_of(Operation* access) {
  return flatten(indices_of(access), contents(accessed_buffer(access)).getShape());
}

int64_t cost_of(Operation* op) {
  return TypeSwitch<Operation*, int64_t>(op)
      .Case<graph::ConstantOp>([](auto) { return 0; })
      .Case<graph::DivOp, graph::SqrtOp>([](auto) { return 8; })
      .Case<graph::ExpOp, graph::LogOp, graph::TanhOp>([](auto) { return 20; })
      .Case<graph::PowOp, RandomOp>([](auto) { return 100; })
      .Default(int64_t{1});
}

} // namespace ingot::kernel
