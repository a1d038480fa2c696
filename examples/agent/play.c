/* The game, played by the trained policy. It links only that object and the core runtime. In a
 * terminal it draws each frame; otherwise it only gives the score. */
#include "game.h"
#include "paddle.h"

#include <stdio.h>
#include <threads.h>
#include <unistd.h>

enum { BALLS = 20, COLUMNS = 41, LINES = 13 };

static void draw(const game* g, int caught) {
  printf("\033[H");
  for (int line = LINES - 1; line >= 0; line--) {
    putchar('|');
    for (int column = 0; column < COLUMNS; column++) {
      const float x = 2.0F * column / (COLUMNS - 1) - 1, gap = x - g->paddle;
      const int is_ball =
          line == g->height / 2 && column == (int)((g->ball + 1) * (COLUMNS - 1) / 2 + 0.5F);
      putchar(is_ball ? 'o' : line == 0 && gap >= -GAME_REACH && gap <= GAME_REACH ? '=' : ' ');
    }
    printf("|\n");
  }
  printf("%d\n", caught);
  thrd_sleep(&(struct timespec){.tv_nsec = 30000000}, NULL);
}

int main(void) {
  const ingot_context_options options = {.struct_size = sizeof options, .real_time = 1};
  ingot_weights* weights = NULL;
  ingot_context* context = NULL;
  int has_failed = ingot_weights_create(&paddle_artifact, NULL, &weights) ||
                   ingot_context_create(weights, &options, &context);

  game g = {.random = 7};
  game_serve(&g);
  int caught = 0;
  if (isatty(STDOUT_FILENO))
    printf("\033[2J");
  for (int frame = 0; !has_failed && frame < BALLS * GAME_FALL; frame++) {
    float observation[GAME_OBSERVATIONS];
    int32_t move = 1;
    game_observe(&g, observation);
    has_failed = paddle_act(context, 1, observation, &move, NULL) != INGOT_OK;
    caught += game_step(&g, move) > 0;
    if (isatty(STDOUT_FILENO))
      draw(&g, caught);
  }
  if (has_failed)
    fprintf(stderr, "error: %s\n", ingot_error_message());
  else
    printf("caught %d of %d\n", caught, BALLS);
  ingot_context_destroy(context);
  ingot_weights_destroy(weights);
  return has_failed;
}
