#include "dialects/graph/extern.h"

#include "dialects/graph/batch.h"
#include "dialects/graph/location.h"

using namespace mlir;

namespace ingot::graph {
namespace {

constexpr llvm::StringLiteral code_attribute = "code";

Sizes sizes_in(Attribute field) { return Sizes(cast<SizesAttr>(field).getValue()); }
Axes numbers_in(Attribute field) { return Axes(cast<DenseI64ArrayAttr>(field).asArrayRef()); }

} // namespace

Inferred ExternOp::infer() {
  if (getDefinition())
    return getType();
  if (getName().empty() || llvm::isDigit(getName().front()) ||
      !llvm::all_of(getName(), [](char c) { return llvm::isAlnum(c) || c == '_'; }))
    return Inferred::mistake("'{}' is not the name of a C function", getName());
  if (size_t count = getInputs().size() + 1 + getSizes().size(); count > max_c_parameters)
    return Inferred::mistake("a C function can have {} parameters, not {}", max_c_parameters,
                             count);
  return getType();
}

Val ExternOp::pull_back(unsigned operand, Val g) {
  if (!getDefinition())
    fail_at(getLoc(), "the C function " + getName() + " has no derivative; use custom_vjp");
  Axes path(*getDefinition());
  path.push_back(operand);
  SmallVector<Value> operands(getInputs());
  operands.push_back(g);
  return g.builder().create<ExternOp>(type_of(getOperand(operand)), getName(), operands, getSizes(),
                                      getSource(), DenseI64ArrayAttr::get(getContext(), path));
}

Val ExternOp::batch(Batch& v) {
  v.one_at_a_time(*this);
  return v.as_is(getResult());
}

const ExternDefinition& definition_of(ExternOp op) {
  const auto& definitions = op.getContext()->getLoadedDialect<GraphDialect>()->definitions;
  ArrayRef<int64_t> path = *op.getDefinition();
  if (path.empty() || path.front() < 0 || path.front() >= std::ssize(definitions))
    fail_at(op.getLoc(), "a saved graph does not hold the definition of the Halide op '" +
                             op.getName() + "'; compile the model's .cpp file instead");
  return *definitions[path.front()];
}

std::optional<ExternCode> ExternCode::of(ExternOp op) {
  auto fields = op->getAttrOfType<ArrayAttr>(code_attribute);
  if (!fields)
    return std::nullopt;
  ExternCode code{cast<StringAttr>(fields[0]).str(), sizes_in(fields[1]), sizes_in(fields[2])};
  for (ArrayAttr call : cast<ArrayAttr>(fields[3]).getAsRange<ArrayAttr>())
    code.calls.push_back({cast<StringAttr>(call[0]).str(), numbers_in(call[1]), numbers_in(call[2]),
                          sizes_in(call[3]), sizes_in(call[4]), numbers_in(call[5]),
                          cast<IntegerAttr>(call[6]).getInt(), numbers_in(call[7])});
  return code;
}

void ExternCode::attach(ExternOp op) const {
  mlir::Builder b(op.getContext());
  auto sizes = [&](const Sizes& list) { return SizesAttr::get(op.getContext(), list); };
  auto numbers = [&](const Axes& list) { return b.getDenseI64ArrayAttr(list); };
  auto rows = llvm::map_to_vector(calls, [&](const Call& call) -> Attribute {
    return b.getArrayAttr({b.getStringAttr(call.function), numbers(call.read),
                           numbers(call.written), sizes(call.scalars), sizes(call.blocks),
                           numbers(call.threads), b.getI64IntegerAttr(call.local_bytes),
                           numbers(call.loops)});
  });
  op->setAttr(code_attribute, b.getArrayAttr({b.getStringAttr(program), sizes(temporary_bytes),
                                              sizes(loop_counts), b.getArrayAttr(rows)}));
}

void ExternCode::detach(ExternOp op) { op->removeAttr(code_attribute); }

} // namespace ingot::graph
