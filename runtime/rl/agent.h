// One agent: it acts, and turns what it observes into records for its learner.
#pragma once

#include "runtime/rl/learner.h"

namespace ingot::rl {

/// Its callers have checked the arrays, which have a row for each of its environments.
class Agent {
public:
  Agent(ingot_context* context, std::int64_t envs, std::uint64_t seed);

  void act(const float* observations, const std::uint8_t* starts, void* actions);
  void explore(const float* observations, void* actions);
  void observe(const ingot_step_result& step);

  void truncate(std::int64_t env);
  /// Whether this is the observation that an environment's latest step led to.
  bool expects(std::int64_t env, const float* observation) const;
  /// What `act` remembers.
  std::vector<float>& acting() { return acting_; }

  bool has_explored() const { return state_.has_explored != 0; }
  const Spaces& spaces() const { return spaces_; }
  std::int64_t envs() const { return workings_.envs; }
  const ingot_agent_progress& progress() const { return state_.counters.progress; }
  ingot_weights* weights() const;

  /// All that changes, apart from the weights.
  struct State {
    Counters counters;
    std::vector<float> records; ///< of the step under way
    std::int64_t has_explored = 0;
    std::vector<double> returns; ///< of the episodes under way
    std::unique_ptr<Learner> learner;
  };

  void save(const std::string& path) const;
  /// Loading has two phases, so that a group changes only when all of its files are good.
  State read(const std::string& path) const;
  void resume(const std::string& path, State state);

private:
  State new_state(std::uint64_t seed, const Settings& settings) const;
  std::string describe(const State& state) const;
  void choose(Call& call, std::vector<float>& records, const float* observations, void* actions,
              std::uint64_t key);
  /// Makes a record's next memory its memory, or clears that.
  void remember(float* record, bool forgets) const;

  Workings workings_;
  Spaces spaces_;
  Call act_, explore_;
  std::optional<Call> bonus_;
  const Column *observation_, *memory_, *next_memory_;
  std::vector<std::int64_t> each_env_;
  std::vector<float> acting_; ///< act's own records, so that it disturbs no exploration
  std::vector<float> draft_;  ///< of the records, until `explore` has succeeded
  State state_;
};

} // namespace ingot::rl
