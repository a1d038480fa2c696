#include "frontend/import/onnx/operators.h"

namespace ingot::onnx {

const std::multimap<std::string, Operator>& all_operators() {
  static const auto table = [] {
    std::multimap<std::string, Operator> rows;
    for (auto family :
         {attention_operators,   control_operators,   convolution_operators, creation_operators,
          elementwise_operators, indexing_operators,  loss_operators,        norm_operators,
          pooling_operators,     product_operators,   quantising_operators,  random_operators,
          recurrent_operators,   reduction_operators, resize_operators,      sampling_operators,
          shape_operators,       signal_operators,    slicing_operators,     text_operators})
      for (const Operator& row : family())
        rows.emplace(row.name, row);
    return rows;
  }();
  return table;
}

const Operator* find_operator(const Node& node) {
  const Operator* found = nullptr;
  for (auto [row, end] = all_operators().equal_range(node.op); row != end; ++row)
    if (row->second.since <= node.opset && node.opset <= newest_opset &&
        (!found || found->since < row->second.since))
      found = &row->second;
  return found;
}

} // namespace ingot::onnx
