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

constexpr llvm::StringLiteral indices_name = "indices";

/// The kind of kernel that this op makes, if it works along the serial loops.
std::optional<Kind> kind_of(Operation* op) {
  return TypeSwitch<Operation*, std::optional<Kind>>(op)
      .Case([](ReduceOp) { return Kind::rows; })
      .Case([](DotOp) { return Kind::contraction; })
      .Case([](UpdateOp) { return Kind::scatter; })
      .Case([](CumulateOp) { return Kind::scan; })
      .Case([](SortOp) { return Kind::sort; })
      .Case([](AttendOp) { return Kind::attention; })
      .Default(std::nullopt);
}

LogicalResult verify_body_op(Operation* op, size_t loop_count) {
  if (!isa<LoadOp, StoreOp, IndexOp, RandomOp, ScoreOp, graph::ConstantOp>(op) && !kind_of(op) &&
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

StringRef kind_name(Kind kind) {
  constexpr llvm::StringLiteral names[] = {"map",  "rows", "contraction", "scatter",
                                           "scan", "sort", "attention"};
  return names[static_cast<int>(kind)];
}

Kind NestOp::kind() {
  if (getSerial().empty())
    return Kind::map;
  for (Operation& op : *getBody())
    if (std::optional<Kind> kind = kind_of(&op))
      return *kind;
  return Kind::rows;
}

bool NestOp::writes_nothing() {
  return llvm::none_of(*getBody(), llvm::IsaPred<StoreOp, UpdateOp, SortOp>);
}

Sizes NestOp::extents() {
  Sizes all(getParallel());
  llvm::append_range(all, getSerial());
  return all;
}

// kernel.nest rows [batch] over [10] { ... }
void NestOp::print(OpAsmPrinter& printer) {
  printer << ' ' << kind_name(kind()) << ' ' << to_string(getParallel());
  if (!getSerial().empty())
    printer << " over " << to_string(getSerial());
  printer << (getRecomputes() ? " recomputes" : "") << (getApart() ? " apart " : " ");
  printer.printRegion(getRegion());
}

ParseResult NestOp::parse(OpAsmParser& parser, OperationState& result) {
  // The kind follows from the body; the word is there for readers.
  StringRef kind;
  Sizes parallel, serial;
  Region* region = result.addRegion();
  if (parser.parseKeyword(&kind) || parse_sizes(parser, parallel) ||
      (succeeded(parser.parseOptionalKeyword("over")) && parse_sizes(parser, serial)))
    return failure();
  bool recomputes = succeeded(parser.parseOptionalKeyword("recomputes"));
  bool apart = succeeded(parser.parseOptionalKeyword("apart"));
  if (parser.parseRegion(*region))
    return failure();
  if (region->empty())
    region->emplaceBlock();
  auto& properties = result.getOrAddProperties<Properties>();
  properties.parallel = graph::SizesAttr::get(parser.getContext(), parallel);
  properties.serial = graph::SizesAttr::get(parser.getContext(), serial);
  properties.recomputes = recomputes ? UnitAttr::get(parser.getContext()) : UnitAttr();
  properties.apart = apart ? UnitAttr::get(parser.getContext()) : UnitAttr();
  return success();
}

LogicalResult NestOp::verifyRegions() {
  int reductions = 0, exclusive = 0;
  for (Operation& op : *getBody()) {
    if (failed(verify_body_op(&op, getParallel().size() + getSerial().size())))
      return failure();
    reductions += kind_of(&op).has_value();
    exclusive += kind_of(&op).value_or(Kind::rows) != Kind::rows;
  }
  if (getSerial().empty() && reductions > 0)
    return emitOpError("needs a serial loop to reduce over");
  if (exclusive > 0 && reductions > 1)
    return emitOpError("can hold several ops along its serial loops only if all are kernel.reduce");
  if ((kind() == Kind::scan || kind() == Kind::sort) && getSerial().size() != 1)
    return emitOpError("needs exactly one serial loop to ") << kind_name(kind());
  auto scores = llvm::map_to_vector(getOps<ScoreOp>(), [](ScoreOp op) { return op.getLoop(); });
  auto after_keys =
      llvm::seq<int64_t>(getParallel().size() + 1, extents().size() + getSerial().empty());
  if (kind() == Kind::attention ? getParallel().size() < 2 || !llvm::equal(scores, after_keys)
                                : !scores.empty())
    return emitOpError("needs, for attention, loops [..., i, e] over [j, and one for each score]");
  return success();
}

void for_each_step_list(Operation* owner, function_ref<void(Block&)> visit) {
  for (Region& region : owner->getRegions()) {
    for (Operation& op : region.front())
      if (is_control(&op))
        for_each_step_list(&op, visit);
    visit(region.front());
  }
}

bool may_fail(Operation* step) {
  auto stop_at_test = [](Operation* op) {
    return isa<CheckOp, RequireOp>(op) ? WalkResult::interrupt() : WalkResult::advance();
  };
  return !isa<NestOp>(step) && step->walk(stop_at_test).wasInterrupted();
}

bool writes(OpOperand& use) {
  if (auto call = dyn_cast<CallOp>(use.getOwner()))
    return use.getOperandNumber() >= call.getRead().size();
  if (auto product = dyn_cast<ProductOp>(use.getOwner()))
    return &use == &product.getCMutable();
  return isa<StoreOp, UpdateOp, SortOp>(use.getOwner()) ||
         (isa<CopyOp, ExchangeOp, WaitOp>(use.getOwner()) && use.getOperandNumber() == 1);
}

bool reads(OpOperand& use) {
  if (auto sort = dyn_cast<SortOp>(use.getOwner()))
    return use.get() != sort.getBuffer();
  return !writes(use) || isa<UpdateOp, CallOp, WaitOp>(use.getOwner());
}

void for_each_buffer_use(Operation* step, function_ref<void(OpOperand&)> visit) {
  step->walk([&](Operation* op) {
    for (OpOperand& operand : op->getOpOperands())
      if (isa<BufferType>(operand.get().getType()))
        visit(operand);
  });
}

Value accessed_buffer(Operation* op) {
  return TypeSwitch<Operation*, Value>(op)
      .Case<LoadOp, StoreOp, UpdateOp, SortOp>([](auto access) { return access.getBuffer(); })
      .Default(Value());
}

ArrayRef<Size> indices_of(Operation* op) {
  return TypeSwitch<Operation*, ArrayRef<Size>>(op)
      .Case<LoadOp, StoreOp, UpdateOp, SortOp, IndexOp>([](auto user) { return user.getIndices(); })
      .Default(ArrayRef<Size>());
}

void set_indices(Operation* op, ArrayRef<Size> indices) {
  op->setAttr(indices_name, graph::SizesAttr::get(op->getContext(), Sizes(indices)));
}

ValueRange dynamic_operands(Operation* op) {
  return TypeSwitch<Operation*, ValueRange>(op)
      .Case<LoadOp, UpdateOp, IndexOp>([](auto user) { return ValueRange(user.getDynamic()); })
      .Default(ValueRange());
}

Size offset_of(Operation* access) {
  return flatten(indices_of(access), contents(accessed_buffer(access)).getShape());
}

Size workspace_bytes(graph::TensorType type, const Bounds& bounds) {
  constexpr int64_t line = 64;
  return ceil_div(bounds.increasing_bound(type.elements() * graph::byte_width(type.getDtype())),
                  line) *
         line;
}

CacheLayout::CacheLayout(graph::ModelOp model) {
  auto caches = model.getOps<graph::CacheOp>();
  Bounds bounds = caches.empty() ? Bounds() : model.bounds();
  for (graph::CacheOp cache : caches) {
    offsets[cache.getName()] = bytes;
    bytes = bytes + workspace_bytes(cache.getType(), bounds);
  }
}

int64_t cost_of(Operation* op) {
  return TypeSwitch<Operation*, int64_t>(op)
      .Case<graph::ConstantOp>([](auto) { return 0; })
      .Case<graph::DivOp, graph::SqrtOp>([](auto) { return 8; })
      .Case<graph::ExpOp, graph::LogOp, graph::TanhOp, graph::QuotientOp, graph::RemOp>(
          [](auto) { return 20; })
      .Case<graph::Expm1Op, graph::SinOp, graph::CosOp, graph::ErfOp>([](auto) { return 20; })
      .Case<graph::Atan2Op, graph::ErfcOp>([](auto) { return 40; })
      .Case<graph::PowOp, RandomOp, SortOp>([](auto) { return 100; })
      .Default(int64_t{1});
}

} // namespace ingot::kernel
