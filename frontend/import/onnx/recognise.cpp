// Finds the composites that exporters spell out. Each is matched from its last node backwards, when
// the shapes are known. The nodes inside have been built too, so any other use of them still holds.
#include "frontend/import/onnx/operators.h"

#include <ingot/nn/activations.h>

#include <cmath>
#include <numbers>

namespace ingot::onnx {
namespace {

using Match = std::optional<Tensor>;

/// A value, with a view of how it was made.
class Term {
public:
  Term(Evaluation& evaluation, Id id) : evaluation_(&evaluation), id_(id) {
    // Exporters leave casts that change nothing.
    while ((is("Cast") || is("CastLike")) && call().value(0).dtype() == value().dtype() &&
           !value().known())
      id_ = producer()->inputs[0];
  }

  bool operator==(const Term& other) const { return id_ == other.id_; }
  bool is(std::string_view op) const { return producer() && producer()->op == op; }
  /// An input of the node that made it.
  Term operator[](int input) const { return {*evaluation_, producer()->inputs.at(input)}; }
  Call call() const { return {*evaluation_, *producer()}; }

  const Value& value() const { return evaluation_->values[id_].value(); }
  Tensor tensor() const { return value().tensor(); }
  int uses() const { return evaluation_->network.flow.uses[id_]; }

  std::optional<double> constant() const { return value().constant(); }

  /// As near as f32 gets.
  bool equals(double number) const {
    return std::abs(constant().value_or(NAN) - number) <= 0x1p-23 * std::abs(number);
  }

  /// For a commutative op, the operand beside one that `is_other` accepts.
  std::optional<Term> beside(std::string_view op,
                             const std::function<bool(const Term&)>& is_other) const {
    for (int side : {0, 1})
      if (is(op) && is_other((*this)[side]))
        return (*this)[1 - side];
    return std::nullopt;
  }

  /// The axes, if it is this reduction of `input` and keeps them.
  std::optional<std::vector<int>> reduces(std::string_view op, const Term& input) const {
    if (!is(op) || (*this)[0] != input || !call().flag("keepdims", true))
      return std::nullopt;
    std::vector<int> axes = call().axes(call().list("axes", 1), input.value().rank());
    std::ranges::sort(axes);
    return axes.empty() || call().flag("noop_with_empty_axes") ? std::nullopt : std::optional(axes);
  }

private:
  const Node* producer() const { return evaluation_->network.flow.producers[id_]; }

