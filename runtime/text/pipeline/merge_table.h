// Finds the merge of two tokens. Encoding spends most of its time here, so the table is flat.
#pragma once

#include "runtime/text/spec.h"

#include <bit>

namespace ingot::text {

class MergeTable {
public:
  struct Merge {
    Id left = no_id;
    Id right = no_id;
    Id result = no_id;
    std::uint32_t rank = 0;
  };

  /// With room for `count` merges.
  explicit MergeTable(std::size_t count) : slots_(std::bit_ceil((2 * count) + 1)) {}

  /// Replaces an earlier merge of the same pair.
  void insert(const Merge& merge) { slots_[locate(merge.left, merge.right)] = merge; }

  /// The result is no_id if the pair does not merge.
  const Merge& find(Id left, Id right) const { return slots_[locate(left, right)]; }

private:
  std::size_t locate(Id left, Id right) const {
    constexpr std::uint64_t golden_ratio = 0x9E3779B97F4A7C15;
    const std::uint64_t pair = (static_cast<std::uint64_t>(left) * max_vocabulary_size) + right;
    for (std::size_t probe = (pair * golden_ratio) >> 36;; probe++) {
      const std::size_t index = probe & (slots_.size() - 1);
      const Merge& slot = slots_[index];
      if (slot.result == no_id || (slot.left == left && slot.right == right))
        return index;
    }
  }

  std::vector<Merge> slots_;
};

} // namespace ingot::text
