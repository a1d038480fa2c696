// The functions of <ingot/rl.h>.
#include "runtime/rl/group.h"
#include "runtime/support/boundary.h"

using namespace ingot::rl;
using ingot::support::guarded;
using ingot::support::read_options;
using ingot::support::write_struct;

struct ingot_envs : Envs {
  using Envs::Envs;
};

struct ingot_agent : Group {
  using Group::Group;
};

ingot_status ingot_envs_create(const ingot_env_spec* environment, int64_t count, uint64_t seed,
                               ingot_envs** envs) {
  INGOT_REQUIRE(envs);
  *envs = nullptr;
  INGOT_REQUIRE(environment);
  return guarded([&] { *envs = new ingot_envs(environment, count, seed); });
}

void ingot_envs_destroy(ingot_envs* envs) { delete envs; }

ingot_status ingot_envs_reset(ingot_envs* envs, uint64_t seed) {
  INGOT_REQUIRE(envs);
  return guarded([&] { envs->reset_all(seed); });
}

const float* ingot_envs_observations(const ingot_envs* envs) {
  return envs ? envs->observations() : nullptr;
}

void* ingot_envs_state(ingot_envs* envs, int64_t index) {
  return envs && index >= 0 && index < envs->count() ? envs->state(index) : nullptr;
}

ingot_status ingot_envs_step(ingot_envs* envs, const void* actions, int64_t count,
                             ingot_step_result* step) {
  INGOT_REQUIRE(envs);
  INGOT_REQUIRE(actions);
  INGOT_REQUIRE(step);
  return guarded([&] {
    write_struct("ingot_step_result", ingot_step_result{},
                 step); // so that a bad struct costs no step
    write_struct("ingot_step_result", envs->step(actions, count), step);
  });
}

ingot_status ingot_agent_create(ingot_context* context, const ingot_agent_options* options,
                                ingot_agent** agent) {
  INGOT_REQUIRE(agent);
  *agent = nullptr;
  INGOT_REQUIRE(context);
  return guarded([&] {
    const auto given = read_options("ingot_agent_options", options);
    *agent = new ingot_agent(
        {std::make_shared<Agent>(context, given.envs ? given.envs : 1, given.seed)});
  });
}

ingot_status ingot_agent_group(ingot_agent* const* members, int64_t count, ingot_agent** group) {
  INGOT_REQUIRE(group);
  *group = nullptr;
  return guarded([&] {
    require_within("the number of members", count, 1, largest_count);
    ingot::support::require_array(members, count, "members");
    std::vector<std::shared_ptr<Agent>> all;
    for (const ingot_agent* member : std::span(members, count)) {
      if (!member)
        throw Failure(INGOT_INVALID_ARGUMENT, "a member is null");
      all.insert(all.end(), member->members().begin(), member->members().end());
    }
    *group = new ingot_agent(all);
  });
}

void ingot_agent_destroy(ingot_agent* agent) { delete agent; }

ingot_status ingot_agent_act(ingot_agent* agent, const float* observations, int64_t count,
                             const uint8_t* starts, void* actions) {
  INGOT_REQUIRE(agent);
  INGOT_REQUIRE(observations);
  INGOT_REQUIRE(actions);
  return guarded([&] { agent->act(observations, count, starts, actions); });
}

ingot_status ingot_agent_explore(ingot_agent* agent, const float* observations, int64_t count,
                                 void* actions) {
  INGOT_REQUIRE(agent);
  INGOT_REQUIRE(observations);
  INGOT_REQUIRE(actions);
  return guarded([&] { agent->explore(observations, count, actions); });
}

ingot_status ingot_agent_observe(ingot_agent* agent, const ingot_step_result* step) {
  INGOT_REQUIRE(agent);
  INGOT_REQUIRE(step);
  return guarded([&] { agent->observe(read_options("ingot_step_result", step)); });
}

ingot_status ingot_agent_truncate(ingot_agent* agent, const uint8_t* which) {
  INGOT_REQUIRE(agent);
  return guarded([&] { agent->truncate(which); });
}

ingot_status ingot_agent_train(ingot_agent* agent, ingot_envs* envs, int64_t steps) {
  INGOT_REQUIRE(agent);
  INGOT_REQUIRE(envs);
  return guarded([&] { agent->train(*envs, steps); });
}

ingot_status ingot_agent_evaluate(ingot_agent* agent, const ingot_env_spec* environment,
                                  int64_t episodes, uint64_t seed, double* mean_return) {
  INGOT_REQUIRE(agent);
  INGOT_REQUIRE(environment);
  INGOT_REQUIRE(mean_return);
  return guarded([&] { *mean_return = agent->evaluate(environment, episodes, seed); });
}

ingot_status ingot_agent_report(const ingot_agent* agent, ingot_agent_progress* progress) {
  INGOT_REQUIRE(agent);
  INGOT_REQUIRE(progress);
  return guarded([&] { write_struct("ingot_agent_progress", agent->progress(), progress); });
}

ingot_status ingot_agent_save(const ingot_agent* agent, const char* path) {
  INGOT_REQUIRE(agent);
  INGOT_REQUIRE(path);
  return guarded([&] { agent->save(path); });
}

ingot_status ingot_agent_load(ingot_agent* agent, const char* path) {
  INGOT_REQUIRE(agent);
  INGOT_REQUIRE(path);
  return guarded([&] { agent->load(path); });
}
