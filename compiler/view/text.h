// Users' names and source lines, made fit to show.
#pragma once

#include <llvm/ADT/StringRef.h>

#include <map>
#include <set>
#include <string>

namespace ingot::view {

/// Valid UTF-8 on one line, cut after `limit` characters. Stray bytes, and characters that would be
/// invisible or turn the text around, are spelled as in C++.
std::string printable(llvm::StringRef text, size_t limit = 200);

/// These lines of a file and their neighbours, by number. Gives nothing unless it can be read and
/// is named like source code: a saved graph can name any file, and pages get passed on.
std::map<unsigned, std::string> read_source_lines(llvm::StringRef path,
                                                  const std::set<unsigned>& lines);

} // namespace ingot::view
