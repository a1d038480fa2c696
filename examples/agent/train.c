/* Usage: train FIRST_WEIGHTS SAVED_AGENT
 * Trains the agent on the game, plots its returns, and saves it. */
#include "game.h"
#include "paddle.h"

#include <ingot/files.h>
#include <ingot/rl.h>

#include <stdio.h>
#include <stdlib.h>

enum { ENVS = 8, BALLS = 10, POINTS = 60, STEPS_PER_POINT = 6000 };

static void must(ingot_status status) {
  if (status != INGOT_OK) {
    fprintf(stderr, "error: %s\n", ingot_error_message());
    exit(1);
  }
}

static int32_t reset(void* state, uint64_t seed, float* observation, void* user_data) {
  *(game*)state = (game){.random = seed};
  game_serve(state);
  game_observe(state, observation);
  return 0;
}

/* An episode terminates with a miss, and is truncated after BALLS catches. */
static int32_t step(void* state, const void* move, float* observation, float* reward,
                    void* user_data) {
  const int outcome = game_step(state, *(const int32_t*)move);
  game_observe(state, observation);
  *reward = outcome > 0;
  return outcome < 0 ? INGOT_TERMINATED : 0;
}

static void plot(const double* returns) {
  printf("mean return while training\n");
  for (int level = BALLS; level > 0; level--) {
    printf("%3d |", level);
    for (int i = 0; i < POINTS; i++)
      putchar(returns[i] >= level - 0.5 ? '#' : ' ');
    putchar('\n');
  }
  printf("    0%*d steps\n", POINTS, POINTS * STEPS_PER_POINT);
}

int main(int argc, char** argv) {
  if (argc != 3) {
    fprintf(stderr, "usage: %s FIRST_WEIGHTS SAVED_AGENT\n", argv[0]);
    return 1;
  }
  const ingot_env_spec court = {.struct_size = sizeof court,
                                .observation_size = GAME_OBSERVATIONS,
                                .actions = GAME_MOVES,
                                .max_episode_steps = BALLS * GAME_FALL,
                                .state_bytes = sizeof(game),
                                .reset = reset,
                                .step = step};
  const ingot_agent_options options = {.struct_size = sizeof options, .envs = ENVS};
  ingot_weights* weights = NULL;
  ingot_context* context = NULL;
  ingot_agent* agent = NULL;
  ingot_envs* envs = NULL;
  must(ingot_weights_create(&paddle_artifact, NULL, &weights));
  must(ingot_weights_load(weights, argv[1]));
  must(ingot_context_create(weights, NULL, &context));
  must(ingot_agent_create(context, &options, &agent));
  must(ingot_envs_create(&court, ENVS, 0, &envs));

  double returns[POINTS], mean = 0;
  ingot_agent_progress now = INGOT_INIT(ingot_agent_progress);
  for (int i = 0; i < POINTS; i++) {
    const ingot_agent_progress before = now;
    must(ingot_agent_train(agent, envs, STEPS_PER_POINT));
    must(ingot_agent_report(agent, &now));
    returns[i] = (now.returns - before.returns) / (double)(now.episodes - before.episodes);
  }
  plot(returns);
  must(ingot_agent_evaluate(agent, &court, 100, 1, &mean));
  printf("without exploring: %.1f of %d\n", mean, BALLS);
  must(ingot_agent_save(agent, argv[2]));

  ingot_envs_destroy(envs);
  ingot_agent_destroy(agent);
  ingot_context_destroy(context);
  ingot_weights_destroy(weights);
  return 0;
}
