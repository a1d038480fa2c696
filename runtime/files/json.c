#include "runtime/files/json.h"

#include <stdio.h>
#include <string.h>

void ingot_json_fail(ingot_json* json, const char* problem) {
  if (!json->problem)
    json->problem = problem;
}

/* ---- Characters ---- */

const char* ingot_json_escape(char byte, char spelling[8]) {
  const bool is_special = (uint8_t)byte < 0x20 || byte == '"' || byte == '\\';
  (void)snprintf(spelling, 8, is_special ? "\\u%04x" : "%c", (uint8_t)byte);
  return spelling;
}

/* The next character, or 0 at the end and after a problem. */
static char peek(const ingot_json* json) {
  if (json->problem || json->at == json->end)
    return '\0';
  return *json->at;
}

static bool accept(ingot_json* json, const char* text) {
  const size_t length = strlen(text);
  if (json->problem || (size_t)(json->end - json->at) < length ||
      memcmp(json->at, text, length) != 0)
    return false;
  json->at += length;
  return true;
}

static bool is_one_of(char c, const char* set) { return c != '\0' && strchr(set, c); }
static bool is_digit(char c) { return c >= '0' && c <= '9'; }

static void skip_space(ingot_json* json) {
  while (is_one_of(peek(json), " \t\n\r"))
    json->at++;
}

static bool accept_token(ingot_json* json, const char* token) {
  skip_space(json);
  return accept(json, token);
}

static void expect_token(ingot_json* json, const char* token, const char* problem) {
  if (!accept_token(json, token))
    ingot_json_fail(json, problem);
}

/* ---- Strings ---- */

static bool is_surrogate(uint32_t code) { return code >= 0xD800 && code <= 0xDFFF; }

/* The length of the valid UTF-8 sequence that starts at `at` and stops by `end`, or 0. */
static size_t utf8_length(const char* at, const char* end) {
  static const uint32_t least_code[] = {0, 0, 0x80, 0x800, 0x10000};
  const uint8_t lead = (uint8_t)at[0];
  if (lead < 0x80)
    return 1;
  if (lead < 0xC0 || lead >= 0xF8)
    return 0;
  const size_t length = 2 + (size_t)(lead >= 0xE0) + (size_t)(lead >= 0xF0);
  if ((size_t)(end - at) < length)
    return 0;
  uint32_t code = lead & (0x7FU >> length);
  for (size_t i = 1; i < length; i++) {
    if (((uint8_t)at[i] & 0xC0) != 0x80)
      return 0;
    code = (code << 6) | ((uint8_t)at[i] & 0x3F);
  }
  return code >= least_code[length] && code <= 0x10FFFF && !is_surrogate(code) ? length : 0;
}

bool ingot_is_utf8(const char* text, size_t size) {
  for (size_t at = 0, length = 0; at < size; at += length) {
    length = (uint8_t)text[at] < 0x80 ? 1 : utf8_length(text + at, text + size);
    if (length == 0)
      return false;
  }
  return true;
}

