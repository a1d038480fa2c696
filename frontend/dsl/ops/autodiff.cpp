#include "dialects/graph/differentiate.h"
#include "frontend/dsl/operands.h"

#include <ingot/ops.h>

namespace ingot {
namespace {

using detail::Call;
using graph::Val;

std::vector<Tensor> values_of(const std::vector<Variable>& variables, Location location) {
  std::vector<Tensor> values;
  values.reserve(variables.size());
  for (const Variable& variable : variables)
    values.push_back(variable.value(location));
  return values;
}

llvm::SmallVector<mlir::Value> unwrap(const Call& call, const std::vector<Tensor>& tensors) {
  return llvm::map_to_vector(tensors, [&](const Tensor& t) { return call.value(t).value(); });
}

} // namespace

std::vector<Tensor> grad(const Operand& loss, const std::vector<Tensor>& xs) {
  Call call("grad", loss);
  Val y = value_of(call, loss);
  if (y.rank() != 0 || !is_floating(y.dtype()))
    call.fail("needs a floating-point scalar to differentiate, not {}", y.type());
  llvm::SmallVector<mlir::Value> values = unwrap(call, xs);
  for (mlir::Value x : values)
    if (!is_floating(graph::type_of(x).getDtype()))
      call.fail("{} has no gradient, since it is not floating-point", graph::type_of(x));

  std::vector<Tensor> gradients;
  for (auto [x, gradient] : llvm::zip(values, pull_back(y, y.filled(1), values)))
    gradients.push_back(call.result(gradient ? gradient : y(x).filled(0)));
  return gradients;
}

std::vector<Tensor> grad(const Operand& loss, const std::vector<Variable>& xs) {
  CallSite site("grad", loss.location());
  return grad(loss, values_of(xs, loss.location()));
}

Tensor grad(const Operand& loss, const Operand& x) {
  CallSite site("grad", loss.location());
  return grad(loss, std::vector{x.tensor()}).front();
}

std::vector<bool> depends_on(const Operand& y, const std::vector<Variable>& xs) {
  Call call("depends_on", y);
  auto reached = graph::reaches(value_of(call, y), unwrap(call, values_of(xs, y.location())));
  return reached;
}

} // namespace ingot
