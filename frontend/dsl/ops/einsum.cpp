#include "frontend/dsl/operands.h"

#include <ingot/ops.h>

namespace ingot {
namespace {

using detail::Call;
using graph::Val;
using llvm::StringRef;

/// A letter is labelled by its code. The axes of an ellipsis count down from -1, from the last.
using Labels = graph::Axes;

struct Term {
  Val value;
  Labels labels;

  int64_t axis_of(int64_t label) const { return llvm::find(labels, label) - labels.begin(); }
};

class Einsum {
public:
  Einsum(const Call& call, std::string subscripts) : call_(call), text_(std::move(subscripts)) {
    std::erase(text_, ' ');
  }

  Val build(llvm::ArrayRef<Val> operands) {
    auto [inputs, output] = StringRef(text_).split("->");
    llvm::SmallVector<StringRef> specs;
    inputs.split(specs, ',');
    if (specs.size() != operands.size())
      call_.fail("'{}' names {} operands, but there are {}", text_, specs.size(), operands.size());
    std::vector<Term> terms;
    for (auto [spec, value] : llvm::zip(specs, operands))
      terms.push_back(describe(spec, value));
    Labels result = StringRef(text_).contains("->") ? explicit_output(output) : implicit_output();

    Term total = simplified(terms.front());
    for (size_t next = 1; next < terms.size(); ++next) {
      Labels needed = result;
      for (const Term& later : llvm::drop_begin(terms, next + 1))
        needed.append(later.labels);
      total = multiply(total, simplified(terms[next]), needed);
    }
    total = keep_only(total, result);
    // Only labels whose extent is 1 everywhere can be missing by now.
    auto present = llvm::filter_to_vector(
        result, [&](int64_t l) { return llvm::is_contained(total.labels, l); });
    Val ordered = transpose(
        total.value, llvm::map_to_vector(present, [&](int64_t l) { return total.axis_of(l); }));
    return reshape(ordered, extents_of(result));
  }

private:
  Labels parse(StringRef spec, int64_t ellipsis_rank) const {
    auto [before, after] = spec.split("...");
    if (!llvm::all_of(before, llvm::isAlpha) || !llvm::all_of(after, llvm::isAlpha))
      call_.fail("'{}' in '{}' is not letters with at most one '...'", spec, text_);
    Labels labels(before.begin(), before.end());
    for (int64_t label = -ellipsis_rank; spec.contains("...") && label < 0; ++label)
      labels.push_back(label);
    llvm::append_range(labels, after);
    return labels;
  }

  Term describe(StringRef spec, Val value) {
    int64_t spare = std::max<int64_t>(value.rank() - llvm::count_if(spec, llvm::isAlpha), 0);
    Term term{value, parse(spec, spare)};
    if (std::ssize(term.labels) != value.rank())
      call_.fail("'{}' in '{}' does not fit {}", spec, text_, value.type());
    ellipsis_rank_ = std::max(ellipsis_rank_, spare);
    for (auto [label, extent] : llvm::zip(term.labels, value.shape())) {
      Size& known = extents_.try_emplace(label, 1).first->second;
      std::optional<Sizes> common = broadcast_shapes(call_, known, extent);
      if (!common)
        call_.fail("'{}' in '{}' gives {} the extent {}, where another axis has {}", spec, text_,
                   value.type(), extent, known);
      known = common->front();
      ++uses_[label];
    }
    return term;
  }

  Labels explicit_output(StringRef spec) const {
    Labels labels = parse(spec, ellipsis_rank_);
    if (ellipsis_rank_ > 0 && !spec.contains("..."))
      call_.fail("the output of '{}' needs a '...' too", text_);
    for (int64_t label : labels)
      if (!extents_.contains(label) || llvm::count(labels, label) > 1)
        call_.fail("the output of '{}' repeats '{}', or no operand has it", text_,
                   static_cast<char>(label));
    return labels;
  }

  Labels implicit_output() const {
    Labels labels;
    for (auto [label, count] : uses_)
      if (label < 0 || count == 1)
        labels.push_back(label);
    return labels;
  }

  Sizes extents_of(const Labels& labels) const {
    return llvm::map_to_vector<4>(labels, [&](int64_t label) { return extents_.at(label); });
  }

  /// Without axes of extent 1, and with each label once.
  Term simplified(const Term& term) const {
    graph::Axes kept;
    for (int64_t axis = 0; axis < term.value.rank(); ++axis)
      if (term.value.shape()[axis] != 1)
        kept.push_back(axis);
    Labels labels = graph::pick<int64_t>(term.labels, kept);
    Term result{require_shape(reshape(term.value, graph::pick(term.value.shape(), kept)),
                              extents_of(labels)),
                labels};
    for (auto axis = std::ssize(labels) - 1; axis > 0; --axis) {
      if (int64_t first = result.axis_of(labels[axis]); first != axis) {
        Sizes shape(result.value.shape());
        shape[axis] = 1;
        Val diagonal = gather(result.value, call_.b.iota(shape, first), axis);
        result.labels.erase(result.labels.begin() + axis);
        result.value = reshape(diagonal, extents_of(result.labels));
      }
    }
    return result;
  }

  static Term keep_only(const Term& term, const Labels& needed) {
    graph::Axes summed;
    for (int64_t label : term.labels)
      if (!llvm::is_contained(needed, label))
        summed.push_back(term.axis_of(label));
    return {reduce(graph::Reduction::sum, term.value, summed),
            graph::pick<int64_t>(term.labels, graph::other_axes(summed, term.value.rank()))};
  }

  /// The result's labels stand in the order of `needed`, so that the last product is not
  /// transposed.
  static Term multiply(Term a, Term b, const Labels& needed) {
    auto with = [&](const Labels& others) {
      return llvm::to_vector<4>(llvm::concat<const int64_t>(needed, others));
    };
    a = keep_only(a, with(b.labels));
    b = keep_only(b, with(a.labels));
    Labels result;
    for (int64_t label : needed)
      if (!llvm::is_contained(result, label) &&
          (llvm::is_contained(a.labels, label) || llvm::is_contained(b.labels, label)))
        result.push_back(label);
    return {contract(a.value, a.labels, b.value, b.labels, result), result};
  }

  const Call& call_;
  std::string text_;
  int64_t ellipsis_rank_ = 0;
  std::map<int64_t, Size> extents_;
  std::map<int64_t, int> uses_;
};

} // namespace

Tensor einsum(const std::string& subscripts, const std::vector<Operand>& operands,
              Location location) {
  Call call("einsum", location);
  DType dtype =
      product_dtype(call, llvm::to_vector_of<const Operand*>(llvm::make_pointer_range(operands)));
  auto values =
      llvm::map_to_vector(operands, [&](const Operand& x) { return value_as(call, x, dtype); });
  return call.result(Einsum(call, subscripts).build(values));
}

} // namespace ingot
