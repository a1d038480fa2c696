#include "frontend/dsl/operands.h"

#include <ingot/ops.h>

namespace ingot {
namespace {

using detail::Access;
using detail::Call;
using graph::Val;
using llvm::ArrayRef;

Sizes joined(ArrayRef<Size> first, ArrayRef<Size> last) {
  return llvm::to_vector_of<Size, 4>(llvm::concat<const Size>(first, last));
}

/// The query heads for each head of the keys; 1 unless they differ in a way that broadcasting does
/// not cover.
int64_t group_size(Val query, Val key) {
  if (query.rank() < 3 || key.rank() < 3)
    return 1;
  Size heads = query.shape().take_back(3).front(), shared = key.shape().take_back(3).front();
  bool divides = heads.is_constant() && shared.is_constant() && shared.constant() > 1 &&
                 heads.constant() > shared.constant() && heads.constant() % shared.constant() == 0;
  return divides ? heads.constant() / shared.constant() : 1;
}

/// Splits the axis of heads in two, of which the second has this extent.
Val split_heads(Val x, int64_t group) {
  Size heads = x.shape().take_back(3).front();
  Sizes shape = joined(x.shape().drop_back(3), {floor_div(heads, group), group});
  return reshape(x, joined(shape, x.shape().take_back(2)));
}

Tensor positional_mask(const Dim& queries, const Dim& keys, const AttentionOptions& options) {
  Tensor own = expand_dims(arange(queries) + (keys - queries), 1), key = arange(keys);
  Tensor mask = options.causal ? key <= own : ones(boolean, {});
  if (options.window)
    mask = mask & (key > own - *options.window);
  return options.window && !options.causal ? mask & (key < own + *options.window) : mask;
}

} // namespace

Tensor attention(const Operand& query, const Operand& key, const Operand& value,
                 const AttentionOptions& options) {
  Call call("attention", query);
  DType dtype = detail::floating(product_dtype(call, {&query, &key, &value}));
  Val given_q = value_of(call, query), given_k = value_of(call, key),
      given_v = value_of(call, value);
  auto fail = [&] {
    call.fail("queries of {}, keys of {} and values of {} do not fit [..., i, d], [..., j, d] and "
              "[..., j, e]",
              given_q.type(), given_k.type(), given_v.type());
  };
  auto wide = [&](Val x) { return convert(convert(x, dtype), detail::working(dtype)); };
  Val q = wide(given_q), k = wide(given_k), v = wide(given_v);
  if (std::min({q.rank(), k.rank(), v.rank()}) < 2)
    fail();
  Size queries = q.shape().take_back(2)[0], depth = q.shape().back();
  Size keys = k.shape().take_back(2)[0], width = v.shape().back();
  if (!unify(call, depth, k.shape().back()) || !unify(call, keys, v.shape().take_back(2)[0]))
    fail();
  k = require_shape(k, joined(k.shape().drop_back(), depth));
  v = require_shape(v, joined(v.shape().drop_back(2), {keys, width}));

  int64_t group = v.rank() < 3 ? 1 : group_size(q, k);
  if (group > 1) {
    q = split_heads(q, group);
    k = split_heads(k, 1);
    v = split_heads(v, 1);
  }
  std::optional<Sizes> batch =
      broadcast_shapes(call, q.shape().drop_back(2), k.shape().drop_back(2));
  if (batch)
    batch = broadcast_shapes(call, *batch, v.shape().drop_back(2));
  if (!batch)
    fail();
  Sizes heads = *batch; // as the caller sees them
  if (group > 1) {
    heads.pop_back();
    heads.back() = heads.back() * group;
  }

  auto for_each_logit = [&](const Tensor& tensor, const char* what) {
    Val x = call.value(tensor);
    Sizes logits = joined(heads, {queries, keys});
    if (!can_stretch(call, x.shape(), logits))
      call.fail("cannot broadcast a {} of {} to {}", what, x.type(), to_string(ArrayRef(logits)));
    return reshape(detail::stretch(x, logits), joined(*batch, {queries, keys}));
  };
  Tensor mask = positional_mask(Access::dim(queries), Access::dim(keys), options);
  if (options.mask) {
    if (options.mask->dtype() != boolean)
      call.fail("needs a mask of bools, not {}; floats to add belong in `bias`",
                options.mask->type_name());
    for_each_logit(*options.mask, "mask");
    mask = mask & *options.mask;
  }
  Tensor bias = options.bias ? cast(*options.bias, q.dtype()) : zeros(q.dtype(), {});
  Tensor scale = options.scale ? cast(*options.scale, q.dtype())
                               : 1 / sqrt(cast(Access::dim(depth), q.dtype()));
  q = call.value(call.result(q) * scale);

  auto spread = [&](Val x) { return detail::stretch(x, joined(*batch, x.shape().take_back(2))); };
  Val operands[] = {spread(q), spread(k), for_each_logit(mask, "mask"),
                    for_each_logit(bias, "bias"), spread(v)};
  Val result = call.b.create<graph::AttentionOp>(q.type(), operands[0], operands[1], operands[2],
                                                 operands[3], operands[4]);
  return call.result(convert(reshape(result, joined(heads, {queries, width})), dtype));
}

} // namespace ingot
