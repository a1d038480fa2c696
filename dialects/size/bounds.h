// What follows from the bounds of named sizes.
#pragma once

#include "dialects/size/size.h"

#include <map>
#include <set>

namespace ingot {

/// Inclusive at both ends.
struct Interval {
  int64_t min = 0;
  int64_t max = 0;

  bool contains(int64_t value) const { return min <= value && value <= max; }
};

/// Where a named size gets its value: from a call's inputs, when a context is created, or while a
/// call runs.
enum class Binding { input, context, local };

/// The bounds of a model's named sizes, none of which is negative. The sizes given to it hold only
/// symbols that it knows.
class Bounds {
public:
  void declare(llvm::StringRef name, Interval interval, Binding binding = Binding::input);
  /// Declares a local size with a new name that starts with `prefix`, and gives that name.
  std::string declare_local(llvm::StringRef prefix, Interval interval);
  bool is_local(llvm::StringRef name) const { return local_.contains(name); }
  bool is_per_context(llvm::StringRef name) const { return per_context_.contains(name); }
  bool knows(llvm::StringRef name) const { return symbols_.contains(name); }

  /// An interval that holds every value of `size`, though maybe not the tightest.
  Interval range(const Size& size) const;
  int64_t max(const Size& size) const { return range(size).max; }

  /// A size that is at least `size`, uses no local size, and never falls when one that inputs bind
  /// grows.
  Size increasing_bound(const Size& size) const;

private:
  Interval range(const Size& size, int atoms_to_open) const;
  Interval range_by_terms(const Size& size) const;
  Interval range(const Atom& atom) const;

  std::map<std::string, Interval, std::less<>> symbols_;
  std::set<std::string, std::less<>> local_, per_context_;

  struct Less {
    bool operator()(const Size& a, const Size& b) const { return compare(a, b) < 0; }
  };
  /// Without it, the time would grow exponentially with the nesting of atoms.
  mutable std::map<Size, Interval, Less> known_;
};

/// Whether `size` is a sum of terms none of which can be negative, whatever the bounds.
bool is_plainly_nonnegative(const Size& size);

} // namespace ingot
