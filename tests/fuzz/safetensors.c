/* Indexes a safetensors file, reads each tensor, and loads it as the toy model's weights. */
#include "runtime/files/safetensors.h"

#include "tests/fuzz/support.h"
#include "tests/runtime/toy_model.h"

#include <ingot/files.h>

#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const ingot_input_file file = {"input", (const char*)data, size};
  ingot_safetensors_index index;
  if (fuzz_accepts(ingot_safetensors_parse(&file, &index))) {
    for (size_t i = 0; i < index.count; i++) {
      const ingot_stored_tensor* tensor = &index.tensors[i];
      fuzz_touch(index.data + tensor->begin, (size_t)(tensor->end - tensor->begin));
      fuzz_expect(ingot_safetensors_find(&index, tensor->name) == tensor, "a name is ambiguous");
    }
    ingot_weights* weights = NULL;
    fuzz_expect(ingot_weights_create(&toy_artifact, NULL, &weights) == INGOT_OK, "no weights");
    fuzz_accepts(ingot_weights_load(weights, fuzz_file("input", data, size)));
    ingot_weights_destroy(weights);
  }
  ingot_safetensors_free(&index);
  return 0;
}

/* Most mutations that change the header's length correct the field that states it. */
size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size, size_t max_size, unsigned seed) {
  const size_t changed = LLVMFuzzerMutate(data, size, max_size);
  uint64_t length = 0;
  if (changed >= sizeof length && fuzz_pick(&seed, 4) != 0) {
    memcpy(&length, data, sizeof length);
    length += changed - size;
    memcpy(data, &length, sizeof length);
  }
  return changed;
}
