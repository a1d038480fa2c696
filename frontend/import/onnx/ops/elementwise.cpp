// Operators that work on each element.
#include "frontend/import/onnx/operators.h"

#include <ingot/nn/activations.h>

#include <cfloat>

namespace ingot::onnx {
namespace {

using C = const Call&;

/// The result has the input's type, even where the DSL would give floats.
Operator unary(const char* name, int since, Tensor (*f)(const Operand&)) {
  return {name, since, [f](C c) { return cast(f(c[0]), c[0].dtype()); }};
}

Operator binary(const char* name, int since, Tensor (*f)(const Operand&, const Operand&)) {
  return {name, since, [f](C c) {
            c.require(c.count() == 2, "needs two inputs");
            return f(c[0], c[1]);
          }};
}

Operator activation(const char* name, int since, Tensor (*f)(C, const Tensor&)) {
  return {name, since, [f](C c) { return cast(f(c, widened(c[0])), c[0].dtype()); }};
}

Tensor fold_inputs(C c, Tensor (*f)(const Operand&, const Operand&)) {
  Tensor result = c[0];
  for (int i = 1; i < c.count(); ++i)
    result = f(result, c[i]);
  return result;
}

Tensor power(C c) {
  Tensor x = c[0], exponent = c[1];
  if (is_integer(x.dtype()) && is_floating(exponent.dtype()))
    return cast(pow(cast(x, f64), exponent), x.dtype());
  return cast(pow(x, is_integer(exponent.dtype()) ? cast(exponent, x.dtype()) : exponent),
              x.dtype());
}

Tensor clip_to_inputs(C c) {
  if (c.has(1) && c.has(2))
    return clip(c[0], c.scalar(1), c.scalar(2));
  return c.has(1) ? maximum(c[0], c.scalar(1)) : c.has(2) ? minimum(c[0], c.scalar(2)) : c[0];
}

Tensor is_infinite(C c) {
  return isinf(c[0]) &
         where(c[0] > 0, c.flag("detect_positive", true), c.flag("detect_negative", true));
}

Tensor reinterpret(C c) {
  DType to = c.dtype("to");
  Tensor x = c[0].dtype() == boolean ? cast(c[0], u8) : c[0];
  return to == boolean ? bitcast(x, u8) != 0 : bitcast(x, to);
}

Tensor shrink(C c, const Tensor& x) {
  double bound = c.real("lambd", 0.5), bias = c.real("bias", 0);
  return where(x < -bound, x + bias, where(x > bound, x - bias, 0));
}

Tensor softplus(const Tensor& x) {
  constexpr double linear_from = 40; // in f64 too
  return nn::softplus(x, 1, linear_from);
}

} // namespace

Operators elementwise_operators() {
  using X = const Tensor&;
  return {
      unary("Abs", 6, abs),
      unary("Neg", 6, ingot::operator-),
      unary("Sign", 9, sign),
      unary("Floor", 6, floor),
      unary("Ceil", 6, ceil),
      unary("Round", 11, round),
      unary("Reciprocal", 6, reciprocal),
      unary("Sqrt", 6, sqrt),
      unary("Exp", 6, exp),
      unary("Log", 6, log),
      unary("Erf", 9, erf),
      unary("Sin", 7, sin),
      unary("Cos", 7, cos),
      unary("Tan", 7, tan),
      unary("Asin", 7, arcsin),
      unary("Acos", 7, arccos),
      unary("Atan", 7, arctan),
      unary("Sinh", 9, sinh),
      unary("Cosh", 9, cosh),
      unary("Tanh", 6, tanh),
      unary("Asinh", 9, arcsinh),
      unary("Acosh", 9, arccosh),
      unary("Atanh", 9, arctanh),
      unary("Relu", 6, relu),
      unary("Sigmoid", 6, sigmoid),
      unary("Not", 1, logical_not),
      unary("BitwiseNot", 18, ingot::operator~),
      binary("Add", 7, ingot::operator+),
      binary("Sub", 7, ingot::operator-),
      binary("Mul", 7, ingot::operator*),
      binary("Equal", 7, ingot::operator==),
      binary("Less", 7, ingot::operator<),
      binary("LessOrEqual", 12, ingot::operator<=),
      binary("Greater", 7, ingot::operator>),
      binary("GreaterOrEqual", 12, ingot::operator>=),
      binary("And", 7, logical_and),
      binary("Or", 7, logical_or),
      binary("Xor", 7, logical_xor),
      binary("BitwiseAnd", 18, ingot::operator&),
      binary("BitwiseOr", 18, ingot::operator|),
      binary("BitwiseXor", 18, ingot::operator^),
      {"Div", 7,
       [](C c) { return is_floating(c[0].dtype()) ? c[0] / c[1] : trunc_divide(c[0], c[1]); }},
      {"Mod", 10, [](C c) { return c.flag("fmod") ? fmod(c[0], c[1]) : remainder(c[0], c[1]); }},
      {"Pow", 7, power},
      {"BitShift", 11,
       [](C c) {
         return c.choice("direction", {"LEFT", "RIGHT"}) == "LEFT" ? c[0] << c[1] : c[0] >> c[1];
       }},
      {"Sum", 6, [](C c) { return fold_inputs(c, ingot::operator+); }},
      {"Mean", 6, [](C c) { return fold_inputs(c, ingot::operator+) / c.count(); }},
      {"Max", 6, [](C c) { return fold_inputs(c, maximum); }},
      {"Min", 6, [](C c) { return fold_inputs(c, minimum); }},
      {"Where", 9, [](C c) { return where(c[0], c[1], c[2]); }},
      {"Clip", 6, [](C c) { return clip(c[0], c.real("min", -FLT_MAX), c.real("max", FLT_MAX)); }},
      {"Clip", 11, clip_to_inputs},
      {"IsNaN", 9, [](C c) { return isnan(c[0]); }},
      {"IsInf", 10, is_infinite},
      {"Cast", 6, [](C c) { return cast(c[0], c.dtype("to")); }},
      {"CastLike", 15, [](C c) { return cast(c[0], c.value(1).dtype()); }},
      {"BitCast", 26, reinterpret},
      {"PRelu", 7, [](C c) { return where(c[0] < 0, c[0] * c[1], c[0]); }},
      activation("LeakyRelu", 6, [](C c, X x) { return nn::leaky_relu(x, c.real("alpha", 0.01)); }),
      activation("ThresholdedRelu", 10,
                 [](C c, X x) { return where(x > c.real("alpha", 1), x, 0); }),
      activation("Elu", 6, [](C c, X x) { return nn::elu(x, c.real("alpha", 1)); }),
      activation("Selu", 6,
                 [](C c, X x) {
                   return nn::elu(x, c.real("alpha", 1.6732631921768188)) *
                          c.real("gamma", 1.0507010221481323);
                 }),
      activation("Celu", 12,
                 [](C c, X x) {
                   return where(x > 0, x,
                                c.real("alpha", 1) *
                                    expm1(where(x > 0, 0, x) / c.real("alpha", 1)));
                 }),
      activation("Gelu", 20,
                 [](C c, X x) {
                   return c.choice("approximate", {"none", "tanh"}) == "none" ? nn::gelu(x)
                                                                              : nn::gelu_tanh(x);
                 }),
      activation(
          "HardSigmoid", 6,
          [](C c, X x) { return clip(c.real("alpha", 0.2) * x + c.real("beta", 0.5), 0, 1); }),
      activation("HardSwish", 14, [](C, X x) { return x * clip(x * (1.0 / 6) + 0.5, 0, 1); }),
      activation("Swish", 24, [](C c, X x) { return x * sigmoid(c.real("alpha", 1) * x); }),
      activation("Softplus", 1, [](C, X x) { return softplus(x); }),
      activation("Softsign", 1, [](C, X x) { return x / (1 + abs(x)); }),
      activation("Mish", 18, [](C, X x) { return x * tanh(softplus(x)); }),
      {"Shrink", 9, [](C c) {
         return cast(shrink(c, is_floating(c[0].dtype()) ? c[0] : cast(c[0], f64)), c[0].dtype());
       }}};
}

} // namespace ingot::onnx
