// What keeps the ranks of a run in step. For a group of one, none of it does anything.
#pragma once

#include "runtime/support/boundary.h"

#include <array>
#include <span>

namespace ingot::train {

class Ranks {
public:
  explicit Ranks(ingot_group* group) : group_(group) {}

  std::int32_t index() const { return ingot_group_rank(group_); }
  std::int32_t count() const { return ingot_group_size(group_); }

  void sum(std::span<double> values) const {
    support::check(ingot_group_sum(group_, values.data(), std::ssize(values)));
  }

  bool any(bool own) const {
    double votes = own;
    sum({&votes, 1});
    return votes > 0;
  }

  /// Only the first rank runs `work`, but its failure is everyone's.
  void on_first(const auto& work) const {
    support::check(ingot_internal_agree(group_, index() == 0 ? support::guarded(work) : INGOT_OK));
  }

  /// Ranks that differ in this would wait for each other, or drift apart unseen.
  void require_same(std::uint64_t value, const std::string& what) const {
    std::array halves{static_cast<double>(value >> 32), static_cast<double>(value & UINT32_MAX)};
    const std::array expected{halves[0] * count(), halves[1] * count()};
    sum(halves);
    if (any(halves != expected))
      throw support::Failure(INGOT_INVALID_ARGUMENT, "the ranks differ in " + what);
  }

private:
  ingot_group* group_;
};

} // namespace ingot::train
