// The layouts are those of the GGUF file format.
#include "dialects/graph/storage.h"

#include <llvm/ADT/TypeSwitch.h>
#include <llvm/Support/Endian.h>

#include <map>

using namespace mlir;

namespace ingot::graph {
namespace {

/// `count` numbers of `width` bits. Each run of `run` bytes is filled from its low bits upwards.
Plane in_runs(int first_byte, int width, int count, int run) {
  int layers = 8 / width;
  return {first_byte, 0, width, {{count / (layers * run), 8 * run}, {layers, width}, {run, 8}}};
}

/// The six-bit scales and mins of Q4_K and Q5_K. Those of the first four groups have a byte each,
/// and the rest fill the bits that this leaves.
Field six_bit_scales() { return {{{4, 0, 4, {{2, 64}, {4, 8}}}, {4, 4, 2, {{2, 2}, {4, 8}}}}}; }
Field six_bit_mins() { return {{{8, 0, 4, {{2, 36}, {4, 8}}}, {8, 4, 2, {{2, 2}, {4, 8}}}}}; }

constexpr int8_t non_linear_levels[] = {-127, -104, -83, -65, -49, -35, -22, -10,
                                        1,    13,   25,  38,  53,  69,  89,  113};

std::map<Format, BlockFormat> describe_formats() {
  std::map<Format, BlockFormat> all;
  // Elements, bytes, group, the factor's byte, whether there is an offset; codes, scales, mins.
  all[Format::q8_0] = {32, 34, 32, 0, false, {{in_runs(2, 8, 32, 32)}, 128, true}};
  all[Format::q4_0] = {32, 18, 32, 0, false, {{in_runs(2, 4, 32, 16)}, 8}};
  all[Format::q4_1] = {32, 20, 32, 0, true, {{in_runs(4, 4, 32, 16)}}};
  all[Format::q5_0] = {32, 22, 32, 0, false, {{in_runs(6, 4, 32, 16), in_runs(2, 1, 32, 1)}, 16}};
  all[Format::q5_1] = {32, 24, 32, 0, true, {{in_runs(8, 4, 32, 16), in_runs(4, 1, 32, 1)}}};
  all[Format::iq4_nl] = {
      32, 18, 32, 0, false, {{in_runs(2, 4, 32, 16)}}, {}, {}, non_linear_levels};
  all[Format::q2_k] = {256,
                       84,
                       16,
                       80,
                       true,
                       {{in_runs(16, 2, 256, 32)}},
                       {{{0, 0, 4, {{16, 8}}}}},
                       {{{0, 4, 4, {{16, 8}}}}}};
  all[Format::q3_k] = {256,
                       110,
                       16,
                       108,
                       false,
                       {{in_runs(32, 2, 256, 32), in_runs(0, 1, 256, 32)}, 4},
                       {{in_runs(96, 4, 16, 8), in_runs(104, 2, 16, 4)}, 32}};
  all[Format::q4_k] = {
      256, 144, 32, 0, true, {{in_runs(16, 4, 256, 32)}}, six_bit_scales(), six_bit_mins()};
  all[Format::q5_k] = {256,
                       176,
                       32,
                       0,
                       true,
                       {{in_runs(48, 4, 256, 32), in_runs(16, 1, 256, 32)}},
                       six_bit_scales(),
                       six_bit_mins()};
  all[Format::q6_k] = {256,
                       210,
                       16,
                       208,
                       false,
                       {{in_runs(0, 4, 256, 64), in_runs(128, 2, 256, 32)}, 32},
                       {{in_runs(192, 8, 16, 16)}, 128, true}};
  return all;
}

Val shifted_left(Val x, int by) { return by == 0 ? x : x * (1 << by); }

/// An i32.
Val read_field(const Field& field, const Size& index, const BlockReader& reader) {
  Val bits;
  int below = 0;
  for (const Plane& plane : field.planes) {
    Size position = plane.position(index);
    Val part = convert(reader.byte(floor_div(position, 8)), i32);
    if (plane.width < 8)
      part = (part >> convert(reader.integer(floor_mod(position, 8)), i32)) &
             part.filled((1 << plane.width) - 1);
    bits = bits ? bits | shifted_left(part, below) : part;
    below += plane.width;
  }
  return (field.is_signed ? bits ^ bits.filled(field.flip()) : bits) - field.zero;
}

Val read_half(int offset, const BlockReader& reader) {
  Val low = convert(reader.byte(offset), u16);
  Val bits = low | shifted_left(convert(reader.byte(offset + 1), u16), 8);
  return convert(bits.builder().create<BitcastOp>(bits.type().with(f16), bits), f32);
}

/// The table stands in 32-bit constants, so that this is elementwise and reads no memory.
Val look_up(ArrayRef<int8_t> table, Val index) {
  Val word;
  for (size_t first = 0; first < table.size(); first += 4) {
    Val next =
        index.filled(llvm::support::endian::read<int32_t, llvm::endianness::little>(&table[first]));
    word = word ? select(index < index.filled(static_cast<double>(first)), word, next) : next;
  }
  return convert(word >> shifted_left(index & index.filled(3), 3), i8);
}

Axes with_axis_last(TensorType type, int64_t axis) {
  Axes order = other_axes(axis, type.rank());
  order.push_back(axis);
  return order;
}

/// The axis of an op's first operand that an axis of its result is, whole and in order.
std::optional<int64_t> source_axis(Operation* op, int64_t axis) {
  ArrayRef<Size> shape = type_of(op->getResult(0)).getShape();
  auto found_in = [](auto&& range, const auto& wanted) -> std::optional<int64_t> {
    auto found = llvm::find(range, wanted);
    return found == range.end() ? std::nullopt : std::optional(found - range.begin());
  };
  return TypeSwitch<Operation*, std::optional<int64_t>>(op)
      .Case<CastOp, RequireShapeOp, StopGradientOp, BarrierOp>([&](auto) { return axis; })
      .Case([&](TransposeOp transpose) { return transpose.getAxes()[axis]; })
      .Case([&](BroadcastOp broadcast) { return found_in(broadcast.getAxes(), axis); })
      .Case([&](SliceOp slice) {
        return slice.getAxis() == axis ? std::nullopt : std::optional(axis);
      })
      .Case([&](GatherOp gather) {
        // Rows that are picked from a table are activations; whole matrices are weights.
        return gather.getAxis() < std::min(axis, std::ssize(shape) - 2) ? std::optional(axis)
                                                                        : std::nullopt;
      })
      .Case([&](ReshapeOp reshape) {
        auto place = [](ArrayRef<Size> extents, int64_t i) {
          return std::pair(extents[i], product(extents.drop_front(i)));
        };
        ArrayRef<Size> source = reshape.getInput().getType().getShape();
        return found_in(llvm::map_to_vector(llvm::seq(std::ssize(source)),
                                            [&](int64_t i) { return place(source, i); }),
                        place(shape, axis));
      })
      .Default(std::nullopt);
}

} // namespace

Size Plane::position(const Size& index) const {
  Size bits = 8 * first_byte + first_bit, rest = index;
  for (const Digit& digit : llvm::reverse(digits)) {
    bool is_first = &digit == digits.begin();
    if (digit.count > 1)
      bits = bits + (is_first ? rest : floor_mod(rest, digit.count)) * digit.stride;
    rest = floor_div(rest, digit.count);
  }
  return bits;
}

int64_t Plane::position(int64_t index) const { return position(Size(index)).constant(); }

int Field::bits() const {
  int total = 0;
  for (const Plane& plane : planes)
    total += plane.width;
  return total;
}

const BlockFormat* block_format(Format format) {
  static const std::map<Format, BlockFormat> all = describe_formats();
  auto found = all.find(format);
  return found == all.end() ? nullptr : &found->second;
}

std::optional<std::string> find_storage_mistake(TensorType type, StorageAttr storage) {
  StringRef name = stringifyFormat(storage.getFormat());
  if (!is_float(type.getDtype()))
    return llvm::formatv("only floats can be stored as {}, not {}", name, type);
  const BlockFormat* format = block_format(storage);
  if (format && (storage.getAxis() < 0 || storage.getAxis() >= type.rank()))
    return llvm::formatv("{} has no axis {}", type, storage.getAxis());
  if (format && floor_mod(type.getShape()[storage.getAxis()], format->elements) != 0)
    return llvm::formatv("axis {} of {} is no multiple of the {} elements in a block of {}",
                         storage.getAxis(), type, format->elements, name);
  return std::nullopt;
}

TensorType stored_type(TensorType type, StorageAttr storage) {
  if (!storage)
    return type;
  const BlockFormat* format = block_format(storage);
  if (!format)
    return type.with(storage.getFormat() == Format::f16 ? f16 : bf16);
  Sizes shape = pick(type.getShape(), with_axis_last(type, storage.getAxis()));
  shape.back() = floor_div(shape.back(), format->elements) * format->bytes;
  return type.with(u8).with(shape);
}

std::string block_label(VariableOp variable) {
  StorageAttr storage = variable.getStorageAttr();
  if (!block_format(storage))
    return "";
  std::string name = stringifyFormat(storage.getFormat()).str();
  bool is_last = storage.getAxis() == variable.getType().rank() - 1;
  return is_last ? name : name + " along axis " + std::to_string(storage.getAxis());
}

llvm::StringMap<StorageAttr> stored_variables(ModelOp model) {
  llvm::StringMap<StorageAttr> found;
  for (VariableOp variable : model.getOps<VariableOp>())
    if (variable.getStorageAttr())
      found[variable.getName()] = variable.getStorageAttr();
  return found;
}

std::optional<WeightAxis> summed_weight_axis(ContractOp product, unsigned operand) {
  SmallVector<int64_t> summed = product.summed_labels();
  if (summed.empty())
    return std::nullopt;
  ArrayRef<int64_t> labels = operand == 0 ? product.getLhsLabels() : product.getRhsLabels();
  std::optional<int64_t> axis = llvm::find(labels, summed.back()) - labels.begin();
  for (Value value = product->getOperand(operand); axis;) {
    if (auto read = value.getDefiningOp<ReadOp>())
      return WeightAxis{read.getName(), *axis};
    if (Operation* op = value.getDefiningOp()) {
      if ((axis = source_axis(op, *axis)))
        value = op->getOperand(0);
      continue;
    }
    // A scan's argument is a row of its operand, unless it is carried.
    auto argument = cast<BlockArgument>(value);
    auto scan = dyn_cast<ScanOp>(argument.getOwner()->getParentOp());
    if (!scan || argument.getArgNumber() < scan.getCarries() || type_of(value).rank() < 2)
      break;
    value = scan.getInputs()[argument.getArgNumber()];
    ++*axis;
  }
  return std::nullopt;
}

Val decode(const BlockFormat& format, const Size& element, const BlockReader& reader) {
  auto of_group = [&](int half_byte, const Field& field) {
    Val half = read_half(half_byte, reader);
    if (!field.exists())
      return half;
    return half * convert(read_field(field, floor_div(element, format.group), reader), f32);
  };
  Val code = read_field(format.codes, element, reader);
  Val level = convert(format.levels.empty() ? code : look_up(format.levels, code), f32);
  Val value = of_group(format.factor_byte, format.scales) * level;
  if (!format.has_offset)
    return value;
  Val offset = of_group(format.offset_byte(), format.mins);
  return format.mins.exists() ? value - offset : value + offset;
}

Val decode(Val stored, TensorType type, StorageAttr storage) {
  const BlockFormat* format = block_format(storage);
  if (!format)
    return convert(stored, type.getDtype());
  Builder& b = stored.builder();
  Size count = floor_div(type.elements(), format->elements);
  Val blocks = reshape(stored, {count, format->bytes});
  auto integer = [&](const Size& expression) {
    SmallVector<int64_t> values;
    for (int element : llvm::seq(format->elements))
      values.push_back(
          expression.substitute([&](const Atom&) { return Size(element); }).constant());
    TensorType row = b.type(i64, {format->elements});
    ArrayRef<char> bytes(reinterpret_cast<const char*>(values.data()), values.size_in_bytes());
    return broadcast(b.constant(row, make_literal(row, bytes)), {count, format->elements}, {1});
  };
  auto byte = [&](const Size& offset) { return gather(blocks, integer(offset), 1); };
  Axes order = with_axis_last(type, storage.getAxis());
  Val rows = reshape(decode(*format, Size::loop(0), {byte, integer}), pick(type.getShape(), order));
  return convert(transpose(rows, inverse_permutation(order)), type.getDtype());
}

} // namespace ingot::graph
