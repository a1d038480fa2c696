#include "dialects/graph/location.h"

#include <ingot/error.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Path.h>
#include <mlir/IR/BuiltinAttributes.h>

using namespace mlir;

namespace ingot::graph {
namespace {

std::string describe(Location location, bool with_folder) {
  SmallVector<std::string, 2> parts;
  if (auto place = location->findInstanceOf<FileLineColLoc>()) {
    StringRef file = place.getFilename();
    parts.push_back(
        ((with_folder ? file : llvm::sys::path::filename(file)) + ":" + Twine(place.getLine()))
            .str());
  }
  if (auto named = location->findInstanceOf<NameLoc>())
    parts.push_back(named.getName().str());
  return llvm::join(parts, ": ");
}

} // namespace

Location make_location(MLIRContext* context, StringRef file, unsigned line, StringRef what) {
  return NameLoc::get(StringAttr::get(context, what), FileLineColLoc::get(context, file, line, 0));
}

Location gradient_location(Location location) {
  MLIRContext* context = location.getContext();
  return is_gradient(location)
             ? location
             : FusedLoc::get(location, StringAttr::get(context, "gradient"), context);
}

bool is_gradient(Location location) { return isa<FusedLocWith<StringAttr>>(location); }

std::string describe(Location location) { return describe(location, true); }

std::string describe_briefly(Location location) { return describe(location, false); }

void fail_at(Location location, const Twine& message) {
  std::string place = describe(location);
  throw Error(place.empty() ? message.str() : (place + ": " + message).str());
}

} // namespace ingot::graph
