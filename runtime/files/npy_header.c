#include "runtime/files/npy_header.h"

#include "runtime/core/internal.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MAGIC "\223NUMPY"

enum {
  MAGIC_BYTES = sizeof MAGIC - 1,
  LENGTH_OFFSET = MAGIC_BYTES + 2, /* after the major and minor versions */
  DATA_ALIGNMENT = 64,
  MAX_HEADER_BYTES = 1 << 20,
};

/* NumPy's kind and size in bytes. */
static const char type_codes[][3] = {
    [INGOT_BOOL] = "b1", [INGOT_I8] = "i1",  [INGOT_I16] = "i2", [INGOT_I32] = "i4",
    [INGOT_I64] = "i8",  [INGOT_U8] = "u1",  [INGOT_U16] = "u2", [INGOT_U32] = "u4",
    [INGOT_U64] = "u8",  [INGOT_F16] = "f2", [INGOT_BF16] = "",  [INGOT_F32] = "f4",
    [INGOT_F64] = "f8",
};

/* ---- Python literals ---- */

typedef struct scanner {
  const char* path;
  const char* at;
  const char* end;
} scanner;

static ingot_status fail_syntax(const scanner* scanner, const char* expected) {
  return INGOT_FAIL(INGOT_BAD_FILE, "%s: bad .npy header: expected %s", scanner->path, expected);
}

/* Skips white space, and gives the next character, or 0 at the end. */
static char peek(scanner* scanner) {
  for (; scanner->at != scanner->end; scanner->at++)
    if (*scanner->at == '\0' || !strchr(" \t\n\r", *scanner->at))
      return *scanner->at;
  return '\0';
}

static bool accept(scanner* scanner, const char* token) {
  const size_t length = strlen(token);
  if (peek(scanner) == '\0' || (size_t)(scanner->end - scanner->at) < length ||
      memcmp(scanner->at, token, length) != 0)
    return false;
  scanner->at += length;
  return true;
}

/* No key or type is longer than this, or needs an escape. */
typedef struct word {
  char text[32];
} word;

static ingot_status read_string(scanner* scanner, word* word) {
  accept(scanner, "u"); /* Python 2's mark for Unicode */
  const char quote = peek(scanner);
  if (quote != '\'' && quote != '"')
    return fail_syntax(scanner, "a string");
  const char* start = scanner->at + 1;
  const char* stop = memchr(start, quote, (size_t)(scanner->end - start));
  if (!stop || (size_t)(stop - start) >= sizeof word->text ||
      memchr(start, '\0', (size_t)(stop - start)))
    return fail_syntax(scanner, "a closing quote");
  *word = (struct word){0};
  memcpy(word->text, start, (size_t)(stop - start));
  scanner->at = stop + 1;
  return INGOT_OK;
}

static bool is_digit(char c) { return c >= '0' && c <= '9'; }

static ingot_status read_extent(scanner* scanner, int64_t* extent) {
  if (!is_digit(peek(scanner)))
    return fail_syntax(scanner, "an extent that is not negative");
  for (*extent = 0; scanner->at != scanner->end && is_digit(*scanner->at); scanner->at++)
    if (__builtin_mul_overflow(*extent, 10, extent) ||
        __builtin_add_overflow(*extent, *scanner->at - '0', extent))
      return fail_syntax(scanner, "an extent that fits in 63 bits");
  accept(scanner, "L"); /* Python 2's mark for a long integer */
  return INGOT_OK;
}

/* ---- The dict's values ---- */

static ingot_status refuse_type(const char* path, const char* descr, const char* code) {
  const unsigned long bits = code[0] != '\0' ? 8 * strtoul(code + 1, NULL, 10) : 0;
  ingot_internal_set_error("%s: the file holds ", path);
  if (code[0] == 'c' || code[0] == 'f')
    ingot_internal_append_error("%s%lu", code[0] == 'c' ? "complex" : "float", bits);
  else if (code[0] == 'U' || code[0] == 'S')
    ingot_internal_append_error("strings");
  else if (code[0] == 'O')
    ingot_internal_append_error("pickled Python objects");
  else if (code[0] == 'M' || code[0] == 'm')
    ingot_internal_append_error("%s", code[0] == 'M' ? "datetime64" : "timedelta64");
  else
    ingot_internal_append_error("an unknown type");
  ingot_internal_append_error(" ('%s'), which Ingot does not support", descr);
  return INGOT_UNSUPPORTED;
}

