// Runs single passes on IR text, for those who work on the compiler.
#include "dialects/kernel/kernel.h"
#include "passes/passes.h"

#include <llvm/Support/CommandLine.h>
#include <mlir/Tools/mlir-opt/MlirOptMain.h>
#include <mlir/Transforms/Passes.h>

int main(int argc, char** argv) {
  using namespace ingot;
  const cpu::Machine* machines[] = {&cpu::sse4, &cpu::avx2, &cpu::avx512, &cpu::neon};
  enum Choice { sse4, avx2, avx512, neon };
  llvm::cl::opt<Choice> choice(
      "machine", llvm::cl::desc("The machine for the CPU's passes"), llvm::cl::init(avx2),
      llvm::cl::values(clEnumVal(sse4, "SSE4"), clEnumVal(avx2, "AVX2"),
                       clEnumVal(avx512, "AVX-512"), clEnumVal(neon, "NEON")));
  passes::register_passes([&] { return *machines[choice]; });
  mlir::registerCSEPass();

  mlir::DialectRegistry dialects;
  dialects.insert<graph::GraphDialect, kernel::KernelDialect>();
  return mlir::asMainReturnCode(mlir::MlirOptMain(argc, argv, "Ingot's passes", dialects));
}
