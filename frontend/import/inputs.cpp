#include "frontend/import/inputs.h"

#include <utility>

namespace ingot {
namespace {

thread_local InputLog* innermost = nullptr;

} // namespace

InputLog::InputLog() : outer_(std::exchange(innermost, this)) {}

InputLog::~InputLog() { innermost = outer_; }

void InputLog::note(const std::filesystem::path& path) {
  // What is missing would keep a build from ever being up to date.
  if (std::error_code ignored; innermost && std::filesystem::exists(path, ignored))
    innermost->paths_.insert(std::filesystem::absolute(path));
}

} // namespace ingot
