// The formats in which a variable can be stored. Each format of blocks is described here once, as
// data. Decoding, encoding, the CPU's layouts and its integer kernels all follow from that.
#pragma once

#include "dialects/graph/builder.h"

#include <llvm/ADT/StringMap.h>

namespace ingot::graph {

/// Some bits of each number in an array. No number's bits cross from one byte to the next.
struct Plane {
  /// An index is read as digits, the most significant first, and each moves the bits by its stride.
  struct Digit {
    int count, stride;
  };

  int first_byte, first_bit, width;
  llvm::SmallVector<Digit, 3> digits;

  /// Counted in bits from the start of the block.
  Size position(const Size& index) const;
  int64_t position(int64_t index) const;
};

/// An array of small integers.
struct Field {
  llvm::SmallVector<Plane, 2> planes = {}; // the lowest bits first
  /// The bits that stand for 0, once the top bit of a signed number has been flipped.
  int zero = 0;
  bool is_signed = false;

  bool exists() const { return !planes.empty(); }
  int bits() const;
  int lowest() const { return -zero; }
  int highest() const { return (1 << bits()) - 1 - zero; }
  /// What an exclusive or turns the stored bits into the number plus `zero` with.
  int flip() const { return is_signed ? zero : 0; }
};

/// A block holds `elements` values, in groups. With what a format lacks left out, each value is
///
///   factor * scales[group] * levels[codes[element]] + offset * mins[group]
///
/// where `factor` and `offset` are f16, and the offset is negated if there are `mins`.
struct BlockFormat {
  int elements, bytes, group;
  int factor_byte;
  bool has_offset = false; // which follows the factor
  Field codes, scales = {}, mins = {};
  llvm::ArrayRef<int8_t> levels = {};

  int offset_byte() const { return factor_byte + 2; }
  /// The bytes of the f16 numbers. They start or end the block, and the rest is whole 32-bit words.
  int half_bytes() const { return has_offset ? 4 : 2; }
};

/// Null for f16 and bf16, and for no storage.
const BlockFormat* block_format(Format format);
inline const BlockFormat* block_format(StorageAttr storage) {
  return storage ? block_format(storage.getFormat()) : nullptr;
}

/// Why a tensor of this type cannot be stored so, or nothing if it can.
std::optional<std::string> find_storage_mistake(TensorType type, StorageAttr storage);

/// The type in files and in the runtime. Blocks are u8, with their axis moved to the end.
TensorType stored_type(TensorType type, StorageAttr storage);
inline TensorType stored_type(VariableOp variable) {
  return stored_type(variable.getType(), variable.getStorageAttr());
}
/// What files and the runtime call a variable's blocks, such as "q4_0"; empty if it has none.
std::string block_label(VariableOp variable);

/// The storage of each variable that has one, by name.
llvm::StringMap<StorageAttr> stored_variables(ModelOp model);

/// An axis of a variable.
struct WeightAxis {
  llvm::StringRef variable;
  int64_t axis;
};
/// The axis of the last label that a product sums over, if an operand is a variable that has only
/// been moved, converted or picked from.
std::optional<WeightAxis> summed_weight_axis(ContractOp product, unsigned operand);

/// Where a decoding gets what depends on the element. Its values may be scalars or tensors.
struct BlockReader {
  llvm::function_ref<Val(const Size& offset)> byte; // u8, from the element's block
  llvm::function_ref<Val(const Size& value)> integer;
};

/// The f32 value of an element, by its index in its block.
Val decode(const BlockFormat& format, const Size& element, const BlockReader& reader);
/// A whole tensor of `type`, from one of its stored type.
Val decode(Val stored, TensorType type, StorageAttr storage);

} // namespace ingot::graph
