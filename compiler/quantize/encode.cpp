// One method serves every format. Each group gets the line, scale * level + offset, with the least
// squared error among a few that are tried. Those numbers are rounded to what the block can hold,
// and the codes are then chosen against what it does hold.
#include "compiler/quantize/encode.h"

#include "frontend/import/floats.h"

#include <llvm/Support/Parallel.h>

#include <cmath>

namespace ingot::compiler {
namespace {

using graph::BlockFormat;
using graph::Field;
using llvm::ArrayRef;

struct Line {
  float scale = 0, offset = 0;
};

float inverse(float x) { return std::isnormal(x) ? 1 / x : 0; }

/// Rounds to an integer within bounds, without a call or a branch.
float round_within(float x, int lowest, int highest) {
  constexpr float rounder = 0x1.8p23F;
  return (std::clamp(x, static_cast<float>(lowest), static_cast<float>(highest)) + rounder) -
         rounder;
}

/// The number with the largest magnitude.
float extreme(ArrayRef<float> numbers) {
  return *std::ranges::max_element(numbers, {}, [](float x) { return std::abs(x); });
}

class FieldWriter {
public:
  FieldWriter(const Field& field, int count) : field_(field) {
    for (int index : llvm::seq(count))
      for (const graph::Plane& plane : field.planes)
        positions_.push_back(static_cast<int>(plane.position(index)));
  }

  void write(uint8_t* block, size_t index, float number) const {
    int bits = (static_cast<int>(number) + field_.zero) ^ field_.flip();
    const int* position = &positions_[index * field_.planes.size()];
    for (const graph::Plane& plane : field_.planes) {
      block[*position / 8] |= (bits & ((1 << plane.width) - 1)) << *position % 8;
      bits >>= plane.width;
      ++position;
    }
  }

private:
  const Field& field_;
  std::vector<int> positions_;
};

class BlockEncoder {
public:
  explicit BlockEncoder(const BlockFormat& format)
      : format_(format), groups_(format.elements / format.group), lowest_(format.codes.lowest()),
        highest_(format.codes.highest()), codes_(format.codes, format.elements),
        scales_(format.scales, groups_), mins_(format.mins, groups_) {}

  /// Fills a block of zeros. Gives false if a value is not finite, or too large.
  bool encode(ArrayRef<float> values, uint8_t* block) const {
    if (!llvm::all_of(values, [](float x) { return std::abs(x) < 0x1p40F; }))
      return false;
    auto group = [&](int g) { return values.slice(size_t{1} * g * format_.group, format_.group); };
    llvm::SmallVector<float, 16> scales, offsets;
    for (int g : llvm::seq(groups_)) {
      Line line = best_line(group(g));
      scales.push_back(line.scale);
      offsets.push_back(format_.mins.exists() ? -line.offset : line.offset);
    }
    if (!round_and_write(scales, format_.scales, scales_, format_.factor_byte, block) ||
        (format_.has_offset &&
         !round_and_write(offsets, format_.mins, mins_, format_.offset_byte(), block)))
      return false;
    for (int g : llvm::seq(groups_)) {
      float offset = format_.mins.exists() ? -offsets[g] : offsets[g], step = inverse(scales[g]);
      for (auto [i, x] : llvm::enumerate(group(g)))
        codes_.write(block, size_t{1} * g * format_.group + i, code((x - offset) * step));
    }
    return true;
  }

private:
  float code(float wanted) const {
    ArrayRef<int8_t> levels = format_.levels;
    if (levels.empty())
      return round_within(wanted, lowest_, highest_);
    float index = 0;
    for (size_t i = 1; i < levels.size(); ++i)
      index += 2 * wanted > static_cast<float>(levels[i - 1] + levels[i]) ? 1 : 0;
    return index;
  }
  float level(float code) const {
    return format_.levels.empty() ? code : static_cast<float>(format_.levels[std::lround(code)]);
  }

  /// The best line through the levels that `guess` gives the values, and its squared error.
  std::pair<Line, double> refit(ArrayRef<float> values, Line guess) const {
    double l = 0, ll = 0, x = 0, xl = 0, xx = 0, n = format_.group;
    float step = inverse(guess.scale);
    for (double value : values) {
      double own = level(code((static_cast<float>(value) - guess.offset) * step));
      l += own;
      ll += own * own;
      x += value;
      xl += value * own;
      xx += value * value;
    }
    double spread = n * ll - l * l, offset = 0;
    if (format_.has_offset)
      offset = spread > 0 ? (ll * x - l * xl) / spread : x / n;
    if (format_.mins.exists())
      offset = std::min(offset, 0.0);
    double scale = ll > 0 ? (xl - offset * l) / ll : 0;
    double error = xx - 2 * (scale * xl + offset * x) + scale * (scale * ll + 2 * offset * l) +
                   offset * offset * n;
    return {{static_cast<float>(scale), static_cast<float>(offset)}, error};
  }

