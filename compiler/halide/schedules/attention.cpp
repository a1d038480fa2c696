#include "compiler/halide/schedules/attention.h"

namespace ingot::gpu {
namespace {

/// Up to this many rows are faster one at a time.
constexpr int64_t max_lone_rows = 4;

V shift_of(V peak) { return select(peak == -HUGE_VAL, peak.like(0), peak); }

} // namespace

Attention::Attention(const Nest& nest)
    : nest(nest), op(*kernel::NestOp(nest.op).getOps<kernel::AttendOp>().begin()),
      kind(op.getKind()), weight(op.getWeight()), mask(op.getMask()), value(op.getValue()),
      scores(llvm::to_vector(kernel::NestOp(nest.op).getOps<kernel::ScoreOp>())),
      dtype(op.getType().getDtype()), type(value_type(dtype)) {}

Expr Attention::weight_unless_masked(Body& at_key, const Expr& counts) const {
  return at_key.code().let(
      select(counts, at_key.value(weight), real(type, has_softmax() ? -HUGE_VAL : 0)));
}

Expr Attention::larger(Code& code, const Expr& a, const Expr& b) {
  return compute(code, {a, b}, [](const Vs& x) { return select(x[1] > x[0], x[1], x[0]); });
}

Expr Attention::relative(Code& code, const Expr& logit, const Expr& peak) {
  return compute(code, {logit, peak}, [](const Vs& x) { return exp(x[0] - shift_of(x[1])); });
}

Expr Attention::product(Code& code, const Expr& a, const Expr& b) {
  return compute(code, {a, b}, [](const Vs& x) { return x[0] * x[1]; });
}

void Attention::finish(Body& element, const Expr& feature_index, const Expr& sum,
                       const Totals& totals, const Expr& exists) const {
  Expr result = sum;
  if (kind == graph::Weighting::softmax)
    result = compute(element.code(), {sum, totals.total, totals.seen},
                     [](const Vs& x) { return select(x[2], x[0] / x[1], x[0]); });
  if (kind == graph::Weighting::norm)
    result = compute(element.code(), {feature_index == 0, totals.peak, totals.total},
                     [](const Vs& x) { return select(x[0], shift_of(x[1]), log(x[2])); });
  element.bind(op->getResult(0), result);
  element.store(nest.stores, exists);
}

void schedule_attention(const Nest& nest) {
  Attention attention(nest);
  if (nest.most(Attention::row) <= max_lone_rows)
    schedule_attention_rows(attention);
  else
    schedule_attention_tiles(attention);
}

} // namespace ingot::gpu
