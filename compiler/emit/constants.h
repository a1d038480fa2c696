// Constant data in an LLVM module.
#pragma once

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/Module.h>

namespace ingot::compiler {

/// A base for writers of C structs. LLVM pads them as a C compiler would.
class ConstantWriter {
protected:
  using Constant = llvm::Constant;

  explicit ConstantWriter(llvm::Module& module) : module_(module), b_(module.getContext()) {}

  Constant* record(llvm::ArrayRef<Constant*> fields) {
    return llvm::ConstantStruct::getAnon(module_.getContext(), fields);
  }
  Constant* null() { return llvm::ConstantPointerNull::get(b_.getPtrTy()); }
  Constant* function(const std::string& name) {
    return name.empty() ? null() : module_.getFunction(name);
  }
  Constant* count(const auto& list) { return b_.getInt32(list.size()); }

  Constant* place(Constant* value) {
    auto* global = new llvm::GlobalVariable(module_, value->getType(), /*isConstant=*/true,
                                            llvm::GlobalValue::PrivateLinkage, value);
    global->setUnnamedAddr(llvm::GlobalValue::UnnamedAddr::Global);
    return global;
  }
  Constant* text(llvm::StringRef value) {
    return place(llvm::ConstantDataArray::getString(module_.getContext(), value));
  }
  Constant* table(const auto& list, auto write) {
    llvm::SmallVector<Constant*> rows;
    for (const auto& item : list)
      rows.push_back(write(item));
    if (rows.empty())
      return null();
    return place(
        llvm::ConstantArray::get(llvm::ArrayType::get(rows[0]->getType(), rows.size()), rows));
  }

  llvm::Module& module_;
  llvm::IRBuilder<> b_;
};

} // namespace ingot::compiler
