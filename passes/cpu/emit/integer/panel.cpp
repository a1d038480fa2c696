// Each lane is a column of the result. A chunk of the panel is unpacked to bytes once, and stays in
// registers while all rows pass. So no lanes are ever combined, and one loop serves any row count.
#include "passes/cpu/emit/integer/panel.h"

#include "passes/cpu/emit/half.h"
#include "passes/cpu/emit/integer/bytes.h"

using namespace mlir;

namespace ingot::cpu {
namespace {

using graph::Field;
using graph::Plane;

/// A group of weights, for a vector of columns.
struct Group {
  Vs codes; // four elements in each lane
  V scale, offset;
};

/// A block of each of a vector's columns.
class Blocks {
public:
  Blocks(const BlockLayout& layout, V start, int first_column)
      : layout_(layout), format_(*layout.format), code_(start.code()), start_(start),
        first_column_(first_column), lanes_(code_.machine.lanes(f32)),
        factor_(half(format_.factor_byte)) {
    if (format_.has_offset)
      offset_ = format_.mins.exists() ? -half(format_.offset_byte()) : half(format_.offset_byte());
  }

  Group group(int index) const {
    auto times = [&](V base, const Field& field) {
      return field.exists() ? base * number(field, index) : base;
    };
    Group group{.scale = times(factor_, format_.scales), .offset = times(offset_, format_.mins)};
    for (int element = 0; element < format_.group; element += 4)
      group.codes.push_back(codes(index * format_.group + element));
    return group;
  }

private:
  /// The unit of the layout that holds a byte, and the byte's place in it.
  std::pair<V, int> unit_with(int64_t byte) const {
    auto within = static_cast<int>(layout_.in_unit(byte).constant());
    int64_t place = layout_.interleave(byte - within, first_column_).constant();
    V address = advance(start_, code_.ops.getI8Type(), code_.index(place));
    return {load(address, code_.ops.getIntegerType(8 * layout_.unit(byte)), lanes_), within};
  }

  V half(int byte) const { return widen_half(unit_with(byte).first, f16); }

  /// Moves bits at `from` to `to`, and keeps those of `mask` there.
  static V move_bits(V word, int from, int to, int32_t mask) {
    V moved = from > to ? shift_right_unsigned(word, word.like(from - to)) : word << (to - from);
    return moved & (static_cast<uint32_t>(mask) << to);
  }

  /// The word that holds a number's bits, and the first of them.
  std::pair<V, int> word_with(const Plane& plane, int index) const {
    int64_t position = plane.position(index);
    auto [word, byte] = unit_with(position / 8);
    return {word, 8 * byte + static_cast<int>(position % 8)};
  }

  V number(const Field& field, int index) const {
    V bits = code_.zeros(code_.ops.getI32Type(), lanes_);
    int below = 0;
    for (const Plane& plane : field.planes) {
      auto [word, first] = word_with(plane, index);
      bits = bits | move_bits(word, first, below, (1 << plane.width) - 1);
      below += plane.width;
    }
    return convert<arith::SIToFPOp>((bits ^ bits.like(field.flip())) - field.zero,
                                    code_.ops.getF32Type());
  }

  /// Four codes from `element` on, as bytes.
  V codes(int element) const {
    Type byte = code_.ops.getI8Type();
    V bytes = code_.zeros(byte, 4 * lanes_);
    int below = 0;
    for (const Plane& plane : format_.codes.planes) {
      auto [word, first] = word_with(plane, element);
      if (plane.position(element + 1) - plane.position(element) == 8) {
        auto mask = static_cast<int32_t>(((1U << plane.width) - 1) * 0x01010101U);
        bytes = bytes | reinterpret(move_bits(word, first, below, mask), byte);
      } else {
        bytes =
            select(are_set(reinterpret(word, byte), first), bytes | bytes.like(1 << below), bytes);
      }
      below += plane.width;
    }

    int8_t flip = needs_unsigned_codes(code_.machine) ? INT8_MIN : 0;
    if (!format_.levels.empty())
      return look_up(llvm::map_to_vector(format_.levels,
                                         [&](int8_t l) { return static_cast<int8_t>(l ^ flip); }),
                     bytes);
    return format_.codes.is_signed ? bytes ^ bytes.like(flip) : bytes;
  }

  /// Four neighbouring bits of each word, with one in each of its bytes.
  V are_set(V bytes, int first) const {
    V repeated = shuffle(bytes, bytes, bytes.lanes(), [&](int i) { return i / 4 * 4 + first / 8; });
    V masks = repeat_bytes(
        code_,
        llvm::map_to_vector(llvm::seq(4),
                            [&](int i) { return static_cast<int8_t>(1 << (first % 8 + i)); }),
        bytes.lanes());
    return (repeated & masks) != 0;
  }

  const BlockLayout& layout_;
  const graph::BlockFormat& format_;
  Code& code_;
  V start_;
  int first_column_, lanes_;
  V factor_, offset_;
};

class PanelEmitter {
public:
  PanelEmitter(const BlockLayout& layout, const PanelOperands& x)
      : layout_(layout), format_(*layout.format), x_(x), code_(x.rows.code()),
        activations_(layout, code_.machine), tile_(integer_tile(code_.machine)),
        real_(code_.ops.getF32Type()), word_(code_.ops.getI32Type()), byte_(code_.ops.getI8Type()) {
  }

