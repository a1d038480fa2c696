#include "compiler/source/depfile.h"

#include "compiler/support/process.h"
#include "frontend/import/inputs.h"

#include <llvm/ADT/StringRef.h>

namespace ingot::compiler {
namespace {

namespace fs = std::filesystem;

std::string escaped(const std::string& path) {
  std::string text;
  for (char c : path)
    text += c == '$' ? "$$" : c == ' ' || c == '#' ? std::string{'\\', c} : std::string{c};
  return text;
}

/// Build systems drop "a/.." from a path without asking whether `a` is a link.
fs::path without_dots(const fs::path& path) {
  std::error_code ignored;
  fs::path normal = path.lexically_normal();
  if (!normal.has_filename())
    normal = normal.parent_path();
  return fs::equivalent(path, normal, ignored) ? normal : fs::weakly_canonical(path);
}

} // namespace

void write_depfile(const fs::path& depfile, const std::string& target,
                   const std::set<fs::path>& inputs) {
  std::set<std::string> names;
  for (const fs::path& input : inputs)
    names.insert(escaped(without_dots(input)));
  std::string rule = escaped(target) + ":", empty_rules;
  for (const std::string& name : names) {
    rule += " \\\n  " + name;
    empty_rules += name + ":\n";
  }
  write_file(depfile, rule + "\n" + empty_rules);
}

void note_prerequisites(const fs::path& depfile) {
  std::string text = read_file(depfile) + "\n", name;
  for (llvm::StringRef rest = llvm::StringRef(text).split(':').second; !rest.empty();) {
    if (rest.starts_with("\\ ") || rest.starts_with("\\#") || rest.starts_with("$$")) {
      name += rest[1];
      rest = rest.drop_front(2);
    } else if (rest.consume_front(" ") || rest.consume_front("\\\n")) {
      InputLog::note(std::exchange(name, ""));
    } else if (rest.starts_with("\n")) {
      break;
    } else {
      name += rest.front();
      rest = rest.drop_front();
    }
  }
  InputLog::note(name);
}

void note_c_source(const std::string& source) {
  InputLog::note(source);
  // Compiling it reports what is wrong with it.
  if (std::error_code ignored; !fs::is_regular_file(source, ignored))
    return;
  TemporaryFolder folder;
  std::vector<std::string> command = command_from_environment("CC", "cc");
  command.insert(command.end(), {"-w", "-M", "-MG", "-MT", "source", "-MF", folder / "source.d",
                                 fs::absolute(source)});
  if (run_program(command).succeeded())
    note_prerequisites(folder / "source.d");
}

} // namespace ingot::compiler
