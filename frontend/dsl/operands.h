// Type promotion and broadcasting: what the DSL spells out so that the graph's ops can be strict.
#pragma once

#include "frontend/dsl/body.h"

namespace ingot::detail {

using Operands = llvm::ArrayRef<const Operand*>;

/// The element type in which operands meet. bool < integers < floats, and within a kind the
/// narrowest that holds them all. Numbers and sizes only ever raise the kind.
DType common_dtype(const Call& call, Operands operands);
/// The same for the operands of a product, or the type of the Autocast that lives.
DType product_dtype(const Call& call, Operands operands);
inline DType floating(DType dtype) { return graph::is_float(dtype) ? dtype : f32; }

/// The type for the inside of a formula whose result is `dtype`: a sum of f16 soon overflows.
inline DType working(DType dtype) { return dtype == f64 ? f64 : f32; }

/// The operand with this element type. An integer that the type cannot hold is an error.
Val value_as(const Call& call, const Operand& operand, DType dtype);
inline Val value_of(const Call& call, const Operand& operand) {
  return value_as(call, operand, common_dtype(call, &operand));
}

/// The extent that two extents share, or nothing if they can never be equal. Where they differ in
/// form, giving a tensor that extent with require_shape has every call compare them.
std::optional<Size> unify(const Call& call, const Size& a, const Size& b);

/// NumPy's rule. Only a constant 1 stretches.
std::optional<Sizes> broadcast_shapes(const Call& call, llvm::ArrayRef<Size> a,
                                      llvm::ArrayRef<Size> b);
bool can_stretch(const Call& call, llvm::ArrayRef<Size> from, llvm::ArrayRef<Size> to);
/// `x` stretched to a shape that it can be, such as one that broadcast_shapes gave for it.
Val stretch(Val x, llvm::ArrayRef<Size> shape);
/// Stretches all to one shape.
void broadcast_together(const Call& call, llvm::MutableArrayRef<Val> values);

/// `x` with the extents of `like`, apart from its own along one axis; null if they can never agree.
Val match_other_axes(const Call& call, Val x, llvm::ArrayRef<Size> like, int64_t axis);

/// Fails now if `a <= b` can never hold, and adds a check if it may not. The message has a "{}" for
/// each of the two.
void require_at_most(const Call& call, const Size& a, const Size& b, const char* message);

} // namespace ingot::detail
