// ingot-halide FOLDER generate|print: the process in which Halide runs. See compiler/gpu.h.
#include "compiler/gpu.h"
#include "compiler/halide/lower.h"
#include "compiler/support/process.h"
#include "dialects/kernel/kernel.h"

#include <llvm/Support/thread.h>
#include <mlir/Parser/Parser.h>

#include <iostream>

namespace ingot::compiler {
namespace {

void run(const std::filesystem::path& folder, bool generates) {
  gpu::Machine machine{};
  read_file(folder / halide_files::machine).copy(reinterpret_cast<char*>(&machine), sizeof machine);
  mlir::MLIRContext context(mlir::MLIRContext::Threading::DISABLED);
  context.loadDialect<kernel::KernelDialect>();
  auto model = mlir::parseSourceString(read_file(folder / halide_files::model), &context);
  if (!model)
    throw std::runtime_error("the model does not parse");

  std::vector<gpu::DeviceFunction> functions =
      gpu::lower(llvm::cast<graph::ModelOp>(*model), machine);
  write_file(folder / halide_files::model, text_of(*model, true));
  std::ostringstream program;
  if (generates)
    program << generate_program(machine.api, functions);
  else
    for (const gpu::DeviceFunction& function : functions)
      program << '\n' << function.name << ":\n" << function.body;
  write_file(folder / halide_files::program, program.str());
}

} // namespace
} // namespace ingot::compiler

int main(int argc, char** argv) {
  if (argc != 3) {
    std::cerr << "ingot-halide is a part of `ingot compile`, and is not run by hand\n";
    return 1;
  }
  // Each value of a kernel is a statement inside the one before it, and Halide recurses.
  constexpr unsigned stack_bytes = 1U << 30;
  int status = 1;
  llvm::thread(std::optional(stack_bytes), [&] {
    try {
      ingot::compiler::run(argv[1], std::string_view(argv[2]) == "generate");
      status = 0;
    } catch (const Halide::Error& error) {
      std::cerr << error.what() << '\n';
    } catch (const std::exception& error) {
      std::cerr << error.what() << '\n';
    }
  }).join();
  return status;
}
