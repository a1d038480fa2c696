#include "compiler/gpu.h"

#include "compiler/support/diagnostics.h"
#include "compiler/support/process.h"

#include <mlir/Parser/Parser.h>

namespace ingot::compiler {

std::string text_of(mlir::Operation* op, bool with_locations) {
  std::string text;
  llvm::raw_string_ostream out(text);
  op->print(out, mlir::OpPrintingFlags().useLocalScope().enableDebugInfo(with_locations));
  return text + "\n";
}

std::string lower_through_halide(graph::ModelOp model, const gpu::Machine& machine,
                                 bool generates) {
  TemporaryFolder folder;
  write_file(folder / halide_files::machine,
             {reinterpret_cast<const char*>(&machine), sizeof machine});
  write_file(folder / halide_files::model, text_of(model, true));
  Outcome outcome = run_program({installation() / "libexec" / "ingot-halide", folder.path(),
                                 generates ? "generate" : "print"});
  if (!outcome.succeeded())
    throw InternalError("Halide could not compile the kernels" +
                        (outcome.signal.empty() ? "" : " (" + outcome.signal + ")"));

  mlir::OwningOpRef<mlir::Operation*> lowered;
  expect_success(model.getContext(), [&] {
    lowered = mlir::parseSourceString(read_file(folder / halide_files::model), model.getContext());
    return mlir::success(static_cast<bool>(lowered));
  });
  model.getRegion().takeBody(lowered.get()->getRegion(0));
  return read_file(folder / halide_files::program);
}

} // namespace ingot::compiler