  Line best_line(ArrayRef<float> values) const {
    // With so many levels, a search gains nothing. -128 stays unused, as readers expect.
    if (format_.codes.bits() == 8)
      return {std::abs(extreme(values)) / 127};
    auto [least, most] = std::ranges::minmax(values);
    float offset = !format_.has_offset ? 0 : format_.mins.exists() ? std::min(least, 0.0F) : least;
    // Without an offset, the extreme value goes to the end that has the most levels.
    float reach = format_.has_offset ? most - offset : extreme(values);
    float end = level(static_cast<float>(format_.has_offset ? highest_ : lowest_));
    float spacing = format_.levels.empty() ? 1 : level(1) - level(0);
    std::pair<Line, double> best{{}, HUGE_VAL};
    for (float slack : {0.0F, -0.8F, -0.4F, -0.2F, 0.2F, 0.4F, 0.8F})
      if (auto fit = refit(values, {reach / (end + slack * spacing), offset});
          fit.second < best.second)
        best = fit;
    return best.first;
  }

  /// Makes each number an f16 that they share, times its own integer if there is a field for those.
  static bool round_and_write(llvm::MutableArrayRef<float> numbers, const Field& field,
                              const FieldWriter& writer, int half_byte, uint8_t* block) {
    int end = !field.exists() ? 1 : field.zero > 0 ? field.lowest() : field.highest();
    auto half = static_cast<_Float16>(extreme(numbers) / static_cast<float>(end));
    std::memcpy(block + half_byte, &half, sizeof half);
    auto shared = static_cast<float>(half);
    if (!std::isfinite(shared))
      return false;
    for (auto [index, number] : llvm::enumerate(numbers)) {
      float own = 1;
      if (field.exists()) {
        own = round_within(number * inverse(shared), field.lowest(), field.highest());
        writer.write(block, index, own);
      }
      number = shared * own;
    }
    return true;
  }

  const BlockFormat& format_;
  int groups_, lowest_, highest_;
  FieldWriter codes_, scales_, mins_;
};

runtime::Array converted(const runtime::Array& values, DType dtype) {
  runtime::Array result(dtype, values.shape());
  convert_floats(values.bytes().data(), values.dtype(), result);
  return result;
}

bool encode_blocks(std::span<const float> values, graph::VariableOp variable, uint8_t* blocks) {
  const BlockFormat& format = *block_format(variable.getStorageAttr());
  ArrayRef<Size> shape = variable.getType().getShape().drop_front(variable.getStorage()->getAxis());
  int64_t row = shape.front().constant(), stride = product(shape.drop_front()).constant();
  BlockEncoder encoder(format);
  std::atomic<bool> fits = true;
  llvm::parallelFor(0, values.size() / format.elements, [&](size_t block) {
    int64_t first = static_cast<int64_t>(block) * format.elements, line = first / row;
    const float* next = &values[(line / stride * row + first % row) * stride + line % stride];
    llvm::SmallVector<float, 256> own;
    for (int64_t i = 0; i < format.elements; ++i)
      own.push_back(next[i * stride]);
    if (!encoder.encode(own, blocks + block * format.bytes))
      fits = false;
  });
  return fits;
}

} // namespace

runtime::Array encode(const runtime::Array& values, graph::VariableOp variable) {
  graph::TensorType type = stored_type(variable);
  runtime::Array wide = converted(values, f32), stored;
  bool fits = true;
  if (type.getDtype() == u8) {
    stored = runtime::Array(u8, constant_shape(type));
    fits = encode_blocks(wide.values<float>(), variable, stored.values<uint8_t>().data());
  } else {
    stored = converted(values, type.getDtype());
    runtime::Array back = converted(stored, f32);
    fits = std::ranges::equal(wide.values<float>(), back.values<float>(),
                              [](float a, float b) { return std::isinf(a) == std::isinf(b); });
  }
  if (!fits)
    throw Error(llvm::formatv("'{}' cannot be stored as {}: it has a value that is too large{}",
                              variable.getName(),
                              stringifyFormat(variable.getStorage()->getFormat()),
                              type.getDtype() == u8 ? " or not a number" : ""));
  return stored;
}

} // namespace ingot::compiler
