// Symbolic integers: the extents in tensor types, and the indices in kernels.
#pragma once

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/Hashing.h>
#include <llvm/ADT/STLFunctionalExtras.h>
#include <llvm/ADT/SmallVector.h>
#include <llvm/ADT/StringRef.h>

#include <compare>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace ingot {

struct Atom;
using AtomRef = std::shared_ptr<const Atom>;

/// A polynomial with integer coefficients, always in one normal form: like terms are gathered and
/// sorted. Two sizes that are equal as polynomials therefore compare equal. Immutable, and cheap to
/// copy. Arithmetic on coefficients saturates, so that a limit on the result catches an overflow.
class Size {
public:
  struct Term {
    int64_t coefficient;
    llvm::SmallVector<AtomRef, 2> factors; // sorted, never empty
  };

  Size(int64_t value = 0) : constant_(value) {}
  explicit Size(const AtomRef& atom);
  explicit Size(const Term& term);

  /// A named size of the model, such as `batch`.
  static Size symbol(llvm::StringRef name);
  /// The index of a kernel's loop.
  static Size loop(unsigned position);
  /// An integer that a kernel computes, by its position among an op's operands.
  static Size operand(unsigned position);

  bool is_constant() const { return !terms_; }
  /// The term without any atom.
  int64_t constant() const { return constant_; }
  llvm::ArrayRef<Term> terms() const;
  /// The atom that this size consists of, if it is nothing more.
  const Atom* as_atom() const;

  /// Calls `visit` for every symbol, loop index and operand, at any depth.
  void for_each_leaf(llvm::function_ref<void(const Atom&)> visit) const;
  /// Replaces the leaves for which `replace` gives a value.
  Size substitute(llvm::function_ref<std::optional<Size>(const Atom&)> replace) const;
  /// Replaces every atom of the polynomial, without looking inside them.
  Size map_atoms(llvm::function_ref<Size(const AtomRef&)> replace) const;

  std::string str() const;

  friend Size operator+(const Size& a, const Size& b);
  friend Size operator*(const Size& a, const Size& b);
  friend Size operator-(const Size& a) { return a * -1; }
  friend Size operator-(const Size& a, const Size& b) { return a + -b; }
  /// An arbitrary but fixed order, for sorting; not an order of values.
  friend std::strong_ordering compare(const Size& a, const Size& b);
  friend bool operator==(const Size& a, const Size& b) { return compare(a, b) == 0; }
  friend llvm::hash_code hash_value(const Size& size);

private:
  Size(int64_t constant, std::vector<Term> terms);

  int64_t constant_ = 0;
  std::shared_ptr<const std::vector<Term>> terms_;
};

/// What a polynomial treats as a variable.
struct Atom {
  enum class Kind { symbol, loop, operand, floor_div, min, max };

  Kind kind;
  std::string name;      // of a symbol
  unsigned position = 0; // of a loop or an operand
  Size lhs, rhs;         // of the others

  bool is_leaf() const { return kind <= Kind::operand; }
};

/// Rounds towards minus infinity. Terms that `b` divides cancel, so `n*x / n` is `x` even where `n`
/// may be 0; otherwise a division by 0 gives 0.
Size floor_div(const Size& a, const Size& b);
/// Written with floor_div, so that splitting an index and joining it again cancels.
Size floor_mod(const Size& a, const Size& b);
Size ceil_div(const Size& a, int64_t b);
Size min_size(const Size& a, const Size& b);
Size max_size(const Size& a, const Size& b);
/// Applies the operation of an atom that is not a leaf.
Size combine(Atom::Kind kind, const Size& a, const Size& b);

using Sizes = llvm::SmallVector<Size, 4>;

Size product(llvm::ArrayRef<Size> sizes);
/// "[batch, 784]"
std::string to_string(llvm::ArrayRef<Size> sizes);
inline llvm::hash_code hash_value(const Sizes& sizes) {
  return llvm::hash_combine_range(sizes.begin(), sizes.end());
}

int64_t saturating_add(int64_t a, int64_t b);
int64_t saturating_mul(int64_t a, int64_t b);

} // namespace ingot
