#include "compiler/artifact.h"
#include "compiler/emit/native.h"
#include "runtime/core/abi.h"

#include <llvm/ExecutionEngine/Orc/LLJIT.h>

namespace ingot::compiler {
namespace {

void expect(llvm::Error error) {
  if (error)
    throw Error("cannot load the compiled code: " + llvm::toString(std::move(error)));
}

template <typename T>
T expect(llvm::Expected<T> result) {
  expect(result.takeError());
  return std::move(*result);
}

} // namespace

runtime::Model load_in_process(const Artifact& artifact) {
  if (!artifact.target.is_native())
    throw Error("code for " + artifact.target.name + " cannot run in this process");
  initialize_llvm();
  std::shared_ptr<llvm::orc::LLJIT> linker = expect(llvm::orc::LLJITBuilder().create());
  expect(linker->addObjectFile(llvm::MemoryBuffer::getMemBufferCopy(artifact.object)));
  llvm::orc::ExecutorAddr address = expect(linker->lookup(artifact.name + INGOT_ABI_SYMBOL_SUFFIX));
  return runtime::Model(address.toPtr<const ingot_artifact*>(), linker);
}

} // namespace ingot::compiler
