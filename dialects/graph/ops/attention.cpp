// Shape rules, decompositions and derivatives of attention.
#include "dialects/graph/batch.h"
#include "dialects/graph/differentiate.h"

using namespace mlir;

namespace ingot::graph {
namespace {

/// `like`'s leading axes, and then these.
TensorType with_last(TensorType like, ArrayRef<Size> last) {
  Sizes shape(like.getShape().drop_back(2));
  llvm::append_range(shape, last);
  return like.with(shape);
}

/// Checks the operands that all three ops have, and `value` if it is given.
template <typename Op>
Inferred infer_attention(Op op, Value value) {
  TensorType query = op.getQuery().getType(), key = op.getKey().getType();
  if (query.rank() < 2 || !is_float(query.getDtype()) ||
      !differ_only_along(query, key, query.rank() - 2))
    return Inferred::mistake("cannot match queries of {} with keys of {}", query, key);
  Size rows = query.getShape()[query.rank() - 2];
  TensorType logits = with_last(query, {rows, key.getShape()[key.rank() - 2]});
  if (op.getBias().getType() != logits || op.getMask().getType() != logits.with(boolean))
    return Inferred::mistake("needs a mask of {} and a bias of {}", logits.with(boolean), logits);
  if (!value)
    return with_last(query, {rows, 2});
  if (!differ_only_along(key, type_of(value), key.rank() - 1))
    return Inferred::mistake("cannot match keys of {} with values of {}", key, type_of(value));
  return with_last(query, {rows, type_of(value).getShape().back()});
}

/// Each row of `a` times each row of `b`.
Val pairwise(Val a, Val b) {
  int64_t rank = a.rank();
  return contract(a, other_axes(rank - 1, rank + 1), b, other_axes(rank - 2, rank + 1),
                  other_axes({}, rank));
}

Val for_each_key(Val per_row, Val like) { return unreduce(per_row, like.shape(), like.rank() - 1); }

Val swap_last(Val x) { return move_axis(x, x.rank() - 1, x.rank() - 2); }

/// `weights` times `values`, as a product that leaves out what the mask does, NaN included.
Val mix(Val weights, Val mask, Val values) {
  int64_t rank = weights.rank();
  Sizes shape(weights.shape());
  shape.push_back(values.shape().back());
  Val all = unreduce(values, shape, rank - 2);
  Val kept = select(unreduce(mask, shape, rank), all, all.filled(0));
  Val factors = unreduce(select(mask, weights, weights.filled(0)), shape, rank);
  return reduce(Reduction::sum, factors * kept, rank - 1);
}

template <typename Op>
Val logits_of(Op op, Builder& b) {
  return pairwise(b(op.getQuery()), b(op.getKey())) + b(op.getBias());
}

struct Exponentials {
  Val shift, terms, total;
};

template <typename Op>
Exponentials exponentials_of(Op op, Builder& b) {
  Val logits = logits_of(op, b);
  logits = select(b(op.getMask()), logits, logits.filled(-HUGE_VAL));
  Val peak = elementwise<StopGradientOp>(reduce(Reduction::max, logits, logits.rank() - 1));
  peak = select(equal(peak, -HUGE_VAL), peak.filled(0), peak);
  Val terms = exp(logits - for_each_key(peak, logits));
  return {peak, terms, reduce(Reduction::sum, terms, terms.rank() - 1)};
}

template <typename Op>
Val weights_of(Op op, Val norm) {
  Val logits = logits_of(op, norm.builder());
  auto part = [&](int64_t index) {
    Val column = slice(norm, norm.rank() - 1, {.start = index, .count = 1});
    return for_each_key(reshape(column, norm.shape().drop_back()), logits);
  };
  Val shifted = logits - part(0) - part(1);
  return exp(select(norm(op.getMask()), shifted, shifted.filled(-HUGE_VAL)));
}

template <typename Op>
Val gradient_of_logits(Op op, Val g, Val norm, Val mean) {
  Val slopes = pairwise(g, g(op.getValue()));
  slopes = slopes - for_each_key(mean, slopes);
  return weights_of(op, norm) * select(g(op.getMask()), slopes, slopes.filled(0));
}

} // namespace

Inferred AttentionOp::infer() { return infer_attention(*this, getValue()); }

Val AttentionOp::decompose(Builder& b) {
  Exponentials e = exponentials_of(*this, b);
  return mix(e.terms / for_each_key(e.total, e.terms), b(getMask()), b(getValue()));
}

Val AttentionOp::pull_back(unsigned operand, Val g) {
  Builder& b = g.builder();
  Val norm = b.create<AttentionNormOp>(getType(), getQuery(), getKey(), getMask(), getBias());
  Val mean = reduce(Reduction::sum, g * b(getResult()), g.rank() - 1);
  if (operand == getBiasMutable().getOperandNumber())
    return gradient_of_logits(*this, g, norm, mean);
  auto input = static_cast<AttentionInput>(std::min(operand, 2U));
  return b.create<AttentionGradientOp>(getType(), getQuery(), getKey(), getMask(), getBias(),
                                       getValue(), g, norm, mean, input);
}

Val AttentionOp::batch(Batch& v) { return v.elementwise(*this); }

Inferred AttentionNormOp::infer() { return infer_attention(*this, {}); }

Val AttentionNormOp::decompose(Builder& b) {
  Exponentials e = exponentials_of(*this, b);
  Sizes column(e.total.shape());
  column.push_back(1);
  return concatenate({reshape(e.shift, column), reshape(log(e.total), column)}, e.total.rank());
}

Val AttentionNormOp::pull_back(unsigned operand, Val g) {
  return pull_back_through_decomposition(*this, operand, g);
}

Val AttentionNormOp::batch(Batch& v) { return v.elementwise(*this); }

Inferred AttentionGradientOp::infer() {
  Inferred result = infer_attention(*this, getValue()), norm = infer_attention(*this, {});
  if (!result.type)
    return result;
  TensorType mean = norm.type.with(norm.type.getShape().drop_back());
  if (getGradient().getType() != result.type || getNorm().getType() != norm.type ||
      getMean().getType() != mean)
    return Inferred::mistake("needs a gradient of {}, a norm of {} and a mean of {}", result.type,
                             norm.type, mean);
  return type_of(std::array{getQuery(), getKey(), getValue()}[static_cast<int>(getInput())]);
}

Val AttentionGradientOp::decompose(Builder& b) {
  Val g = b(getGradient()), mask = b(getMask());
  if (getInput() == AttentionInput::value)
    return mix(swap_last(weights_of(*this, b(getNorm()))), swap_last(mask), g);
  Val slopes = gradient_of_logits(*this, g, b(getNorm()), b(getMean()));
  if (getInput() == AttentionInput::query)
    return mix(slopes, mask, b(getKey()));
  return mix(swap_last(slopes), swap_last(mask), b(getQuery()));
}

Val AttentionGradientOp::pull_back(unsigned operand, Val g) {
  return pull_back_through_decomposition(*this, operand, g);
}

Val AttentionGradientOp::batch(Batch& v) { return v.elementwise(*this); }

} // namespace ingot::graph
