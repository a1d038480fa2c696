#include "runtime/train/csv/encoding.h"

#include "runtime/files/json.h"
#include "runtime/train/wording.h"

#include <array>
#include <cerrno>
#include <iconv.h>

namespace ingot::train {
namespace {

using namespace std::string_view_literals;

Bytes converted(const Bytes& bytes, const std::string& encoding) {
  iconv_t converter = iconv_open("UTF-8", encoding.c_str());
  if (reinterpret_cast<std::intptr_t>(converter) == -1) {
    if (errno == ENOMEM)
      throw std::bad_alloc();
    throw Failure(INGOT_UNSUPPORTED,
                  bytes.origin + ": this system cannot read " + encoding + "; save it as UTF-8");
  }
  const std::unique_ptr<void, int (*)(iconv_t)> closer(converter, iconv_close);
  std::string text;
  char* from = const_cast<char*>(bytes.view.data());
  for (std::size_t left = bytes.view.size(); left > 0;) {
    std::array<char, 1 << 14> buffer;
    char* to = buffer.data();
    std::size_t room = buffer.size();
    if (iconv(converter, &from, &left, &to, &room) == SIZE_MAX && errno != E2BIG)
      throw Failure(INGOT_BAD_FILE, bytes.origin + ": byte " +
                                        std::to_string(bytes.view.size() - left) + " is not " +
                                        encoding + "; save the file as CSV in UTF-8");
    text.append(buffer.data(), to);
  }
  return own_bytes(bytes.origin, std::move(text));
}

} // namespace

Bytes to_utf8(Bytes bytes) {
  constexpr std::string_view mark = "\xEF\xBB\xBF";
  const std::string_view raw = bytes.view;
  if (raw.starts_with("PK\3\4") || raw.starts_with("\xD0\xCF\x11\xE0"))
    throw Failure(INGOT_BAD_FILE, bytes.origin + ": this is a workbook or archive; save it as CSV");
  if (raw.starts_with("\xFF\xFE\0\0"sv) || raw.starts_with("\0\0\xFE\xFF"sv))
    bytes = converted(bytes, "UTF-32");
  else if (raw.starts_with("\xFF\xFE") || raw.starts_with("\xFE\xFF"))
    bytes = converted(bytes, "UTF-16");
  if (bytes.view.find('\0') != std::string_view::npos)
    throw Failure(INGOT_BAD_FILE, bytes.origin + ": the file is not text, or is UTF-16 without a "
                                                 "byte-order mark; save it as CSV in UTF-8");
  if (!ingot_is_utf8(bytes.view.data(), bytes.view.size()))
    bytes = converted(bytes, bytes.view.starts_with(mark) ? "UTF-8" : "WINDOWS-1252");
  while (bytes.view.starts_with(mark))
    bytes.view.remove_prefix(mark.size());
  return bytes;
}

} // namespace ingot::train
