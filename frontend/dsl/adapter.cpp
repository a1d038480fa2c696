#include "frontend/dsl/adapter.h"

#include "frontend/dsl/operands.h"
#include "frontend/dsl/substitution.h"

#include <ingot/ops.h>

namespace ingot {

using detail::Access;

void adapt(const Variable& matrix, const std::shared_ptr<const Adapter>& adapter,
           Location location) {
  CallSite site("adapt", location);
  detail::ModuleState::Declared& declared = Access::declared(matrix);
  if (!adapter)
    return declared.adapter.reset();
  if (declared.type.rank() != 2 || !is_floating(matrix.dtype()))
    site.fail("'" + matrix.name() + "' is " + declared.type.str() + ", not a matrix of floats");
  if (declared.adapter)
    site.fail("'" + matrix.name() + "' already has an adapter");
  declared.adapter = adapter;
}

bool is_adapted(const Variable& variable) { return Access::declared(variable).adapter.has_value(); }

namespace detail {
namespace {

const Level::AdaptedRead* find_read(const Body& body, mlir::Value value) {
  for (const Level& level : body.levels)
    if (auto found = level.adapted.find(value); found != level.adapted.end())
      return &found->second;
  return nullptr;
}

} // namespace

Tensor read_adapted(const Call& call, size_t variable) {
  const ModuleState::Declared& declared = call.body.module.variables[variable];
  std::optional<Tensor> substitute = substitute_for(call.body, variable);
  Tensor stored = substitute ? *substitute : call.result(call.body.read(variable));
  if (!declared.adapter)
    return stored;
  std::shared_ptr<const Adapter> adapter = declared.adapter->lock();
  if (!adapter)
    call.fail("the adapter of '{}' no longer exists; keep it while entry points are added",
              declared.name);
  Adapted adapted = (*adapter)(stored);
  Val value = call.value(adapted.value);
  if (value.type() != declared.type || !adapted.product)
    call.fail("the adapter of '{}' must give a value that is {}, and a product", declared.name,
              declared.type);
  if (value.value() != call.value(stored).value())
    call.body.levels.back().adapted[value] = {stored, std::move(adapted.product)};
  return adapted.value;
}

std::optional<Tensor> adapted_product(const Call& call, const Operand& a, const Operand& b) {
  const auto* matrix = std::get_if<Tensor>(&Access::content(b));
  if (!matrix)
    return std::nullopt;
  mlir::Value source = call.value(*matrix);
  llvm::SmallVector<mlir::Operation*> steps;
  while (!find_read(call.body, source)) {
    mlir::Operation* op = source.getDefiningOp();
    if (!llvm::isa_and_nonnull<graph::TransposeOp, graph::CastOp>(op) ||
        !is_floating(graph::type_of(source).getDtype()))
      return std::nullopt;
    steps.push_back(op);
    source = op->getOperand(0);
  }

  auto [stored, product] = *find_read(call.body, source);
  bool is_transposed = false;
  for (mlir::Operation* op : llvm::reverse(steps)) {
    if (auto moved = llvm::dyn_cast<graph::TransposeOp>(op); moved && moved.getAxes()[0] == 1) {
      stored = transpose(stored);
      is_transposed = !is_transposed;
    }
    stored = cast(stored, graph::type_of(op->getResult(0)).getDtype());
  }
  Tensor y = matmul(a, stored);
  return cast(y + product(a.tensor(), is_transposed), y.dtype());
}

} // namespace detail
} // namespace ingot
