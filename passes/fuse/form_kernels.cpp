#include "passes/fuse/op_kernels.h"
#include "passes/passes.h"

using namespace mlir;

namespace ingot::passes {
namespace {

using graph::type_of;

/// The most ops that a kernel computes on the spot. This also bounds the builder's recursion.
constexpr int64_t max_inlined_ops = 64;
/// An expression that reads no memory is computed again at each use, up to this cost.
constexpr int64_t max_recomputed_cost = 8;

/// Each reshape that regroups axes nests an index in further divisions, and multiplies its length.
constexpr int64_t max_nested_reshapes = 3;

bool regroups_axes(Operation* op) {
  auto without_ones = [](Value value) {
    return llvm::filter_to_vector(type_of(value).getShape(),
                                  [](const Size& extent) { return extent != 1; });
  };
  return isa<graph::ReshapeOp>(op) &&
         without_ones(op->getOperand(0)) != without_ones(op->getResult(0));
}

/// Reading half the bytes and widening them again at each use beats reading a wide copy.
bool widens_halves(Operation* op) {
  return isa<graph::CastOp>(op) && graph::is_half(type_of(op->getOperand(0)).getDtype()) &&
         type_of(op->getResult(0)).getDtype() == f32;
}

bool is_free(Operation* op) { return is_view(op) || widens_halves(op); }

bool is_in_memory(Operation* op) {
  auto constant = dyn_cast<graph::ConstantOp>(op);
  return constant ? !constant.elements().isSplat() : isa<graph::InputOp, graph::ReadOp>(op);
}

bool is_sink(Operation* op) { return isa<graph::OutputOp, graph::WriteOp, graph::CheckOp>(op); }

/// Whether the user may read an element of this operand more than once.
bool rereads(Operation* user, Value operand) {
  if (auto broadcast = dyn_cast<graph::BroadcastOp>(user))
    return broadcast.getType().elements() != type_of(operand).elements();
  if (auto gather = dyn_cast<graph::GatherOp>(user))
    return operand == gather.getInput();
  if (auto slice = dyn_cast<graph::SliceOp>(user))
    return operand == slice.getOffset();
  if (auto update = dyn_cast<graph::UpdateSliceOp>(user))
    return operand == update.getOffset();
  if (isa<graph::ConcatenateOp>(user))
    return llvm::count(user->getOperands(), operand) > 1;
  return isa<graph::ContractOp, graph::RandomBitsOp>(user);
}

/// How often each element of a value would be computed if it had no buffer; 2 stands for more.
DenseMap<Value, int> count_demands(Block& body) {
  DenseMap<Value, int> demands;
  for (Operation& op : llvm::reverse(body)) {
    int each = is_free(&op) ? demands.lookup(op.getResult(0)) : 1;
    for (Value operand : llvm::SmallSetVector<Value, 4>(llvm::from_range, op.getOperands())) {
      int& demand = demands[operand];
      demand = std::min(2, demand + (rereads(&op, operand) ? 2 * each : each));
    }
  }
  return demands;
}

/// The values that get a buffer and a kernel of their own.
DenseSet<Value> choose_stored(Block& body) {
  struct Expression {
    int64_t ops = 0;
    int64_t cost = 0;
    int64_t reshapes = 0; // on any one path
  };
  constexpr Expression load{.ops = 1, .cost = max_recomputed_cost + 1};

  DenseMap<Value, int> demands = count_demands(body);
  DenseMap<Value, Expression> expressions;
  DenseSet<Value> stored;
  for (Operation& op : body) {
    if (op.getNumResults() == 0)
      continue;
    Value value = op.getResult(0);
    if (is_in_memory(&op)) {
      expressions[value] = load;
      continue;
    }
    Expression expression{.ops = 1, .cost = is_free(&op) ? 0 : kernel::cost_of(&op)};
    for (Value operand : llvm::SmallSetVector<Value, 4>(llvm::from_range, op.getOperands())) {
      expression.ops += expressions[operand].ops;
      expression.cost += expressions[operand].cost;
      expression.reshapes = std::max(expression.reshapes, expressions[operand].reshapes);
    }
    expression.reshapes += regroups_axes(&op);
    bool worth_storing = !is_free(&op) && expression.cost > max_recomputed_cost &&
                         (demands[value] > 1 || llvm::any_of(op.getUsers(), is_sink));
    if (needs_own_kernel(&op) || worth_storing || expression.ops > max_inlined_ops ||
        expression.reshapes >= max_nested_reshapes) {
      stored.insert(value);
      expression = load;
    }
    expressions[value] = expression;
  }
  return stored;
}

/// Fills a new block with the declarations of buffers, and after them the steps.
class KernelFormer {
public:
  KernelFormer(Block& graph, Block& kernels)
      : graph_(graph), stored_(choose_stored(graph)), steps_(graph.getParentOp()->getContext()),
        declarations_(steps_) {
    context_.bounds = cast<graph::EntryOp>(graph.getParentOp()).model().bounds();
    context_.temporary = [this](Location location, graph::TensorType type) {
      return declare<kernel::TemporaryOp>(location, type, graph::SizeAttr());
    };
    steps_.setInsertionPointToEnd(&kernels);
    declarations_.setInsertionPointToEnd(&declared_);
  }

