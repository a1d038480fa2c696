#include "passes/cpu/emit/strided.h"

#include <mlir/Dialect/Vector/IR/VectorOps.h>

using namespace mlir;

namespace ingot::cpu {
namespace {

V every(V x, int step, int first) {
  return shuffle(x, x, x.lanes() / step, [&](int i) { return first + i * step; });
}

V load_repeated(V address, Type element, int lanes, V mask) {
  if (!mask.exists())
    return splat(load(address, element), lanes);
  Code& code = address.code();
  V any = code.create<vector::ReductionOp>(vector::CombiningKind::OR, mask.value());
  return select(mask, load(address, element, 1, any), code.zeros(element, lanes));
}

} // namespace

V load_strided(V first, Type element, int lanes, int stride, V mask) {
  V none = first.code().zeros(first.code().ops.getI1Type(), lanes);
  V wanted = shuffle(mask.exists() ? mask : !none, none, lanes * stride,
                     [&](int i) { return i % stride == 0 ? i / stride : lanes; });
  return every(load(first, element, lanes * stride, wanted), stride, 0);
}

V load_each(V first, Type element, int lanes, V stride) {
  Code& code = first.code();
  V vector = code.zeros(element, lanes);
  for (int64_t lane : llvm::seq(lanes))
    vector = code.create<vector::InsertOp>(
        load(advance(first, element, stride * lane), element).value(), vector.value(), lane);
  return vector;
}

void store_each(V value, V first, V stride) {
  for (int lane : llvm::seq(value.lanes()))
    store(slice(value, lane, 1), advance(first, value.element(), stride * lane));
}

V load_interleaved(const Vs& starts, int step, Type element, int lanes, V mask) {
  if (starts.size() == 1)
    return step == 0 ? load_repeated(starts.front(), element, lanes, mask)
                     : load(starts.front(), element, lanes, mask);
  auto half = [&](int parity) {
    Vs own;
    for (size_t i = parity; i < starts.size(); i += 2)
      own.push_back(starts[i]);
    return load_interleaved(own, step, element, lanes / 2,
                            mask.exists() ? every(mask, 2, parity) : V());
  };
  V even = half(0), odd = half(1);
  return shuffle(even, odd, lanes, [&](int i) { return i / 2 + i % 2 * (lanes / 2); });
}

} // namespace ingot::cpu
