#include "stdlib/support.h"

#include <ingot/adapter.h>
#include <ingot/nn/dropout.h>
#include <ingot/nn/lora.h>

#include <algorithm>
#include <set>

namespace ingot::nn {
namespace {

bool is_matrix(const Variable& variable) {
  return variable.shape().size() == 2 && is_floating(variable.dtype());
}

std::string layer_name(const Variable& weight) {
  const std::string& name = weight.name();
  return name.ends_with(".weight") ? name.substr(0, name.rfind('.')) : name;
}

/// By whole parts: "proj" is not the end of "q_proj".
bool has_ending(const std::string& name, const std::string& ending) {
  return name == ending || name.ends_with("." + ending);
}

/// The parameters under a scope, with the frozen and the stored ones, in order.
std::vector<Variable> all_parameters(const Scope& scope) {
  std::set<std::string> trained;
  for (const Variable& parameter : scope.parameters())
    trained.insert(parameter.name());
  std::vector<Variable> found = scope.variables();
  std::erase_if(found, [&](const Variable& v) {
    return !v.is_frozen() && !v.storage() && !trained.contains(v.name());
  });
  return found;
}

/// Runs before anything is declared, so that a mistake leaves the module as it was.
void check_arguments(const CallSite& site, const std::vector<Variable>& weights,
                     const LoRAOptions& options) {
  if (options.rank < 1)
    site.fail("the rank must be at least 1, not " + std::to_string(options.rank));
  if (!std::isfinite(options.alpha))
    site.fail("alpha must be finite");
  if (weights.empty())
    site.fail("there are no weights to adapt");
  std::set<std::string> seen;
  for (const Variable& weight : weights) {
    if (!is_matrix(weight))
      site.fail("'" + weight.name() + "' is " + to_string(weight.dtype()) +
                to_string(weight.shape()) + ", not a matrix of floats");
    if (is_adapted(weight) || !seen.insert(weight.name()).second)
      site.fail("'" + weight.name() + "' cannot have two adapters");
  }
}

} // namespace

struct LoRA::State : std::enable_shared_from_this<State> {
  struct Target {
    Variable weight, a, b;
    std::shared_ptr<const Adapter> adapter = {};
  };

  /// The change is `first` times `second`, in the weight's own shape.
  Adapted read(const Target& target, const Tensor& stored) const {
    Tensor a = target.a.value();
    Tensor b = target.b * (options.alpha / static_cast<double>(options.rank));
    Tensor first = options.fan_in_fan_out ? transpose(a) : b;
    Tensor second = options.fan_in_fan_out ? transpose(b) : a;
    auto product = [state = shared_from_this(), first, second](const Tensor& x,
                                                               bool is_transposed) {
      Tensor kept = state->dropout ? (*state->dropout)(x, state->mode) : x;
      return is_transposed ? matmul(matmul(kept, transpose(second)), transpose(first))
                           : matmul(matmul(kept, first), second);
    };
    return {cast(stored + matmul(first, second), stored.dtype()), product};
  }

  LoRAOptions options;
  std::vector<Target> targets;
  std::optional<Dropout> dropout;
  Mode mode = Mode::inference;
};

LoRA::LoRA(const Scope& scope, const std::vector<Variable>& weights, const LoRAOptions& options,
           Location location)
    : state_(std::make_shared<State>()) {
  CallSite site("nn::LoRA", location);
  check_arguments(site, weights, options);
  state_->options = options;
  if (options.dropout != 0)
    state_->dropout.emplace(scope / "lora_dropout", options.dropout);
  for (const Variable& weight : weights) {
    Shape shape = weight.shape();
    Dim in = shape[options.fan_in_fan_out ? 0 : 1], out = shape[options.fan_in_fan_out ? 1 : 0];
    // Steps of training are too small for f16 and bf16.
    DType dtype = weight.dtype() == f64 ? f64 : f32;
    Scope layer = scope / layer_name(weight);
    state_->targets.push_back({weight,
                               layer.parameter("lora_A.weight", dtype, {options.rank, in},
                                               within_root_of(in.constant().value_or(0))),
                               layer.parameter("lora_B.weight", dtype, {out, options.rank})});
  }
  for (State::Target& target : state_->targets) {
    target.adapter = std::make_shared<const Adapter>(
        [state = state_.get(), &target](const Tensor& w) { return state->read(target, w); });
    adapt(target.weight, target.adapter);
    target.weight.freeze();
  }
}

std::vector<Variable> LoRA::parameters() const {
  std::vector<Variable> all;
  for (const State::Target& target : state_->targets)
    all.insert(all.end(), {target.a, target.b});
  return all;
}

Tensor LoRA::with_dropout(const std::function<Tensor()>& forward) const {
  auto restore = [before = state_->mode](State* state) { state->mode = before; };
  std::unique_ptr<State, decltype(restore)> guard(state_.get(), restore);
  state_->mode = Mode::training;
  return forward();
}

void LoRA::merge(Location location) const {
  CallSite site("nn::LoRA::merge", location);
  for (const State::Target& target : state_->targets) {
    if (std::optional<Storage> storage = target.weight.storage())
      site.fail("'" + target.weight.name() + "' is stored as " + to_string(*storage) +
                ", and cannot change; nn::output_variables gives it merged");
    Tensor merged = target.weight.value();
    // Where no variable can be assigned, this fails while the adapter is still in place.
    target.b.assign(0);
    adapt(target.weight, nullptr);
    target.weight.assign(merged);
    adapt(target.weight, target.adapter);
  }
}

std::vector<Variable> weights_of(const Scope& scope, const std::vector<std::string>& layers,
                                 Location location) {
  auto picks = [](const std::string& layer, const Variable& variable) {
    return is_matrix(variable) &&
           (has_ending(layer_name(variable), layer) || has_ending(variable.name(), layer));
  };
  std::vector<Variable> found = all_parameters(scope);
  for (const std::string& layer : layers) {
    if (std::ranges::any_of(found, [&](const Variable& v) { return picks(layer, v); }))
      continue;
    std::set<std::string> known;
    for (const Variable& variable : found)
      if (std::string name = layer_name(variable); is_matrix(variable))
        known.insert(name.substr(name.rfind('.') + 1));
    std::string list;
    for (const std::string& name : known)
      list += (list.empty() ? "" : ", ") + name;
    CallSite("nn::weights_of", location)
        .fail("no layer with a matrix is named '" + layer + "'; there are " +
              (list.empty() ? "none" : list));
  }
  std::erase_if(found, [&](const Variable& variable) {
    return std::ranges::none_of(layers, [&](const std::string& l) { return picks(l, variable); });
  });
  return found;
}

void output_variables(Entry& entry, const Scope& scope, Location location) {
  CallSite site("nn::output_variables", location);
  std::vector<Variable> variables = scope.variables();
  if (variables.empty())
    site.fail("there is no variable under '" + scope.path() + "'");
  std::size_t prefix = scope.path().empty() ? 0 : scope.path().size() + 1;
  for (const Variable& variable : variables)
    entry.output(variable.name().substr(prefix), variable);
}

} // namespace ingot::nn
