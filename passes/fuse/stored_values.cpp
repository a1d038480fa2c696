#include "passes/fuse/stored_values.h"

#include "dialects/graph/regions.h"
#include "dialects/graph/storage.h"
#include "passes/fuse/op_kernels.h"

using namespace mlir;

namespace ingot::passes {
namespace {

using graph::type_of;

/// The most ops that a kernel computes on the spot. This also bounds the builder's recursion.
constexpr int64_t max_inlined_ops = 64;
/// An expression that reads no memory is computed again at each use, up to this cost. So is one
/// that reads no more than its own buffer would take, if it has a few uses.
constexpr int64_t max_recomputed_cost = 8;
/// Stands for any number of uses above a few.
constexpr int many = 5;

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
bool is_free(Operation* op) { return is_view(op) || graph::widens_halves(op); }

/// Whether the op needs its operands in memory.
bool is_sink(Operation* op) { return op->getNumResults() == 0; }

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
  if (isa<graph::AttentionOp>(user) &&
      !llvm::is_contained(user->getOperands().drop_front(), operand))
    return false;
  return graph::is_attention(user) ||
         isa<graph::ContractOp, graph::ConvolveOp, graph::MaxPoolOp, graph::RandomBitsOp>(user);
}

/// Attention's mask and bias are as large as the scores, which it exists not to store.
bool is_for_each_score(Operation* user, Value operand) {
  return graph::is_attention(user) && llvm::is_contained(user->getOperands().slice(2, 2), operand);
}

/// Whether a loop may run `user` several times for one value of `operand`.
bool repeats(Operation* user, Value operand) {
  for (; user->getBlock() != operand.getParentBlock(); user = user->getParentOp())
    if (isa<graph::ScanOp, graph::WhileOp>(user->getParentOp()))
      return true;
  return false;
}

auto distinct_operands(Operation& op) {
  return llvm::SmallSetVector<Value, 4>(llvm::from_range, op.getOperands());
}

class Chooser {
public:
  Chooser(Block& entry, const llvm::StringMap<graph::StorageAttr>& storage) : storage_(storage) {
    count_demands(entry);
    choose(entry);
  }

  DenseSet<Value> stored;

private:
  struct Expression {
    int64_t ops = 0;
    int64_t cost = 0;
    int64_t reshapes = 0; // on any one path
    bool reads_memory = false;
    /// The buffers that it reads an element of for each of its own; null for an irregular read.
    llvm::SmallSetVector<Value, 2> streams;
  };

  static Expression load(Value value) {
    Expression expression{.ops = 1, .reads_memory = true};
    expression.streams.insert(value);
    return expression;
  }

  /// Whether an operand of a product is a quantised weight, summed along its blocks.
  bool has_blocks(graph::ContractOp product, unsigned operand) const {
    std::optional<graph::WeightAxis> weight = summed_weight_axis(product, operand);
    graph::StorageAttr storage = weight ? storage_.lookup(weight->variable) : nullptr;
    return block_format(storage) && storage.getAxis() == weight->axis &&
           product.summed_labels().size() == 1;
  }

  void add_demand(Operation* user, Value operand, int each) {
    // Such a weight is read where it lies, and the other operand in one pass that quantises it.
    auto product = dyn_cast<graph::ContractOp>(user);
    unsigned side = product && operand == product.getLhs() ? 0 : 1;
    if (product && has_blocks(product, side))
      return;
    bool is_quantised = product && has_blocks(product, 1 - side);
    bool again = (rereads(user, operand) && !is_quantised) || repeats(user, operand);
    int& demand = demands_[operand];
    // Several threads may make that pass, so only cheap work belongs in it.
    demand = std::clamp(demand + (again ? many * each : each), is_quantised ? 2 : 0, many);
  }

  void count_demands(Block& block) {
    for (Operation& op : llvm::reverse(block)) {
      for (Region& region : op.getRegions())
        count_demands(region.front());
      if (auto scan = dyn_cast<graph::ScanOp>(op)) {
        for (auto [i, input] : llvm::enumerate(scan.getInputs()))
          add_demand(
              &op, input,
              i < graph::carry_count(scan) ? 1 : demands_.lookup(scan.getBody()->getArgument(i)));
        continue;
      }
      int each = is_free(&op) ? demands_.lookup(op.getResult(0)) : 1;
      for (Value operand : distinct_operands(op))
        add_demand(&op, operand, is_for_each_score(&op, operand) ? 0 : each);
    }
  }

