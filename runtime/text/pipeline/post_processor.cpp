#include "runtime/text/pipeline/post_processor.h"

#include "runtime/text/failure.h"

#include <algorithm>

namespace ingot::text {
namespace {

using Source = spec::Slot::Source;
using Strategy = spec::Truncation::Strategy;

void truncate(TextIds& texts, std::size_t room, const spec::Truncation& truncation) {
  const std::size_t first = texts.first.size(), second = texts.second ? texts.second->size() : 0;
  if (first + second <= room)
    return;
  const auto keep = [&](Ids& ids, std::size_t count) {
    const auto excess = static_cast<std::ptrdiff_t>(ids.size() - count);
    const auto start = truncation.left ? ids.begin() : ids.end() - excess;
    ids.erase(start, start + excess);
  };

  if (truncation.strategy == Strategy::longest_first || room == 0) {
    const std::size_t of_shorter = std::min({first, second, room / 2});
    const std::size_t of_first = first > second ? room - of_shorter : of_shorter;
    keep(texts.first, of_first);
    if (texts.second)
      keep(*texts.second, room - of_first);
    return;
  }
  const bool cuts_first = truncation.strategy == Strategy::only_first;
  const std::size_t other = cuts_first ? second : first;
  if (other >= room)
    throw Failure(INGOT_OUT_OF_RANGE, std::string("the tokenizer truncates only the ") +
                                          (cuts_first ? "first" : "second") +
                                          " text, but the other leaves it no room in " +
                                          std::to_string(truncation.max_length) + " tokens");
  keep(cuts_first ? texts.first : *texts.second, room - other);
}

} // namespace

Encoding lay_out(TextIds texts, const spec::Layout& layout, bool bare,
                 const std::optional<spec::Truncation>& truncation) {
  const std::vector<spec::Slot>& slots = texts.second ? layout.pair : layout.single;
  if (truncation) {
    std::size_t added = 0;
    for (const spec::Slot& slot : slots)
      added += bare ? 0 : slot.ids.size();
    if (added > truncation->max_length)
      throw Failure(INGOT_OUT_OF_RANGE,
                    "cannot truncate to a length of " + std::to_string(truncation->max_length) +
                        ": the tokenizer adds " + std::to_string(added) + " tokens of its own");
    truncate(texts, truncation->max_length - added, *truncation);
  }

  Encoding encoding;
  const auto append = [&](const Ids& ids, std::int32_t type_id) {
    encoding.ids.insert(encoding.ids.end(), ids.begin(), ids.end());
    encoding.type_ids.resize(encoding.ids.size(), type_id);
  };
  for (const spec::Slot& slot : slots) {
    if (slot.source == Source::first)
      append(texts.first, slot.type_id);
    else if (slot.source == Source::second && texts.second)
      append(*texts.second, slot.type_id);
    else if (!bare)
      append(slot.ids, slot.type_id);
  }
  encoding.attention_mask.assign(encoding.ids.size(), 1);
  return encoding;
}

void pad(Encoding& encoding, const spec::Padding& padding) {
  std::size_t length = padding.length > 0 ? padding.length : encoding.ids.size();
  if (padding.multiple > 0)
    length = (length + padding.multiple - 1) / padding.multiple * padding.multiple;
  const auto fill = [&](std::vector<std::int32_t>& values, std::int32_t value) {
    if (length > values.size())
      values.insert(padding.left ? values.begin() : values.end(), length - values.size(), value);
  };
  fill(encoding.ids, padding.id);
  fill(encoding.type_ids, padding.type_id);
  fill(encoding.attention_mask, 0);
}

} // namespace ingot::text
