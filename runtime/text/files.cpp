#include "runtime/text/files.h"

#include "runtime/text/failure.h"
#include "runtime/text/unicode.h"

namespace ingot::text {

std::string read_text_file(const std::string& path) {
  const support::MappedFile file(path);
  std::string_view bytes = file.bytes();
  if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF"))
    throw Failure(INGOT_BAD_FILE, path + ": the file is in UTF-16; save it as UTF-8");
  if (bytes.starts_with("version https://git-lfs"))
    throw Failure(INGOT_BAD_FILE, path + ": the file is a Git LFS pointer; run `git lfs pull`");
  if (const Utf8Prefix prefix = scan_utf8(bytes); prefix.valid != bytes.size())
    throw Failure(INGOT_BAD_FILE, path + ": the file is " +
                                      (prefix.invalid > 0 ? "not valid UTF-8" : "truncated") +
                                      " at byte " + std::to_string(prefix.valid));
  if (constexpr std::string_view mark = "\xEF\xBB\xBF"; bytes.starts_with(mark))
    bytes.remove_prefix(mark.size());
  return std::string(bytes);
}

} // namespace ingot::text
