#include "dialects/graph/differentiate.h"
#include "frontend/dsl/operands.h"

#include <ingot/ops.h>

namespace ingot {
namespace {

using detail::Call;
using graph::Val;

/// The values that share one gradient.
using Group = llvm::SmallVector<mlir::Value, 2>;

std::vector<Group> groups_of(const Call& call, const std::vector<Variable>& variables) {
  std::vector<Group> groups;
  for (const Variable& variable : variables) {
    variable.value(); // checks it, and gives it a value if it has none
    groups.push_back(call.body.values[detail::Access::index(variable)]);
  }
  return groups;
}

llvm::SmallVector<mlir::Value> members(const std::vector<Group>& groups) {
  llvm::SmallVector<mlir::Value> values;
  for (const Group& group : groups)
    values.append(group);
  return values;
}

std::vector<Tensor> gradients_of(const Call& call, const Operand& loss,
                                 const std::vector<Group>& groups) {
  Val y = value_of(call, loss);
  if (y.rank() != 0 || !is_floating(y.dtype()))
    call.fail("needs a floating-point scalar to differentiate, not {}", y.type());
  for (const Group& group : groups)
    if (graph::TensorType type = graph::type_of(group.front()); !is_floating(type.getDtype()))
      call.fail("{} has no gradient, since it is not floating-point", type);

  llvm::SmallVector<Val> parts = pull_back(y, y.filled(1), members(groups));
  llvm::ArrayRef<Val> rest = parts;
  std::vector<Tensor> gradients;
  for (const Group& group : groups) {
    Val total;
    for (Val part : rest.take_front(group.size()))
      if (part)
        total = total ? total + part : part;
    rest = rest.drop_front(group.size());
    gradients.push_back(call.result(total ? total : y(group.front()).filled(0)));
  }
  return gradients;
}

} // namespace

std::vector<Tensor> grad(const Operand& loss, const std::vector<Tensor>& xs) {
  Call call("grad", loss);
  std::vector<Group> groups;
  groups.reserve(xs.size());
  for (const Tensor& x : xs)
    groups.push_back({call.value(x)});
  return gradients_of(call, loss, groups);
}

std::vector<Tensor> grad(const Operand& loss, const std::vector<Variable>& xs) {
  Call call("grad", loss);
  return gradients_of(call, loss, groups_of(call, xs));
}

Tensor grad(const Operand& loss, const Operand& x) {
  CallSite site("grad", loss.location());
  return grad(loss, std::vector{x.tensor()}).front();
}

Tensor grad(const Operand& loss, const Variable& x) { return grad(loss, std::vector{x}).front(); }

std::vector<bool> depends_on(const Operand& y, const std::vector<Variable>& xs) {
  Call call("depends_on", y);
  std::vector<Group> groups = groups_of(call, xs);
  llvm::DenseSet<mlir::Value> sources = graph::gradient_sources(value_of(call, y));
  std::vector<bool> reached;
  reached.reserve(groups.size());
  for (const Group& group : groups)
    reached.push_back(
        llvm::any_of(group, [&](mlir::Value value) { return sources.contains(value); }));
  return reached;
}

} // namespace ingot
