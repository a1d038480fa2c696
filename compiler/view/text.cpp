#include "compiler/view/text.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/ConvertUTF.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Path.h>

namespace ingot::view {
namespace {

constexpr uint64_t max_source_bytes = 64 << 20;
constexpr size_t max_source_columns = 400;
constexpr unsigned neighbouring_lines = 2;

bool needs_spelling(llvm::UTF32 c) {
  constexpr std::pair<llvm::UTF32, llvm::UTF32> ranges[] = {{0, 0x1f},        {0x7f, 0x9f},
                                                            {0x2028, 0x202e}, {0x2066, 0x2069},
                                                            {0xfeff, 0xfeff}, {0xfffe, 0xffff}};
  return llvm::any_of(ranges, [&](auto range) { return range.first <= c && c <= range.second; });
}

std::string spell(llvm::UTF32 c) {
  if (c == '\n' || c == '\r' || c == '\t')
    return c == '\n' ? "\\n" : c == '\r' ? "\\r" : "\\t";
  return c < 0x80 ? "\\x" + llvm::utohexstr(c, true, 2) : "\\u" + llvm::utohexstr(c, true, 4);
}

bool is_source_file(llvm::StringRef path) {
  uint64_t bytes = 0;
  return llvm::is_contained({".c", ".cc", ".cpp", ".cxx", ".h", ".hh", ".hpp", ".hxx", ".inc",
                             ".inl", ".ipp", ".mlir"},
                            llvm::sys::path::extension(path)) &&
         !path.contains('\0') && llvm::sys::fs::is_regular_file(path) &&
         !llvm::sys::fs::file_size(path, bytes) && bytes <= max_source_bytes;
}

} // namespace

std::string printable(llvm::StringRef text, size_t limit) {
  std::string shown;
  for (const llvm::UTF8* at = text.bytes_begin(); at != text.bytes_end();) {
    if (limit-- == 0)
      return shown + "…";
    const llvm::UTF8* next = at;
    llvm::UTF32 c = 0;
    if (llvm::convertUTF8Sequence(&next, text.bytes_end(), &c, llvm::strictConversion) !=
        llvm::conversionOK) {
      shown += "\\x" + llvm::utohexstr(*at++, true, 2);
      continue;
    }
    shown += needs_spelling(c) ? spell(c) : std::string(at, next);
    at = next;
  }
  return shown;
}

std::map<unsigned, std::string> read_source_lines(llvm::StringRef path,
                                                  const std::set<unsigned>& lines) {
  std::map<unsigned, std::string> found;
  if (!is_source_file(path))
    return found;
  auto file = llvm::MemoryBuffer::getFile(path);
  if (!file)
    return found;
  llvm::StringRef rest = (*file)->getBuffer(), line;
  rest.consume_front("\xef\xbb\xbf");
  for (unsigned number = 1; !rest.empty(); ++number) {
    std::tie(line, rest) = rest.split('\n');
    auto near = lines.lower_bound(number - std::min(number, neighbouring_lines));
    if (near == lines.end() || *near > number + neighbouring_lines)
      continue;
    std::string spaced = llvm::join(llvm::split(line.rtrim('\r'), '\t'), "    ");
    found[number] = printable(spaced, max_source_columns);
  }
  return found;
}

} // namespace ingot::view
