#include "tools/workload.h"

#include "tools/text.h"

#include <bit>
#include <charconv>
#include <cmath>
#include <cstring>
#include <random>

namespace ingot::tools {
namespace {

using runtime::Array;

std::uint16_t bf16_bits(float value) { return std::bit_cast<std::uint32_t>(value) >> 16; }

/// For a value that f16 holds exactly. The scaling moves the exponent from one bias to the other.
std::uint16_t f16_bits(float value) {
  const auto bits = std::bit_cast<std::uint32_t>(std::ldexp(std::abs(value), 15 - 127));
  return (bits >> 13) | (value < 0 ? 0x8000U : 0U);
}

/// Fills the array from -1 to 1, in steps that every floating-point type holds exactly.
template <typename Convert>
void fill_randomly(Array& array, Convert convert) {
  std::mt19937 random(0);
  const std::span<std::byte> bytes = array.bytes();
  for (std::size_t offset = 0; offset < bytes.size(); offset += sizeof(convert(0.0F))) {
    const auto element = convert((static_cast<float>(random() % 512) - 256) / 256);
    std::memcpy(&bytes[offset], &element, sizeof element);
  }
}

} // namespace

Sizes parse_sizes(const std::string& flag, const std::vector<std::string>& arguments) {
  Sizes sizes;
  for (const auto& [name, text] : parse_assignments(flag, "NAME=N", arguments)) {
    const char* end = text.data() + text.size();
    const auto [stop, error] = std::from_chars(text.data(), end, sizes[name]);
    if (error != std::errc() || stop != end)
      throw Error(flag + " " + name + " takes a whole number, but got '" + text + "'");
  }
  return sizes;
}

Array generate_input(const ingot_tensor& type) {
  Array array = Array::zeros_like(type);
  if (array.dtype() == f64)
    fill_randomly(array, [](float value) { return double{value}; });
  else if (array.dtype() == f32)
    fill_randomly(array, [](float value) { return value; });
  else if (array.dtype() == f16)
    fill_randomly(array, f16_bits);
  else if (array.dtype() == bf16)
    fill_randomly(array, bf16_bits);
  return array;
}

Tokens choose_tokens(const runtime::Model& model, std::optional<std::int64_t> read,
                     std::optional<std::int64_t> written, Tokens usual) {
  const std::int64_t context = max_context(model).value_or(0);
  if (context == 0)
    throw Error("model '" + model.name() + "' is no language model, so it has no tokens to time");
  const Tokens tokens{read.value_or(std::min(usual.read, context / 2)),
                      written.value_or(std::min(usual.written, context / 2))};
  if (tokens.read + tokens.written > context || tokens.read == 0)
    throw Error(std::to_string(tokens.read) + " prompt tokens and " +
                std::to_string(tokens.written) + " new ones do not fit in a context of " +
                std::to_string(context));
  return tokens;
}

Generation::Generation(const runtime::Model& model, const ModelOptions& folder, Tokens tokens,
                       std::int64_t sequences)
    : tokens_(tokens), sequences_(sequences), weights_(create_weights(model, folder)),
      generator_(
          make_generator(weights_, folder, std::nullopt, tokens.read + tokens.written, sequences)) {
  if (generator_.sequences() < sequences)
    throw Error("the model has room for " + std::to_string(generator_.sequences()) +
                " of these sequences; compile it with --dim sequences=1.." +
                std::to_string(sequences));
  load_weights(weights_, folder);
}

void Generation::read_prompts() {
  // Prompts differ from the first token on, so that no run finds its prompt in the cache.
  token_ = 1 - token_;
  const std::vector<std::int32_t> prompt(tokens_.read, token_);
  for (std::int32_t sequence = 0; sequence < sequences_; sequence++)
    generator_.start(sequence, prompt,
                     {.max_tokens = tokens_.written + 1, .ignore_end_tokens = true});
  generator_.next_all();
}

void Generation::write_tokens() {
  while (!generator_.next_all().empty()) {
  }
}

} // namespace ingot::tools
