// What the parts of a report refer to by number. page/model.js describes the JSON.
#pragma once

#include "dialects/size/size.h"

#include <llvm/Support/JSON.h>
#include <mlir/IR/AsmState.h>
#include <mlir/IR/Operation.h>

#include <map>
#include <set>

namespace ingot::view {

namespace json = llvm::json;

/// Sizes as expressions, so that the page can work them out for any values of the named ones.
class Expressions {
public:
  int add(const Size& size);

  json::Array all; // each uses only those before it

private:
  json::Object describe(const Size& size);

  struct Less {
    bool operator()(const Size& a, const Size& b) const { return compare(a, b) < 0; }
  };
  std::map<Size, int, Less> numbers_;
};

/// The calls that ops come from, and the text of their lines.
class Places {
public:
  int add(mlir::Location location);
  json::Array files() const;

  json::Array all;

private:
  std::map<std::tuple<int, unsigned, std::string, bool>, int> numbers_;
  llvm::MapVector<llvm::StringRef, std::set<unsigned>> lines_;
};

/// Prints single ops with the names that their values have in the whole entry point.
class IrPrinter {
public:
  explicit IrPrinter(mlir::Operation* entry);

  std::string name(mlir::Value value);
  std::string text(mlir::Operation* op);
  /// Without what its regions hold.
  std::string first_line(mlir::Operation* op);

private:
  mlir::AsmState state_;
};

} // namespace ingot::view
