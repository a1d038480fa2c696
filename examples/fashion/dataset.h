/* Reads Fashion-MNIST from its gzipped IDX files. */
#ifndef FASHION_DATASET_H
#define FASHION_DATASET_H

#include <stdint.h>

enum { IMAGE_SIDE = 28, PIXELS = IMAGE_SIDE * IMAGE_SIDE, CLASSES = 10 };

extern const char* const class_names[CLASSES];

typedef struct dataset {
  int64_t count;
  float* images;   /* [count, PIXELS], from 0 to 1 */
  int32_t* labels; /* [count] */
} dataset;

/* `split` is "train" or "t10k". The files are in $FASHION_MNIST_DIR, or else where Debian's
 * dataset-fashion-mnist puts them. Exits with a message if they cannot be read. */
dataset dataset_load(const char* split);
void dataset_free(dataset* data);

/* The class with the highest of CLASSES probabilities. */
int32_t likeliest_class(const float* probs);

#endif
