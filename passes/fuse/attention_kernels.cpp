// Each is one kernel over the rows of its result. For the gradients of keys and values, the rows
// are therefore keys, and the sum runs over queries.
#include "passes/fuse/attention_kernels.h"

using namespace mlir;

namespace ingot::passes {
namespace {

using graph::AttentionInput;
using graph::type_of;
using graph::Val;
using graph::Weighting;

Size width_of(Value tensor) { return type_of(tensor).getShape().back(); }

Size rows_of(Value tensor) { return type_of(tensor).getShape().drop_back().back(); }

class AttentionNest {
public:
  /// `depths` has the extent of each score's sum.
  template <typename Op>
  AttentionNest(OpBuilder& ops, const NestContext& context, Op op, ArrayRef<Size> shape,
                bool rows_are_keys, ArrayRef<Size> depths)
      : nest_(ops, op.getLoc(), context, shape,
              llvm::to_vector_of<Size, 4>(llvm::concat<const Size>(
                  ArrayRef(rows_of(rows_are_keys ? op.getQuery() : op.getKey())), depths)),
              /*keeps_unit_loops=*/true),
        rows_are_keys_(rows_are_keys) {
    query = ArrayRef(nest_.parallel).drop_back().back();
    key = nest_.serial.front();
    if (rows_are_keys)
      std::swap(query, key);
    column = nest_.parallel.back();
    mask_ = at(op.getMask(), {query, key});
    logit = score(op.getQuery(), op.getKey());
    auto constant = dyn_cast_or_null<FloatAttr>(graph::splat_value(op.getBias()));
    if (!constant || !constant.getValue().isZero())
      logit = logit + at(op.getBias(), {query, key});
  }

  Size query, key, column;
  Val logit;

  Val at(Value tensor, ArrayRef<Size> last) {
    Sizes indices(ArrayRef(nest_.parallel).drop_back(2));
    llvm::append_range(indices, last);
    return nest_.evaluate(tensor, {indices});
  }

  /// A row for each query times a row for each key.
  Val score(Value of_queries, Value of_keys) {
    Size depth = nest_.serial[++scores_];
    Val lhs = at(of_queries, {query, depth}), rhs = at(of_keys, {key, depth});
    if (rows_are_keys_)
      std::swap(lhs, rhs);
    return nest_.create<kernel::ScoreOp>(lhs.dtype(), lhs, rhs,
                                         std::ssize(nest_.parallel) + scores_);
  }

  void store(Weighting kind, Val weight, Val value, Value destination) {
    Val result = nest_.create<kernel::AttendOp>(weight.dtype(), kind, weight, mask_, value);
    nest_.emit<kernel::StoreOp>(result, destination, nest_.parallel);
  }

private:
  NestBuilder nest_;
  bool rows_are_keys_;
  int64_t scores_ = 0;
  Val mask_;
};

void build_gradient(OpBuilder& ops, const NestContext& context, graph::AttentionGradientOp op,
                    Value destination) {
  AttentionInput input = op.getInput();
  Sizes depths{width_of(op.getQuery())};
  if (input != AttentionInput::value)
    depths.push_back(width_of(op.getValue()));
  AttentionNest nest(ops, context, op, op.getType().getShape(), input != AttentionInput::query,
                     depths);
  Val shifted = nest.logit - nest.at(op.getNorm(), {nest.query, 0});
  Val weight = exp(shifted - nest.at(op.getNorm(), {nest.query, 1}));
  if (input == AttentionInput::value)
    return nest.store(Weighting::sum, weight, nest.at(op.getGradient(), {nest.query, nest.column}),
                      destination);

  Val slope = nest.score(op.getGradient(), op.getValue());
  weight = weight * (slope - nest.at(op.getMean(), nest.query));
  Val other = input == AttentionInput::query ? nest.at(op.getKey(), {nest.key, nest.column})
                                             : nest.at(op.getQuery(), {nest.query, nest.column});
  nest.store(Weighting::sum, weight, other, destination);
}

} // namespace

void build_attention_nest(OpBuilder& ops, const NestContext& context, Operation* op,
                          Value destination) {
  Sizes shape(type_of(op->getResult(0)).getShape());
  if (auto attention = dyn_cast<graph::AttentionOp>(op)) {
    AttentionNest nest(ops, context, attention, shape, false, width_of(attention.getQuery()));
    nest.store(Weighting::softmax, nest.logit,
               nest.at(attention.getValue(), {nest.key, nest.column}), destination);
  } else if (auto norm = dyn_cast<graph::AttentionNormOp>(op)) {
    AttentionNest nest(ops, context, norm, shape, false, width_of(norm.getQuery()));
    nest.store(Weighting::norm, nest.logit, nest.logit.filled(0), destination);
  } else {
    build_gradient(ops, context, cast<graph::AttentionGradientOp>(op), destination);
  }
}

} // namespace ingot::passes
