#include "dialects/graph/batch.h"
#include "frontend/dsl/region.h"

#include <ingot/ops/transforms.h>

namespace ingot {

using detail::Call;
using detail::RegionKind;
using detail::Traced;
using graph::Val;
using graph::Vals;

Tensors vmap(const std::function<Tensors(const Tensors&)>& f, const Tensors& xs,
             const VmapOptions& options, Location location) {
  Call call("vmap", location);
  if (xs.empty())
    call.fail("needs a tensor to map over");
  if (!options.in_axes.empty() && options.in_axes.size() != xs.size())
    call.fail("has {} axes for {} tensors", options.in_axes.size(), xs.size());
  Vals batches = call.values(xs);
  std::optional<Size> count;
  for (auto [i, x] : llvm::enumerate(batches)) {
    int64_t axis = call.axis(options.in_axes.empty() ? 0 : options.in_axes[i], x.rank(), x.type());
    x = with_rows(call, move_axis(x, axis, 0), count);
  }

  Traced example(call, RegionKind::read_only, "vmap");
  Vals arguments;
  for (Val x : batches)
    arguments.push_back(example.draft.add_argument(row_of(x.type())));
  Vals results = example.apply(f, arguments);
  example.close();
  example.draft.yield(results);

  results = graph::vmap(call.b, example.draft.block(), batches);
  for (Val& y : results)
    y = move_axis(y, 0, call.axis(options.out_axis, y.rank(), y.type()));
  return call.results(results);
}

Tensor vmap(const std::function<Tensor(Tensor)>& f, const Operand& x, const VmapOptions& options) {
  return vmap(detail::on_lists(f), {x.tensor()}, options, x.location()).front();
}

Tensors checkpoint(const std::function<Tensors()>& f, Location location) {
  Call call("checkpoint", location);
  Traced region(call, RegionKind::plain, "checkpoint");
  Vals results = region.apply([&](const Tensors&) { return f(); }, {});
  Traced::Assignments assignments = region.close();
  llvm::append_range(results, llvm::make_second_range(assignments));
  region.draft.yield(results);
  return assign_last(call, checkpoint(region.draft),
                     llvm::to_vector(llvm::make_first_range(assignments)));
}

Tensor checkpoint(const std::function<Tensor()>& f, Location location) {
  return checkpoint([&] { return Tensors{f()}; }, location).front();
}

Tensors
custom_vjp(const std::function<Tensors(const Tensors&)>& forward,
           const std::function<Tensors(const Tensors&, const Tensors&, const Tensors&)>& backward,
           const Tensors& xs, Location location) {
  Call call("custom_vjp", location);
  Vals inputs = call.values(xs);

  // The usual gradient goes on through the outputs, and stops short of the inputs.
  Traced function(call, RegionKind::read_only, "custom_vjp");
  Vals outputs = function.apply(
      forward, llvm::map_to_vector(inputs, graph::elementwise<graph::StopGradientOp>));
  function.close();
  function.draft.dissolve();

  Traced rule(call, RegionKind::read_only, "custom_vjp");
  Tensors ys = call.results(rule.add_arguments(outputs));
  Vals gradients = rule.apply([&](const Tensors& gs) { return backward(xs, ys, gs); },
                              rule.add_arguments(outputs));
  gradients = match_types(call, gradients, inputs, "the rule gives {} as the gradients of {}");
  rule.close();
  rule.draft.yield(gradients);
  return call.results(custom_vjp(outputs, inputs, rule.draft));
}

Tensor custom_vjp(const std::function<Tensor(Tensor)>& forward,
                  const std::function<Tensor(Tensor, Tensor, Tensor)>& backward, const Operand& x) {
  auto rule = [&](const Tensors& xs, const Tensors& ys, const Tensors& gs) {
    return Tensors{backward(xs.front(), ys.front(), gs.front())};
  };
  return custom_vjp(detail::on_lists(forward), rule, {x.tensor()}, x.location()).front();
}

} // namespace ingot
