#include "passes/gpu/plan.h"

#include "passes/gpu/analysis.h"

using namespace mlir;

namespace ingot::gpu {
namespace {

using namespace kernel;

class Planner {
public:
  Planner(graph::ModelOp model, const Machine& machine)
      : machine_(machine), bounds_(model.bounds()), caches_(model), sizes_(size_positions(model)) {
    plan.size_count = static_cast<int32_t>(sizes_.size());
    for (graph::VariableOp variable : model.getOps<graph::VariableOp>())
      variables_.try_emplace(variable.getName(), variables_.size());
    for (graph::EntryOp entry : model.getOps<graph::EntryOp>())
      add_entry(entry);
  }

  Plan plan;

private:
  void add_entry(graph::EntryOp entry) {
    entry_ = &plan.entries.emplace_back();
    tensors_.clear();
    values_.clear();
    Size staging;
    auto add_tensor = [&](Value tensor) {
      tensors_.try_emplace(tensor, tensors_.size());
      staging = staging + workspace_bytes(contents(tensor), bounds_);
    };
    llvm::for_each(entry.getOps<InputOp>(), add_tensor);
    llvm::for_each(entry.getOps<OutputOp>(), add_tensor);
    value(staging, entry.getContext());
    add_steps(entry.getRegion());
  }

  int32_t value(const Size& size, MLIRContext* context) {
    auto [found, is_new] = values_.try_emplace(graph::SizeAttr::get(context, size), values_.size());
    if (is_new)
      entry_->values.push_back(size);
    return found->second;
  }

  int64_t offset_among_constants(ConstantOp constant) {
    auto [found, is_new] = constants_.try_emplace(constant.getValue(), plan.constants.size());
    if (is_new) {
      llvm::append_range(plan.constants,
                         graph::literal_bytes(cast<DenseElementsAttr>(constant.getValue())));
      plan.constants.resize(llvm::alignTo(plan.constants.size(), INGOT_ABI_ALIGNMENT));
    }
    return found->second;
  }

  ingot_abi_place place(Value buffer) {
    auto in = [&](int32_t space, int32_t index, const Size& offset) {
      return ingot_abi_place{space, index, value(offset, buffer.getContext())};
    };
    return TypeSwitch<Operation*, ingot_abi_place>(buffer.getDefiningOp())
        .Case<InputOp, OutputOp>(
            [&](auto) { return in(INGOT_ABI_IN_TENSOR, tensors_.at(buffer), 0); })
        .Case([&](VariableOp op) {
          return in(INGOT_ABI_IN_VARIABLE, variables_.at(op.getName()), 0);
        })
        .Case([&](CacheOp op) {
          return in(INGOT_ABI_IN_WORKSPACE, 0, caches_.offsets.at(op.getName()));
        })
        .Case([&](TemporaryOp op) { return in(INGOT_ABI_IN_WORKSPACE, 0, *op.getOffset()); })
        .Case([&](ConstantOp op) {
          return in(INGOT_ABI_IN_CONSTANTS, 0, offset_among_constants(op));
        })
        .Case([&](StatusOp) { return in(INGOT_ABI_IN_STATUS, 0, 0); })
        .DefaultUnreachable("not a buffer");
  }

  /// Adds a step on all of the op's operands, and then the steps inside it.
  Plan::Step& add(Operation* op, int32_t kind, int64_t subject, ArrayRef<Size> sizes) {
    Plan::Step step{.kind = kind, .subject = static_cast<int32_t>(subject)};
    for (Value buffer : op->getOperands())
      step.places.push_back(place(buffer));
    for (const Size& size : sizes)
      step.values.push_back(value(size, op->getContext()));
    size_t position = entry_->steps.size();
    entry_->steps.emplace_back();
    for (Region& region : op->getRegions()) {
      step.split = step.inside;
      add_steps(region);
      step.inside = static_cast<int32_t>(entry_->steps.size() - position - 1);
    }
    return entry_->steps[position] = std::move(step);
  }

  void add_launch(CallOp op) {
    auto [kernel, is_new] = kernels_.try_emplace(op.getFunction(), kernels_.size());
    if (is_new)
      plan.kernels.push_back(
          {op.getFunction().str(), graph::Axes(op.getThreads()), op.getLocalBytes()});
    plan.kernels[kernel->second].threads.resize(3, 1);
    Sizes sizes(op.getBlocks());
    sizes.resize(3, 1);
    llvm::append_range(sizes, op.getScalars());
    add(op, INGOT_ABI_LAUNCH, kernel->second, sizes);
  }

  void add_product(ProductOp op) {
    Sizes fields(op.getExtents()), firsts;
    for (OpOperand& matrix : op->getOpOperands()) {
      ArrayRef<Size> layout = op.getLayouts().slice(4 * size_t{matrix.getOperandNumber()}, 4);
      DType dtype = contents(matrix.get()).getDtype();
      firsts.push_back(layout.front() * graph::byte_width(dtype));
      llvm::append_range(fields, layout.drop_front());
      fields.append({Size(layout.back() == 1), Size(static_cast<int64_t>(dtype))});
    }
    fields.push_back(machine_.allows_tf32);
    assert(fields.size() * sizeof(int64_t) == sizeof(ingot_abi_product));
    for (auto [matrix, first] : llvm::zip(add(op, INGOT_ABI_PRODUCT, 0, fields).places, firsts))
      matrix.offset = value(entry_->values[matrix.offset] + first, op.getContext());
  }

  void add_steps(Region& steps) {
    for (Operation& step :
         llvm::make_filter_range(steps.front(), [](Operation& op) { return is_step(&op); }))
      TypeSwitch<Operation*>(&step)
          .Case([&](CallOp op) { add_launch(op); })
          .Case([&](ProductOp op) { add_product(op); })
          .Case([&](RequireOp op) {
            add(op, INGOT_ABI_REQUIRE, cast<IntegerAttr>(op->getAttr(check_number)).getInt() - 1,
                {op.getLhs(), op.getRhs()});
          })
          .Case([&](BindSizeOp op) {
            Interval range = bounds_.range(Size::symbol(op.getName()));
            add(op, INGOT_ABI_BIND, sizes_.at(op.getName()), {range.min, range.max});
          })
          .Case([&](IfOp op) { add(op, INGOT_ABI_IF, 0, {}); })
          .Case([&](WhileOp op) { add(op, INGOT_ABI_WHILE, 0, {}); })
          .Case([&](ForOp op) {
            add(op, INGOT_ABI_FOR, sizes_.at(op.getCounter()),
                {op.getCount(), Size(op.getReverse())});
          })
          .DefaultUnreachable("a step that has not become a call");
  }

  const Machine& machine_;
  Bounds bounds_;
  CacheLayout caches_;
  llvm::StringMap<int64_t> sizes_;
  llvm::StringMap<int32_t> variables_, kernels_;
  DenseMap<Attribute, int64_t> constants_;

  Plan::Entry* entry_ = nullptr;
  DenseMap<Value, int32_t> tensors_;
  DenseMap<Attribute, int32_t> values_;
};

} // namespace

Plan make_plan(graph::ModelOp model, const Machine& machine) {
  return Planner(model, machine).plan;
}

} // namespace ingot::gpu
