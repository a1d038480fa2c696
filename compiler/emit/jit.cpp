#include "compiler/emit/jit.h"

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

LinkedObject::LinkedObject(const std::string& object) {
  initialize_llvm();
  linker_ = expect(llvm::orc::LLJITBuilder().create());
  expect(linker_->addObjectFile(llvm::MemoryBuffer::getMemBufferCopy(object)));
}

void* LinkedObject::address_of(const std::string& symbol) const {
  return expect(linker_->lookup(symbol)).toPtr<void*>();
}

runtime::Model load_in_process(const Artifact& artifact) {
  if (!artifact.target.is_native())
    throw Error("code for " + artifact.target.name + " cannot run in this process");
  auto linked = std::make_shared<LinkedObject>(artifact.object);
  void* descriptor = linked->address_of(artifact.name + INGOT_ABI_SYMBOL_SUFFIX);
  return runtime::Model(static_cast<const ingot_artifact*>(descriptor), linked);
}

} // namespace ingot::compiler