static ingot_status read_descr(scanner* scanner, ingot_npy_header* header) {
  if (peek(scanner) == '[' || peek(scanner) == '(')
    return INGOT_FAIL(INGOT_UNSUPPORTED,
                      "%s: the file holds a structured array, which Ingot does not support",
                      scanner->path);
  word descr;
  INGOT_TRY(read_string(scanner, &descr));
  const bool has_order = descr.text[0] != '\0' && strchr("<>|=", descr.text[0]);
  const char* code = descr.text + has_order;
  header->is_big_endian = descr.text[0] == '>';
  for (size_t dtype = 1; dtype < sizeof type_codes / sizeof type_codes[0]; dtype++) {
    if (code[0] != '\0' && strcmp(code, type_codes[dtype]) == 0) {
      header->dtype = (ingot_dtype)dtype;
      return INGOT_OK;
    }
  }
  return refuse_type(scanner->path, descr.text, code);
}

static ingot_status read_order(scanner* scanner, ingot_npy_header* header) {
  header->is_fortran_order = accept(scanner, "True");
  if (!header->is_fortran_order && !accept(scanner, "False"))
    return fail_syntax(scanner, "True or False");
  return INGOT_OK;
}

static ingot_status read_shape(scanner* scanner, ingot_npy_header* header) {
  if (!accept(scanner, "("))
    return fail_syntax(scanner, "a tuple for the shape");
  for (header->rank = 0; !accept(scanner, ")"); header->rank++) {
    int64_t extent = 0;
    INGOT_TRY(read_extent(scanner, &extent));
    if (header->rank < INGOT_MAX_RANK)
      header->shape[header->rank] = extent;
    if (!accept(scanner, ",") && peek(scanner) != ')')
      return fail_syntax(scanner, "',' or ')'");
  }
  if (header->rank > INGOT_MAX_RANK)
    return INGOT_FAIL(INGOT_UNSUPPORTED, "%s: the array has rank %" PRId64 "; the limit is %d",
                      scanner->path, header->rank, INGOT_MAX_RANK);
  return INGOT_OK;
}

static ingot_status read_dict(scanner* scanner, ingot_npy_header* header) {
  static const struct {
    const char* key;
    ingot_status (*read)(struct scanner* scanner, ingot_npy_header* header);
  } fields[] = {{"descr", read_descr}, {"fortran_order", read_order}, {"shape", read_shape}};
  enum { FIELD_COUNT = sizeof fields / sizeof fields[0] };
  static const char all_keys[] = "the keys 'descr', 'fortran_order' and 'shape', once each";

  if (!accept(scanner, "{"))
    return fail_syntax(scanner, "'{'");
  unsigned seen = 0;
  while (!accept(scanner, "}")) {
    word key;
    INGOT_TRY(read_string(scanner, &key));
    int field = 0;
    while (field < FIELD_COUNT && strcmp(key.text, fields[field].key) != 0)
      field++;
    if (field == FIELD_COUNT || (seen & (1U << field)))
      return fail_syntax(scanner, all_keys);
    seen |= 1U << field;
    if (!accept(scanner, ":"))
      return fail_syntax(scanner, "':'");
    INGOT_TRY(fields[field].read(scanner, header));
    if (!accept(scanner, ",") && peek(scanner) != '}')
      return fail_syntax(scanner, "',' or '}'");
  }
  if (seen != (1U << FIELD_COUNT) - 1)
    return fail_syntax(scanner, all_keys);
  return peek(scanner) == '\0' ? INGOT_OK : fail_syntax(scanner, "nothing after the '}'");
}

/* ---- The frame around the dict ---- */

static ingot_status fail_short_header(const ingot_input_file* file) {
  return INGOT_FAIL(INGOT_BAD_FILE,
                    "%s: the file is truncated: it ends in its header, at %zu bytes", file->path,
                    file->size);
}

