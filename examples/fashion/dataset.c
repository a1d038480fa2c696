#include "dataset.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

const char* const class_names[CLASSES] = {"T-shirt", "trousers", "pullover", "dress", "coat",
                                          "sandal",  "shirt",    "sneaker",  "bag",   "ankle boot"};

/* An IDX file is a magic number, which holds the element type and the rank, then each extent, then
 * the elements. The numbers are big-endian words of 32 bits. */
enum { IDX_BYTES_MAGIC = 0x800 };

typedef struct idx_file {
  char path[4096];
  gzFile stream;
  int64_t count; /* the first extent */
} idx_file;

static _Noreturn void fail(const idx_file* file, const char* problem) {
  fprintf(stderr, "%s: %s\n", file->path, problem);
  exit(EXIT_FAILURE);
}

static void read_bytes(idx_file* file, uint8_t* bytes, int count) {
  if (gzread(file->stream, bytes, count) != count)
    fail(file, "the file is truncated or damaged");
}

static uint32_t read_word(idx_file* file) {
  uint8_t b[4];
  read_bytes(file, b, sizeof b);
  return (uint32_t)b[0] << 24 | (uint32_t)b[1] << 16 | (uint32_t)b[2] << 8 | b[3];
}

/* Leaves the stream at the first element. */
static void open_idx(idx_file* file, const char* split, const char* kind, uint32_t rank) {
  const char* folder = getenv("FASHION_MNIST_DIR");
  snprintf(file->path, sizeof file->path, "%s/%s-%s-idx%u-ubyte.gz",
           folder ? folder : "/usr/share/datasets/fashion-mnist", split, kind, rank);
  file->stream = gzopen(file->path, "rb");
  if (!file->stream) {
    fprintf(stderr, "%s: %s\nInstall dataset-fashion-mnist, or set FASHION_MNIST_DIR.\n",
            file->path, strerror(errno));
    exit(EXIT_FAILURE);
  }
  if (read_word(file) != (IDX_BYTES_MAGIC | rank))
    fail(file, "not an IDX file of bytes with the expected rank");
  file->count = read_word(file);
  if (file->count == 0)
    fail(file, "the file has no examples");
  for (uint32_t axis = 1; axis < rank; ++axis)
    if (read_word(file) != IMAGE_SIDE)
      fail(file, "the images are not 28 by 28");
}

dataset dataset_load(const char* split) {
  idx_file images, labels;
  open_idx(&images, split, "images", 3);
  open_idx(&labels, split, "labels", 1);
  if (labels.count != images.count)
    fail(&labels, "there is not one label for each image");

  dataset data = {.count = images.count,
                  .images = calloc(images.count, PIXELS * sizeof(float)),
                  .labels = calloc(images.count, sizeof(int32_t))};
  if (!data.images || !data.labels)
    fail(&images, "out of memory");

  for (int64_t i = 0; i < data.count; ++i) {
    uint8_t image[PIXELS], label;
    read_bytes(&images, image, PIXELS);
    for (int pixel = 0; pixel < PIXELS; ++pixel)
      data.images[i * PIXELS + pixel] = image[pixel] / 255.0f;
    read_bytes(&labels, &label, 1);
    if (label >= CLASSES)
      fail(&labels, "a label is not one of the ten classes");
    data.labels[i] = label;
  }
  gzclose(images.stream);
  gzclose(labels.stream);
  return data;
}

void dataset_free(dataset* data) {
  free(data->images);
  free(data->labels);
}

int32_t likeliest_class(const float* probs) {
  int32_t best = 0;
  for (int32_t i = 1; i < CLASSES; ++i)
    if (probs[i] > probs[best])
      best = i;
  return best;
}
