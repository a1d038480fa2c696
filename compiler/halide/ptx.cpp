#include "compiler/halide/ptx.h"

#include <llvm/ADT/StringExtras.h>

namespace ingot::gpu {
namespace {

using llvm::StringRef;

/// Halide counts shared memory from the address 0, where devices from sm_90 on keep a reserved
/// kilobyte.
std::string relocated(StringRef line) {
  auto [before, address] = line.split('[');
  if (!before.contains(".shared.") || address.empty())
    return line.str();
  if (!address.starts_with('%'))
    return (before + "[%shared_base+" + address).str();
  StringRef pointer = address.take_until([](char c) { return c == '+' || c == ']'; });
  return ("\tadd.s64 \t%shared_at, %shared_base, " + pointer + ";\n" + before + "[%shared_at" +
          address.drop_front(pointer.size()))
      .str();
}

/// From `.entry` to the closing brace. Without a block's size, ptxas may take more registers than a
/// launch can have. Without a number of blocks, it spills a few to fit one more block in.
std::string mend_kernel(StringRef text, int threads) {
  auto [head, body] = text.split('{');
  std::string kernel = head.str() + ".maxntid " + std::to_string(threads) + ", 1, 1\n";
  if (!body.contains(".shared."))
    return kernel + "{" + body.str();
  kernel += ".minnctapersm 1\n{\n\t.reg .b64 \t%shared_base;\n\t.reg .b64 \t%shared_at;\n"
            "\tmov.u64 \t%shared_base, ingot_shared;";
  return kernel + llvm::join(llvm::map_range(llvm::split(body, '\n'), relocated), "\n");
}

} // namespace

std::string mend_ptx(const std::string& ptx, const std::vector<DeviceFunction>& functions) {
  std::string mended = ptx;
  for (const DeviceFunction& function : functions) {
    size_t start = mended.find(".entry " + function.name + "(");
    assert(start != std::string::npos);
    size_t length = mended.find("\n}", start) - start;
    mended.replace(start, length,
                   mend_kernel(StringRef(mended).substr(start, length), function.threads));
  }
  const StringRef header_end = ".address_size 64\n";
  return mended.insert(mended.find(header_end) + header_end.size(),
                       "\n.extern .shared .align 128 .b8 ingot_shared[];\n");
}

} // namespace ingot::gpu