static void put_code_point(ingot_json* json, uint32_t code) {
  static const uint8_t lead_bits[] = {0x00, 0xC0, 0xE0, 0xF0};
  const int trailing = (code == 0 || code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
  *json->strings++ = (char)(lead_bits[trailing] | (code >> (6 * trailing)));
  for (int i = trailing - 1; i >= 0; i--)
    *json->strings++ = (char)(0x80 | ((code >> (6 * i)) & 0x3F));
}

static uint32_t read_code_unit(ingot_json* json) {
  uint32_t unit = 0;
  for (int i = 0; i < 4; i++, json->at++) {
    const char c = peek(json);
    if (!is_digit(c) && !is_one_of(c, "abcdefABCDEF")) {
      ingot_json_fail(json, "expected four hexadecimal digits");
      return 0;
    }
    unit = (unit * 16) + (uint32_t)(is_digit(c) ? c - '0' : (c | 0x20) - 'a' + 10);
  }
  return unit;
}

/* What follows a backslash. */
static uint32_t read_escape(ingot_json* json) {
  static const char letters[] = "\"\\/bfnrt";
  static const char meanings[] = "\"\\/\b\f\n\r\t";
  if (is_one_of(peek(json), letters))
    return (uint8_t)meanings[strchr(letters, *json->at++) - letters];
  if (!accept(json, "u")) {
    ingot_json_fail(json, "an unknown escape");
    return 0;
  }
  const uint32_t high = read_code_unit(json);
  if (!is_surrogate(high))
    return high;
  const uint32_t low = high < 0xDC00 && accept(json, "\\u") ? read_code_unit(json) : 0;
  if (low < 0xDC00 || low > 0xDFFF) {
    ingot_json_fail(json, "half of a surrogate pair");
    return 0;
  }
  return 0x10000 + ((high - 0xD800) << 10) + (low - 0xDC00);
}

static void read_character(ingot_json* json) {
  if (accept(json, "\\")) {
    const uint32_t code = read_escape(json);
    if (!json->problem)
      put_code_point(json, code);
    return;
  }
  if ((uint8_t)peek(json) < 0x20) {
    ingot_json_fail(json, "a string that is not closed, or holds a control character");
    return;
  }
  const size_t length = utf8_length(json->at, json->end);
  if (length == 0)
    ingot_json_fail(json, "a string that is not UTF-8");
  memcpy(json->strings, json->at, length);
  json->strings += length;
  json->at += length;
}

/* No character grows when it is decoded, and the terminator takes the place of a quote. */
const char* ingot_json_string(ingot_json* json) {
  const char* start = json->strings;
  expect_token(json, "\"", "expected a string");
  while (!json->problem && !accept(json, "\""))
    read_character(json);
  if (json->problem)
    return "";
  *json->strings++ = '\0';
  return start;
}

/* ---- Numbers ---- */

int64_t ingot_json_count(ingot_json* json) {
  skip_space(json);
  if (!is_digit(peek(json)))
    ingot_json_fail(json, "expected a whole number that is not negative");
  int64_t value = 0;
  if (accept(json, "0"))
    return value;
  while (is_digit(peek(json)))
    if (__builtin_mul_overflow(value, 10, &value) ||
        __builtin_add_overflow(value, *json->at++ - '0', &value))
      ingot_json_fail(json, "a number that is too large");
  return json->problem ? 0 : value;
}

static void skip_digits(ingot_json* json) {
  if (!is_digit(peek(json)))
    ingot_json_fail(json, "expected a value");
  while (is_digit(peek(json)))
    json->at++;
}

static void skip_number(ingot_json* json) {
  accept(json, "-");
  if (!accept(json, "0"))
    skip_digits(json);
  if (accept(json, "."))
    skip_digits(json);
  if (accept(json, "e") || accept(json, "E")) {
    if (!accept(json, "+"))
      accept(json, "-");
    skip_digits(json);
  }
}

/* ---- Structure ---- */

const char* ingot_json_member(ingot_json* json, size_t index) {
  if (index == 0)
    expect_token(json, "{", "expected an object");
  if (accept_token(json, "}"))
    return NULL;
  if (index > 0)
    expect_token(json, ",", "expected ',' or '}'");
  const char* key = ingot_json_string(json);
  expect_token(json, ":", "expected ':'");
  return json->problem ? NULL : key;
}

bool ingot_json_element(ingot_json* json, size_t index) {
  if (index == 0)
    expect_token(json, "[", "expected an array");
  if (accept_token(json, "]"))
    return false;
  if (index > 0)
    expect_token(json, ",", "expected ',' or ']'");
  return !json->problem;
}

bool ingot_json_null(ingot_json* json) { return accept_token(json, "null"); }

static void skip_value(ingot_json* json, int depth) {
  skip_space(json);
  if (depth > INGOT_JSON_MAX_DEPTH) {
    ingot_json_fail(json, "values that are nested too deeply");
  } else if (peek(json) == '{') {
    for (size_t i = 0; ingot_json_member(json, i); i++)
      skip_value(json, depth + 1);
  } else if (peek(json) == '[') {
    for (size_t i = 0; ingot_json_element(json, i); i++)
      skip_value(json, depth + 1);
  } else if (peek(json) == '"') {
    ingot_json_string(json);
  } else if (!accept(json, "true") && !accept(json, "false") && !accept(json, "null")) {
    skip_number(json);
  }
}

void ingot_json_skip(ingot_json* json) { skip_value(json, 1); }

void ingot_json_finish(ingot_json* json) {
  skip_space(json);
  if (json->at != json->end)
    ingot_json_fail(json, "text after the end");
}
