// Imports a GGUF file, and opens the tokenizer that the importer writes.
#include "tests/fuzz/importing.h"
#include "tests/fuzz/support.h"

#include <ingot/text.h>

#include <algorithm>
#include <cstring>

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const auto model =
      ingot::fuzz::try_import(ingot::import_gguf, fuzz_file("m.gguf", data, size), {});
  if (const auto json = model ? model->files.at("tokenizer.json") : std::nullopt) {
    ingot_tokenizer* tokenizer = nullptr;
    fuzz_accepts(ingot_tokenizer_open(fuzz_file("t.json", json->data(), json->size()), &tokenizer));
    ingot_tokenizer_close(tokenizer);
  }
  return 0;
}

/// Most of a file is weights, and an insertion spoils all offsets. So most mutations overwrite a
/// few bytes after the name of a key or a tensor, or in it.
size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size, size_t max_size, unsigned seed) {
  constexpr size_t reach = 48;
  std::vector<size_t> ends;
  for (size_t at = 0; at + 8 + 64 + reach < std::min<size_t>(size, 1 << 15); ++at) {
    if (data[at] < 8 || data[at] > 64 || std::memcmp(data + at + 1, "\0\0\0\0\0\0", 7) != 0)
      continue;
    if (std::memchr(data + at + 8, '.', data[at]))
      ends.push_back(at + 8 + data[at]);
  }
  if (ends.empty() || fuzz_pick(&seed, 8) == 0)
    return LLVMFuzzerMutate(data, size, max_size);
  uint8_t* end = data + ends[fuzz_pick(&seed, ends.size())];
  if (fuzz_pick(&seed, 2) == 0) {
    const int64_t number = fuzz_edge_number(&seed);
    std::memcpy(end + 4 * (fuzz_pick(&seed, 2) ? 1 : fuzz_pick(&seed, 8)), &number, 4);
  } else {
    LLVMFuzzerMutate(end - 8 + fuzz_pick(&seed, reach), 8, 8);
  }
  return size;
}
