// Attention, and its rotary positions.
#include "frontend/import/onnx/operators.h"

#include <cmath>

namespace ingot::onnx {
namespace {

using C = const Call&;

/// As [batch, heads, length, width], from that or from [batch, length, heads * width].
Tensor with_heads(C c, int input, const char* count) {
  Tensor x = c.ranked(input, 3, 4);
  if (x.rank() == 4)
    return x;
  Dim heads = c.positive(count);
  return transpose(reshape(x, {x.dim(0), x.dim(1), heads, x.dim(2) / heads}), {0, 2, 1, 3});
}

Tensor in_layout_of(const Tensor& like, const Tensor& x) {
  return like.rank() == 4
             ? x
             : reshape(transpose(x, {0, 2, 1, 3}), {x.dim(0), x.dim(2), x.dim(1) * x.dim(3)});
}

AttentionOptions masks_of(C c, const Dim& queries, const Dim& keys) {
  Tensor key = arange(keys), own = expand_dims(arange(queries), 1), mask = ones(boolean, {});
  if (c.has(4)) {
    own = own + c[4].dim(2);
  } else if (c.has(6)) {
    Tensor length = along(c.ranked(6, 1), 0, 4);
    mask = key < length;
    own = own + length - queries;
  }
  if (c.flag("is_causal"))
    mask = mask & (key <= own);
  if (std::int64_t left = c.integer("left_window_size", -1); left >= 0)
    mask = mask & (own - key <= left);
  if (std::int64_t right = c.integer("right_window_size", -1); right >= 0)
    mask = mask & (key - own <= right);
  if (!c.has(3))
    return {.mask = mask};
  Tensor given = c.ranked(3, 1, 4);
  if (given.dim(-1) != 1 && given.dim(-1) != keys) {
    mask = mask & (key < given.dim(-1));
    given = pad_or_crop(given, given.rank() - 1, {0, keys - given.dim(-1)});
  }
  if (given.dtype() == boolean)
    return {.mask = mask & given};
  // A row that is all minus infinity gives zeros, as an empty one does.
  return {.mask = mask & any(mask & (given != -INFINITY), -1, true), .bias = given};
}

Tensors attend(C c) {
  Tensor q = with_heads(c, 0, "q_num_heads"), k = with_heads(c, 1, "kv_num_heads"),
         v = with_heads(c, 2, "kv_num_heads");
  if (c.has(4) || c.has(5)) {
    k = concatenate({c[4], k}, 2);
    v = concatenate({c[5], v}, 2);
  }
  AttentionOptions options = masks_of(c, q.dim(2), k.dim(2));
  if (c.find<double>("scale"))
    options.scale = c.real("scale");
  double cap = c.real("softcap", 0);
  bool is_precise = c.dtype("softmax_precision", f32) == f64;
  if (cap == 0 && !c.wants(3))
    return {in_layout_of(c[0],
                         cast(attention(is_precise ? cast(q, f64) : q, k, v, options), q.dtype())),
            k, v};

  auto for_each_query_head = [&](const Tensor& x) {
    Tensor repeated = broadcast_to(expand_dims(x, 2),
                                   extents(x, 0, 2) + Shape{q.dim(1) / x.dim(1)} + extents(x, 2));
    return widened(reshape(repeated, Shape{x.dim(0), q.dim(1)} + extents(x, 2)));
  };
  Tensor products =
      matmul(is_precise ? cast(q, f64) : widened(q), swap_last_axes(for_each_query_head(k)));
  Tensors stages{options.scale ? products * *options.scale
                               : products * rsqrt(cast(q.dim(3), products.dtype()))};
  Tensor bias = options.bias.value_or(zeros(q.dtype(), {})),
         mask = options.mask.value() & (bias != -INFINITY);
  auto capped = [&](const Tensor& x) { return cap == 0 ? x : cap * tanh(x / cap); };
  // Opset 25 has turned the order round. In neither does the cap bring a masked key back.
  bool caps_first = c.opset() >= 25;
  stages.push_back(caps_first ? capped(stages[0]) : where(mask, stages[0] + bias, -INFINITY));
  stages.push_back(where(mask, caps_first ? stages[1] + bias : capped(stages[1]), -INFINITY));
  stages.push_back(where(mask, softmax(stages[2]), 0));
  Tensor shown = stages[c.axis("qk_matmul_output_mode", 0, 4)];
  return {in_layout_of(c[0], cast(matmul(stages[3], for_each_query_head(v)), q.dtype())), k, v,
          cast(shown, q.dtype())};
}

Tensor rotate(C c) {
  Tensor x = with_heads(c, 0, "num_heads");
  Dim width =
          c.integer("rotary_embedding_dim", 0) == 0 ? x.dim(3) : c.positive("rotary_embedding_dim"),
      half = width / 2;
  auto table = [&](int input) {
    return widened(
        expand_dims(slice(c.has(3) ? take(c[input], c[3], 0) : c[input], -1, {.stop = half}), 1));
  };
  Tensor cosine = table(1), sine = table(2);
  bool is_interleaved = c.flag("interleaved");
  Tensor a = slice(x, 3, is_interleaved ? Slice{0, width, 2} : Slice{0, half}),
         b = slice(x, 3, is_interleaved ? Slice{1, width, 2} : Slice{half, width});
  Tensor turned =
      reshape(stack({a * cosine - b * sine, a * sine + b * cosine}, is_interleaved ? 4 : 3),
              extents(x, 0, 3) + Shape{width});
  return in_layout_of(c[0],
                      concatenate({cast(turned, x.dtype()), slice(x, 3, {.start = width})}, 3));
}

} // namespace

Operators attention_operators() {
  return {{"Attention", 23, attend}, {"RotaryEmbedding", 23, rotate}};
}

} // namespace ingot::onnx
