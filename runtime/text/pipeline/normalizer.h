// Rewrites text before it is split.
#pragma once

#include "runtime/text/spec.h"

#include <functional>

namespace ingot::text {

struct NormalizedText {
  std::string text;
  /// Whether its first character still stands for the first of the input.
  bool starts_input = false;
};

class Normalizer {
public:
  using Step = std::function<void(NormalizedText&)>;

  explicit Normalizer(const std::vector<spec::Normalizer>& steps);
  NormalizedText operator()(std::string_view text, bool starts_input = false) const;

private:
  std::vector<Step> steps_;
};

} // namespace ingot::text
