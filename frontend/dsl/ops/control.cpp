#include "frontend/dsl/operands.h"
#include "frontend/dsl/region.h"

#include <ingot/ops/control.h>

namespace ingot {
namespace {

using detail::Access;
using detail::Call;
using detail::RegionKind;
using detail::Traced;
using graph::Val;
using graph::Vals;
using llvm::ArrayRef;

Val as_flag(const Call& call, Val value) {
  if (value.type() != call.b.type(boolean))
    call.fail("needs a condition of bool[], not {}", value.type());
  return value;
}

Tensors branch(const char* name, const Operand& condition, const std::function<Tensors()>& on_true,
               const std::function<Tensors()>& on_false) {
  Call call(name, condition);
  Val flag = as_flag(call, value_of(call, condition));

  Traced first(call, RegionKind::plain, name);
  Vals if_true = first.apply([&](const Tensors&) { return on_true(); }, {});
  Traced::Assignments first_assigns = first.close();

  Traced second(call, RegionKind::plain, name);
  Vals if_false = match_types(call, second.apply([&](const Tensors&) { return on_false(); }, {}),
                              if_true, "the second branch gives {}, but the first gives {}");
  Traced::Assignments second_assigns = second.close();

  llvm::SetVector<size_t> variables(llvm::from_range, llvm::make_first_range(first_assigns));
  variables.insert_range(llvm::make_first_range(second_assigns));
  auto finish = [&](Traced& region, Vals results, const Traced::Assignments& assigns) {
    for (size_t variable : variables)
      results.push_back(assigns.contains(variable) ? assigns.lookup(variable)
                                                   : call.b(call.body.read(variable)));
    region.draft.yield(results);
  };
  finish(first, if_true, first_assigns);
  finish(second, if_false, second_assigns);
  return assign_last(call, cond(flag, first.draft, second.draft), variables.getArrayRef());
}

} // namespace

Tensors cond(const Operand& condition, const std::function<Tensors()>& on_true,
             const std::function<Tensors()>& on_false) {
  return branch("cond", condition, on_true, on_false);
}

Tensor cond(const Operand& condition, const std::function<Tensor()>& on_true,
            const std::function<Tensor()>& on_false) {
  return cond(
             condition, [&] { return Tensors{on_true()}; }, [&] { return Tensors{on_false()}; })
      .front();
}

void when(const Operand& condition, const std::function<void()>& on_true) {
  branch("when", condition, [&] { return on_true(), Tensors(); }, [] { return Tensors(); });
}

Tensors while_loop(const std::function<Tensor(const Tensors&)>& condition,
                   const std::function<Tensors(const Tensors&)>& body, const Tensors& initial,
                   Location location) {
  Call call("while_loop", location);
  // The condition is built twice, before the loop and at the end of its body, and is carried too.
  auto with_condition = [&](Vals values) {
    Tensor goes_on = (detail::Callback(), condition(call.results(values)));
    values.insert(values.begin(), as_flag(call, call.value(goes_on)));
    return values;
  };
  Vals first = with_condition(call.values(initial));

  Traced loop(call, RegionKind::loop, "while_loop");
  Vals arguments = loop.add_arguments(first);
  ArrayRef<Val> carried = ArrayRef(arguments).drop_front();
  Vals next = with_condition(
      match_types(call, loop.apply(body, carried), carried, "the body gives {}, but takes {}"));
  llvm::SmallVector<size_t> variables = loop.close_loop(first, next);
  loop.draft.yield(next);
  return assign_last(call, ArrayRef<Val>(while_loop(first, loop.draft)).drop_front(), variables);
}

Tensor while_loop(const std::function<Tensor(Tensor)>& condition,
                  const std::function<Tensor(Tensor)>& body, const Operand& initial) {
  return while_loop([&](const Tensors& xs) { return condition(xs.front()); },
                    detail::on_lists(body), {initial.tensor()}, initial.location())
      .front();
}

Scanned scan(const std::function<Scanned(const Tensors&, const Tensors&)>& step,
             const Tensors& initial, const Tensors& xs, const ScanOptions& options,
             Location location) {
  Call call("scan", location);
  Vals first = call.values(initial), sequences = call.values(xs);
  std::optional<Size> length;
  if (options.length)
    length = call.type(i64, {*options.length}).getShape()[0];
  for (Val& x : sequences)
    x = with_rows(call, x, length);
  if (!length)
    call.fail("needs a tensor to run over, or a length");

  Traced loop(call, RegionKind::loop, "scan");
  Vals carried = loop.add_arguments(first), rows;
  for (Val x : sequences)
    rows.push_back(loop.draft.add_argument(row_of(x.type())));
  Scanned given = (detail::Callback(), step(call.results(carried), call.results(rows)));
  Vals next = match_types(call, call.values(given.carry), carried,
                          "the step carries {} on, but was handed {}");
  next.append(call.values(given.ys));
  llvm::SmallVector<size_t> variables = loop.close_loop(first, next);
  loop.draft.yield(next);

  Vals results = scan(first, sequences, *length, options.reverse, loop.draft);
  return {assign_last(call, ArrayRef(results).take_front(first.size()), variables),
          call.results(ArrayRef(results).drop_front(first.size()))};
}

Dim as_dim(const Operand& value, const Dim& max) {
  Call call("as_dim", value);
  Val given = value_of(call, value);
  if (!is_integer(given.dtype()) || given.rank() != 0)
    call.fail("needs an integer scalar, not {}", given.type());
  Size most = call.type(i64, {max}).getShape()[0];
  Val number = convert(given, i64), limit = call.b.size(most);
  Val not_negative = number >= number.filled(0);
  graph::check(not_negative & (limit >= number), "{} is no size from 0 to {}", {number, limit});

  detail::ModuleState& module = call.body.module;
  Interval range{0, call.range(most).max};
  std::string name = module.bounds.declare_local("computed_", range);
  auto model = mlir::OpBuilder::atBlockEnd(module.model.getBody());
  graph::DimOp::create(model, call.b.location(), name, range.min, range.max, /*local=*/true);
  graph::BindSizeOp::create(call.body.ops, call.b.location(), name, number);
  // In this form, the size is known to fit in `max`, and its tensors take no more memory.
  Size size = Size::symbol(name);
  return Access::dim(most.is_constant() ? size : min_size(size, most));
}

} // namespace ingot
