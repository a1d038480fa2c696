// The agent that is kept. It always acts at random, so that no rounding changes what it sees.
#include <ingot/agents.h>
using namespace ingot;

INGOT_MODULE(agent, m) {
  rl::add_dqn(m, {.observation_size = 4, .actions = 2}, rl::mlp({}),
              {.replay = {.capacity = 32,
                          .batch_size = 4,
                          .learning_starts = 10,
                          .n_steps = 2,
                          .priority_alpha = 0.5},
               .final_epsilon = 1});
}
