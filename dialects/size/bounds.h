// What follows from the bounds of named sizes.
#pragma once

#include "dialects/size/size.h"

#include <map>

namespace ingot {

/// Inclusive at both ends.
struct Interval {
  int64_t min = 0;
  int64_t max = 0;

  bool contains(int64_t value) const { return min <= value && value <= max; }
};

/// The bounds of a model's named sizes, none of which is negative. The sizes given to it hold only
/// symbols that it knows.
class Bounds {
public:
  void declare(llvm::StringRef name, Interval interval) { symbols_[name.str()] = interval; }
  bool knows(llvm::StringRef name) const { return symbols_.contains(name); }

  /// An interval that holds every value of `size`, though maybe not the tightest.
  Interval range(const Size& size) const { return range(size, /*atoms_to_open=*/6); }
  int64_t max(const Size& size) const { return range(size).max; }

  /// A size that is at least `size`, and never falls when a named size grows.
  Size increasing_bound(const Size& size) const;

private:
  Interval range(const Size& size, int atoms_to_open) const;
  Interval range_by_terms(const Size& size) const;
  Interval range(const Atom& atom) const;

  std::map<std::string, Interval, std::less<>> symbols_;
};

/// Whether `size` is a sum of terms none of which can be negative, whatever the bounds.
bool is_plainly_nonnegative(const Size& size);

} // namespace ingot
