/* Reads a CSV file. The input's first byte chooses the options, and the rest is the file. */
#include "tests/fuzz/dataset.h"

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  if (size == 0)
    return 0;
  const unsigned choice = data[0];
  const char* path = fuzz_file("input", data + 1, size - 1);
  ingot_csv_options options = {.struct_size = sizeof options,
                               .separator = "\0\0;,"[choice & 3],
                               .decimal_mark = "\0\0.,"[choice >> 2 & 3],
                               .no_header = (int32_t)(choice >> 4 & 1)};
  const char* label = options.no_header ? "column1" : "kind";
  const ingot_csv_column columns[] = {{.struct_size = sizeof *columns, .name = "x"},
                                      {.struct_size = sizeof *columns,
                                       .classes = 1,
                                       .name = "label",
                                       .fields = &label,
                                       .field_count = 1}};
  const int32_t count = choice >> 5 & 1 ? 1 : 2;

  ingot_dataset *dataset = NULL, *validation = NULL;
  fuzz_expect(ingot_dataset_create(&dataset) == INGOT_OK, "no data set");
  if (fuzz_accepts(ingot_dataset_add_csv(dataset, path, columns, count, &options)) &&
      choice >> 6 & 1) {
    options.like = dataset;
    fuzz_expect(ingot_dataset_create(&validation) == INGOT_OK, "no data set");
    fuzz_accepts(ingot_dataset_add_csv(validation, path, columns, count, &options));
    ingot_dataset_destroy(validation);
  }
  fuzz_use_dataset(dataset);
  return 0;
}
