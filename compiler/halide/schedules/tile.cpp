#include "compiler/halide/schedules/tile.h"

#include "compiler/halide/scalars.h"

namespace ingot::gpu {
namespace {

/// Moves each term to other banks of shared memory, and keeps groups of four aligned.
constexpr int padding = 4;
constexpr int unrolled_terms = 4;

/// One operand's way from memory, through registers and shared memory, to the threads that use it.
class Stage {
public:
  Stage(Code& code, const char* name, Halide::Type type, int share, const Tile::Operand& operand)
      : code_(code), operand_(operand), share_(share), run_(std::min(share, 4)),
        lines_(share * Tile::side), fetched_(code.registers(type, share)),
        used_(code.registers(type, share)),
        shared_(code.shared(name, type, Tile::depth * (lines_ + padding))) {}

  /// Terms past the end are zeros.
  void fetch(const Expr& first, const Expr& count) const {
    code_.unrolled(share_, [&](const Expr& i) {
      Expr term = code_.let(first + term_of(i));
      Expr element = operand_.element(code_.let(line_of(i)), code_.let(min(term, count - 1)));
      fetched_.set(i, select(term < count, element, zero(element.type())));
    });
  }

  void publish() const {
    code_.unrolled(share_, [&](const Expr& i) {
      Expr line = code_.let(line_of(i));
      shared_.set(place(term_of(i), line % Tile::side, line / Tile::side), fetched_[i]);
    });
  }

  /// Loads the elements of one term that a thread at this position needs.
  const Array& use(const Expr& term, const Expr& position) const {
    code_.unrolled(share_, [&](const Expr& i) { used_.set(i, shared_[place(term, position, i)]); });
    return used_;
  }

private:
  // With as many terms as a side has threads, a thread fetches as many elements as it uses.
  static_assert(Tile::depth == Tile::side);

  Expr line_of(const Expr& i) const {
    return operand_.lies_along_terms ? i * Tile::side + Code::thread() / Tile::depth
                                     : Code::thread() % lines_;
  }
  Expr term_of(const Expr& i) const {
    return operand_.lies_along_terms ? Code::thread() % Tile::depth
                                     : i * (Tile::threads / lines_) + Code::thread() / lines_;
  }

  /// A thread's lines lie far apart in the tile, but side by side here, so that one load takes
  /// four.
  Expr place(const Expr& term, const Expr& position, const Expr& i) const {
    return term * (lines_ + padding) + position * run_ +
           (i / run_ * (run_ * Tile::side) + i % run_);
  }

  Code& code_;
  const Tile::Operand& operand_;
  int share_, run_, lines_;
  Array fetched_, used_, shared_;
};

} // namespace

Tile::Tile(Code& code, Halide::Type type, int rows, int columns)
    : rows(rows), columns(columns), code_(code), type_(type),
      elements_(code.registers(type, rows * columns, zero(type))) {}

int64_t Tile::shared_bytes(Halide::Type type, int rows, int columns) {
  return int64_t{depth} * ((rows + columns) * side + 2 * padding) * type.bytes();
}

void Tile::for_each(llvm::function_ref<void(const Expr&, const Expr&)> visit) const {
  code_.unrolled(
      rows, [&](const Expr& r) { code_.unrolled(columns, [&](const Expr& c) { visit(r, c); }); });
}

// Each round fetches the next terms before it multiplies the last ones, which hides their latency.
void Tile::add(const Expr& count, const Operand& lhs, const Operand& rhs) const {
  Stage left(code_, "lhs", type_, rows, lhs), right(code_, "rhs", type_, columns, rhs);
  Expr rounds = code_.let(select(count > 0, ceil_quotient(count, depth) + 1, zero(count.type())));
  code_.loop(rounds, [&](const Expr& round) {
    Expr first = code_.let(Halide::cast(count.type(), round) * depth);
    code_.when(first < count, [&] { left.fetch(first, count), right.fetch(first, count); });
    code_.loop(select(round > 0, depth / unrolled_terms, 0), [&](const Expr& group) {
      code_.unrolled(unrolled_terms, [&](const Expr& i) {
        Expr term = code_.let(group * unrolled_terms + i);
        const Array& a = left.use(term, Code::thread() / side);
        const Array& b = right.use(term, Code::thread() % side);
        for_each([&](const Expr& r, const Expr& c) {
          Expr x = a[r], y = b[c];
          set(r, c, fma(code_, x, y, get(r, c)));
        });
      });
    });
    code_.barrier();
    code_.when(first < count, [&] { left.publish(), right.publish(); });
    code_.barrier();
  });
}

// A register cannot be picked by a variable, so the rows move up instead.
void Tile::drain(llvm::function_ref<void(const Expr&, const Expr&, const Expr&)> visit) const {
  code_.loop(rows, [&](const Expr& r) {
    code_.unrolled(columns, [&](const Expr& c) { visit(r, c, elements_[c]); });
    code_.unrolled((rows - 1) * columns,
                   [&](const Expr& i) { elements_.set(i, elements_[i + columns]); });
  });
}

} // namespace ingot::gpu
