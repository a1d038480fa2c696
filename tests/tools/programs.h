// Runs the real programs as a user would, in a folder of the test's own.
#pragma once

#include "tests/runtime/support.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

namespace ingot::runtime::test {

using Arguments = std::vector<std::string>;

inline Arguments operator+(Arguments first, const Arguments& rest) {
  first.insert(first.end(), rest.begin(), rest.end());
  return first;
}

/// A saved graph compiles in a tenth of the time that a C++ file takes. y = x * w, where w is
/// random.
inline const std::string scale_graph = R"(graph.model "scale" version 1 {
  graph.dim "n" from 0 to 8
  graph.variable parameter "w" : !graph<u32[]> {
  ^bb0(%key: !graph<u64[]>):
    %bits = graph.random_bits %key : u64[] -> u32[]
    graph.yield %bits : u32[]
  }
  graph.entry "main" {
    %x = graph.input "x" : u32[n]
    %w = graph.read "w" : u32[]
    %all = graph.broadcast %w axes [] : u32[] -> u32[n]
    %y = graph.mul %x, %all : u32[n]
    graph.output "y", %y : u32[n]
  }
}
)";

/// `text` with every `from` turned into `to`. There has to be one.
inline std::string replaced(std::string text, const std::string& from, const std::string& to) {
  EXPECT_THAT(text, HasSubstr(from));
  for (size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size()))
    text.replace(at, from.size(), to);
  return text;
}

/// A model that scripts/models has downloaded, or the reason to skip its test.
struct RealModel {
  explicit RealModel(const std::string& name) {
    const char* models = std::getenv("INGOT_MODELS");
    folder = fs::path(models ? models : "") / name;
    if (!models || !fs::exists(folder / "config.json"))
      absence = "$INGOT_MODELS lacks " + name + "; see scripts/models";
  }

  fs::path folder;
  std::string absence;
};

/// The working folder's name has a space and an accent.
class Programs : public testing::Test {
protected:
  Programs() { fs::current_path(folder_.path()); }
  ~Programs() override { fs::current_path(previous_folder_); }

  struct Result {
    int code; ///< -1 after a signal
    std::string out, error;
  };

  Result execute(Arguments command) const {
    std::vector<char*> argv;
    for (std::string& word : command)
      argv.push_back(word.data());
    argv.push_back(nullptr);

    const std::string out = streams_ / "out", error = streams_ / "error";
    constexpr int flags = O_WRONLY | O_CREAT | O_TRUNC;
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, out.c_str(), flags, 0600);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, error.c_str(), flags, 0600);
    pid_t child = 0;
    const int failure = posix_spawnp(&child, argv[0], &actions, nullptr, argv.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    int status = 0;
    if (failure != 0 || waitpid(child, &status, 0) != child)
      throw std::runtime_error("cannot run " + command[0]);
    return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, read_file(out), read_file(error)};
  }

  /// The command succeeds, with nothing on standard error.
  std::string output_of(const Arguments& command) const {
    const Result result = execute(command);
    EXPECT_EQ(result.code, 0) << testing::PrintToString(command) << '\n' << result.out;
    EXPECT_EQ(result.error, "") << testing::PrintToString(command);
    return result.out;
  }

  /// The command exits with 1, and prints nothing but one message, which this gives.
  std::string error_of(const Arguments& command) const {
    const Result result = execute(command);
    EXPECT_EQ(result.code, 1) << testing::PrintToString(command);
    EXPECT_EQ(result.out, "");
    EXPECT_THAT(result.error, testing::MatchesRegex("ingot(-run)?: error: [^\n]*\n"));
    return result.error;
  }

  static Arguments ingot(const Arguments& arguments) {
    return Arguments{INGOT_PROGRAM} + arguments;
  }

  static void write(const fs::path& path, const std::string& bytes) {
    fs::create_directories(fs::absolute(path).parent_path());
    std::ofstream(path, std::ios::binary) << bytes;
  }

  /// Everything in a folder, hidden files too, by name.
  static std::map<std::string, std::string> contents(const fs::path& folder) {
    std::map<std::string, std::string> files;
    for (const fs::path& file : fs::directory_iterator(folder))
      files[file.filename()] = fs::is_directory(file) ? "a folder" : read_file(file);
    return files;
  }

  static Arguments names_in(const fs::path& folder) {
    Arguments names;
    for (const auto& [name, bytes] : contents(folder))
      names.push_back(name);
    return names;
  }

private:
  fs::path previous_folder_ = fs::current_path();
  TemporaryFolder folder_, streams_;
};

} // namespace ingot::runtime::test
