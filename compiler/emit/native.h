// LLVM's part: optimising generated code, and turning it into machine code.
#pragma once

#include "compiler/target.h"

#include <llvm/IR/LLVMContext.h>
#include <llvm/IR/Module.h>
#include <llvm/Target/TargetMachine.h>
#include <mlir/IR/BuiltinOps.h>

namespace ingot::compiler {

/// Registers LLVM's back ends, once.
void initialize_llvm();

/// Converts the vector, scf and arith dialects away, in place, and translates the result.
std::unique_ptr<llvm::Module> to_llvm(mlir::ModuleOp module, llvm::LLVMContext& context);

class NativeModule {
public:
  NativeModule(mlir::ModuleOp module, Target target);

  llvm::Module& module() { return *module_; }
  void optimize();

  std::string text() const;
  std::string assembly();
  /// This uses the module up.
  std::string object() { return generate(*module_, llvm::CodeGenFileType::ObjectFile); }

private:
  std::string generate(llvm::Module& module, llvm::CodeGenFileType type);

  Target target_;
  llvm::LLVMContext context_;
  std::unique_ptr<llvm::TargetMachine> machine_;
  std::unique_ptr<llvm::Module> module_;
};

} // namespace ingot::compiler
