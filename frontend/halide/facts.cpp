#include "frontend/halide/facts.h"

namespace ingot::halide {
namespace {

/// A proof that halves the sizes' ranges this often without an end is given up.
constexpr int max_halvings = 20000;

void declare(ir::Scope<ir::Interval>& scope, const std::map<std::string, Interval>& ranges) {
  for (const auto& [name, range] : ranges)
    scope.push(name, {static_cast<int>(range.min),
                      static_cast<int>(std::min<int64_t>(range.max, INT32_MAX))});
}

std::optional<int64_t> number_in(const Expr& value) {
  const auto* number = value.as<ir::IntImm>();
  return number ? std::optional(number->value) : std::nullopt;
}

} // namespace

Facts::Facts(const Instance& instance) {
  for (const auto& [symbol, parameter] : instance.symbols) {
    symbols_[parameter.name()] = symbol;
    ranges_[parameter.name()] = instance.bounds.range(Size::symbol(symbol));
  }
}

Expr Facts::expand(const Expr& value) const { return ir::simplify(ir::substitute(values_, value)); }

Facts Facts::with_value(const std::string& name, const Expr& value) const {
  Facts inside = *this;
  if (!value.type().is_float() && !value.type().is_handle() && value.type().is_scalar())
    inside.values_[name] = expand(value);
  return inside;
}

Facts Facts::assuming(const Expr& condition) const {
  Facts inside = *this;
  inside.assumed_ = assumed_ && expand(condition);
  return inside;
}

Facts Facts::in_loop(const ir::For& loop) const {
  Facts inside = *this;
  inside.loops_.emplace_back(loop.name, ir::Interval(over_loops(loop.min).min,
                                                     over_loops(loop.min + loop.extent - 1).max));
  return inside;
}

ir::Interval Facts::over_loops(const Expr& value) const {
  ir::Scope<ir::Interval> scope;
  for (const auto& [name, range] : loops_)
    scope.push(name, range);
  return ir::bounds_of_expr_in_scope(ir::simplify(ir::bound_correlated_differences(expand(value))),
                                     scope);
}

std::optional<Size> Facts::as_size(const Expr& value) const {
  std::optional<Size> result;
  auto of_both = [&]<typename Node>(const Node* node, auto apply) {
    std::optional<Size> a = node ? as_size(node->a) : std::nullopt,
                        b = a ? as_size(node->b) : std::nullopt;
    if (b)
      result = apply(*a, *b);
  };
  auto by_constant = [](const auto* node) {
    return node && number_in(node->b) > 0 ? node : nullptr;
  };
  if (std::optional<int64_t> number = number_in(value))
    return *number;
  if (const auto* name = value.as<ir::Variable>(); name && symbols_.contains(name->name))
    return Size::symbol(symbols_.at(name->name));
  if (const auto* cast = value.as<ir::Cast>(); cast && cast->type == Halide::Int(64))
    return as_size(cast->value);
  of_both(value.as<ir::Add>(), std::plus());
  of_both(value.as<ir::Sub>(), std::minus());
  of_both(value.as<ir::Mul>(), std::multiplies());
  of_both(value.as<ir::Min>(), min_size);
  of_both(value.as<ir::Max>(), max_size);
  of_both(by_constant(value.as<ir::Div>()), floor_div);
  of_both(by_constant(value.as<ir::Mod>()), floor_mod);
  return result;
}

Size Facts::upper_bound(const Expr& value, const std::string& what) const {
  ir::Interval range = over_loops(value);
  if (range.has_upper_bound())
    if (std::optional<Size> size = as_size(ir::substitute_in_all_lets(ir::simplify(range.max))))
      return *size;
  return constant_bound(value, what);
}

int64_t Facts::constant_bound(const Expr& value, const std::string& what) const {
  ir::Scope<ir::Interval> scope;
  declare(scope, ranges_);
  ir::Interval range = over_loops(value);
  if (range.has_upper_bound())
    range = ir::bounds_of_expr_in_scope(range.max, scope);
  std::optional<int64_t> most =
      range.has_upper_bound() ? number_in(ir::simplify(range.max)) : std::nullopt;
  if (!most || *most >= INT32_MAX)
    throw std::runtime_error(
        what + " has no bound that follows from the shapes; clamp the indices that come from data");
  return *most;
}

std::optional<Facts::Ranges> Facts::find_failure(const Expr& condition, Ranges ranges,
                                                 int& budget) const {
  ir::Scope<ir::Interval> scope;
  declare(scope, ranges);
  Expr rest = ir::simplify(condition, true, scope);
  if (ir::is_const_one(rest))
    return std::nullopt;
  auto widest = std::ranges::max_element(ranges, {}, [&](const auto& range) {
    return ir::expr_uses_var(rest, range.first) ? range.second.max - range.second.min : 0;
  });
  if (widest == ranges.end() || widest->second.min == widest->second.max ||
      !ir::expr_uses_var(rest, widest->first)) {
    for (const auto& [name, range] : ranges)
      rest = ir::substitute(name, static_cast<int>(range.min), rest);
    return ir::can_prove(rest) ? std::nullopt : std::optional(ranges);
  }
  if (--budget < 0)
    throw std::runtime_error("cannot show that it stays inside its tensors for all sizes; clamp "
                             "its indices, or narrow the sizes' bounds");

  Interval whole = widest->second;
  int64_t middle = (whole.min + whole.max) / 2;
  widest->second = {whole.min, middle};
  if (std::optional<Ranges> failure = find_failure(rest, ranges, budget))
    return failure;
  widest->second = {middle + 1, whole.max};
  return find_failure(rest, ranges, budget);
}

std::string Facts::describe(const ir::AssertStmt& assertion, const Ranges& sizes) const {
  const auto* error = assertion.message.as<ir::Call>();
  auto argument = [&](size_t position) {
    Expr value = expand(error->args[position]);
    for (const auto& [name, range] : sizes)
      value = ir::substitute(name, static_cast<int>(range.min), value);
    return ir::simplify(value);
  };
  std::ostringstream text;
  if (error && error->name == "halide_error_access_out_of_bounds") {
    llvm::StringRef buffer = error->args[0].as<ir::StringImm>()->value;
    if (llvm::StringRef input = buffer.split("ingot_input").second; !input.empty())
      text << "it reads input " << input.str();
    else
      text << "it writes its result";
    text << " from " << argument(2) << " to " << argument(3) << " along dimension " << argument(1)
         << ", which runs from " << argument(4) << " to " << argument(5);
  } else {
    text << "a requirement of Halide's fails (" << (error ? error->name : "") << ")";
  }
  for (auto [position, size] : llvm::enumerate(sizes))
    text << (position == 0 ? ", when " : " and ") << symbols_.at(size.first) << " is "
         << size.second.min;
  return text.str();
}

void Facts::prove(const ir::AssertStmt& assertion) const {
  // Memory is planned, and its size checked then.
  if (const auto* error = assertion.message.as<ir::Call>();
      error && error->name.ends_with("_too_large"))
    return;
  Expr condition = over_loops(!assumed_ || assertion.condition).min;
  int budget = max_halvings;
  if (std::optional<Ranges> failure = find_failure(condition, ranges_, budget))
    throw std::runtime_error(describe(assertion, *failure));
}

Stmt WithFacts::visit(const ir::LetStmt* op) {
  Expr value = mutate(op->value);
  return ir::LetStmt::make(op->name, value,
                           mutate_with(facts_.with_value(op->name, value), op->body));
}

Stmt WithFacts::visit(const ir::For* op) {
  return gpu::make_loop(op->name, mutate(op->min), mutate(op->extent), op->for_type, op->device_api,
                        mutate_with(facts_.in_loop(*op), op->body));
}

Stmt WithFacts::mutate_with(Facts inner, const Stmt& body) {
  std::swap(facts_, inner);
  Stmt result = mutate(body);
  facts_ = std::move(inner);
  return result;
}

} // namespace ingot::halide
