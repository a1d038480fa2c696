// Small agents for CartPole, one for each way of learning, for agent_test.cpp.
#include <ingot/agents.h>

using namespace ingot;

namespace {
const rl::Task cartpole{.observation_size = 4, .actions = 2, .max_envs = 4};
const rl::Network net = rl::mlp({8});
} // namespace

INGOT_MODULE(replay, m) {
  rl::add_dqn(m, cartpole, net,
              {.replay = {.capacity = 150,
                          .batch_size = 8,
                          .learning_starts = 20,
                          .train_freq = 2,
                          .gradient_steps = 3,
                          .n_steps = 3,
                          .priority_alpha = 0.6},
               .target_update_interval = 7,
               .exploration_steps = 300});
  rl::add_distillation(m, cartpole, net);
}

INGOT_MODULE(rollouts, m) {
  rl::add_ppo(m, cartpole, net, net, {.rollout_steps = 21, .epochs = 2, .batch_size = 16});
}

INGOT_MODULE(sequences, m) {
  rl::add_feudal(m, cartpole, net, net, net,
                 {.rollout_steps = 7, .latent_size = 2, .manager_size = 4, .horizon = 3});
}
