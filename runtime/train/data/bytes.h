// What the parsers read: the contents of a file, or of anything else.
#pragma once

#include <memory>
#include <string>
#include <string_view>

namespace ingot::train {

struct Bytes {
  std::string origin; ///< for messages
  std::string_view view;
  std::shared_ptr<const void> owner = {};
};

Bytes map_file(const std::string& path);
Bytes own_bytes(std::string origin, std::string contents);

/// The contents of gzipped bytes. Any others pass through.
Bytes gunzipped(Bytes bytes);

} // namespace ingot::train
