/* Reads an IDX file as a column. The same call takes .npy files, and unpacks gzip. */
#include "tests/fuzz/dataset.h"

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  ingot_dataset* dataset = NULL;
  fuzz_expect(ingot_dataset_create(&dataset) == INGOT_OK, "no data set");
  fuzz_accepts(ingot_dataset_add_file(dataset, "x", fuzz_file("input", data, size)));
  fuzz_use_dataset(dataset);
  return 0;
}
