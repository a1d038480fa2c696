// Nodes of Halide's IR. What differs between Halide 14 and 21 is settled here.
#pragma once

#include "passes/gpu/machine.h"

#include <Halide.h>
#include <ingot/dtype.h>

namespace ingot::gpu {

namespace ir = Halide::Internal;
using Halide::Expr;
using ir::Stmt;

#if INGOT_HALIDE_VERSION >= 21
using Parameter = Halide::Parameter;
#else
using Parameter = ir::Parameter;
#endif

inline Expr variable(Halide::Type type, const std::string& name) {
  return ir::Variable::make(type, name);
}

inline Expr load(Halide::Type type, const std::string& buffer, const Expr& index) {
  return ir::Load::make(type, buffer, index, {}, Parameter(), ir::const_true(type.lanes()), {});
}

inline Stmt store(const std::string& buffer, const Expr& index, const Expr& value) {
  return ir::Store::make(buffer, value, index, Parameter(), ir::const_true(value.type().lanes()),
                         {});
}

inline Stmt make_loop(const std::string& name, const Expr& min, const Expr& count, ir::ForType type,
                      Halide::DeviceAPI api, const Stmt& body) {
#if INGOT_HALIDE_VERSION >= 21
  return ir::For::make(name, min, count, type, Halide::Partition::Never, api, body);
#else
  return ir::For::make(name, min, count, type, api, body);
#endif
}

/// Halide tells the loops of a grid by the ends of their names.
inline std::string grid_suffix(ir::ForType type, int axis) {
  bool is_block = type == ir::ForType::GPUBlock;
#if INGOT_HALIDE_VERSION >= 21
  return is_block ? ir::gpu_block_name(axis) : ir::gpu_thread_name(axis);
#else
  return std::string(is_block ? ".__block_id_" : ".__thread_id_") + "xyz"[axis];
#endif
}

inline Halide::DeviceAPI device_api(Api api) {
  return api == Api::cuda ? Halide::DeviceAPI::CUDA : Halide::DeviceAPI::OpenCL;
}

inline Expr intrinsic(Halide::Type type, ir::Call::IntrinsicOp op,
                      const std::vector<Expr>& operands) {
  return ir::Call::make(type, op, operands, ir::Call::PureIntrinsic);
}

inline Stmt allocate(const std::string& name, Halide::Type type, Halide::MemoryType memory,
                     int count, const Stmt& body) {
  return ir::Allocate::make(name, type, memory, {count}, ir::const_true(),
                            ir::Block::make(body, ir::Free::make(name)));
}

/// Halide's own division rounds down, and tests for 0.
inline Expr truncating_div(const Expr& a, const Expr& b) {
  return intrinsic(a.type(), ir::Call::div_round_to_zero, {a, Halide::cast(a.type(), b)});
}

/// Of a number that is not negative, by a positive one.
inline Expr quotient(const Expr& a, const Expr& b) {
  Halide::Type type = a.type().bits() >= b.type().bits() ? a.type() : b.type();
  return Halide::cast(type, truncating_div(Halide::cast(Halide::UInt(type.bits()), a), b));
}
inline Expr remainder(const Expr& a, const Expr& b) { return a - quotient(a, b) * b; }
inline Expr ceil_quotient(const Expr& a, const Expr& b) { return quotient(a + (b - 1), b); }

} // namespace ingot::gpu
