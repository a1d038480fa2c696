// An agent for game.h. The script `run` beside it trains it, and lets it play.
#include "game.h"

#include <ingot/agents.h>

using namespace ingot;

INGOT_MODULE(paddle, m) {
  const rl::Network net = rl::mlp({64, 64}, nn::tanh);
  rl::add_ppo(m, {.observation_size = GAME_OBSERVATIONS, .actions = GAME_MOVES}, net, net,
              {.lr = 1e-3, .gamma = 0.95, .rollout_steps = 256, .epochs = 4, .batch_size = 128});
}
