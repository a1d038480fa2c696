// Generated code, cut into its functions.
#pragma once

#include "compiler/view/tables.h"

namespace ingot::view {

class Listing {
public:
  /// Assembly, PTX or OpenCL C. On a CPU, `module` is what it was generated from.
  Listing(std::string text, mlir::Operation* module);

  /// The number of a function, which is listed along with those that it calls; or `none`, if its
  /// code is in another file.
  int add(llvm::StringRef name);

  json::Array all;

private:
  std::string text_;
  llvm::StringMap<llvm::StringRef> bodies_;
  llvm::StringMap<mlir::Operation*> definitions_;
  llvm::StringMap<int> numbers_;
};

/// The function that an op calls or takes the address of, if any.
llvm::StringRef referenced_symbol(mlir::Operation* op);

} // namespace ingot::view
