/* Uses a data set that a fuzzer has made. */
#ifndef INGOT_TESTS_FUZZ_DATASET_H
#define INGOT_TESTS_FUZZ_DATASET_H

#include "tests/fuzz/support.h"

#include <ingot/train.h>

#include <string.h>

/* Describes each column, gathers the first batch, and destroys the data set. */
static inline void fuzz_use_dataset(ingot_dataset* dataset) {
  const int32_t columns = ingot_dataset_columns(dataset);
  for (int32_t i = 0; i < columns; i++) {
    ingot_column_info info = INGOT_INIT(ingot_column_info);
    fuzz_expect(ingot_dataset_describe(dataset, i, &info) == INGOT_OK, "a column is missing");
    fuzz_expect(info.shape[0] == ingot_dataset_rows(dataset), "the columns' lengths differ");
    for (int64_t j = 0; j < info.class_count; j++)
      fuzz_touch(info.classes[j], strlen(info.classes[j]));
  }
  const ingot_loader_options options = {.struct_size = sizeof options, .batch_size = 64};
  ingot_loader* loader = NULL;
  if (columns > 0 && fuzz_accepts(ingot_loader_create(dataset, NULL, 0, &options, &loader))) {
    ingot_batch batch = INGOT_INIT(ingot_batch);
    fuzz_accepts(ingot_loader_next(loader, &batch));
  }
  ingot_loader_destroy(loader);
  ingot_dataset_destroy(dataset);
}

#endif
