/* Opens a tokenizer, and encodes and decodes with it. The input is a text to encode,
 * tokenizer_config.json and tokenizer.json, with a NUL between them. */
#include "tests/fuzz/support.h"

#include <ingot/text.h>

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

static void decode(const ingot_tokenizer* tokenizer, const int32_t* ids, size_t count) {
  const ingot_decode_options options = {sizeof options, .keep_special_tokens = count % 2};
  const size_t prompt = count / 4;
  ingot_decoder* decoder = NULL;
  if (!fuzz_accepts(ingot_decoder_create(tokenizer, ids, prompt, &options, &decoder)))
    return;
  const char* text = NULL;
  size_t bytes = 0;
  for (size_t i = prompt; i < count && i < 64; i++)
    if (fuzz_accepts(ingot_decoder_push(decoder, &ids[i], 1, &text, &bytes)))
      fuzz_touch(text, bytes + 1);
  if (fuzz_accepts(ingot_decoder_finish(decoder, &text, &bytes)))
    fuzz_touch(text, bytes + 1);
  ingot_decoder_destroy(decoder);
}

static void use(const ingot_tokenizer* tokenizer, const char* text, size_t bytes) {
  const ingot_encode_options options[] = {
      {sizeof *options},
      {sizeof *options, .plain_text = 1, .truncate_and_pad = 1, .pair = "a b", .pair_bytes = 3}};
  ingot_encoding encoding = INGOT_INIT(ingot_encoding);
  for (int i = 0; i < 2; i++) {
    if (fuzz_accepts(ingot_encode(tokenizer, text, bytes, &options[i], &encoding)) && i == 0)
      decode(tokenizer, encoding.ids, encoding.count);
    ingot_encoding_free(&encoding);
  }
  const ingot_chat_message message = {sizeof message, "user", "Hi", 2};
  fuzz_accepts(ingot_encode_chat(tokenizer, &message, 1, NULL, &encoding));
  ingot_encoding_free(&encoding);

  /* A model may write any ids. */
  int32_t ids[16] = {0};
  for (size_t i = 0; i < 16 && i < bytes; i++)
    ids[i] = (uint8_t)text[i];
  decode(tokenizer, ids, 16);
}

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const uint8_t* end = data + size;
  const uint8_t* first = memchr(data, 0, size);
  const uint8_t* second = first ? memchr(first + 1, 0, (size_t)(end - first - 1)) : NULL;
  if (!second)
    return -1;
  fuzz_file("tokenizer_config.json", first + 1, (size_t)(second - first - 1));
  const char* path = fuzz_file("tokenizer.json", second + 1, (size_t)(end - second - 1));
  ingot_tokenizer* tokenizer = NULL;
  if (fuzz_accepts(ingot_tokenizer_open(path, &tokenizer)))
    use(tokenizer, (const char*)data, (size_t)(first - data));
  ingot_tokenizer_close(tokenizer);
  return 0;
}

typedef struct span {
  size_t begin, end;
} span;

/* The JSON value that follows some colon, or nothing. */
static span some_value(const uint8_t* data, size_t size, unsigned* seed) {
  const size_t start = fuzz_pick(seed, size);
  const uint8_t* colon = memmem(data + start, size - start, "\":", 2);
  span value = {.begin = colon ? (size_t)(colon - data) + 2 : size};
  bool is_quoted = false;
  int depth = 0;
  for (value.end = value.begin; value.end < size; value.end++) {
    const uint8_t c = data[value.end];
    if (is_quoted && c == '\\' && value.end + 1 < size)
      value.end++;
    else if (c == '"')
      is_quoted = !is_quoted;
    else if (!is_quoted && (c == '[' || c == '{'))
      depth++;
    else if (!is_quoted && depth == 0 && (c == ']' || c == '}' || c == ','))
      break;
    else if (!is_quoted && (c == ']' || c == '}'))
      depth--;
  }
  return value;
}

/* Few mutations of bytes leave JSON, so two in three replace a whole value. */
size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size, size_t max_size, unsigned seed) {
  if (size == 0 || fuzz_pick(&seed, 3) == 0)
    return LLVMFuzzerMutate(data, size, max_size);
  const span old = some_value(data, size, &seed);
  const span other = fuzz_pick(&seed, 2) ? old : some_value(data, size, &seed);
  char value[512];
  size_t length = other.end - other.begin;
  if (length == 0 || length > sizeof value / 2 || fuzz_pick(&seed, 8) == 0) {
    static const char* const plain[] = {"null", "[]", "{}", "\"\"", "\" \"", "1e999", "-0.5"};
    length = (size_t)snprintf(value, sizeof value, "%s", plain[fuzz_pick(&seed, 7)]);
  } else if (data[other.begin] == 't' || data[other.begin] == 'f') {
    length = (size_t)snprintf(value, sizeof value, fuzz_pick(&seed, 2) ? "true" : "false");
  } else if (data[other.begin] >= '0' && data[other.begin] <= '9') {
    length = (size_t)snprintf(value, sizeof value, "%" PRId64, fuzz_edge_number(&seed));
  } else {
    memcpy(value, data + other.begin, length);
    if (other.begin == old.begin && value[0] == '"' && length > 2) {
      length = LLVMFuzzerMutate((uint8_t*)value + 1, length - 2, sizeof value - 2) + 2;
      value[length - 1] = '"';
    }
  }
  const size_t changed = size - (old.end - old.begin) + length;
  if (changed > max_size)
    return LLVMFuzzerMutate(data, size, max_size);
  memmove(data + old.begin + length, data + old.end, size - old.end);
  memcpy(data + old.begin, value, length);
  return changed;
}