  Evaluation* evaluation_;
  Id id_;
};

auto equal_to(double number) {
  return [number](const Term& term) { return term.equals(number); };
}

bool is_constant(const Term& term) { return term.constant().has_value(); }

/// exp(x - max(x)) / sum(exp(x - max(x)))
Match match_softmax(const Term& top, const Term& bottom) {
  if (!top.is("Exp") || !top[0].is("Sub"))
    return std::nullopt;
  Term x = top[0][0];
  std::optional<std::vector<int>> axes = bottom.reduces("ReduceSum", top);
  if (!axes || axes->size() != 1 || top[0][1].reduces("ReduceMax", x) != axes)
    return std::nullopt;
  return softmax(x.tensor(), axes->front());
}

/// (x - mean(x)) / sqrt(mean((x - mean(x))²) + epsilon)
Match match_layer_norm(const Term& centred, const Term& deviation) {
  if (!centred.is("Sub") || !deviation.is("Sqrt"))
    return std::nullopt;
  std::optional<Term> variance = deviation[0].beside("Add", is_constant);
  if (!variance || !variance->is("ReduceMean"))
    return std::nullopt;
  Term x = centred[0], squares = (*variance)[0],
       epsilon = deviation[0][deviation[0][0] == *variance ? 1 : 0];
  bool is_square = (squares.is("Pow") && squares[0] == centred && squares[1].constant() == 2) ||
                   (squares.is("Mul") && squares[0] == centred && squares[1] == centred);
  std::optional<std::vector<int>> axes = variance->reduces("ReduceMean", squares);
  if (!is_square || !axes || centred[1].reduces("ReduceMean", x) != axes)
    return std::nullopt;
  Tensor wide = widened(x.tensor()), difference = wide - mean(wide, *axes, true);
  return cast(difference *
                  rsqrt(mean(square(difference), *axes, true) + epsilon.constant().value()),
              x.value().dtype());
}

/// x * (1 + erf(x / √2)) * 0.5, with its factors in any order.
Match match_gelu(const Term& left, const Term& right) {
  for (auto [pair, single] : {std::pair(left, right), {right, left}}) {
    if (!pair.is("Mul"))
      continue;
    std::vector<Term> factors{pair[0], pair[1], single};
    if (std::erase_if(factors, equal_to(0.5)) != 1)
      continue;
    for (int side : {0, 1}) {
      const Term& x = factors[side];
      std::optional<Term> error = factors[1 - side].beside("Add", equal_to(1));
      if (!error || !error->is("Erf"))
        continue;
      Term scaled = (*error)[0];
      if ((scaled.is("Div") && scaled[0] == x && scaled[1].equals(std::numbers::sqrt2)) ||
          scaled.beside("Mul", equal_to(1 / std::numbers::sqrt2)) == x)
        return nn::gelu(x.tensor());
    }
  }
  return std::nullopt;
}

/// A product, times or over a scalar, that nothing else uses. Its scale goes into the queries.
std::optional<std::pair<Tensor, Tensor>> queries_and_keys(const Term& logits) {
  auto is_scalar = [](const Term& term) { return product(term.value().shape()) == 1; };
  std::optional<Term> scaled =
      logits.is("Div") && is_scalar(logits[1]) ? logits[0] : logits.beside("Mul", is_scalar);
  const Term& scores = scaled.value_or(logits);
  if (!scores.is("MatMul") || scores.uses() != 1 || logits.uses() != 1 ||
      scores[0].value().rank() < 2 || scores[1].value().rank() < 2 ||
      scores.value().shape() != logits.value().shape())
    return std::nullopt;
  Tensor queries = scores[0].tensor();
  if (scaled) {
    Tensor scale = reshape(logits[logits[0] == scores ? 1 : 0].tensor(), {});
    queries = logits.is("Div") ? widened(queries) / scale : widened(queries) * scale;
  }
  return std::pair(queries, swap_last_axes(scores[1].tensor()));
}

/// softmax(q k * scale + bias) v. A float mask stays a bias.
Match match_attention(Term weights, const Term& values) {
  // PyTorch has rows of NaN, from a mask that leaves no key, count as zeros.
  bool is_guarded = weights.is("Where") && weights[0].is("IsNaN") && weights[0][0] == weights[2] &&
                    weights[1].constant() == 0 && weights.uses() == 1;
  if (is_guarded)
    weights = weights[2];
  if (!weights.is("Softmax") || weights.uses() != (is_guarded ? 2 : 1) || values.value().rank() < 2)
    return std::nullopt;
  int rank = weights.value().rank();
  if (weights.call().axis("axis", weights.call().opset() < 13 ? 1 : -1, rank) != rank - 1)
    return std::nullopt;

  Term logits = weights[0];
  AttentionOptions options{.scale = 1};
  auto operands = queries_and_keys(logits);
  for (int side : {0, 1}) {
    if (!operands && logits.is("Add") && logits.uses() == 1 &&
        logits[side].value().shape() == logits.value().shape()) {
      operands = queries_and_keys(logits[side]);
      options.bias = logits[1 - side].tensor();
    }
  }
  if (!operands)
    return std::nullopt;
  Tensor v = values.tensor(),
         y = cast(attention(operands->first, operands->second, v, options), v.dtype());
  // Weights of zero still make NaN of a value that is not finite.
  return is_guarded ? where(isnan(y), stop_gradient(sum(v * 0, -2, true)), y) : y;
}

} // namespace

std::optional<Tensor> recognise(const Call& call, const Value& plain) {
  const std::string& op = call.node.op;
  if ((op != "Div" && op != "Mul" && op != "MatMul") || !is_floating(plain.dtype()))
    return std::nullopt;
  Term a(call.evaluation, call.node.inputs[0]), b(call.evaluation, call.node.inputs[1]);
  Match found = op == "MatMul" ? match_attention(a, b)
                : op == "Mul"  ? match_gelu(a, b)
                               : match_softmax(a, b);
  if (!found && op == "Div")
    found = match_layer_norm(a, b);
  // A constant of one element can still add axes.
  return found && found->shape() == plain.shape() && found->dtype() == plain.dtype() ? found
                                                                                     : std::nullopt;
}

} // namespace ingot::onnx