  void run() {
    declare_interface();
    for (auto op : graph_.getOps<graph::RequireShapeOp>())
      require(op);
    for (Operation& op : graph_)
      form(&op);
    for (auto [write, value] : new_values_)
      kernel::CopyOp::create(steps_, write.getLoc(), value, variable(write, write.getValue()));
    Block* kernels = steps_.getBlock();
    kernels->getOperations().splice(kernels->begin(), declared_.getOperations());
  }

private:
  template <typename Op, typename... Args>
  Value declare(Location location, graph::TensorType type, Args... args) {
    return Op::create(declarations_, location, kernel::BufferType::get(type.getContext(), type),
                      args...);
  }

  Value temporary(Value like) { return context_.temporary(like.getLoc(), type_of(like)); }

  template <typename Op>
  Value variable(Op user, Value like) {
    Value& buffer = variables_[user.getNameAttr()];
    if (!buffer)
      buffer = declare<kernel::VariableOp>(user.getLoc(), type_of(like), user.getNameAttr());
    return buffer;
  }

  void declare_interface() {
    for (auto input : graph_.getOps<graph::InputOp>())
      context_.buffers[input] =
          declare<kernel::InputOp>(input.getLoc(), input.getType(), input.getNameAttr());
    for (auto output : graph_.getOps<graph::OutputOp>()) {
      Value value = output.getValue();
      Value buffer =
          declare<kernel::OutputOp>(output.getLoc(), type_of(value), output.getNameAttr());
      // A variable's new value keeps a temporary, which the variable itself can later replace.
      bool direct = stored_.contains(value) &&
                    llvm::none_of(value.getUsers(), llvm::IsaPred<graph::WriteOp>) &&
                    destinations_.try_emplace(value, buffer).second;
      if (!direct)
        copied_outputs_[output] = buffer;
    }
  }

  void require(graph::RequireShapeOp op) {
    for (auto [from, to] : llvm::zip(op.getInput().getType().getShape(), op.getType().getShape())) {
      Size difference = compare(from, to) < 0 ? from - to : to - from;
      if (from != to && required_.insert(graph::SizeAttr::get(op.getContext(), difference)).second)
        kernel::RequireOp::create(steps_, op.getLoc(), graph::SizeAttr::get(op.getContext(), from),
                                  graph::SizeAttr::get(op.getContext(), to));
    }
  }

  /// A buffer with `value` that no write of a variable can change.
  Value snapshot(Value value) {
    if (stored_.contains(value))
      return context_.buffers[value];
    Value buffer = temporary(value);
    build_nests(steps_, context_, value, buffer);
    return buffer;
  }

  void form(Operation* op) {
    TypeSwitch<Operation*>(op)
        .Case([&](graph::ReadOp read) { context_.buffers[read] = variable(read, read); })
        .Case([&](graph::ConstantOp constant) {
          if (is_in_memory(constant))
            context_.buffers[constant] =
                declare<kernel::ConstantOp>(op->getLoc(), constant.getType(), constant.getValue());
        })
        .Case([&](graph::OutputOp output) {
          if (Value buffer = copied_outputs_.lookup(output))
            build_nests(steps_, context_, output.getValue(), buffer);
        })
        .Case([&](graph::WriteOp write) {
          new_values_.emplace_back(write, snapshot(write.getValue()));
        })
        .Case([&](graph::CheckOp check) {
          Value condition = snapshot(check.getCondition());
          auto values =
              llvm::map_to_vector(check.getValues(), [&](Value v) { return snapshot(v); });
          kernel::CheckOp::create(steps_, op->getLoc(), condition, check.getMessageAttr(), values);
        })
        .Default([&](Operation*) {
          Value value = op->getResult(0);
          if (!stored_.contains(value))
            return;
          Value buffer = destinations_.contains(value) ? destinations_[value] : temporary(value);
          build_nests(steps_, context_, value, buffer);
          context_.buffers[value] = buffer;
        });
  }

  Block& graph_;
  DenseSet<Value> stored_;
  Block declared_;
  OpBuilder steps_, declarations_;
  NestContext context_;
  DenseMap<Value, Value> destinations_; // the output that a stored value is computed straight into
  DenseMap<Operation*, Value> copied_outputs_;
  DenseMap<StringAttr, Value> variables_;
  DenseSet<Attribute> required_;
  SmallVector<std::pair<graph::WriteOp, Value>> new_values_;
};

} // namespace

void form_kernels(graph::EntryOp entry) {
  Block* graph = entry.getBody();
  KernelFormer(*graph, entry.getRegion().emplaceBlock()).run();
  graph->erase();
}

} // namespace ingot::passes
