#include "compiler/emit/link.h"

#include "compiler/support/process.h"

#include <ingot/error.h>

namespace ingot::compiler {

namespace fs = std::filesystem;

std::string merge_objects(const std::vector<std::string>& objects, const Target& target,
                          const std::string& exported) {
  TemporaryFolder folder;
  const std::string tools = INGOT_LLVM_TOOLS, merged = folder / "all.o";
  std::vector<std::string> link{tools + "/wasm-ld"};
  if (!target.is_wasm())
    link = {tools + "/ld.lld", "--force-group-allocation"};
  link.insert(link.end(), {"-r", "-o", merged});
  for (const std::string& contents : objects) {
    link.push_back(folder / (std::to_string(link.size()) + ".o"));
    write_file(link.back(), contents);
  }
  if (!run_program(link).succeeded() ||
      (!target.is_wasm() &&
       !run_program({tools + "/llvm-objcopy", "--keep-global-symbol=" + exported, merged})
            .succeeded()))
    throw Error("could not link the parts of the model into one object");
  return read_file(merged);
}

void link_library(const Target& target, const fs::path& object, const fs::path& library) {
  // Without the target's libm at hand, the program that loads the library has to bring it.
  std::vector<std::string> command = target.is_native()
                                         ? command_from_environment("CC", "cc")
                                         : std::vector<std::string>{INGOT_LLVM_TOOLS "/ld.lld"};
  command.insert(command.end(), {"-shared", "-o", library, object});
  if (target.is_native())
    command.emplace_back("-lm");
  if (!run_program(command).succeeded())
    throw Error(command[0] + " could not link " + library.filename().string());
}

} // namespace ingot::compiler
