// Child processes, and the files that pass to and from them.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace ingot::compiler {

/// The words of $`variable`, or `fallback` if it is not set.
std::vector<std::string> command_from_environment(const char* variable,
                                                  const std::string& fallback);

struct Outcome {
  int status = 0;
  std::string signal; // what ended it, if it did not exit

  bool succeeded() const { return status == 0; }
};

/// Runs a program without a shell, with its standard output sent to standard error. Throws if it
/// cannot be started.
Outcome run_program(const std::vector<std::string>& command);

/// A new folder that is removed, with all that it holds, when this is destroyed.
class TemporaryFolder {
public:
  /// In the system's folder for temporary files by default.
  explicit TemporaryFolder(const std::filesystem::path& parent = {});
  ~TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;

  const std::filesystem::path& path() const { return path_; }
  std::filesystem::path operator/(const std::string& name) const { return path_ / name; }

private:
  std::filesystem::path path_;
};

/// The path of libingot.so.
std::filesystem::path library_file();

/// The folder above that of libingot.so, in a build tree and in an installation alike.
std::filesystem::path installation();

std::string read_file(const std::filesystem::path& path);
void write_file(const std::filesystem::path& path, std::string_view contents);

} // namespace ingot::compiler
