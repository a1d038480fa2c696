// Agents side by side, and the checks on what they are given. A lone agent is a group of one.
#pragma once

#include "runtime/rl/agent.h"
#include "runtime/rl/envs.h"

namespace ingot::rl {

class Group {
public:
  explicit Group(std::vector<std::shared_ptr<Agent>> members);

  void act(const float* observations, std::int64_t count, const std::uint8_t* starts,
           void* actions);
  void explore(const float* observations, std::int64_t count, void* actions);
  void observe(const ingot_step_result& step);
  void truncate(const std::uint8_t* which);
  void train(Envs& envs, std::int64_t steps);
  double evaluate(const ingot_env_spec* environment, std::int64_t episodes, std::uint64_t seed);

  ingot_agent_progress progress() const;
  void save(const std::string& path) const;
  void load(const std::string& path);

  const std::vector<std::shared_ptr<Agent>>& members() const { return members_; }

private:
  /// Calls `use` with each member and its first row.
  void for_members(const auto& use);
  void check_observations(const float* observations, std::int64_t count) const;
  void check_fit(const Envs& envs) const;
  std::string file_of(std::size_t member, const std::string& path) const;

  std::vector<std::shared_ptr<Agent>> members_;
  Spaces spaces_;
  std::int64_t envs_ = 0;
  std::vector<float> actions_;
};

} // namespace ingot::rl