  void emit() {
    V zero = code_.index(0);
    code_.loop(zero, x_.panels * x_.rows, 1, [&](V row) {
      set_sums(x_.result, row, Vs(tile_.vectors, code_.zeros(real_, tile_.lanes)));
    });
    code_.loop(zero, code_.index(layout_.blocks), 1, [&](V block) {
      for (int first = 0; first < format_.elements; first += chunk)
        code_.loop(zero, x_.panels, 1, [&](V panel) { add_chunk(panel, block, first); });
    });
  }

private:
  struct Place {
    V chunk;
    int group; // in the chunk
  };

  void add_chunk(V panel, V block, int first) {
    int64_t bytes = format_.bytes * layout_.width;
    V start = advance(x_.first_panel, byte_, panel * x_.stride + block * bytes);
    V sums = advance(x_.result, real_, panel * x_.rows * tile_.columns());
    // A large block is not read in order, so the whole of the next has to be on its way. Those of
    // all streams would not fit in L1.
    bool is_large = format_.elements > chunk;
    V ahead = advance(start, byte_, code_.index(Machine::stream_lead + (is_large ? bytes : 0)));
    for (int64_t line = bytes * first / format_.elements;
         line < bytes * (first + chunk) / format_.elements; line += cache_line)
      prefetch(advance(ahead, byte_, code_.index(line)), is_large ? Cache::second : Cache::first);

    SmallVector<Blocks, 2> vectors;
    for (int v : llvm::seq(tile_.vectors))
      vectors.emplace_back(layout_, start, v * tile_.lanes);
    for (int g : llvm::seq(activations_.groups)) {
      Place at{block * (format_.elements / chunk) + first / chunk, g};
      auto groups = llvm::map_to_vector(
          vectors, [&](const Blocks& blocks) { return blocks.group(first / format_.group + g); });
      code_.loop(code_.index(0), x_.rows, 1, [&](V row) {
        set_sums(sums, row, add_group(groups, at, row, get_sums(sums, row)));
      });
    }
  }

  Vs add_group(ArrayRef<Group> groups, Place at, V row, Vs sums) const {
    V codes = advance(x_.codes, byte_, at.chunk * x_.rows * chunk + row * chunk);
    Vs quads;
    for (int element = 0; element < format_.group; element += 4) {
      V place = advance(codes, byte_, code_.index(at.group * format_.group + element));
      quads.push_back(reinterpret(splat(load(place, word_), tile_.lanes), byte_));
    }
    V record = advance(advance(x_.records, word_, at.chunk), word_, row * activations_.record);
    auto field = [&](int64_t first, Type type) {
      return load(advance(record, type, code_.index(first + at.group * activations_.starts)), type);
    };
    V start = splat(field(activations_.starts, word_), tile_.lanes), scale = load(record, real_);
    int bits = format_.levels.empty() ? format_.codes.bits() : 8;
    for (auto [group, sum] : llvm::zip_equal(groups, sums)) {
      V shifted = bitcast(add_byte_products(start, group.codes, quads, bits), real_);
      // A scale has few enough bits for its product with the rounder to be exact.
      V weighted = code_.machine.has_fma ? fma(shifted, group.scale, group.scale * -rounder)
                                         : (shifted - rounder) * group.scale;
      sum = fma(weighted, scale, sum);
      if (format_.has_offset)
        sum = fma(group.offset, field(activations_.totals, real_), sum);
    }
    return sums;
  }

  V sum_at(V sums, V row, int vector) const {
    return advance(sums, real_, row * tile_.columns() + vector * tile_.lanes);
  }
  Vs get_sums(V sums, V row) const {
    return llvm::map_to_vector(llvm::seq(tile_.vectors), [&](int v) {
      return load(sum_at(sums, row, v), real_, tile_.lanes);
    });
  }
  void set_sums(V sums, V row, const Vs& values) const {
    for (int v : llvm::seq(tile_.vectors))
      store(values[v], sum_at(sums, row, v));
  }

  const BlockLayout& layout_;
  const graph::BlockFormat& format_;
  PanelOperands x_;
  Code& code_;
  Activations activations_;
  RegisterTile tile_;
  Type real_, word_, byte_;
};

} // namespace

void multiply_panels(Program& program, const BlockLayout& weights, const PanelOperands& operands) {
  Code& code = operands.rows.code();
  bool is_alone = operands.rows.known() == 1;
  std::string name = llvm::formatv("panel_{}_{}", stringifyFormat(weights.storage.getFormat()),
                                   is_alone ? "row" : "rows");
  Vs arguments{operands.first_panel, operands.panels, operands.stride, operands.codes,
               operands.records,     operands.rows,   operands.result};
  LLVM::LLVMFuncOp function = program.shared(name + std::to_string(weights.blocks), [&] {
    auto types = llvm::map_to_vector(arguments, [](V v) { return v.type(); });
    return program.define(name, code.location, types, {}, [&](Code& inner, const Vs& x) {
      PanelEmitter(weights, {x[0], x[1], x[2], x[3], x[4], is_alone ? inner.index(1) : x[5], x[6]})
          .emit();
      return V();
    });
  });
  code.call(function, arguments);
}

} // namespace ingot::cpu
