#pragma once

#include <memory>
#include <string>

namespace llvm::orc {
class LLJIT;
} // namespace llvm::orc

namespace ingot::compiler {

/// An object file, linked into this process for as long as a copy of this lives.
class LinkedObject {
public:
  explicit LinkedObject(const std::string& object);

  void* address_of(const std::string& symbol) const;

private:
  std::shared_ptr<llvm::orc::LLJIT> linker_;
};

} // namespace ingot::compiler