  void choose(Block& block) {
    // What a loop carries is in memory, and a row is computed as its tensor would be.
    Operation* owner = block.getParentOp();
    for (auto [i, argument] : llvm::enumerate(block.getArguments()))
      expressions_[argument] = i < graph::carry_count(owner)
                                   ? load(argument)
                                   : expressions_.lookup(owner->getOperand(i));

    for (Operation& op : block) {
      for (Region& region : op.getRegions())
        choose(region.front());
      if (isa<graph::UpdateSliceOp, graph::ScatterOp>(op))
        store_what_reads_the_target(op);
      for (Value value : op.getResults())
        expressions_[value] = is_in_memory(&op) ? load(value) : choose(op, value);
    }
  }

  /// A kernel that updates part of a tensor can work in place only if it does not read that tensor.
  void store_what_reads_the_target(Operation& update) {
    for (Value operand : update.getOperands().drop_front()) {
      if (operand != update.getOperand(0) && reads(operand, update.getOperand(0))) {
        stored.insert(operand);
        expressions_[operand] = load(operand);
      }
    }
  }

  bool reads(Value value, Value target) const {
    Operation* op = value.getDefiningOp();
    return value == target ||
           (op && !is_in_memory(op) && !stored.contains(value) &&
            llvm::any_of(op->getOperands(), [&](Value operand) { return reads(operand, target); }));
  }

  Expression choose(Operation& op, Value value) {
    Expression expression{.ops = 1, .cost = is_free(&op) ? 0 : kernel::cost_of(&op)};
    for (Value operand : distinct_operands(op)) {
      Expression part = expressions_.lookup(operand);
      expression.ops += part.ops;
      expression.cost += part.cost;
      expression.reshapes = std::max(expression.reshapes, part.reshapes);
      expression.reads_memory |= part.reads_memory;
      if (!isa<graph::BroadcastOp>(op) || !rereads(&op, operand))
        expression.streams.insert_range(part.streams);
    }
    if (expression.reads_memory && isa<graph::GatherOp, graph::TransposeOp>(op))
      expression.streams.insert(Value());
    expression.reshapes += regroups_axes(&op);
    bool worth_storing = !is_free(&op) && is_worth_storing(value, expression);
    if (!needs_own_kernel(&op) && !worth_storing && expression.ops <= max_inlined_ops &&
        expression.reshapes < max_nested_reshapes)
      return expression;
    stored.insert(value);
    return load(value);
  }

  bool is_worth_storing(Value value, const Expression& expression) const {
    int demand = demands_.lookup(value);
    bool is_needed_in_memory = llvm::any_of(value.getUsers(), is_sink);
    if (demand <= 1 && !is_needed_in_memory)
      return false;
    if (expression.cost > max_recomputed_cost)
      return true;
    auto is_as_small = [&](Value stream) {
      return stream && type_of(stream).elements() == type_of(value).elements() &&
             graph::byte_width(type_of(stream).getDtype()) <=
                 graph::byte_width(type_of(value).getDtype());
    };
    return expression.reads_memory &&
           (is_needed_in_memory || demand == many || expression.streams.size() != 1 ||
            !is_as_small(expression.streams.front()));
  }

  const llvm::StringMap<graph::StorageAttr>& storage_;
  /// How often each element of a value would be computed if it had no buffer.
  DenseMap<Value, int> demands_;
  DenseMap<Value, Expression> expressions_;
};

} // namespace

bool is_in_memory(Operation* op) {
  auto constant = dyn_cast<graph::ConstantOp>(op);
  return constant ? !constant.elements().isSplat()
                  : isa<graph::InputOp, graph::ReadOp, graph::Nested, graph::ExternOp>(op) ||
                        graph::is_collective(op);
}

DenseSet<Value> choose_stored(Block& entry, const llvm::StringMap<graph::StorageAttr>& storage) {
  return Chooser(entry, storage).stored;
}

} // namespace ingot::passes
