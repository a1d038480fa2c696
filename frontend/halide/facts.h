// What holds at one point of a lowered pipeline, for all values of the model's named sizes.
#pragma once

#include "frontend/halide/instance.h"

namespace ingot::halide {

class Facts {
public:
  explicit Facts(const Instance& instance);

  /// The facts inside a let, a branch, and a loop.
  Facts with_value(const std::string& name, const Expr& value) const;
  Facts assuming(const Expr& condition) const;
  Facts in_loop(const ir::For& loop) const;

  /// The least and the greatest that a value is as the loops run, in named sizes alone.
  ir::Interval over_loops(const Expr& value) const;
  /// A size that `value` never exceeds, and a number. Both throw if there is none; `what` starts
  /// the message.
  Size upper_bound(const Expr& value, const std::string& what) const;
  int64_t constant_bound(const Expr& value, const std::string& what) const;

  /// Throws, with sizes for which it fails, unless an assertion of Halide's always holds.
  void prove(const ir::AssertStmt& assertion) const;

private:
  using Ranges = std::map<std::string, Interval>; // by the names of the parameters

  /// In named sizes and loop indices alone.
  Expr expand(const Expr& value) const;
  std::optional<Size> as_size(const Expr& value) const;
  std::optional<Ranges> find_failure(const Expr& condition, Ranges ranges, int& budget) const;
  std::string describe(const ir::AssertStmt& assertion, const Ranges& sizes) const;

  std::map<std::string, std::string> symbols_; // by the names of their parameters
  Ranges ranges_;
  std::map<std::string, Expr> values_;
  std::vector<std::pair<std::string, ir::Interval>> loops_;
  Expr assumed_ = ir::const_true();
};

/// A mutator that knows the facts at each statement.
class WithFacts : public ir::IRMutator {
public:
  explicit WithFacts(Facts facts) : facts_(std::move(facts)) {}

protected:
  using IRMutator::visit;

  Stmt visit(const ir::LetStmt* op) override;
  Stmt visit(const ir::For* op) override;
  Stmt mutate_with(Facts inner, const Stmt& body);

  Facts facts_;
};

} // namespace ingot::halide
