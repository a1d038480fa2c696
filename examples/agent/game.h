/* A game: a ball falls and bounces off the walls, and a paddle has to catch it. The court is
 * [-1, 1] wide, and its height is 1. */
#ifndef GAME_H
#define GAME_H

#include <stdint.h>

enum { GAME_OBSERVATIONS = 4, GAME_MOVES = 3, GAME_FALL = 25 };
#define GAME_REACH 0.15F /* half of the paddle */

typedef struct game {
  float ball, drift, paddle;
  int32_t height; /* in steps */
  uint64_t random;
} game;

static inline float game_random(game* g) {
  g->random = g->random * 6364136223846793005U + 1442695040888963407U;
  return (float)(g->random >> 40) / (1 << 23) - 1;
}

static inline void game_serve(game* g) {
  g->ball = game_random(g);
  g->drift = 0.05F * game_random(g);
  g->height = GAME_FALL;
}

static inline void game_observe(const game* g, float* observation) {
  observation[0] = g->paddle;
  observation[1] = 2 * (g->ball - g->paddle);
  observation[2] = 20 * g->drift;
  observation[3] = (float)g->height / (float)GAME_FALL;
}

/* The moves are left, none and right. Gives 1 for a catch, -1 for a miss, and otherwise 0. */
static inline int game_step(game* g, int32_t move) {
  const float paddle = g->paddle + 0.1F * (float)(move - 1);
  if (paddle >= -1 && paddle <= 1)
    g->paddle = paddle;
  if (g->ball + g->drift < -1 || g->ball + g->drift > 1)
    g->drift = -g->drift;
  g->ball += g->drift;
  if (--g->height > 0)
    return 0;
  const float gap = g->ball - g->paddle;
  game_serve(g);
  return gap >= -GAME_REACH && gap <= GAME_REACH ? 1 : -1;
}

#endif
