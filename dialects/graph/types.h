// The graph dialect's element types, tensor type and attributes.
#pragma once

#include "dialects/size/size.h"

#include <ingot/dtype.h>
#include <mlir/IR/BuiltinAttributes.h>
#include <mlir/IR/Dialect.h>
#include <mlir/IR/OpImplementation.h>

namespace ingot::graph {
class ExternDefinition;
} // namespace ingot::graph

#include "dialects/graph/dialect.h.inc"
#include "dialects/graph/enums.h.inc"
#define GET_TYPEDEF_CLASSES
#include "dialects/graph/types.h.inc"
#define GET_ATTRDEF_CLASSES
#include "dialects/graph/attributes.h.inc"

namespace ingot::graph {

inline constexpr int64_t max_rank = 8;
/// The largest tensor. Offsets and sums of sizes then stay far from overflow.
inline constexpr int64_t max_elements = int64_t{1} << 44;

inline bool is_float(DType t) { return t >= f16; }
inline bool is_signed(DType t) { return t >= i8 && t <= i64; }
inline bool is_unsigned(DType t) { return t >= u8 && t <= u64; }
inline bool is_integer(DType t) { return is_signed(t) || is_unsigned(t); }
inline bool is_number(DType t) { return t != boolean; }
inline bool is_bits(DType t) { return !is_float(t); }
inline bool is_any(DType) { return true; }

/// These two are formats for storage: each op on them computes in f32, and rounds its result.
inline bool is_half(DType t) { return t == f16 || t == bf16; }
inline bool is_known(DType t) { return t >= boolean && t <= f64; }

const llvm::fltSemantics& float_semantics(DType dtype);
llvm::StringRef dtype_name(DType dtype);
/// The bits of a value; a bool has one, and takes a byte in memory.
unsigned bit_width(DType dtype);
inline int64_t byte_width(DType dtype) { return (bit_width(dtype) + 7) / 8; }

/// The builtin type of a constant's elements: i1, si32, ui8, f32 and so on.
mlir::Type literal_type(mlir::MLIRContext* context, DType dtype);
/// A constant's attribute from elements as they lie in memory.
mlir::DenseElementsAttr make_literal(TensorType type, llvm::ArrayRef<char> bytes);
/// The inverse of make_literal.
std::vector<char> literal_bytes(mlir::DenseElementsAttr literal);

inline TensorType scalar_type(mlir::MLIRContext* context, DType dtype) {
  return TensorType::get(context, dtype, {});
}
/// The extents of a type that uses no named size.
inline std::vector<int64_t> constant_shape(TensorType type) {
  auto extents = llvm::map_range(type.getShape(), [](const Size& s) { return s.constant(); });
  return {extents.begin(), extents.end()};
}
inline TensorType type_of(mlir::Value value) { return llvm::cast<TensorType>(value.getType()); }

} // namespace ingot::graph
