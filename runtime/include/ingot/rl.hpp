// A thin C++ wrapper of <ingot/rl.h>, which documents each function.
#pragma once

#include <ingot/rl.h>
#include <ingot/runtime.hpp>

namespace ingot::runtime {

namespace detail {

/// An array of actions: i32 [envs], or f32 [envs, actions].
inline Array actions_for(const TensorInfo& output, std::int64_t envs) {
  std::vector<std::int64_t> shape = output.shape;
  shape.front() = envs;
  return {output.dtype, shape};
}

} // namespace detail

class Envs {
public:
  explicit Envs(const ingot_env_spec* environment, std::int64_t count = 1, std::uint64_t seed = 0) {
    ingot_envs* created = nullptr;
    check(ingot_envs_create(environment, count, seed, &created));
    handle_.reset(created);
    floats_ = static_cast<std::size_t>(count * environment->observation_size);
    dtype_ = environment->continuous ? f32 : i32;
  }

  std::span<const float> observations() const {
    return {ingot_envs_observations(handle()), floats_};
  }

  void reset(std::uint64_t seed) { check(ingot_envs_reset(handle(), seed)); }

  ingot_step_result step(const Array& actions) {
    const void* data = dtype_ == f32 ? static_cast<const void*>(actions.values<float>().data())
                                     : actions.values<std::int32_t>().data();
    ingot_step_result result = INGOT_INIT(ingot_step_result);
    check(ingot_envs_step(handle(), data, actions.size(), &result));
    return result;
  }

  ingot_envs* handle() const { return handle_.get(); }

private:
  std::unique_ptr<ingot_envs, void (*)(ingot_envs*)> handle_{nullptr, ingot_envs_destroy};
  std::size_t floats_ = 0;
  DType dtype_ = f32;
};

struct AgentOptions {
  std::int64_t envs = 1;
  std::uint64_t seed = 0;
  std::int32_t threads = 1;
};

/// It keeps its weights alive. Copies refer to the same agent.
class Agent {
public:
  explicit Agent(const Weights& weights, const AgentOptions& options = {})
      : contexts_{std::make_shared<Context>(weights, ContextOptions{.threads = options.threads})} {
    ingot_agent_options settings = INGOT_INIT(ingot_agent_options);
    settings.envs = options.envs;
    settings.seed = options.seed;
    ingot_agent* created = nullptr;
    check(ingot_agent_create(contexts_.front()->handle(), &settings, &created));
    adopt(created, std::max<std::int64_t>(options.envs, 1));
  }

  /// A group.
  explicit Agent(const std::vector<Agent>& members) {
    std::vector<ingot_agent*> handles;
    std::int64_t envs = 0;
    for (const Agent& member : members) {
      contexts_.insert(contexts_.end(), member.contexts_.begin(), member.contexts_.end());
      handles.push_back(member.handle());
      envs += member.actions_.shape().front();
    }
    ingot_agent* created = nullptr;
    check(ingot_agent_group(handles.data(), std::ssize(handles), &created));
    adopt(created, envs);
  }

  /// The actions of these two last until the next call of either.
  const Array& act(std::span<const float> observations, std::span<const std::uint8_t> starts = {}) {
    check(ingot_agent_act(handle(), observations.data(), std::ssize(observations), flags(starts),
                          actions_.bytes().data()));
    return actions_;
  }
  const Array& explore(std::span<const float> observations) {
    check(ingot_agent_explore(handle(), observations.data(), std::ssize(observations),
                              actions_.bytes().data()));
    return actions_;
  }
  void observe(const ingot_step_result& step) { check(ingot_agent_observe(handle(), &step)); }

  void truncate(std::span<const std::uint8_t> which = {}) {
    check(ingot_agent_truncate(handle(), flags(which)));
  }

  void train(Envs& envs, std::int64_t steps) {
    check(ingot_agent_train(handle(), envs.handle(), steps));
  }
  double evaluate(const ingot_env_spec* environment, std::int64_t episodes,
                  std::uint64_t seed = 0) {
    double mean_return = 0;
    check(ingot_agent_evaluate(handle(), environment, episodes, seed, &mean_return));
    return mean_return;
  }
  ingot_agent_progress report() const {
    ingot_agent_progress progress = INGOT_INIT(ingot_agent_progress);
    check(ingot_agent_report(handle(), &progress));
    return progress;
  }

  void save(const std::filesystem::path& path) const {
    check(ingot_agent_save(handle(), path.c_str()));
  }
  void load(const std::filesystem::path& path) { check(ingot_agent_load(handle(), path.c_str())); }

  ingot_agent* handle() const { return handle_.get(); }

private:
  const std::uint8_t* flags(std::span<const std::uint8_t> given) const {
    if (!given.empty() && std::ssize(given) != actions_.shape().front())
      throw StatusError(INGOT_INVALID_ARGUMENT, "there must be a flag for each environment");
    return given.empty() ? nullptr : given.data();
  }

  void adopt(ingot_agent* created, std::int64_t envs) {
    handle_.reset(created, ingot_agent_destroy);
    const Model& model = contexts_.front()->weights().model();
    for (const TensorInfo& output :
         model.entries()[static_cast<std::size_t>(model.find_entry("act"))].outputs)
      if (output.name == "action")
        actions_ = detail::actions_for(output, envs);
  }

  std::vector<std::shared_ptr<Context>> contexts_;
  std::shared_ptr<ingot_agent> handle_;
  Array actions_;
};

} // namespace ingot::runtime
