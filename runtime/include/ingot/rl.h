/* The library for reinforcement learning: environments, and agents that learn from replay or from
 * rollouts. It needs no compiler. See docs/rl.md.
 *
 * Observations are floats. A discrete action is an int32_t, and a continuous one is several floats.
 * Arrays have a row for each environment. One thread uses an object at a time, and each destroy
 * function does nothing with null. */
#ifndef INGOT_RL_H
#define INGOT_RL_H

#include <ingot/runtime.h>

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Environments ---- */

/* As in Gymnasium: after a termination nothing follows, while a truncation only stops watching. */
enum { INGOT_TERMINATED = 1, INGOT_TRUNCATED = 2, INGOT_ENV_FAILED = 4 };

typedef struct ingot_env_spec {
  uint32_t struct_size;
  int32_t continuous;
  int64_t observation_size;
  int64_t actions;           /* the choices, or the floats in a continuous action */
  int64_t max_episode_steps; /* truncates there; 0 for never */
  uint64_t state_bytes;      /* of each copy's state, which starts as zeros */
  /* Starts an episode, with a new seed each time. Gives 0 or INGOT_ENV_FAILED. */
  int32_t (*reset)(void* state, uint64_t seed, float* observation, void* user_data);
  /* Gives 0, or any of the flags above. */
  int32_t (*step)(void* state, const void* action, float* observation, float* reward,
                  void* user_data);
  void* user_data;
  /* The range of continuous actions, which an agent then has to share; both 0 for any. */
  double action_low;
  double action_high;
} ingot_env_spec;

/* Gymnasium's CartPole-v1 and Pendulum-v1. Their states are doubles, in Gymnasium's order. */
INGOT_API const ingot_env_spec* ingot_cartpole(void);
INGOT_API const ingot_env_spec* ingot_pendulum(void);

/* Copies of an environment that step together. Each starts again as soon as its episode ends. */
typedef struct ingot_envs ingot_envs;

INGOT_API ingot_status ingot_envs_create(const ingot_env_spec* environment, int64_t count,
                                         uint64_t seed, ingot_envs** envs);
INGOT_API void ingot_envs_destroy(ingot_envs* envs);

/* Starts every copy again, as a new set with this seed would. Do so after a failed step. */
INGOT_API ingot_status ingot_envs_reset(ingot_envs* envs, uint64_t seed);

/* What to act on next. */
INGOT_API const float* ingot_envs_observations(const ingot_envs* envs);
/* One copy's state, or null if there is no such copy. */
INGOT_API void* ingot_envs_state(ingot_envs* envs, int64_t index);

/* What came of an action in each environment. */
typedef struct ingot_step_result {
  uint32_t struct_size;
  int64_t envs;
  int64_t observation_size;
  const float* next_observations; /* where an episode has ended, its last */
  const float* rewards;
  const uint8_t* terminated;
  const uint8_t* truncated;
} ingot_step_result;

/* `count` is that of the numbers in `actions`. The arrays of `step` last until the next one. */
INGOT_API ingot_status ingot_envs_step(ingot_envs* envs, const void* actions, int64_t count,
                                       ingot_step_result* step);

/* ---- Agents ---- */

/* Calls the entry points of a model from <ingot/agents.h>, and keeps its experience. Acting,
 * exploring and observing allocate nothing. An argument that is refused, such as an observation of
 * the wrong size or a number that is not finite, leaves it as it was. */
typedef struct ingot_agent ingot_agent;

typedef struct ingot_agent_options {
  uint32_t struct_size;
  int64_t envs;  /* how many it learns from at once; by default, 1 */
  uint64_t seed; /* of its exploration and its sampling */
} ingot_agent_options;

/* The context's weights must have their values, and are the agent's alone. Destroy the agent before
 * the context. */
INGOT_API ingot_status ingot_agent_create(ingot_context* context,
                                          const ingot_agent_options* options, ingot_agent** agent);

/* Independent agents as one, of which each takes the next `envs` rows of every array. They may use
 * different algorithms, but share the sizes of observations and actions. The group shares them, so
 * their own handles may be destroyed. */
INGOT_API ingot_status ingot_agent_group(ingot_agent* const* members, int64_t count,
                                         ingot_agent** group);
INGOT_API void ingot_agent_destroy(ingot_agent* agent);

/* The best actions, without exploring or learning. `count` is that of the floats in `observations`.
 * For an agent with memory, `starts` says which rows begin an episode; null is none. */
INGOT_API ingot_status ingot_agent_act(ingot_agent* agent, const float* observations, int64_t count,
                                       const uint8_t* starts, void* actions);

/* Actions to learn from. Follow it with ingot_agent_observe(), which learns when that is due. If
 * learning gives a loss that is not finite, that is INGOT_CHECK_FAILED; load a saved agent then. */
INGOT_API ingot_status ingot_agent_explore(ingot_agent* agent, const float* observations,
                                           int64_t count, void* actions);
INGOT_API ingot_status ingot_agent_observe(ingot_agent* agent, const ingot_step_result* step);

/* Breaks off the episodes under way, after their last observed steps. Call it when you restart
 * environments early, as after loading. `which` has a flag for each; null is all. */
INGOT_API ingot_status ingot_agent_truncate(ingot_agent* agent, const uint8_t* which);

/* Explores, steps and observes, for at least this many steps of all environments together. It first
 * truncates the episodes of those that are not where the agent left them. */
INGOT_API ingot_status ingot_agent_train(ingot_agent* agent, ingot_envs* envs, int64_t steps);

/* The mean return of the best actions, over at least this many new episodes, which have to end. */
INGOT_API ingot_status ingot_agent_evaluate(ingot_agent* agent, const ingot_env_spec* environment,
                                            int64_t episodes, uint64_t seed, double* mean_return);

/* For a group, the sums, and the mean loss. */
typedef struct ingot_agent_progress {
  uint32_t struct_size;
  int64_t steps;    /* observed, in all environments */
  int64_t updates;  /* calls of `learn` */
  int64_t episodes; /* that have ended */
  double returns;   /* the sum of those episodes' rewards, without any bonus */
  double loss;      /* of the latest update */
} ingot_agent_progress;

INGOT_API ingot_status ingot_agent_report(const ingot_agent* agent, ingot_agent_progress* progress);

/* The file has the weights, and serves as a weights file. It also has the experience and the random
 * state, so a loaded agent goes on exactly as the saved one would. Several members of a group have
 * the files PATH.0, PATH.1 and so on. */
INGOT_API ingot_status ingot_agent_save(const ingot_agent* agent, const char* path);
INGOT_API ingot_status ingot_agent_load(ingot_agent* agent, const char* path);

#ifdef __cplusplus
}
#endif

#endif
