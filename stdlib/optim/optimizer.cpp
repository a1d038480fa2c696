#include "stdlib/optim/rule.h"

namespace ingot::optim {

void Optimizer::step(const Operand& loss, const StepOptions& options) const {
  CallSite site("optim::step", loss.location());
  Autocast off(f32);
  if (options.weight && options.weight->rank() != 0)
    site.fail("the weight must be a scalar, not " + options.weight->type_name());
  for (const detail::RuleMethod* rule : method_->facts.rules)
    if (rule->is_averaged && !method_->facts.is_parallel)
      site.fail(
          "a DataParallel wraps this optimizer; step that, or each rank would train by itself");
  std::vector<Variable> candidates = method_->trained();
  std::vector<bool> is_used = depends_on(loss, candidates);

  detail::Step step{.loss = loss.tensor(), .options = options, .outermost = method_.get()};
  for (std::size_t i = 0; i < candidates.size(); ++i)
    if (is_used[i])
      step.parameters.push_back(candidates[i]);
  if (step.parameters.empty())
    site.fail(candidates.empty() ? "all of the optimizer's parameters are frozen"
                                 : "the loss depends on none of the optimizer's parameters");
  step.gradients = method_->differentiate(step.loss, step.parameters, options);
  method_->apply(step);
}

std::vector<Variable> Optimizer::parameters() const { return method_->facts.parameters; }

std::vector<Variable> Optimizer::learning_rates() const {
  std::vector<Variable> rates;
  for (const detail::RuleMethod* rule : method_->facts.rules)
    rates.push_back(rule->lr);
  return rates;
}

Partition partition(const std::vector<Variable>& parameters,
                    const std::function<bool(const Variable&)>& is_chosen) {
  Partition parts;
  for (const Variable& parameter : parameters)
    (is_chosen(parameter) ? parts.chosen : parts.others).push_back(parameter);
  return parts;
}

namespace detail {

std::vector<Variable> Method::trained() const {
  std::vector<Variable> found = facts.parameters;
  std::erase_if(found, [](const Variable& p) { return p.is_frozen(); });
  return found;
}

Tensors Method::differentiate(const Tensor& scalar, const std::vector<Variable>& parameters,
                              const StepOptions&) const {
  Tensors gradients = grad(scalar, parameters);
  for (Tensor& gradient : gradients)
    gradient = nn::widened(gradient);
  return gradients;
}

} // namespace detail
} // namespace ingot::optim
