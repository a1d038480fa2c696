// Random sizes, each beside its value in plain integers.
#pragma once

#include "dialects/size/size.h"

#include <ostream>
#include <random>

namespace ingot {

inline std::ostream& operator<<(std::ostream& out, const Size& size) { return out << size.str(); }

namespace test {

/// A fixed sequence, so that a failure repeats.
class Random {
public:
  /// From `low` to `high`, inclusive.
  int64_t operator()(int64_t low, int64_t high) {
    return low + static_cast<int64_t>(engine_() % (high - low + 1));
  }

private:
  std::mt19937_64 engine_{1};
};

inline int64_t floor_quotient(int64_t a, int64_t b) {
  return b == 0 ? 0 : (a / b) - (a % b != 0 && (a < 0) != (b < 0));
}

/// The values of the symbols `a`, `b`, ... and of the loop indices.
struct Point {
  std::vector<int64_t> symbols, loops;

  /// Walks the normal form, with none of the algebra's own arithmetic.
  int64_t operator()(const Size& size) const {
    int64_t sum = size.constant();
    for (const Size::Term& term : size.terms()) {
      int64_t value = term.coefficient;
      for (const AtomRef& atom : term.factors)
        value *= (*this)(*atom);
      sum += value;
    }
    return sum;
  }

  int64_t operator()(const Atom& atom) const {
    if (atom.is_leaf())
      return atom.kind == Atom::Kind::loop ? loops.at(atom.position)
                                           : symbols.at(atom.name[0] - 'a');
    int64_t x = (*this)(atom.lhs), y = (*this)(atom.rhs);
    if (atom.kind == Atom::Kind::floor_div)
      return floor_quotient(x, y);
    return atom.kind == Atom::Kind::min ? std::min(x, y) : std::max(x, y);
  }
};

struct Expression {
  Size size;
  int64_t value;
};

/// A tree of every operation over the point's leaves. It never divides by a size that is 0 at the
/// point, since `n*x / n` cancels by design.
inline Expression random_expression(Random& random, const Point& point, int depth) {
  if (depth == 0) {
    int64_t symbols = std::ssize(point.symbols);
    int64_t leaf = random(-1, symbols + std::ssize(point.loops) - 1), number = random(-3, 6);
    if (leaf < 0)
      return {number, number};
    if (leaf < symbols)
      return {Size::symbol(std::string(1, static_cast<char>('a' + leaf))), point.symbols[leaf]};
    return {Size::loop(leaf - symbols), point.loops[leaf - symbols]};
  }
  Expression x = random_expression(random, point, depth - 1);
  Expression y = random_expression(random, point, static_cast<int>(random(0, depth - 1)));
  switch (random(y.value == 0 ? 2 : 0, 7)) {
  case 0:
    return {floor_div(x.size, y.size), floor_quotient(x.value, y.value)};
  case 1:
    return {floor_mod(x.size, y.size), x.value - (floor_quotient(x.value, y.value) * y.value)};
  case 2:
    return {min_size(x.size, y.size), std::min(x.value, y.value)};
  case 3:
    return {max_size(x.size, y.size), std::max(x.value, y.value)};
  case 4:
    return {x.size - y.size, x.value - y.value};
  case 5:
    return {x.size * y.size, x.value * y.value};
  default:
    return {x.size + y.size, x.value + y.value};
  }
}

} // namespace test
} // namespace ingot
