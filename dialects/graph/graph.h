// The ops of the graph dialect.
#pragma once

#include "dialects/graph/val.h"
#include "dialects/size/bounds.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/Support/FormatVariadic.h>
#include <mlir/Bytecode/BytecodeOpInterface.h>
#include <mlir/IR/Builders.h>
#include <mlir/IR/OpDefinition.h>
#include <mlir/Interfaces/InferTypeOpInterface.h>
#include <mlir/Interfaces/SideEffectInterfaces.h>

template <>
struct llvm::format_provider<ingot::graph::TensorType> {
  static void format(const ingot::graph::TensorType& type, raw_ostream& out, StringRef) {
    out << type.str();
  }
};

template <>
struct llvm::format_provider<ingot::Size> {
  static void format(const ingot::Size& size, raw_ostream& out, StringRef) { out << size.str(); }
};

template <>
struct llvm::format_provider<ingot::DType> {
  static void format(const ingot::DType& dtype, raw_ostream& out, StringRef) {
    out << ingot::graph::dtype_name(dtype);
  }
};

namespace ingot::graph {

/// The version of the text that `graph.model` prints.
inline constexpr int64_t format_version = 1;
/// How deep regions can lie inside each other. Passes recurse into them.
inline constexpr size_t max_nesting = 64;
/// The values that a check's message can hold.
inline constexpr size_t max_check_values = 4;

/// The named sizes that hold the number of ranks, and the index of this one. They are fixed per
/// context, but take their values from the group that its weights belong to.
inline constexpr llvm::StringLiteral rank_count_name = "ranks", rank_index_name = "rank";
inline constexpr int64_t max_ranks = 1024;
inline Size rank_count() { return Size::symbol(rank_count_name); }
/// One rank's equal share of a tensor's elements. The last shares are filled up with zeros.
inline TensorType shard_of(TensorType type) {
  return type.with(floor_div(type.elements() - 1, rank_count()) + 1);
}

class Backward;
class Batch;

using Axes = llvm::SmallVector<int64_t, 4>;

/// What a shape rule gives: a type, or else the reason why there is none.
struct Inferred {
  Inferred(TensorType type) : type(type) {}
  template <typename... Args>
  static Inferred mistake(const char* format, Args&&... args) {
    Inferred result{TensorType()};
    result.reason = llvm::formatv(format, std::forward<Args>(args)...).str();
    return result;
  }

  TensorType type;
  std::string reason;
};

mlir::LogicalResult verify_shape_rule(mlir::Operation* op);
/// The rule for ops whose operands and result have one type.
Inferred infer_uniform(mlir::Operation* op, bool (*accepts)(DType));
/// The same, for such an op that works along one axis.
Inferred infer_along_axis(mlir::Operation* op, bool (*accepts)(DType), int64_t axis);
/// Whether two types are equal but for their extents along an axis, which both have.
bool differ_only_along(TensorType a, TensorType b, int64_t axis);
/// Whether each axis is below `rank` and above the one before it.
bool are_ascending_axes(llvm::ArrayRef<int64_t> axes, int64_t rank);
/// The axes below `rank` that are not in `axes`.
Axes other_axes(llvm::ArrayRef<int64_t> axes, int64_t rank);
Axes inverse_permutation(llvm::ArrayRef<int64_t> axes);
/// `values[axis]` for each axis.
template <typename T>
llvm::SmallVector<T, 4> pick(llvm::ArrayRef<T> values, llvm::ArrayRef<int64_t> axes) {
  return llvm::map_to_vector<4>(axes, [&](int64_t axis) { return values[axis]; });
}

/// Why no tensor can have this type under these bounds, or nothing if one can.
std::optional<std::string> find_type_mistake(TensorType type, const Bounds& bounds);
/// The same for a cache.
std::optional<std::string> find_cache_mistake(TensorType type, const Bounds& bounds);
/// Why `size` cannot be computed from these named sizes, or nothing if it can.
std::optional<std::string> find_size_mistake(const Size& size, const Bounds& bounds);
/// Why a graph of this format version cannot be read, or nothing if it can.
std::optional<std::string> find_version_mistake(int64_t version);
/// Why a size cannot be declared so, or nothing if it can.
std::optional<std::string> find_dim_mistake(llvm::StringRef name, Interval bounds);

template <typename Op>
class Elementwise : public mlir::OpTrait::TraitBase<Op, Elementwise> {};

} // namespace ingot::graph

#include "dialects/graph/interfaces.h.inc"
#define GET_OP_CLASSES
#include "dialects/graph/ops.h.inc"

namespace ingot::graph {

inline bool is_attention(mlir::Operation* op) {
  return llvm::isa<AttentionOp, AttentionNormOp, AttentionGradientOp>(op);
}

inline bool is_collective(mlir::Operation* op) {
  return llvm::isa<AllReduceOp, ReduceScatterOp, AllGatherOp>(op);
}

/// Whether the op converts f16 or bf16 to f32, which is exact.
inline bool widens_halves(mlir::Operation* op) {
  auto cast = llvm::dyn_cast_or_null<CastOp>(op);
  return cast && is_half(cast.getInput().getType().getDtype()) && cast.getType().getDtype() == f32;
}

/// The named sizes that an entry point or an initialiser uses, each with the first op that does.
llvm::MapVector<llvm::StringRef, mlir::Operation*> used_symbols(mlir::Operation* owner);
/// A named size that the entry point uses where neither an input nor a `bind_size` gives its value.
std::optional<std::pair<mlir::Location, std::string>> find_unbound_size(EntryOp entry,
                                                                        const Bounds& bounds);

} // namespace ingot::graph
