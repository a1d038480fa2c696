// The files in page/, which the build embeds.
#pragma once

namespace ingot::view::page {

extern const char *const html, *const style, *const script;

} // namespace ingot::view::page
