// Which files a model is made from, so that a build system knows when to compile it again.
#pragma once

#include <filesystem>
#include <set>

namespace ingot {

/// Collects what its thread reads, for as long as it lives.
class InputLog {
public:
  InputLog();
  ~InputLog();
  InputLog(const InputLog&) = delete;
  InputLog& operator=(const InputLog&) = delete;

  /// Adds to the innermost log, if there is one. A folder stands for which files it has.
  static void note(const std::filesystem::path& path);

  /// They are absolute.
  const std::set<std::filesystem::path>& paths() const { return paths_; }

private:
  InputLog* outer_;
  std::set<std::filesystem::path> paths_;
};

} // namespace ingot
