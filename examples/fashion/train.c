/* Trains the model on Fashion-MNIST and saves its weights. One call is a whole step: the forward
 * pass, the gradients and the optimizer's update. */
#include "dataset.h"
#include "fashion.h" /* written by `ingot compile` */

#include <ingot/files.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum { EPOCHS = 10, BATCH = 128, BAR_WIDTH = 24, STEPS_PER_REDRAW = 16 };

static const double first_learning_rate = 2e-3; /* falls in a straight line to zero */
static const double required_accuracy = 0.87;

typedef struct trainer {
  ingot_weights* weights;
  ingot_context* context;
  dataset data;
  int64_t* order;  /* the examples' indices, as this epoch visits them */
  uint64_t random; /* the shuffle's state */
  bool on_terminal;
} trainer;

static void check(ingot_status status) {
  if (status != INGOT_OK) {
    fprintf(stderr, "%s\n", ingot_error_message());
    exit(EXIT_FAILURE);
  }
}

static int64_t min(int64_t a, int64_t b) { return a < b ? a : b; }

static double seconds(void) {
  struct timespec now;
  timespec_get(&now, TIME_UTC);
  return now.tv_sec + 1e-9 * now.tv_nsec;
}

/* Fisher and Yates's shuffle, from a linear congruential generator: unlike rand(), it gives the
 * same order with every C library. */
static void shuffle(trainer* t) {
  for (int64_t i = 0; i < t->data.count; ++i) {
    t->random = t->random * 6364136223846793005u + 1442695040888963407u;
    int64_t other = (int64_t)(t->random >> 32) % (i + 1);
    t->order[i] = t->order[other];
    t->order[other] = i;
  }
}

/* The learning rate is named state, so a schedule needs no second compile. */
static void set_learning_rate(ingot_weights* weights, float rate) {
  ingot_tensor scalar = INGOT_INIT(ingot_tensor);
  scalar.dtype = INGOT_F32;
  scalar.data = &rate;
  check(ingot_weights_set(weights, "adam.lr", &scalar));
}

/* Takes one step on the examples order[first, first + batch), and returns their mean loss. */
static float train_step(trainer* t, int64_t first, int64_t batch) {
  static float images[BATCH * PIXELS];
  int32_t labels[BATCH];
  for (int64_t i = 0; i < batch; ++i) {
    int64_t example = t->order[first + i];
    memcpy(&images[i * PIXELS], &t->data.images[example * PIXELS], PIXELS * sizeof(float));
    labels[i] = t->data.labels[example];
  }
  float loss;
  check(fashion_train(t->context, batch, images, labels, &loss, NULL));
  return loss;
}

/* Leaves the line open, to be drawn over or finished. */
static void draw_progress(const trainer* t, int epoch, double fraction, double loss) {
  printf("%sepoch %2d/%d [", t->on_terminal ? "\r" : "", epoch + 1, EPOCHS);
  for (int i = 0; i < BAR_WIDTH; ++i)
    putchar(i < fraction * BAR_WIDTH ? '#' : '.');
  printf("] loss %.4f", loss);
  fflush(stdout);
}

static void train_epoch(trainer* t, int epoch) {
  shuffle(t);
  int64_t count = t->data.count;
  double loss_sum = 0;
  for (int64_t step = 0, seen = 0; seen < count; ++step) {
    double done = (epoch + (double)seen / count) / EPOCHS;
    set_learning_rate(t->weights, (float)(first_learning_rate * (1 - done)));

    int64_t batch = min(BATCH, count - seen);
    loss_sum += (double)train_step(t, seen, batch) * batch;
    seen += batch;
    if (seen == count || (t->on_terminal && step % STEPS_PER_REDRAW == 0))
      draw_progress(t, epoch, (double)seen / count, loss_sum / seen);
  }
}

static double measure_accuracy(ingot_context* context, const dataset* data) {
  int64_t correct = 0;
  for (int64_t first = 0; first < data->count; first += BATCH) {
    int64_t batch = min(BATCH, data->count - first);
    float probs[BATCH * CLASSES];
    check(fashion_predict(context, batch, &data->images[first * PIXELS], probs, NULL));
    for (int64_t i = 0; i < batch; ++i)
      correct += likeliest_class(&probs[i * CLASSES]) == data->labels[first + i];
  }
  return (double)correct / data->count;
}

int main(int argc, char** argv) {
  if (argc != 3) {
    fprintf(stderr, "usage: %s INITIAL.safetensors TRAINED.safetensors\n", argv[0]);
    return EXIT_FAILURE;
  }

  trainer t = {.random = 1, .on_terminal = isatty(STDOUT_FILENO)};
  check(ingot_weights_create(&fashion_artifact, NULL, &t.weights));
  check(ingot_weights_load(t.weights, argv[1]));
  check(ingot_context_create(t.weights, NULL, &t.context));

  dataset test = dataset_load("t10k");
  t.data = dataset_load("train");
  t.order = calloc(t.data.count, sizeof *t.order);
  if (!t.order) {
    fputs("out of memory\n", stderr);
    return EXIT_FAILURE;
  }

  double accuracy = 0;
  for (int epoch = 0; epoch < EPOCHS; ++epoch) {
    double start = seconds();
    train_epoch(&t, epoch);
    double elapsed = seconds() - start;
    accuracy = measure_accuracy(t.context, &test);
    printf("  test accuracy %.2f%%  %.2f s\n", 100 * accuracy, elapsed);
  }

  bool learnt = accuracy >= required_accuracy;
  if (learnt) {
    check(ingot_weights_save(t.weights, argv[2]));
    printf("saved %s\n", argv[2]);
  } else {
    fprintf(stderr, "the test accuracy is under %.0f%%; nothing was saved\n",
            100 * required_accuracy);
  }

  free(t.order);
  dataset_free(&t.data);
  dataset_free(&test);
  ingot_context_destroy(t.context);
  ingot_weights_destroy(t.weights);
  return learnt ? EXIT_SUCCESS : EXIT_FAILURE;
}
