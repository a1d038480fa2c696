// Agents with Stable-Baselines3's settings, and two hidden layers of WIDTH.
#include <ingot/agents.h>

using namespace ingot;

#ifndef WIDTH
#define WIDTH 64
#endif

INGOT_MODULE(ppo, m) {
  const rl::Network net = rl::mlp({WIDTH, WIDTH}, nn::tanh);
  rl::add_ppo(m, {.observation_size = 4, .actions = 2}, net, net);
}

INGOT_MODULE(sac, m) {
  const rl::Network net = rl::mlp({WIDTH, WIDTH});
  rl::add_sac(m, {.observation_size = 3, .actions = 1, .continuous = true, .low = -2, .high = 2},
              net, net, {.replay = {.learning_starts = 100}});
}
