// Files of text.
#pragma once

#include "runtime/support/files.h"

namespace ingot::text {

using support::exists;
using support::is_folder;
using support::write_file_atomically;

/// The file's text, without a byte-order mark. Fails unless it is UTF-8.
std::string read_text_file(const std::string& path);

} // namespace ingot::text
