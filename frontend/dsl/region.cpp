#include "frontend/dsl/region.h"

#include "frontend/dsl/operands.h"

namespace ingot::detail {

using graph::Vals;

Traced::Traced(const Call& call, RegionKind kind, const std::string& name)
    : draft(call.b), call_(call) {
  if (call.body.levels.size() > graph::max_nesting)
    call.fail("cannot stand inside more than {} other regions", graph::max_nesting - 1);
  call.body.levels.emplace_back(draft.block(), kind, name);
}

Traced::~Traced() {
  if (!closed_)
    close();
}

Vals Traced::add_arguments(llvm::ArrayRef<Val> likes) {
  return llvm::map_to_vector(likes, [&](Val like) { return draft.add_argument(like.type()); });
}

Vals Traced::apply(const Function& function, llvm::ArrayRef<Val> arguments) const {
  return call_.values((Callback(), function(call_.results(arguments))));
}

Traced::Assignments Traced::close() {
  closed_ = std::move(call_.body.levels.back());
  call_.body.levels.pop_back();
  call_.body.closed_ids.insert(closed_->id);
  draft.close();
  Assignments assignments;
  for (size_t variable : llvm::make_first_range(closed_->assigned)) {
    assignments[variable] = call_.b(closed_->values[variable].back());
    for (mlir::Value value : closed_->values[variable])
      if (value.getParentBlock() == closed_->block && value.getDefiningOp())
        call_.body.closed_assignments[variable].push_back(value);
  }
  return assignments;
}

llvm::SmallVector<size_t> Traced::close_loop(Vals& initial, Vals& next) {
  Assignments assignments = close();
  mlir::Block& block = draft.block();
  llvm::DenseMap<size_t, mlir::Value> starts;
  for (auto [variable, value] : assignments) {
    starts[variable] = block.insertArgument(initial.size(), value.type(), call_.b.location());
    initial.push_back(call_.b(call_.body.read(variable)));
    next.insert(next.begin() + std::ssize(initial) - 1, value);
  }
  // Only now is it known which of the variables that the loop has read can change.
  for (auto [variable, argument] : closed_->carried) {
    mlir::Value start = starts.contains(variable) ? starts[variable] : call_.body.read(variable);
    argument.replaceAllUsesWith(start);
    for (Val& value : next)
      if (value.value() == argument)
        value = value(start);
    block.eraseArgument(argument.getArgNumber());
  }
  return llvm::to_vector(llvm::make_first_range(assignments));
}

Tensors assign_last(const Call& call, llvm::ArrayRef<Val> results,
                    llvm::ArrayRef<size_t> variables) {
  for (auto [variable, value] : llvm::zip(variables, results.take_back(variables.size())))
    call.body.assign(variable, value);
  return call.results(results.drop_back(variables.size()));
}

Val with_rows(const Call& call, Val x, std::optional<Size>& count) {
  if (x.rank() == 0)
    call.fail("{} has no axis to run over", x.type());
  count = count.value_or(x.shape().front());
  if (!unify(call, *count, x.shape().front()))
    call.fail("needs {} rows, not {}", *count, x.type());
  return require_shape(x, stacked(row_of(x.type()), *count).getShape());
}

Vals match_types(const Call& call, Vals values, llvm::ArrayRef<Val> likes, const char* message) {
  auto may_match = [&](Val a, Val b) {
    return a.dtype() == b.dtype() &&
           llvm::equal(a.shape(), b.shape(),
                       [&](const Size& x, const Size& y) { return unify(call, x, y).has_value(); });
  };
  auto describe = [](llvm::ArrayRef<Val> list) {
    auto types = llvm::map_range(list, [](Val value) { return value.type().str(); });
    return list.empty() ? "nothing" : llvm::join(types, " and ");
  };
  if (!llvm::equal(values, likes, may_match))
    call.fail(message, describe(values), describe(likes));
  for (auto [value, like] : llvm::zip(values, likes))
    value = require_shape(value, like.shape());
  return values;
}

} // namespace ingot::detail
