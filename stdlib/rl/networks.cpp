#include "stdlib/rl/networks.h"

#include <ingot/init.h>
#include <ingot/models/mlp.h>

#include <algorithm>
#include <set>

namespace ingot::rl {
namespace {

nn::Layer made(const Scope& scope, const Network& make, std::int64_t inputs, std::int64_t outputs) {
  if (!make)
    CallSite(scope.path(), Location::current()).fail("the network is missing");
  return make(scope, inputs, outputs);
}

/// Whether a parameter is none that an agent declares.
bool is_users(const Variable& parameter) {
  static const std::set<std::string> roles{"actor",   "critic",  "distillation",
                                           "encoder", "log_std", "log_temperature",
                                           "manager", "q",       "sigma"};
  return !roles.contains(parameter.name().substr(0, parameter.name().find('.')));
}

} // namespace

Network mlp(std::vector<std::int64_t> hidden, nn::Activation activation) {
  return [hidden = std::move(hidden), activation = std::move(activation)](
             const Scope& scope, std::int64_t inputs, std::int64_t outputs) {
    return models::MLP(scope, {inputs, hidden, outputs, activation});
  };
}

Tensor pick(const Tensor& rows, const Tensor& indices) {
  const Axes added = rows.rank() == 2 ? Axes(1) : Axes{1, 2};
  return squeeze(take_along_axis(rows, expand_dims(indices, added), 1), 1);
}

std::vector<Variable> operator+(std::vector<Variable> a, const std::vector<Variable>& b) {
  for (const Variable& variable : b)
    if (std::ranges::count(a, variable.name(), &Variable::name) == 0)
      a.push_back(variable);
  return a;
}

Net::Net(const Scope& module, const std::string& name, const Network& make, std::int64_t inputs,
         std::int64_t outputs)
    : name_(name), outputs_(outputs), layer_(made(module / name, make, inputs, outputs)) {
  parameters =
      (module / name).parameters() + optim::partition(module.parameters(), is_users).chosen;
}

Tensor Net::operator()(const Tensor& x) const {
  const Tensor y = layer_(x);
  if (const Shape wanted{x.dim(0), outputs_}; y.shape() != wanted)
    CallSite(name_, Location::current())
        .fail("the network has to give " + to_string(wanted) + ", not " + y.type_name());
  return cast(y, f32);
}

Critics::Critics(const Scope& module, const std::string& name, const Network& make,
                 const Task& task, int count) {
  for (int i = 0; i < count; ++i) {
    nets_.emplace_back(module, name + "." + std::to_string(i), make,
                       task.observation_size + task.actions, 1);
    parameters = parameters + nets_.back().parameters;
  }
}

Tensor Critics::operator()(const Tensor& observation, const Tensor& action) const {
  const Tensor joined = concatenate({observation, action}, 1);
  Tensors values;
  for (const Net& net : nets_)
    values.push_back(squeeze(net(joined), 1));
  return stack(values);
}

Targets::Targets(const Scope& module, std::vector<Variable> parameters)
    : parameters_(std::move(parameters)) {
  for (const Variable& p : parameters_)
    copies_.push_back((module / "target").state(p.name(), p.dtype(), p.shape()));
}

void Targets::follow(const Operand& updates, double tau, std::int64_t interval) const {
  const Tensor rate = where(updates == 0, 1.0, where(updates % interval == 0, tau, 0.0));
  for (std::size_t i = 0; i < copies_.size(); ++i)
    copies_[i].assign(cast((1 - rate) * copies_[i] + rate * parameters_[i], copies_[i].dtype()));
}

Tensor Targets::operator()(const std::function<Tensor()>& f) const {
  Tensors values;
  for (const Variable& copy : copies_)
    values.push_back(copy.value());
  return stop_gradient(with_values(parameters_, values, f));
}

Noise::Noise(const CallSite& site, const Scope& module, const std::vector<Variable>& candidates) {
  for (const Variable& weight : candidates) {
    if (weight.shape().size() != 2 || !weight.name().ends_with(".weight"))
      continue;
    const std::string bias = weight.name().substr(0, weight.name().rfind('.')) + ".bias";
    const Initializer first = init::constant(0.5 / std::sqrt(*weight.shape()[1].constant()));
    auto add = [&](const Variable& p) {
      means_.push_back(p);
      parameters.push_back((module / "sigma").parameter(p.name(), p.dtype(), p.shape(), first));
    };
    add(weight);
    for (const Variable& other : candidates)
      if (other.name() == bias && other.shape() == Shape{weight.shape()[0]})
        add(other);
  }
  if (means_.empty())
    site.fail("the network has no linear layer to make noisy");
}

Tensor Noise::operator()(const Tensor& key, const std::function<Tensor()>& f) const {
  Tensors values;
  Tensor of_outputs;
  int draws = 0;
  for (std::size_t i = 0; i < means_.size(); ++i) {
    auto draw = [&](const Dim& size) {
      const Tensor z = random_normal(random_fold_in(key, draws++), f32, {size});
      return cast(sign(z) * sqrt(abs(z)), means_[i].dtype());
    };
    const Shape shape = means_[i].shape();
    if (shape.size() == 2)
      of_outputs = draw(shape[0]);
    const Tensor noise =
        shape.size() == 2 ? expand_dims(of_outputs, 1) * draw(shape[1]) : of_outputs;
    values.push_back(means_[i] + parameters[i] * noise);
  }
  return with_values(means_, values, f);
}

Tensor Distribution::mode() const { return log_std ? outputs : argmax(outputs, 1); }

Tensor Distribution::sample(const Tensor& key) const {
  return log_std ? random_normal(key, f32, outputs.shape(), outputs, exp(*log_std))
                 : cast(random_categorical(key, outputs), i32);
}

Tensor Distribution::log_prob(const Tensor& actions) const {
  if (!log_std)
    return pick(log_softmax(outputs), actions);
  return -sum(square((actions - outputs) / exp(*log_std)) / 2 + *log_std + half_log_two_pi, 1);
}

Tensor Distribution::mean_entropy() const {
  if (log_std)
    return sum(*log_std + (half_log_two_pi + 0.5));
  // A network may rule an action out with minus infinity.
  const Tensor logs = maximum(log_softmax(outputs), -1e30);
  return -mean(sum(exp(logs) * logs, 1));
}

Policy::Policy(const Scope& module, const Network& make, const Task& task, std::int64_t inputs)
    : actor_(module, "actor", make, inputs, task.actions) {
  parameters = actor_.parameters;
  if (task.continuous)
    log_std_ = parameters.emplace_back(module.parameter("log_std", f32, {task.actions}));
}

Distribution Policy::operator()(const Tensor& x) const {
  return {actor_(x), log_std_ ? std::optional(log_std_->value()) : std::nullopt};
}

} // namespace ingot::rl
