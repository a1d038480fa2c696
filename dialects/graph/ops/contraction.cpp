// The shape rule and the derivative of contractions.
#include "dialects/graph/batch.h"

using namespace mlir;

namespace ingot::graph {

SmallVector<int64_t> ContractOp::summed_labels() {
  return llvm::filter_to_vector<6>(
      getLhsLabels(), [&](int64_t label) { return !llvm::is_contained(getResultLabels(), label); });
}

Size ContractOp::extent(int64_t label) {
  bool on_left = llvm::is_contained(getLhsLabels(), label);
  ArrayRef<int64_t> labels = on_left ? getLhsLabels() : getRhsLabels();
  return (on_left ? getLhs() : getRhs())
      .getType()
      .getShape()[llvm::find(labels, label) - labels.begin()];
}

Inferred ContractOp::infer() {
  TensorType a = getLhs().getType(), b = getRhs().getType();
  if (a.getDtype() != b.getDtype() || !is_number(a.getDtype()))
    return Inferred::mistake("needs numbers of one type, not {} and {}", a, b);
  if (std::ssize(getLhsLabels()) != a.rank() || std::ssize(getRhsLabels()) != b.rank())
    return Inferred::mistake("needs one label for each axis of {} and {}", a, b);

  const ArrayRef<int64_t> lists[] = {getLhsLabels(), getRhsLabels(), getResultLabels()};
  for (ArrayRef<int64_t> list : lists) {
    for (int64_t label : list) {
      auto holds = [&](ArrayRef<int64_t> other) { return llvm::is_contained(other, label); };
      if (llvm::count(list, label) != 1 || llvm::count_if(lists, holds) < 2)
        return Inferred::mistake("label {} must stand once each in two or three lists", label);
    }
  }
  for (auto [label, size] : llvm::zip(getRhsLabels(), b.getShape()))
    if (size != extent(label))
      return Inferred::mistake("cannot multiply {} by {}: {} is not {}", a, b, extent(label), size);
  return a.with(llvm::map_to_vector(getResultLabels(), [&](int64_t l) { return extent(l); }));
}

Val ContractOp::pull_back(unsigned operand, Val g) {
  if (operand == 0)
    return contract(g, getResultLabels(), g(getRhs()), getRhsLabels(), getLhsLabels());
  return contract(g(getLhs()), getLhsLabels(), g, getResultLabels(), getRhsLabels());
}

Val ContractOp::batch(Batch& v) {
  int64_t label = 0;
  while (llvm::is_contained(getLhsLabels(), label) || llvm::is_contained(getRhsLabels(), label))
    ++label;
  auto labels = [&](Value value, ArrayRef<int64_t> own) {
    Axes all(own);
    if (v.varies(value))
      all.insert(all.begin(), label);
    return all;
  };
  return contract(v.as_is(getLhs()), labels(getLhs(), getLhsLabels()), v.as_is(getRhs()),
                  labels(getRhs(), getRhsLabels()), labels(getResult(), getResultLabels()));
}

} // namespace ingot::graph
