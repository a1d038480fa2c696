// How messages and files write names and numbers, whatever the locale.
#pragma once

#include "runtime/support/failure.h"

#include <cstdint>
#include <string>
#include <vector>

namespace ingot::train {

using support::check;
using support::Failure;

/// With a space for each control character, so that it stays on its line and cannot steer a
/// terminal.
std::string printable(std::string_view text);

/// In single quotes, and cut if it is long.
std::string shown(std::string_view text);

/// "'a', 'b'", up to a dozen of them, or "none".
std::string shown(const std::vector<std::string>& names);

/// The shortest text that reads back as the same number, or else one with at most `digits`.
std::string number_text(double value, int digits = 0);

/// "[28, 28]", with "any" for a negative extent.
std::string shape_text(const std::vector<std::int64_t>& shape);

} // namespace ingot::train
