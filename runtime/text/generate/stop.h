// Ends a stream of text before the first of some stop texts.
#pragma once

#include <algorithm>
#include <string>
#include <vector>

namespace ingot::text {

class StopFilter {
public:
  explicit StopFilter(std::vector<std::string> stops = {}) : stops_(std::move(stops)) {}

  /// Gives the text that is now known to come before any stop. `is_last` holds nothing back.
  std::string push(const std::string& text, bool is_last) {
    held_ += text;
    std::size_t clear = held_.size();
    for (const std::string& stop : stops_)
      clear = std::min(clear, held_.find(stop));
    has_stopped_ = clear < held_.size();
    if (!has_stopped_ && !is_last)
      for (clear = 0; clear < held_.size() && !may_start_stop(clear);)
        ++clear;
    std::string given = held_.substr(0, clear);
    held_.erase(0, clear);
    return given;
  }

  bool has_stopped() const { return has_stopped_; }

private:
  bool may_start_stop(std::size_t at) const {
    const std::string_view rest = std::string_view(held_).substr(at);
    return std::ranges::any_of(stops_,
                               [&](const std::string& stop) { return stop.starts_with(rest); });
  }

  std::vector<std::string> stops_;
  std::string held_;
  bool has_stopped_ = false;
};

} // namespace ingot::text
