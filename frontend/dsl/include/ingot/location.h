// The user's file and line, which errors name.
#pragma once

#include <string>

namespace ingot {

/// Like std::source_location, which older versions of clang lack.
struct Location {
  const char* file = "";
  int line = 0;

  /// As a default argument, the place of the call.
  static constexpr Location current(const char* file = __builtin_FILE(),
                                    int line = __builtin_LINE()) {
    return {file, line};
  }
};

/// While one lives, errors name its location rather than any place in the code that it calls. A
/// layer makes one from its caller's location. Where several live, the outermost counts.
class CallSite {
public:
  CallSite(std::string name, Location location);
  ~CallSite();
  CallSite(const CallSite&) = delete;
  CallSite& operator=(const CallSite&) = delete;

  /// Throws an Error with the location and the name in front of `message`.
  [[noreturn]] void fail(const std::string& message) const;
};

} // namespace ingot
