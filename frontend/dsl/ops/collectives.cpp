#include "dialects/graph/location.h"
#include "frontend/dsl/operands.h"

#include <ingot/ops/collectives.h>

namespace ingot {
namespace {

using detail::Access;
using detail::Call;
using detail::ModuleState;
using graph::Val;

void declare_ranks(ModuleState& module) {
  if (module.bounds.is_per_context(graph::rank_count_name))
    return;
  for (llvm::StringRef name : {graph::rank_count_name, graph::rank_index_name})
    if (module.bounds.knows(name))
      graph::fail_at(detail::site_location(&module.context),
                     "needs the name '" + name + "' for a size, but it is already taken");
  auto ops = mlir::OpBuilder::atBlockEnd(module.model.getBody());
  auto declare = [&](llvm::StringRef name, Interval range) {
    graph::DimOp::create(ops, detail::site_location(&module.context), name, range.min, range.max,
                         /*local=*/false, /*per_context=*/true);
    module.bounds.declare(name, range, Binding::context);
  };
  declare(graph::rank_count_name, {1, graph::max_ranks});
  declare(graph::rank_index_name, {0, graph::max_ranks - 1});
}

Val among_ranks(const Call& call, const Operand& x) {
  if (!call.body.is_entry())
    call.fail("an initialiser has no ranks");
  declare_ranks(call.body.module);
  return value_of(call, x);
}

template <typename Op>
Tensor sum_over_ranks(const char* name, const Operand& x) {
  Call call(name, x);
  Val own = among_ranks(call, x);
  bool is_narrow = is_integer(own.dtype()) && graph::byte_width(own.dtype()) < 4;
  Val input = is_narrow ? convert(own, i32) : own;
  return call.result(convert(call.b.create<Op>(input.type(), input), own.dtype()));
}

} // namespace

Ranks Scope::ranks(Location location) const {
  CallSite site("ranks", location);
  declare_ranks(*module_);
  return {Access::dim(Size::symbol(graph::rank_index_name)), Access::dim(graph::rank_count())};
}

bool Scope::has_ranks() const { return module_->bounds.is_per_context(graph::rank_count_name); }

void Variable::shard(Location location) const {
  CallSite site("shard", location);
  ModuleState::Declared& declared = module_->variables[index_];
  if (!declared.declaration || storage())
    site.fail("'" + name() + "' is a cache or has a storage, so it cannot be sharded");
  if (is_sharded())
    return;
  if (declared.is_read || declared.is_assigned)
    site.fail("'" + name() + "' has been used whole; shard it before any entry point does");
  declare_ranks(*module_);
  declared.declaration.setSharded(true);
  declared.type = declared.declaration.value_type();
}

bool Variable::is_sharded() const {
  graph::VariableOp declaration = module_->variables[index_].declaration;
  return declaration && declaration.getSharded();
}

Tensor all_reduce(const Operand& x) { return sum_over_ranks<graph::AllReduceOp>("all_reduce", x); }

Tensor reduce_scatter(const Operand& x) {
  return sum_over_ranks<graph::ReduceScatterOp>("reduce_scatter", x);
}

Tensor all_gather(const Operand& x) {
  Call call("all_gather", x);
  Val own = among_ranks(call, x);
  return call.result(call.b.create<graph::AllGatherOp>(own.type(), own));
}

Tensor own_part(const Operand& x) {
  Call call("own_part", x);
  Val whole = among_ranks(call, x);
  Size count = graph::shard_of(whole.type()).elements();
  return call.result(
      slice(reshape(whole, whole.type().elements()), 0,
            {.start = Size::symbol(graph::rank_index_name) * count, .count = count}));
}

Tensor join_parts(const Operand& part, const Shape& shape) {
  Call call("join_parts", part);
  Val own = among_ranks(call, part);
  graph::TensorType whole = call.type(own.dtype(), shape);
  if (own.type() != graph::shard_of(whole))
    call.fail("a part of {} is {}, not {}", whole, graph::shard_of(whole), own.type());
  Val parts = call.b.create<graph::AllGatherOp>(own.type(), own);
  Val flat =
      slice(reshape(parts, parts.type().elements()), 0, {.start = 0, .count = whole.elements()});
  return call.result(reshape(flat, whole.getShape()));
}

} // namespace ingot
