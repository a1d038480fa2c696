// Whole files, through the files library.
#pragma once

#include <string>
#include <string_view>

namespace ingot::text {

bool is_folder(const std::string& path);
bool exists(const std::string& path);

/// The file's text, without a byte-order mark. Fails unless it is UTF-8.
std::string read_text_file(const std::string& path);
void write_file_atomically(const std::string& path, std::string_view bytes);

} // namespace ingot::text
