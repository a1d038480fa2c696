// Whole files, through the files library.
#pragma once

#include "runtime/files/input_file.h"
#include "runtime/files/output_file.h"
#include "runtime/support/failure.h"

#include <sys/stat.h>

namespace ingot::support {

inline bool is_folder(const std::string& path) {
  struct stat info{};
  return stat(path.c_str(), &info) == 0 && S_ISDIR(info.st_mode);
}

inline bool exists(const std::string& path) {
  // A broken link counts, so that reading it reports the damage.
  struct stat info{};
  return lstat(path.c_str(), &info) == 0;
}

class MappedFile {
public:
  explicit MappedFile(std::string path) : path_(std::move(path)) {
    check(ingot_input_open(path_.c_str(), &file_));
  }
  MappedFile(const MappedFile&) = delete;
  MappedFile& operator=(const MappedFile&) = delete;
  ~MappedFile() { ingot_input_close(&file_); }

  std::string_view bytes() const { return {file_.bytes, file_.size}; }
  const ingot_input_file* get() const { return &file_; }

private:
  std::string path_;
  ingot_input_file file_{};
};

inline void write_file_atomically(const std::string& path, std::string_view bytes) {
  ingot_output_file* file = nullptr;
  check(ingot_output_open(path.c_str(), &file));
  ingot_output_write(file, bytes.data(), bytes.size());
  check(ingot_output_conclude(file, ingot_output_finish(file)));
}

} // namespace ingot::support
