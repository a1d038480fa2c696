// The generated C header, and the C names in it.
#pragma once

#include "compiler/emit/interface.h"

namespace ingot::compiler {

/// A name that is safe as the prefix of C symbols and of file names.
std::string model_identifier(llvm::StringRef name);

std::string write_header(const Interface& interface);

} // namespace ingot::compiler