static ingot_status find_dict(const ingot_input_file* file, scanner* dict) {
  if (ingot_input_starts_with(file, "PK\3\4") || ingot_input_starts_with(file, "PK\5\6"))
    return INGOT_FAIL(INGOT_UNSUPPORTED,
                      "%s: this is an .npz or other zip archive; save one array with numpy.save",
                      file->path);
  if (memcmp(file->bytes, MAGIC, file->size < MAGIC_BYTES ? file->size : MAGIC_BYTES) != 0)
    return INGOT_FAIL(INGOT_BAD_FILE, "%s: this is not an .npy file", file->path);
  if (file->size < LENGTH_OFFSET)
    return fail_short_header(file);
  const uint8_t major = (uint8_t)file->bytes[MAGIC_BYTES];
  const uint8_t minor = (uint8_t)file->bytes[MAGIC_BYTES + 1];
  if (major < 1 || major > 3 || minor != 0)
    return INGOT_FAIL(INGOT_UNSUPPORTED, "%s: .npy version %d.%d is not one of 1.0, 2.0 and 3.0",
                      file->path, major, minor);

  const size_t length_bytes = major == 1 ? sizeof(uint16_t) : sizeof(uint32_t);
  const size_t start = LENGTH_OFFSET + length_bytes;
  if (file->size < start)
    return fail_short_header(file);
  uint32_t length = 0;
  memcpy(&length, file->bytes + LENGTH_OFFSET, length_bytes);
  if (length > MAX_HEADER_BYTES)
    return INGOT_FAIL(INGOT_BAD_FILE, "%s: the header has %" PRIu32 " bytes; the limit is %d",
                      file->path, length, MAX_HEADER_BYTES);
  if (length > file->size - start)
    return fail_short_header(file);
  *dict = (scanner){file->path, file->bytes + start, file->bytes + start + length};
  return INGOT_OK;
}

ingot_status ingot_npy_parse_header(const ingot_input_file* file, ingot_npy_header* header) {
  *header = (ingot_npy_header){0};
  scanner dict = {0};
  INGOT_TRY(find_dict(file, &dict));
  INGOT_TRY(read_dict(&dict, header));
  header->data = dict.end;

  const ingot_shape_text shape = ingot_internal_shape_text(header->rank, header->shape);
  if (!ingot_internal_dense_bytes(header->dtype, header->rank, header->shape, &header->data_bytes))
    return INGOT_FAIL(INGOT_BAD_FILE, "%s: the shape %s is too large", file->path, shape.text);
  /* More may follow: numpy.save can append several arrays to a file, and numpy.load reads the
   * first. */
  const size_t available = (size_t)(file->bytes + file->size - header->data);
  if (header->data_bytes > available)
    return INGOT_FAIL(
        INGOT_BAD_FILE, "%s: the file is truncated: its array of %s %s has only %zu of %zu bytes",
        file->path, ingot_dtype_name(header->dtype), shape.text, available, header->data_bytes);
  return INGOT_OK;
}

ingot_status ingot_npy_format_header(const char* path, const ingot_tensor* tensor,
                                     ingot_npy_header_text* text) {
  const char* code = type_codes[tensor->dtype];
  if (code[0] == '\0')
    return INGOT_FAIL(INGOT_UNSUPPORTED,
                      "%s: the .npy format has no type for %s; cast the tensor to f32", path,
                      ingot_dtype_name(tensor->dtype));

  /* "[2, 3]" becomes "(2, 3)", and "[2]" becomes "(2,)". */
  const ingot_shape_text shape = ingot_internal_shape_text(tensor->rank, tensor->shape);
  const size_t start = LENGTH_OFFSET + sizeof(uint16_t);
  const size_t stop =
      start + (size_t)snprintf(text->bytes + start, sizeof text->bytes - start,
                               "{'descr': '%c%s', 'fortran_order': False, 'shape': (%.*s%s), }",
                               ingot_dtype_bytes(tensor->dtype) == 1 ? '|' : '<', code,
                               (int)strlen(shape.text) - 2, shape.text + 1,
                               tensor->rank == 1 ? "," : "");
  text->size = ((stop / DATA_ALIGNMENT) + 1) * DATA_ALIGNMENT;
  memset(text->bytes + stop, ' ', text->size - stop);
  text->bytes[text->size - 1] = '\n';

  const uint16_t length = (uint16_t)(text->size - start);
  memcpy(text->bytes, MAGIC "\1\0", LENGTH_OFFSET);
  memcpy(text->bytes + LENGTH_OFFSET, &length, sizeof length);
  return INGOT_OK;
}
