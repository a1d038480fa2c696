#include "runtime/text/files.h"

#include "runtime/files/input_file.h"
#include "runtime/files/output_file.h"
#include "runtime/text/failure.h"
#include "runtime/text/unicode.h"

#include <sys/stat.h>

#include <memory>

namespace ingot::text {

bool is_folder(const std::string& path) {
  struct stat info{};
  return stat(path.c_str(), &info) == 0 && S_ISDIR(info.st_mode);
}

bool exists(const std::string& path) {
  // A broken link counts, so that reading it reports the damage.
  struct stat info{};
  return lstat(path.c_str(), &info) == 0;
}

std::string read_text_file(const std::string& path) {
  ingot_input_file file;
  check(ingot_input_open(path.c_str(), &file));
  const std::unique_ptr<ingot_input_file, void (*)(ingot_input_file*)> owner(&file,
                                                                             ingot_input_close);
  std::string_view bytes(file.bytes, file.size);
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

void write_file_atomically(const std::string& path, std::string_view bytes) {
  ingot_output_file* file = nullptr;
  check(ingot_output_open(path.c_str(), &file));
  ingot_output_write(file, bytes.data(), bytes.size());
  check(ingot_output_conclude(file, ingot_output_finish(file)));
}

} // namespace ingot::text
