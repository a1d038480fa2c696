// What the algorithms share: the entry points that the runtime calls, and the settings it reads.
#pragma once

#include "stdlib/options.h"
#include "stdlib/rl/networks.h"

#include <ingot/init.h>
#include <ingot/optim/rules.h>
#include <ingot/optim/wrappers.h>

namespace ingot::rl {

/// From replay. The `reward` is that of up to n steps, and the `discount` applies to what follows
/// them: it is 0 after a termination.
struct Transitions {
  Tensor observation, action, reward, next_observation, discount, weight, key;
};

/// From a rollout. The `sample` is the action before it was clipped.
struct Advantages {
  Tensor observation, sample, log_prob, advantage, returns;
};

struct Learned {
  Tensor loss;
  Tensor error; ///< of each transition, for its priority
};

/// Observations, behind a check that they are finite.
Tensor finite_input(Entry& e, const char* name, const Shape& shape);

enum class Actions { discrete, continuous, any };

/// Builds an agent. While it lives, errors name the line that asked for the agent.
class AgentBuilder {
public:
  using Actor = std::function<Tensor(Tensor observation)>;
  /// `steps` counts those of all environments so far.
  using Explorer = std::function<Tensor(Tensor observation, Tensor key, Tensor steps)>;

  AgentBuilder(const char* algorithm, Module& module, const Task& task, Actions actions,
               Location location);

  /// As Module::entry(), which would forget the caller's line.
  void entry(const std::string& name, const std::function<void(Entry&)>& build) const;
  Tensor observations(Entry& e) const {
    return finite_input(e, "observation", {batch, task_.observation_size});
  }
  void output_actions(Entry& e, const Tensor& actions) const;
  Variable declare_setting(const std::string& name, double value) const;

  /// For these, continuous actions lie in [-1, 1].
  void add_act(const Actor& actor) const;
  void add_replay(const ReplayOptions& options, double gamma, const Explorer& explorer,
                  const std::function<Learned(const Transitions&)>& learn) const;

  struct RolloutOptions {
    double gamma, gae_lambda;
    std::int64_t steps, epochs, batch_size;
  };
  /// Adds `act` too. `learn` gives the loss.
  void add_rollouts(const RolloutOptions& options, const Policy& policy, const Net& critic,
                    const std::function<Tensor(const Advantages&)>& learn) const;

  /// With no limit for infinity.
  optim::Optimizer clipped(const optim::Optimizer& inner, double max_grad_norm) const;
  Tensor random_actions(const Tensor& key) const;

  const OptionChecks checks;
  const Dim batch;

private:
  Module& module_;
  Task task_;
  const char* algorithm_;
  Location location_;
};

} // namespace ingot::rl
