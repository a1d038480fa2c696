#include "passes/cpu/emit/code.h"

#include "dialects/graph/types.h"

#include <mlir/Dialect/SCF/IR/SCF.h>
#include <mlir/Dialect/Vector/IR/VectorOps.h>
#include <mlir/IR/Matchers.h>
#include <mlir/IR/TypeUtilities.h>

using namespace mlir;

namespace ingot::cpu {
namespace {

template <typename FloatOp, typename IntegerOp>
V arithmetic(V a, V b) {
  return a.is_float() ? binary<FloatOp>(a, b) : binary<IntegerOp>(a, b);
}

V compare(V a, V b, arith::CmpFPredicate on_floats, arith::CmpIPredicate on_integers) {
  return a.is_float() ? binary<arith::CmpFOp>(a, b, on_floats)
                      : binary<arith::CmpIOp>(a, b, on_integers);
}

/// A pointer may have only 4 bytes.
uint32_t alignment_of(Type element) {
  return element.isIntOrFloat() ? element.getIntOrFloatBitWidth() / 8 : 4;
}

V all_lanes_or(V mask, Code& code, int lanes) {
  return splat(mask.exists() ? mask : code.always(), lanes);
}

/// Takes two rows as 2x2 squares of blocks, and transposes each. Every instruction set does that
/// cheaply.
std::pair<V, V> swap_blocks(V a, V b, int block) {
  int side = a.lanes();
  auto upper = [&](int lane) { return lane & block ? side + lane - block : lane; };
  V first = shuffle(a, b, side, upper);
  return {first, shuffle(a, b, side, [&](int lane) { return upper(lane) + block; })};
}

} // namespace

Type V::element() const { return getElementTypeOrSelf(type()); }

int V::lanes() const {
  auto vector = dyn_cast<VectorType>(type());
  return vector ? static_cast<int>(vector.getNumElements()) : 1;
}

std::optional<int64_t> V::known() const {
  IntegerAttr constant;
  if (matchPattern(value_, m_Constant(&constant)))
    return constant.getValue().getSExtValue();
  return std::nullopt;
}

Type with_lanes(Type element, int lanes) {
  return lanes == 1 ? element : VectorType::get(lanes, element);
}

SmallVector<Value> values_of(const Vs& values) { return {values.begin(), values.end()}; }

Vs Code::wrap(ValueRange values) {
  Vs wrapped;
  for (Value value : values)
    wrapped.emplace_back(*this, value);
  return wrapped;
}

Type Code::value_type(DType dtype) {
  return graph::is_float(dtype) && !graph::is_half(dtype)
             ? graph::literal_type(ops.getContext(), dtype)
             : ops.getIntegerType(graph::bit_width(dtype));
}

Type Code::memory_type(DType dtype) { return value_type(dtype == boolean ? u8 : dtype); }

V Code::integer(Type type, int64_t number) {
  APInt bits = APInt(64, number, /*isSigned=*/true).trunc(type.getIntOrFloatBitWidth());
  return {*this, emit<arith::ConstantOp>(IntegerAttr::get(type, bits))};
}

V Code::real(Type type, double number) {
  return {*this, emit<arith::ConstantOp>(FloatAttr::get(type, number))};
}

V Code::zeros(Type element, int lanes) {
  return {*this, emit<arith::ConstantOp>(ops.getZeroAttr(with_lanes(element, lanes)))};
}

V Code::lane_indices(int lanes) {
  return {*this, emit<arith::ConstantOp>(
                     ops.getI64VectorAttr(llvm::to_vector(llvm::seq<int64_t>(lanes))))};
}

V Code::first_lanes(V count, int lanes) {
  Type narrow = ops.getI32Type();
  return convert<arith::TruncIOp>(lane_indices(lanes), narrow) <
         convert<arith::TruncIOp>(min(count, lanes), narrow);
}

Vs Code::loop(V begin, V end, V step, const Vs& initial, function_ref<Vs(V, const Vs&)> body) {
  if (begin.known() && end.known()) {
    if (*end.known() <= *begin.known())
      return initial;
    if (step.known() && *end.known() - *begin.known() <= *step.known())
      return body(begin, initial);
  }
  auto op = emit<scf::ForOp>(begin, end, step, values_of(initial),
                             [](OpBuilder&, Location, Value, ValueRange) {});
  OpBuilder::InsertionGuard outside(ops);
  ops.setInsertionPointToEnd(op.getBody());
  emit<scf::YieldOp>(values_of(body({*this, op.getInductionVar()}, wrap(op.getRegionIterArgs()))));
  return wrap(op.getResults());
}

void Code::loop(V begin, V end, V step, function_ref<void(V)> body) {
  loop(begin, end, step, {}, [&](V i, const Vs&) {
    body(i);
    return Vs();
  });
}

Vs Code::choose(V condition, function_ref<Vs()> on_true, function_ref<Vs()> on_false) {
  if (std::optional<int64_t> known = condition.known())
    return *known ? on_true() : on_false();

  // The op needs its result types first, and only building a branch tells them.
  Region branches[2];
  SmallVector<Value> results;
  for (auto [region, build] :
       {std::pair(&branches[0], on_true), std::pair(&branches[1], on_false)}) {
    OpBuilder::InsertionGuard outside(ops);
    ops.setInsertionPointToEnd(&region->emplaceBlock());
    results = values_of(build());
    emit<scf::YieldOp>(results);
  }
  auto op = emit<scf::IfOp>(TypeRange(ValueRange(results)), condition.value(),
                            /*addThenBlock=*/false, /*addElseBlock=*/false);
  op.getThenRegion().takeBody(branches[0]);
  op.getElseRegion().takeBody(branches[1]);
  return wrap(op.getResults());
}

void Code::when(V condition, function_ref<void()> on_true, function_ref<void()> on_false) {
  auto branch = [](function_ref<void()> build) {
    return [build] {
      if (build)
        build();
      return Vs();
    };
  };
  choose(condition, branch(on_true), branch(on_false));
}

void Code::call(LLVM::LLVMFuncOp function, const Vs& arguments) {
  emit<LLVM::CallOp>(function, values_of(arguments));
}

void Code::call(V function, const Vs& arguments) {
  SmallVector<Value> operands = values_of(arguments);
  auto type = LLVM::LLVMFunctionType::get(LLVM::LLVMVoidType::get(ops.getContext()),
                                          llvm::to_vector(ValueRange(operands).getTypes()));
  operands.insert(operands.begin(), function);
  emit<LLVM::CallOp>(type, operands);
}

V Code::intrinsic(StringRef name, const Vs& arguments, Type result) {
  auto op = emit<LLVM::CallIntrinsicOp>(result ? result : arguments.front().type(),
                                        ops.getStringAttr(name), values_of(arguments));
  return {*this, op.getResult(0)};
}

V splat(V x, int lanes) {
  if (x.lanes() == lanes)
    return x;
  return x.code().create<vector::BroadcastOp>(with_lanes(x.type(), lanes), x.value());
}

V operator+(V a, V b) { return arithmetic<arith::AddFOp, arith::AddIOp>(a, b); }
V operator-(V a, V b) { return arithmetic<arith::SubFOp, arith::SubIOp>(a, b); }
V operator*(V a, V b) { return arithmetic<arith::MulFOp, arith::MulIOp>(a, b); }
V operator/(V a, V b) { return arithmetic<arith::DivFOp, arith::DivSIOp>(a, b); }
V operator-(V a) {
  return a.is_float() ? a.code().create<arith::NegFOp>(a.value()) : a.like(0) - a;
}

V operator==(V a, V b) {
  return compare(a, b, arith::CmpFPredicate::OEQ, arith::CmpIPredicate::eq);
}
V operator!=(V a, V b) {
  return compare(a, b, arith::CmpFPredicate::UNE, arith::CmpIPredicate::ne);
}
V operator<(V a, V b) {
  return compare(a, b, arith::CmpFPredicate::OLT, arith::CmpIPredicate::slt);
}
V operator<=(V a, V b) {
  return compare(a, b, arith::CmpFPredicate::OLE, arith::CmpIPredicate::sle);
}

V select(V condition, V on_true, V on_false) {
  int lanes = std::max({condition.lanes(), on_true.lanes(), on_false.lanes()});
  Value first = splat(on_true, lanes), second = splat(on_false, lanes);
  if (std::optional<int64_t> known = condition.known())
    return {condition.code(), *known ? first : second};
  return {condition.code(),
          condition.code().emit<arith::SelectOp>(condition.value(), first, second)};
}

V fma(V a, V b, V c) {
  Code& code = a.code();
  if (!a.is_float() || !code.machine.has_fma)
    return a * b + c;
  int lanes = std::max({a.lanes(), b.lanes(), c.lanes()});
  if (lanes == 1)
    return code.create<LLVM::FMAOp>(a.value(), b.value(), c.value());
  Value x = splat(a, lanes), y = splat(b, lanes), z = splat(c, lanes);
  return code.create<vector::FMAOp>(x, y, z);
}

V reinterpret(V x, Type element) {
  int bits = x.lanes() * static_cast<int>(x.element().getIntOrFloatBitWidth());
  return x.code().create<LLVM::BitcastOp>(
      with_lanes(element, bits / static_cast<int>(element.getIntOrFloatBitWidth())), x.value());
}

V shuffle(V a, V b, int lanes, function_ref<int(int)> pick) {
  return a.code().create<vector::ShuffleOp>(
      a.value(), b.value(), llvm::to_vector_of<int64_t>(llvm::map_range(llvm::seq(lanes), pick)));
}

V slice(V x, int first, int count) {
  if (count == x.lanes())
    return x;
  if (count == 1)
    return x.code().create<vector::ExtractOp>(x.value(), int64_t{first});
  return shuffle(x, x, count, [&](int lane) { return first + lane; });
}

Vs transpose(Vs rows) {
  for (size_t block = rows.size() / 2; block >= 1; block /= 2)
    for (size_t row = 0; row < rows.size(); ++row)
      if (!(row & block))
        std::tie(rows[row], rows[row + block]) =
            swap_blocks(rows[row], rows[row + block], static_cast<int>(block));
  return rows;
}

V fold_each(Vs rows, function_ref<V(V, V)> combine) {
  for (size_t block = rows.front().lanes() / 2; block >= 1; block /= 2) {
    for (size_t row = 0; row < std::min(block, rows.size()); ++row) {
      V other = rows[row + block < rows.size() ? row + block : row];
      auto [upper, lower] = swap_blocks(rows[row], other, static_cast<int>(block));
      rows[row] = combine(upper, lower);
    }
  }
  return rows.front();
}

V advance(V pointer, Type element, V offset) {
  if (offset.known() == 0)
    return pointer;
  Code& code = pointer.code();
  return {code, code.emit<LLVM::GEPOp>(with_lanes(code.pointer_type(), offset.lanes()), element,
                                       pointer.value(), ValueRange(offset.value()))};
}

V load(V pointer, Type element, int lanes, V mask) {
  Code& code = pointer.code();
  Type type = with_lanes(element, lanes);
  uint32_t alignment = alignment_of(element);
  if (mask.exists() && mask.lanes() == 1)
    return code.choose(
        mask, [&] { return Vs{load(pointer, element, lanes)}; },
        [&] { return Vs{code.zeros(element, lanes)}; })[0];
  if (pointer.lanes() > 1) {
    Value enabled = all_lanes_or(mask, code, lanes), zeros = code.zeros(element, lanes);
    return code.create<LLVM::masked_gather>(type, pointer.value(), enabled, zeros, alignment);
  }
  if (mask.exists())
    return code.create<LLVM::MaskedLoadOp>(type, pointer.value(), mask.value(),
                                           code.zeros(element, lanes).value(), alignment);
  return code.create<LLVM::LoadOp>(type, pointer.value(), alignment);
}

void store(V value, V pointer, V mask) {
  Code& code = pointer.code();
  uint32_t alignment = alignment_of(value.element());
  if (mask.exists() && mask.lanes() == 1)
    code.when(mask, [&] { store(value, pointer); });
  else if (pointer.lanes() > 1)
    code.emit<LLVM::masked_scatter>(value, pointer, all_lanes_or(mask, code, value.lanes()),
                                    alignment);
  else if (mask.exists())
    code.emit<LLVM::MaskedStoreOp>(value, pointer, mask, alignment);
  else
    code.emit<LLVM::StoreOp>(value, pointer, alignment);
}

void prefetch(V pointer, Cache level) {
  constexpr uint32_t for_reading = 0, data_cache = 1;
  uint32_t locality = level == Cache::first ? 3 : 2;
  pointer.code().emit<LLVM::Prefetch>(pointer.value(), for_reading, locality, data_cache);
}

} // namespace ingot::cpu
