#include "compiler/support/process.h"

#include <ingot/error.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/StringSaver.h>

#include <cstring>
#include <dlfcn.h>
#include <fstream>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

namespace ingot::compiler {

namespace fs = std::filesystem;

std::vector<std::string> command_from_environment(const char* variable,
                                                  const std::string& fallback) {
  const char* value = std::getenv(variable);
  std::error_code ignored;
  if (value && fs::is_regular_file(value, ignored))
    return {value};
  llvm::BumpPtrAllocator memory;
  llvm::StringSaver strings(memory);
  llvm::SmallVector<const char*> words;
  llvm::cl::TokenizeGNUCommandLine(value ? value : "", strings, words);
  return words.empty() ? std::vector{fallback}
                       : std::vector<std::string>(words.begin(), words.end());
}

Outcome run_program(const std::vector<std::string>& command) {
  std::vector<char*> arguments;
  arguments.reserve(command.size() + 1);
  for (const std::string& word : command)
    arguments.push_back(const_cast<char*>(word.c_str()));
  arguments.push_back(nullptr);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, STDERR_FILENO, STDOUT_FILENO);
  pid_t child = 0;
  int error = posix_spawnp(&child, arguments[0], &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);

  int status = 0;
  while (error == 0 && waitpid(child, &status, 0) < 0)
    error = errno == EINTR ? 0 : errno;
  if (error != 0)
    throw Error("cannot run '" + command[0] + "': " + std::generic_category().message(error));
  if (WIFSIGNALED(status))
    return {.status = -1, .signal = strsignal(WTERMSIG(status))};
  return {.status = WEXITSTATUS(status)};
}

TemporaryFolder::TemporaryFolder(const fs::path& parent) {
  fs::path place = fs::absolute(parent.empty() ? fs::temp_directory_path() : parent);
  std::string name = place / ".ingot-XXXXXX";
  if (!mkdtemp(name.data()))
    throw Error("cannot write in " + place.string() + ": " +
                std::generic_category().message(errno));
  path_ = name;
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

fs::path library_file() {
  static const char inside = 0;
  Dl_info library{};
  dladdr(&inside, &library);
  return fs::canonical(library.dli_fname);
}

fs::path installation() { return library_file().parent_path().parent_path(); }

std::string read_file(const fs::path& path) {
  auto buffer = llvm::MemoryBuffer::getFile(path.string());
  if (!buffer)
    throw Error("cannot read " + path.string() + ": " + buffer.getError().message());
  return (*buffer)->getBuffer().str();
}

void write_file(const fs::path& path, std::string_view contents) {
  std::ofstream out(path, std::ios::binary);
  out << contents;
  out.close();
  if (!out)
    throw Error("cannot write " + path.string() + ": " + std::generic_category().message(errno));
}

} // namespace ingot::compiler
