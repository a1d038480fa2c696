// Arithmetic on known values. Whatever could not be done exactly is left to the compiled model.
#include "frontend/import/onnx/operators.h"

#include <cmath>
#include <numeric>

namespace ingot::onnx {
namespace {

using Numbers = std::vector<Number>;
using Folded = std::optional<Number>;

double magnitude(const Dim& size) {
  DimBounds bounds = bounds_of(size);
  return std::max(-static_cast<double>(bounds.min), static_cast<double>(bounds.max));
}

/// Whether sums and differences of two such cannot overflow.
bool is_small(const Dim& size) { return magnitude(size) < 0x1p61; }

/// 1 or 0.
Dim is_less(const Dim& a, const Dim& b) {
  return greatest(a, b) == a ? 0 : least(b - least(a, b), 1);
}

/// Both over one denominator.
struct Pair {
  Dim a, b;
  std::int64_t bottom;

  Pair(const Ratio& x, const Ratio& y) : bottom(std::lcm(x.bottom, y.bottom)) {
    a = x.top * (bottom / x.bottom);
    b = y.top * (bottom / y.bottom);
  }
};

struct Rule {
  size_t operands;
  /// For floats that are all constants.
  double (*real)(double, double);
  /// For integers and bools, and floats that depend on sizes. The flag says which.
  Folded (*exact)(const Ratio&, const Ratio&, bool is_float);
  bool gives_bool = false;
};

Folded power(const Ratio& x, const Ratio& y, bool is_float) {
  std::int64_t exponent = y.top.constant().value_or(-1);
  // The bounds of a product of n named sizes take 2ⁿ steps to find.
  std::int64_t most = x.top.constant() ? 62 : 4;
  if (is_float || exponent < 0 || exponent > most || std::pow(magnitude(x.top), exponent) >= 0x1p61)
    return std::nullopt;
  return Ratio{product(Shape(exponent, x.top))};
}

Folded divide(const Ratio& x, const Ratio& y, bool is_float) {
  if (bounds_of(y.top).max < 0)
    return divide({0 - x.top, x.bottom}, {0 - y.top, y.bottom}, is_float);
  if (bounds_of(y.top).min <= 0)
    return std::nullopt;
  if (!is_float)
    return Ratio{truncated(x.top, y.top)};
  std::optional<std::int64_t> divisor = y.top.constant();
  return divisor ? Folded(Ratio{x.top * y.bottom, x.bottom * *divisor}) : std::nullopt;
}

template <Dim (*Combine)(const Dim&, const Dim&)>
Folded scaled(const Ratio& x, const Ratio& y, bool) {
  Pair pair(x, y);
  return Ratio{Combine(pair.a, pair.b), pair.bottom};
}

template <int Below, int Equal, int Above>
Folded compared(const Ratio& x, const Ratio& y, bool) {
  Pair pair(x, y);
  return Ratio{Equal + (Below - Equal) * is_less(pair.a, pair.b) +
               (Above - Equal) * is_less(pair.b, pair.a)};
}

const std::map<std::string, Rule>& rules() {
  using R = const Ratio&;
  auto multiply = [](R x, R y, bool) {
    return magnitude(x.top) * magnitude(y.top) < 0x1p61
               ? Folded(Ratio{x.top * y.top, x.bottom * y.bottom})
               : std::nullopt;
  };
  static const std::map<std::string, Rule> table = {
      {"Add", {2, [](double a, double b) { return a + b; }, scaled<(ingot::operator+)>}},
      {"Sub", {2, [](double a, double b) { return a - b; }, scaled<(ingot::operator-)>}},
      {"Mul", {2, [](double a, double b) { return a * b; }, multiply}},
      {"Div", {2, [](double a, double b) { return a / b; }, divide}},
      {"Mod",
       {2, nullptr,
        [](R x, R y, bool is_float) {
          return !is_float && bounds_of(y.top).min > 0 ? Folded(Ratio{x.top % y.top})
                                                       : std::nullopt;
        }}},
      {"Min",
       {2, [](double a, double b) { return a < b || std::isnan(a) ? a : b; }, scaled<least>}},
      {"Max",
       {2, [](double a, double b) { return a > b || std::isnan(a) ? a : b; }, scaled<greatest>}},
      {"Pow", {2, [](double a, double b) { return std::pow(a, b); }, power}},
      {"Neg",
       {1, [](double a, double) { return -a; },
        [](R x, R, bool) { return Folded(Ratio{0 - x.top, x.bottom}); }}},
      {"Abs",
       {1, [](double a, double) { return std::abs(a); },
        [](R x, R, bool) { return Folded(Ratio{greatest(x.top, 0 - x.top), x.bottom}); }}},
      {"Relu",
       {1, [](double a, double) { return a <= 0 ? 0 : a; },
        [](R x, R, bool) { return Folded(Ratio{greatest(x.top, 0), x.bottom}); }}},
      {"Floor",
       {1, [](double a, double) { return std::floor(a); },
        [](R x, R, bool) { return Folded(Ratio{x.top / x.bottom}); }}},
      {"Ceil",
       {1, [](double a, double) { return std::ceil(a); },
        [](R x, R, bool) { return Folded(Ratio{ceil_divide(x.top, x.bottom)}); }}},
      {"Round", {1, [](double a, double) { return std::nearbyint(a); }, nullptr}},
      {"Sqrt", {1, [](double a, double) { return std::sqrt(a); }, nullptr}},
      {"Reciprocal", {1, [](double a, double) { return 1 / a; }, nullptr}},
      {"Equal", {2, [](double a, double b) -> double { return a == b; }, compared<0, 1, 0>, true}},
      {"Less", {2, [](double a, double b) -> double { return a < b; }, compared<1, 0, 0>, true}},
      {"LessOrEqual",
       {2, [](double a, double b) -> double { return a <= b; }, compared<1, 1, 0>, true}},
      {"Greater", {2, [](double a, double b) -> double { return a > b; }, compared<0, 0, 1>, true}},
      {"GreaterOrEqual",
       {2, [](double a, double b) -> double { return a >= b; }, compared<0, 1, 1>, true}},
      {"Xor", {2, nullptr, compared<1, 0, 1>, true}},
      {"And", {2, nullptr, scaled<least>, true}},
      {"Or", {2, nullptr, scaled<greatest>, true}},
      {"Not", {1, nullptr, [](R x, R, bool) { return Folded(Ratio{1 - x.top}); }, true}}};
  return table;
}

bool is_foldable(DType dtype) {
  return dtype == boolean || dtype == i32 || dtype == i64 || dtype == f32 || dtype == f64;
}

/// The number as this type holds it, unless that would wrap, or round what depends on a size.
Folded as_type(const Folded& number, DType dtype) {
  if (!number)
    return std::nullopt;
  if (std::optional<double> real = to_real(*number); real && is_floating(dtype))
    return dtype == f32 ? static_cast<double>(static_cast<float>(*real)) : *real;
  if (const auto* real = std::get_if<double>(&*number)) {
    if (dtype == boolean)
      return Ratio{*real != 0 ? 1 : 0};
    return std::abs(*real) < 0x1p62 ? as_type(Ratio{static_cast<std::int64_t>(*real)}, dtype)
                                    : std::nullopt;
  }
  auto [top, bottom] = std::get<Ratio>(*number);
  if (is_floating(dtype))
    return magnitude(top) < 0x1p24 && bottom < 1 << 24 ? number : std::nullopt;
  if (dtype == boolean)
    return is_small(top) ? compared<1, 0, 1>({top}, {0}, false) : std::nullopt;
  Dim whole = bottom == 1 ? top : truncated(top, bottom);
  return dtype == i64 || magnitude(whole) <= INT32_MAX ? Folded(Ratio{whole}) : std::nullopt;
}

Folded apply(const Rule& rule, DType dtype, const Number& a, const Number& b, bool takes_rounded) {
  DType result = rule.gives_bool ? boolean : dtype;
  std::optional<double> first = to_real(a), second = to_real(b);
  if (is_floating(dtype) && first && second)
    return rule.real ? as_type(rule.real(*first, *second), result) : std::nullopt;
  std::optional<Ratio> x = to_ratio(a), y = to_ratio(b);
  if (!rule.exact || !x || !y)
    return std::nullopt;
  // A quotient that has been rounded still lies between the same two integers, and no more is sure.
  auto is_usable = [&](const Ratio& ratio) {
    return is_small(ratio.top) &&
           (takes_rounded || std::has_single_bit<std::uint64_t>(ratio.bottom));
  };
  if (is_usable(*x) && is_usable(*y))
    return as_type(rule.exact(*x, *y, is_floating(dtype)), result);
  bool only_picks = rule.exact == scaled<least> || rule.exact == scaled<greatest>;
  return only_picks && !is_floating(dtype) ? rule.exact(*x, *y, false) : std::nullopt;
}

Folded choose(const Number& condition, const Number& on_true, const Number& on_false, DType dtype) {
  if (std::optional<double> flag = to_real(condition))
    return *flag != 0 ? on_true : on_false;
  if (is_floating(dtype))
    return std::nullopt;
  const Dim &flag = std::get<Ratio>(condition).top, &a = std::get<Ratio>(on_true).top,
            &b = std::get<Ratio>(on_false).top;
  return is_small(a) && is_small(b) ? Folded(Ratio{b + flag * (a - b)}) : std::nullopt;
}

/// Applies `f` to the elements of the first inputs, broadcast together.
std::optional<Value> map(const Call& call, int inputs, DType dtype,
                         const std::function<Folded(const Numbers&)>& f) {
  Shape shape;
  for (int i = 0; i < inputs; ++i)
    shape = broadcast_shapes(shape, call.value(i).shape());
  std::optional<Integers> extents = small_shape(shape);
  Values operands;
  for (int i = 0; extents && i < inputs; ++i)
    operands.push_back(call.value(i).broadcast(shape));
  if (!extents || !std::ranges::all_of(operands, &Value::known))
    return std::nullopt;
  Known result{dtype, *extents, {}};
  for (size_t position = 0; position < operands[0].known()->elements.size(); ++position) {
    Numbers numbers;
    for (const Value& operand : operands)
      numbers.push_back(operand.known()->elements[position]);
    Folded number = f(numbers);
    if (!number)
      return std::nullopt;
    result.elements.push_back(*number);
  }
  return call.result(result);
}

std::optional<Value> fold_cast(const Call& call) {
  const Value& like = call.value(call.node.op == "Cast" ? 0 : 1);
  std::optional<DType> to = call.node.op == "Cast" ? Element{call.integer("to")}.dtype()
                            : like.known()         ? like.known()->dtype
                                                   : like.dtype();
  if (to == call.known(0).dtype)
    return call.value(0);
  if (!to || !is_foldable(*to) || call.known(0).dtype == u64)
    return std::nullopt;
  return map(call, 1, *to, [&](const Numbers& x) { return as_type(x[0], *to); });
}

/// Only of a whole list.
std::optional<Value> fold_reduction(const Call& call, const Rule& rule) {
  const Known& list = call.known(0);
  std::optional<Shape> axes = call.list("axes", 1);
  bool has_axes = axes && !axes->empty();
  if (list.shape.size() != 1 || list.elements.empty() || is_floating(list.dtype) ||
      (has_axes ? call.axes(axes, 1).empty() : call.flag("noop_with_empty_axes")))
    return std::nullopt;
  Folded total = list.elements[0];
  for (size_t i = 1; total && i < list.elements.size(); ++i)
    total = apply(rule, list.dtype, *total, list.elements[i], false);
  if (!total)
    return std::nullopt;
  return call.result({list.dtype, Integers(call.flag("keepdims", true) ? 1 : 0, 1), {*total}});
}

} // namespace

std::optional<Value> fold(const Call& call) {
  const std::string& op = call.node.op;
  if (!call.has(0) || !call.value(0).known())
    return std::nullopt;
  if (op == "Cast" || op == "CastLike")
    return fold_cast(call);
  for (int i = 0; i < call.count(); ++i)
    if (call.has(i) && (!call.value(i).known() || !is_foldable(call.known(i).dtype)))
      return std::nullopt;

  static const std::map<std::string, std::string> reductions = {
      {"ReduceSum", "Add"}, {"ReduceProd", "Mul"}, {"ReduceMin", "Min"}, {"ReduceMax", "Max"}};
  if (auto reduction = reductions.find(op); reduction != reductions.end())
    return fold_reduction(call, rules().at(reduction->second));
  DType dtype = call.known(0).dtype;
  if (op == "Where" && dtype == boolean && call.known(1).dtype == call.known(2).dtype) {
    dtype = call.known(1).dtype;
    return map(call, 3, dtype, [&](const Numbers& x) { return choose(x[0], x[1], x[2], dtype); });
  }
  auto found = rules().find(op);
  if (found == rules().end() || found->second.operands != call.node.inputs.size() ||
      call.known(call.count() - 1).dtype != dtype)
    return std::nullopt;
  const Rule& rule = found->second;
  // The two kinds of remainder differ only for a negative dividend.
  auto may_be_negative = [](const Number& x) {
    return !std::holds_alternative<Ratio>(x) || bounds_of(std::get<Ratio>(x).top).min < 0;
  };
  if (op == "Mod" && call.flag("fmod") &&
      std::ranges::any_of(call.known(0).elements, may_be_negative))
    return std::nullopt;
  return map(call, call.count(), rule.gives_bool ? boolean : dtype, [&](const Numbers& x) {
    return apply(rule, dtype, x.front(), x.back(), op == "Floor" || op == "Ceil");
  });
}

} // namespace ingot::onnx
