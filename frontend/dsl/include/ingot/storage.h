// The formats that keep a weight in less memory than its type would take.
#pragma once

#include <string>

namespace ingot {

/// Two types of floats, and then the formats of blocks that GGUF files have.
enum class Storage {
  f16,
  bf16,
  q8_0,
  q4_0,
  q4_1,
  q5_0,
  q5_1,
  q2_k,
  q3_k,
  q4_k,
  q5_k,
  q6_k,
  iq4_nl
};

std::string to_string(Storage storage);

/// The elements in a block, and its bytes. For f16 and bf16, a block is one element.
int block_elements(Storage storage);
int block_bytes(Storage storage);

} // namespace ingot
