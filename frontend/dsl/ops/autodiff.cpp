#include "dialects/graph/differentiate.h"
#include "frontend/dsl/operands.h"
#include "frontend/dsl/region.h"

#include <ingot/ops.h>

namespace ingot {
namespace {

using detail::Call;
using graph::Val;
using graph::Vals;

/// The values that share one gradient.
using Group = llvm::SmallVector<mlir::Value, 2>;

std::vector<Group> groups_of(const Call& call, const Operand& y,
                             const std::vector<Variable>& variables) {
  llvm::DenseSet<mlir::Value> sources;
  if (!call.body.closed_assignments.empty())
    sources = graph::gradient_sources(value_of(call, y));
  std::vector<Group> groups;
  for (const Variable& variable : variables) {
    variable.value(); // checks it, and gives it a value if it has none
    size_t index = detail::Access::index(variable);
    for (mlir::Value value : call.body.closed_assignments.lookup(index))
      if (sources.contains(value))
        call.fail("the result uses a value that '{}' was given inside a branch, a loop or a "
                  "checkpoint, whose gradient cannot be reached from outside",
                  variable.name());
    groups.push_back(call.body.history(index));
  }
  return groups;
}

/// While a loop is being built, a variable's value in it has no tie yet to the one before it.
void require_own_values(const Call& call, llvm::ArrayRef<Val> ys, llvm::ArrayRef<mlir::Value> xs) {
  for (const detail::Level& level : call.body.levels) {
    for (auto [variable, inner] : level.carried) {
      auto is_wanted = [&](mlir::Value value) { return llvm::is_contained(xs, value); };
      auto uses_inner = [&](Val y) { return graph::gradient_sources(y).contains(inner); };
      Group history = call.body.history(variable);
      if (!is_wanted(inner) &&
          std::any_of(history.begin(), llvm::find(history, inner), is_wanted) &&
          llvm::any_of(ys, uses_inner))
        call.fail("the value of '{}' was taken before the loop, but the result reads it inside; "
                  "take it there too",
                  call.body.module.variables[variable].name);
    }
  }
}

llvm::SmallVector<mlir::Value> members(const std::vector<Group>& groups) {
  llvm::SmallVector<mlir::Value> values;
  for (const Group& group : groups)
    values.append(group);
  return values;
}

void require_floats(const Call& call, mlir::Value x) {
  if (graph::TensorType type = graph::type_of(x); !is_floating(type.getDtype()))
    call.fail("{} has no gradient, since it is not floating-point", type);
}

/// The gradient of each of `xs`, of which none is null.
Vals pull_back_all(const Call& call, llvm::ArrayRef<Val> ys, llvm::ArrayRef<Val> seeds,
                   llvm::ArrayRef<Val> xs) {
  for (Val value : llvm::concat<const Val>(ys, xs))
    require_floats(call, value);
  auto wanted = llvm::to_vector_of<mlir::Value>(xs);
  require_own_values(call, ys, wanted);
  Vals gradients = pull_back(call.b, ys, seeds, wanted);
  for (auto [gradient, x] : llvm::zip(gradients, xs))
    gradient = or_zeros(call.b, gradient, x);
  return gradients;
}

/// A tensor as it is, and a number spread to the type of `like`.
Tensor spread_like(const Operand& value, const Operand& like) {
  bool is_tensor = std::holds_alternative<Tensor>(detail::Access::content(value));
  return is_tensor ? value.tensor() : full(like.tensor().dtype(), like.tensor().shape(), value);
}

std::vector<Tensor> gradients_of(const Call& call, const Operand& loss,
                                 const std::vector<Group>& groups) {
  Val y = value_of(call, loss);
  if (y.rank() != 0 || !is_floating(y.dtype()))
    call.fail("needs a floating-point scalar to differentiate, not {}", y.type());
  for (const Group& group : groups)
    require_floats(call, group.front());
  require_own_values(call, y, members(groups));

  Vals parts = pull_back(call.b, y, y.filled(1), members(groups));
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
  return gradients_of(call, loss, groups_of(call, loss, xs));
}

Tensor grad(const Operand& loss, const Operand& x) {
  CallSite site("grad", loss.location());
  return grad(loss, std::vector{x.tensor()}).front();
}

Tensor grad(const Operand& loss, const Variable& x) { return grad(loss, std::vector{x}).front(); }

ValueAndGrad value_and_grad(const std::function<Tensor(Tensor)>& f, const Operand& x) {
  Call call("value_and_grad", x);
  Val given = value_of(call, x);
  Tensor argument = call.result(call.b.create<graph::ReshapeOp>(given.type(), given));
  Tensor value = (detail::Callback(), f(argument));
  return {value, grad(value, argument)};
}

Tensors vjp(const Tensors& ys, const Tensors& xs, const Tensors& cotangents, Location location) {
  Call call("vjp", location);
  Vals outputs = call.values(ys);
  Vals seeds = match_types(call, call.values(cotangents), outputs, "{} cannot be a gradient of {}");
  return call.results(pull_back_all(call, outputs, seeds, call.values(xs)));
}

Tensor vjp(const Operand& y, const Operand& x, const Operand& cotangent) {
  CallSite site("vjp", y.location());
  return vjp(Tensors{y.tensor()}, {x.tensor()}, {spread_like(cotangent, y)}).front();
}

// A vjp is linear in its cotangent, so differentiating it by that one turns it round. The cotangent
// then drops out, and no op needs a second rule.
Tensors jvp(const Tensors& ys, const Tensors& xs, const Tensors& tangents, Location location) {
  Call call("jvp", location);
  Vals outputs = call.values(ys), inputs = call.values(xs);
  Vals seeds = match_types(call, call.values(tangents), inputs, "{} cannot be a tangent of {}");
  Vals cotangents = llvm::map_to_vector(outputs, [](Val y) { return y.filled(0); });
  Vals gradients = pull_back_all(call, outputs, cotangents, inputs);
  return call.results(pull_back_all(call, gradients, seeds, cotangents));
}

Tensor jvp(const Operand& y, const Operand& x, const Operand& tangent) {
  CallSite site("jvp", y.location());
  return jvp(Tensors{y.tensor()}, {x.tensor()}, {spread_like(tangent, x)}).front();
}

Tensor jacobian(const Operand& y, const Operand& x) {
  CallSite site("jacobian", y.location());
  Tensor output = y.tensor(), input = x.tensor(), flat = reshape(output, {-1});
  Tensor places = arange(flat.dim(0));
  Tensor rows = vmap(
      [&](Tensor place) { return vjp(flat, input, cast(places == place, flat.dtype())); }, places);
  Shape shape = output.shape();
  llvm::append_range(shape, input.shape());
  return reshape(rows, shape);
}

Tensors hvp(const Operand& loss, const Tensors& xs, const Tensors& vectors) {
  CallSite site("hvp", loss.location());
  return vjp(grad(loss, xs), xs, vectors);
}

Tensor hvp(const Operand& loss, const Operand& x, const Operand& vector) {
  CallSite site("hvp", loss.location());
  return hvp(loss, Tensors{x.tensor()}, {spread_like(vector, x)}).front();
}

std::vector<bool> depends_on(const Operand& y, const std::vector<Variable>& xs) {
  Call call("depends_on", y);
  std::vector<Group> groups = groups_of(call, y, xs);
  llvm::DenseSet<mlir::Value> sources = graph::gradient_sources(value_of(call, y));
  std::vector<bool> reached;
  reached.reserve(groups.size());
  for (const Group& group : groups)
    reached.push_back(
        llvm::any_of(group, [&](mlir::Value value) { return sources.contains(value); }));
  return reached;
}

} // namespace ingot
