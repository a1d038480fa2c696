#include "runtime/rl/group.h"

#include <set>

namespace ingot::rl {
namespace {

/// Gives the agents back what `act` remembered of the program's own episodes.
class KeptMemories {
public:
  explicit KeptMemories(const std::vector<std::shared_ptr<Agent>>& agents) : agents_(agents) {
    for (const std::shared_ptr<Agent>& agent : agents)
      memories_.push_back(agent->acting());
  }
  KeptMemories(const KeptMemories&) = delete;
  KeptMemories& operator=(const KeptMemories&) = delete;
  ~KeptMemories() {
    for (std::size_t i = 0; i < agents_.size(); i++)
      agents_[i]->acting().swap(memories_[i]);
  }

private:
  const std::vector<std::shared_ptr<Agent>>& agents_;
  std::vector<std::vector<float>> memories_;
};

} // namespace

Group::Group(std::vector<std::shared_ptr<Agent>> members)
    : members_(std::move(members)), spaces_(members_.front()->spaces()) {
  std::set<const ingot_weights*> weights;
  for (const std::shared_ptr<Agent>& member : members_) {
    if (!member->spaces().fits(spaces_))
      throw Failure(INGOT_INVALID_ARGUMENT, "one member has " + spaces_.text() + ", but another " +
                                                member->spaces().text());
    if (!weights.insert(member->weights()).second)
      throw Failure(INGOT_INVALID_ARGUMENT, "two members share their weights");
    envs_ += member->envs();
  }
  actions_.resize(envs_ * spaces_.action_size);
}

void Group::for_members(const auto& use) {
  std::int64_t row = 0;
  for (const std::shared_ptr<Agent>& member : members_) {
    use(*member, row);
    row += member->envs();
  }
}

void Group::check_observations(const float* observations, std::int64_t count) const {
  require_count("observation", count, envs_, spaces_.observation_size);
  require_finite("observation", observations, envs_, spaces_.observation_size);
}

void Group::check_fit(const Envs& envs) const {
  if (!envs.spaces().fits(spaces_) || envs.count() != envs_)
    throw Failure(INGOT_INVALID_ARGUMENT, "the agent is for " + std::to_string(envs_) +
                                              " environments with " + spaces_.text() + ", not " +
                                              std::to_string(envs.count()) + " with " +
                                              envs.spaces().text());
}

void Group::act(const float* observations, std::int64_t count, const std::uint8_t* starts,
                void* actions) {
  check_observations(observations, count);
  for_members([&](Agent& agent, std::int64_t row) {
    agent.act(observations + row * spaces_.observation_size, starts ? starts + row : nullptr,
              static_cast<float*>(actions) + row * spaces_.action_size);
  });
}

void Group::explore(const float* observations, std::int64_t count, void* actions) {
  check_observations(observations, count);
  for_members([&](Agent& agent, std::int64_t row) {
    agent.explore(observations + row * spaces_.observation_size,
                  static_cast<float*>(actions) + row * spaces_.action_size);
  });
}

void Group::observe(const ingot_step_result& step) {
  if (step.envs != envs_ || step.observation_size != spaces_.observation_size)
    throw Failure(INGOT_INVALID_ARGUMENT,
                  "the step has " + std::to_string(step.envs) + " x " +
                      std::to_string(step.observation_size) + " observations, but must have " +
                      std::to_string(envs_) + " x " + std::to_string(spaces_.observation_size));
  if (!step.next_observations || !step.rewards || !step.terminated || !step.truncated)
    throw Failure(INGOT_INVALID_ARGUMENT, "an array of the step is null");
  require_finite("next observation", step.next_observations, envs_, step.observation_size);
  require_finite("reward", step.rewards, envs_, 1);
  if (!std::ranges::all_of(members_, &Agent::has_explored))
    throw Failure(INGOT_INVALID_STATE, "there is no action to observe; explore first");
  for_members([&](Agent& agent, std::int64_t row) {
    agent.observe({sizeof step, agent.envs(), step.observation_size,
                   step.next_observations + row * step.observation_size, step.rewards + row,
                   step.terminated + row, step.truncated + row});
  });
}

void Group::truncate(const std::uint8_t* which) {
  for_members([&](Agent& agent, std::int64_t row) {
    for (std::int64_t env = 0; env < agent.envs(); env++)
      if (!which || which[row + env])
        agent.truncate(env);
  });
}

void Group::train(Envs& envs, std::int64_t steps) {
  check_fit(envs);
  check_observations(envs.observations(), envs_ * spaces_.observation_size);
  for_members([&](Agent& agent, std::int64_t row) {
    for (std::int64_t env = 0; env < agent.envs(); env++)
      if (!agent.expects(env, envs.observations() + (row + env) * spaces_.observation_size))
        agent.truncate(env);
  });
  for (; steps > 0; steps -= envs_) {
    explore(envs.observations(), envs_ * spaces_.observation_size, actions_.data());
    observe(envs.step(actions_.data(), std::ssize(actions_)));
  }
}

double Group::evaluate(const ingot_env_spec* environment, std::int64_t episodes,
                       std::uint64_t seed) {
  require_within("the number of episodes", episodes, 1, largest_count);
  Envs envs(environment, envs_, seed);
  check_fit(envs);
  // Each plays equally many. Taking the first to end would favour short episodes.
  const std::int64_t each = (episodes + envs_ - 1) / envs_;
  std::vector<std::int64_t> left(envs_, each);
  std::vector<std::uint8_t> starts(envs_, 1);
  const KeptMemories kept(members_);
  double total = 0;
  while (std::ranges::max(left) > 0) {
    act(envs.observations(), envs_ * spaces_.observation_size, starts.data(), actions_.data());
    const ingot_step_result step = envs.step(actions_.data(), std::ssize(actions_));
    require_finite("reward", step.rewards, envs_, 1);
    for (std::int64_t env = 0; env < envs_; env++) {
      total += left[env] > 0 ? step.rewards[env] : 0;
      starts[env] = step.terminated[env] || step.truncated[env];
      left[env] -= starts[env];
    }
  }
  return total / static_cast<double>(each * envs_);
}

ingot_agent_progress Group::progress() const {
  ingot_agent_progress sum = INGOT_INIT(ingot_agent_progress);
  for (const std::shared_ptr<Agent>& member : members_) {
    const ingot_agent_progress& own = member->progress();
    sum.steps += own.steps;
    sum.updates += own.updates;
    sum.episodes += own.episodes;
    sum.returns += own.returns;
    sum.loss += own.loss / static_cast<double>(members_.size());
  }
  return sum;
}

std::string Group::file_of(std::size_t member, const std::string& path) const {
  return members_.size() == 1 ? path : path + "." + std::to_string(member);
}

void Group::save(const std::string& path) const {
  for (std::size_t i = 0; i < members_.size(); i++)
    members_[i]->save(file_of(i, path));
}

void Group::load(const std::string& path) {
  std::vector<Agent::State> states;
  states.reserve(members_.size());
  for (std::size_t i = 0; i < members_.size(); i++)
    states.push_back(members_[i]->read(file_of(i, path)));
  for (std::size_t i = 0; i < members_.size(); i++)
    members_[i]->resume(file_of(i, path), std::move(states[i]));
}

} // namespace ingot::rl
