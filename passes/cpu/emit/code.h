// Typed helpers over the vector, scf, arith and llvm dialects, so that an emitter reads like the
// code that it produces. Indices are i64. What is constant folds at once, dead branches included.
#pragma once

#include "passes/cpu/machine.h"

#include <mlir/Dialect/Arith/IR/Arith.h>
#include <mlir/Dialect/LLVMIR/LLVMDialect.h>

#include <concepts>

namespace ingot::cpu {

class Code;

/// A scalar, a vector or a pointer. An operation on a scalar and a vector repeats the scalar.
class V {
public:
  V() = default;
  V(Code& code, mlir::Value value) : code_(&code), value_(value) {}

  operator mlir::Value() const { return value_; }
  mlir::Value value() const { return value_; }
  bool exists() const { return static_cast<bool>(value_); }
  Code& code() const { return *code_; }

  mlir::Type type() const { return value_.getType(); }
  mlir::Type element() const;
  bool is_float() const { return llvm::isa<mlir::FloatType>(element()); }
  /// 1 for a scalar.
  int lanes() const;
  /// The value of a constant integer scalar.
  std::optional<int64_t> known() const;

  /// A scalar constant of this value's element type.
  template <typename T>
  V like(T number) const;

private:
  Code* code_ = nullptr;
  mlir::Value value_;
};

using Vs = llvm::SmallVector<V>;

class Code {
public:
  Code(mlir::OpBuilder ops, mlir::Location location, const Machine& machine)
      : ops(ops), location(location), machine(machine) {}
  Code(const Code&) = delete;
  Code& operator=(const Code&) = delete;

  mlir::OpBuilder ops;
  mlir::Location location;
  const Machine& machine;

  template <typename Op, typename... Args>
  V create(Args&&... args) {
    return {*this, ops.createOrFold<Op>(location, std::forward<Args>(args)...)};
  }
  template <typename Op, typename... Args>
  Op emit(Args&&... args) {
    return Op::create(ops, location, std::forward<Args>(args)...);
  }

  /// The type of a value in registers, where a bool is i1, and in memory, where it is i8. f16 and
  /// bf16 are i16 in both.
  mlir::Type value_type(DType dtype);
  mlir::Type memory_type(DType dtype);
  mlir::Type pointer_type() { return mlir::LLVM::LLVMPointerType::get(ops.getContext()); }
  mlir::Type index_type() { return ops.getI64Type(); }

  V integer(mlir::Type type, int64_t number);
  V real(mlir::Type type, double number);
  V index(int64_t number) { return integer(index_type(), number); }
  /// The condition that holds.
  V always() { return integer(ops.getI1Type(), -1); }
  V zeros(mlir::Type element, int lanes);
  /// 0, 1, ..., lanes - 1
  V lane_indices(int lanes);
  /// True in the first `count` lanes.
  V first_lanes(V count, int lanes);

  /// for (i = begin; i < end; i += step), carrying values from one iteration to the next.
  Vs loop(V begin, V end, V step, const Vs& initial, llvm::function_ref<Vs(V, const Vs&)> body);
  void loop(V begin, V end, V step, llvm::function_ref<void(V)> body);
  void loop(V begin, V end, int64_t step, llvm::function_ref<void(V)> body) {
    loop(begin, end, index(step), body);
  }

  Vs choose(V condition, llvm::function_ref<Vs()> on_true, llvm::function_ref<Vs()> on_false);
  void when(V condition, llvm::function_ref<void()> on_true,
            llvm::function_ref<void()> on_false = nullptr);

