/* Reads an .npy file, and each of its elements. */
#include "runtime/files/internal.h"
#include "tests/fuzz/support.h"

#include <ingot/files.h>

#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const ingot_input_file file = {"input", (const char*)data, size};
  ingot_tensor tensor = INGOT_INIT(ingot_tensor);
  if (!fuzz_accepts(ingot_npy_decode(&file, &tensor)))
    return 0;
  size_t bytes = ingot_dtype_bytes(tensor.dtype);
  for (int64_t axis = 0; axis < tensor.rank; axis++)
    bytes *= (size_t)tensor.shape[axis];
  fuzz_touch(tensor.data, bytes);
  ingot_npy_free(&tensor);
  return 0;
}

/* Most mutations that change the header's length correct the field that states it. */
size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size, size_t max_size, unsigned seed) {
  enum { LENGTH_AT = 8 };
  const size_t changed = LLVMFuzzerMutate(data, size, max_size);
  uint16_t length = 0;
  if (changed >= LENGTH_AT + sizeof length && fuzz_pick(&seed, 4) != 0) {
    memcpy(&length, data + LENGTH_AT, sizeof length);
    length += changed - size;
    memcpy(data + LENGTH_AT, &length, sizeof length);
  }
  return changed;
}
