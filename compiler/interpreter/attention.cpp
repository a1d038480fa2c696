#include "compiler/interpreter/attention.h"

#include <cmath>

namespace ingot::interpreter {
namespace {

using graph::AttentionInput;
using Row = llvm::ArrayRef<Element>;

enum { query, key, mask, bias, value, gradient, norm, mean };

/// Counts rows through all axes but the last.
Row row_of(const Tensor& tensor, int64_t row) {
  return Row(tensor.elements).slice(row * tensor.shape.back(), tensor.shape.back());
}

double dot(Row a, Row b) {
  double sum = 0;
  for (auto [x, y] : llvm::zip_equal(a, b))
    sum += x.real() * y.real();
  return sum;
}

void add_to_row(Tensor& tensor, int64_t row, double factor, Row terms) {
  for (auto [i, term] : llvm::enumerate(terms)) {
    Element& total = tensor.elements[row * terms.size() + i];
    total = Element::real(total.real() + factor * term.real(), f64);
  }
}

/// The keys that a query sees, by their rows, with their logits. Those are rounded as the
/// decomposition's are, which decides the result under a huge bias.
std::map<int64_t, double> logits_of(llvm::ArrayRef<const Tensor*> in, int64_t row) {
  const Index& shape = in[mask]->shape;
  int64_t keys = shape.back(), first = row / shape[shape.size() - 2] * keys;
  std::map<int64_t, double> logits;
  for (int64_t j = 0; j < keys; ++j)
    if (row_of(*in[mask], row)[j].bits())
      logits[first + j] = Element::real(dot(row_of(*in[query], row), row_of(*in[key], first + j)) +
                                            row_of(*in[bias], row)[j].real(),
                                        graph::is_half(in[query]->dtype) ? f32 : in[query]->dtype)
                              .real();
  return logits;
}

void add_gradient(AttentionInput input, llvm::ArrayRef<const Tensor*> in, int64_t row,
                  Tensor& result) {
  Row g = row_of(*in[gradient], row), parts = row_of(*in[norm], row);
  for (auto [j, logit] : logits_of(in, row)) {
    double weight = std::exp(logit - parts[0].real() - parts[1].real());
    double slope = weight * (dot(g, row_of(*in[value], j)) - in[mean]->elements[row].real());
    if (input == AttentionInput::query)
      add_to_row(result, row, slope, row_of(*in[key], j));
    else if (input == AttentionInput::key)
      add_to_row(result, j, slope, row_of(*in[query], row));
    else
      add_to_row(result, j, weight, g);
  }
}

} // namespace

void attend(mlir::Operation* op, llvm::ArrayRef<const Tensor*> operands, Tensor& result) {
  int64_t rows = llvm::product_of(llvm::ArrayRef(operands[query]->shape).drop_back());
  for (int64_t row = 0; row < rows; ++row) {
    if (auto derivative = llvm::dyn_cast<graph::AttentionGradientOp>(op)) {
      add_gradient(derivative.getInput(), operands, row, result);
      continue;
    }
    std::map<int64_t, double> logits = logits_of(operands, row);
    double peak = -HUGE_VAL, total = 0;
    for (auto [j, logit] : logits)
      peak = std::fmax(peak, logit);
    peak = peak == -HUGE_VAL ? 0 : peak;
    for (auto [j, logit] : logits)
      total += std::exp(logit - peak);
    if (llvm::isa<graph::AttentionNormOp>(op)) {
      result.elements[2 * row] = Element::real(peak, f64);
      result.elements[2 * row + 1] = Element::real(std::log(total), f64);
      continue;
    }
    for (auto [j, logit] : logits)
      add_to_row(result, row, std::exp(logit - peak) / total, row_of(*operands[value], j));
  }
  for (Element& element : result.elements)
    element = Element::real(element.real(), result.dtype);
}

} // namespace ingot::interpreter
