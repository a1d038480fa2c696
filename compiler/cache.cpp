#include "compiler/cache.h"

#include "compiler/support/process.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Config/llvm-config.h>
#include <llvm/Support/BLAKE3.h>
#include <llvm/Support/CachePruning.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/MemoryBuffer.h>

#include <random>

namespace ingot::compiler {
namespace {

namespace fs = std::filesystem;

constexpr uint64_t max_cache_bytes = uint64_t{1} << 30;
/// llvm::pruneCache removes no other files.
constexpr const char* entry_prefix = "llvmcache-";

std::string digest(llvm::StringRef bytes) {
  return llvm::toHex(llvm::BLAKE3::hash(llvm::arrayRefFromStringRef(bytes)));
}

/// Changes whenever this library's file does.
std::optional<std::string> build_identity() {
  llvm::sys::fs::file_status file;
  if (llvm::sys::fs::status(library_file().string(), file))
    return std::nullopt;
  return llvm::formatv("{} {} {}", LLVM_VERSION_STRING, file.getSize(),
                       file.getLastModificationTime().time_since_epoch().count());
}

// An entry is the digest of its contents, a zero, and the contents.

std::optional<std::string> read_entry(const fs::path& path) {
  auto file = llvm::MemoryBuffer::getFile(path.string());
  if (!file)
    return std::nullopt;
  auto [expected, contents] = (*file)->getBuffer().split('\0');
  return expected == digest(contents) ? std::optional(contents.str()) : std::nullopt;
}

void write_entry(const fs::path& path, const std::string& contents) {
  // With an entry's prefix, what a killed compile leaves is pruned like the rest.
  fs::path staging = path;
  staging += "." + llvm::utohexstr(std::random_device()());
  std::error_code failure;
  fs::create_directories(path.parent_path(), failure);
  try {
    write_file(staging, digest(contents) + '\0' + contents);
    fs::rename(staging, path);
  } catch (const std::exception&) {
    fs::remove(staging, failure);
    return;
  }
  llvm::CachePruningPolicy policy;
  policy.Interval = std::chrono::seconds(0);
  policy.MaxSizeBytes = max_cache_bytes;
  policy.Expiration = std::chrono::days(30);
  llvm::pruneCache(path.parent_path().string(), policy);
}

} // namespace

std::string cached(const fs::path& folder, llvm::function_ref<std::string()> describe,
                   llvm::function_ref<std::string()> make) {
  std::optional<std::string> build = folder.empty() ? std::nullopt : build_identity();
  std::string description = build ? describe() : "";
  if (description.empty())
    return make();
  fs::path entry = folder / (entry_prefix + digest(*build + '\n' + description));
  if (std::optional<std::string> known = read_entry(entry))
    return std::move(*known);
  std::string contents = make();
  // A source that was saved meanwhile would otherwise be kept under its old description.
  if (describe() == description)
    write_entry(entry, contents);
  return contents;
}

} // namespace ingot::compiler