  void call(mlir::LLVM::LLVMFuncOp function, const Vs& arguments);
  /// Through a pointer.
  void call(V function, const Vs& arguments);
  /// By default, its result has the type of the first argument.
  V intrinsic(llvm::StringRef name, const Vs& arguments, mlir::Type result = {});

private:
  Vs wrap(mlir::ValueRange values);
};

/// `element` if `lanes` is 1, else a vector of it.
mlir::Type with_lanes(mlir::Type element, int lanes);
llvm::SmallVector<mlir::Value> values_of(const Vs& values);

template <typename T>
V V::like(T number) const {
  if constexpr (std::integral<T>)
    if (!is_float())
      return code_->integer(element(), static_cast<int64_t>(number));
  return code_->real(element(), static_cast<double>(number));
}

// ---- Arithmetic. Integers are signed unless the name says otherwise. ----

V splat(V x, int lanes);

template <typename Op, typename... Flags>
V binary(V a, V b, Flags... flags) {
  int lanes = std::max(a.lanes(), b.lanes());
  mlir::Value lhs = splat(a, lanes), rhs = splat(b, lanes);
  return a.code().create<Op>(flags..., lhs, rhs);
}

V operator+(V a, V b);
V operator-(V a, V b);
V operator*(V a, V b);
/// Integers round towards zero.
V operator/(V a, V b);
V operator-(V a);
inline V operator&(V a, V b) { return binary<mlir::arith::AndIOp>(a, b); }
inline V operator|(V a, V b) { return binary<mlir::arith::OrIOp>(a, b); }
inline V operator^(V a, V b) { return binary<mlir::arith::XOrIOp>(a, b); }
inline V operator<<(V a, V b) { return binary<mlir::arith::ShLIOp>(a, b); }
inline V operator>>(V a, V b) { return binary<mlir::arith::ShRSIOp>(a, b); }
inline V shift_right_unsigned(V a, V b) { return binary<mlir::arith::ShRUIOp>(a, b); }
inline V operator!(V a) { return a ^ a.like(-1); }

// With a NaN, only != holds.
V operator==(V a, V b);
V operator!=(V a, V b);
V operator<(V a, V b);
V operator<=(V a, V b);
inline V operator>(V a, V b) { return b < a; }
inline V operator>=(V a, V b) { return b <= a; }

template <typename T>
concept Number = std::is_arithmetic_v<T>;
V operator+(V a, Number auto b) { return a + a.like(b); }
V operator-(V a, Number auto b) { return a - a.like(b); }
V operator*(V a, Number auto b) { return a * a.like(b); }
V operator/(V a, Number auto b) { return a / a.like(b); }
V operator&(V a, Number auto b) { return a & a.like(b); }
V operator<<(V a, Number auto b) { return a << a.like(b); }
V operator>>(V a, Number auto b) { return a >> a.like(b); }
V operator==(V a, Number auto b) { return a == a.like(b); }
V operator!=(V a, Number auto b) { return a != a.like(b); }
V operator<(V a, Number auto b) { return a < a.like(b); }
V operator<=(V a, Number auto b) { return a <= a.like(b); }
V operator>(V a, Number auto b) { return a > a.like(b); }
V operator>=(V a, Number auto b) { return a >= a.like(b); }

V select(V condition, V on_true, V on_false);
inline V min(V a, V b) { return binary<mlir::arith::MinSIOp>(a, b); }
inline V max(V a, V b) { return binary<mlir::arith::MaxSIOp>(a, b); }
inline V min(V a, int64_t b) { return min(a, a.like(b)); }
inline V max(V a, int64_t b) { return max(a, a.like(b)); }
/// Of an integer that is not negative, by a positive one.
inline V ceil_div(V a, V b) { return (a + (b - 1)) / b; }
inline V ceil_div(V a, int64_t b) { return ceil_div(a, a.like(b)); }
/// a*b + c, rounded once if the machine can.
V fma(V a, V b, V c);
inline V abs(V x) { return x.code().create<mlir::LLVM::FAbsOp>(x.value()); }

/// A cast op of arith, to an element type.
template <typename Op>
V convert(V x, mlir::Type element) {
  return x.code().create<Op>(with_lanes(element, x.lanes()), x.value());
}
inline V bitcast(V x, mlir::Type element) { return convert<mlir::arith::BitcastOp>(x, element); }
/// The same bits as a vector of another element type, and so maybe with other lanes.
V reinterpret(V x, mlir::Type element);

/// Lane i of the result is lane `pick(i)` of `a` followed by `b`.
V shuffle(V a, V b, int lanes, llvm::function_ref<int(int)> pick);
/// `count` lanes of a vector, starting at `first`; a scalar if that is one.
V slice(V x, int first, int count);
/// Transposes a square of vectors whose side is a power of two.
Vs transpose(Vs rows);
/// Lane i of the result combines all lanes of `rows[i]`. There may be fewer rows than lanes.
V fold_each(Vs rows, llvm::function_ref<V(V, V)> combine);

// ---- Memory. Pointers need only the alignment of their element. ----

/// `pointer + offset` in elements; a vector of offsets gives a vector of pointers.
V advance(V pointer, mlir::Type element, V offset);
/// Loads consecutive elements, or gathers from a vector of pointers. Lanes outside `mask` are 0.
V load(V pointer, mlir::Type element, int lanes = 1, V mask = {});
void store(V value, V pointer, V mask = {});
enum class Cache { first, second };
/// Asks for a cache line. The pointer need not be valid.
void prefetch(V pointer, Cache level = Cache::first);

} // namespace ingot::cpu
