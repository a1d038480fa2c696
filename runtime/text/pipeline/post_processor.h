// Lays out the tokens of one text or two as the model expects them.
#pragma once

#include "runtime/text/spec.h"

namespace ingot::text {

struct Encoding {
  Ids ids;
  std::vector<std::int32_t> type_ids;
  std::vector<std::int32_t> attention_mask;
};

struct TextIds {
  Ids first;
  std::optional<Ids> second;
};

/// `bare` leaves out the layout's own tokens. Truncation counts them, and never removes them.
Encoding lay_out(TextIds texts, const spec::Layout& layout, bool bare,
                 const std::optional<spec::Truncation>& truncation);

void pad(Encoding& encoding, const spec::Padding& padding);

} // namespace ingot::text
