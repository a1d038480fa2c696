#include "dialects/graph/regions.h"
#include "dialects/graph/storage.h"
#include "passes/fuse/extern_steps.h"
#include "passes/fuse/op_kernels.h"
#include "passes/fuse/stored_values.h"
#include "passes/passes.h"

using namespace mlir;

namespace ingot::passes {
namespace {

using graph::type_of;

/// Fills a new block with the declarations of buffers, and after them the steps.
class KernelFormer {
public:
  KernelFormer(Block& graph, Block& kernels)
      : graph_(graph),
        storage_(graph::stored_variables(cast<graph::EntryOp>(graph.getParentOp()).model())),
        stored_(choose_stored(graph, storage_)),
        caches_(cast<graph::EntryOp>(graph.getParentOp()).model()),
        steps_(graph.getParentOp()->getContext()), declarations_(steps_) {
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
      if (is_known_on_entry(op))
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
    if (!buffer && caches_.offsets.contains(user.getName()))
      buffer = declare<kernel::CacheOp>(user.getLoc(), type_of(like), user.getNameAttr());
    else if (!buffer)
      buffer = declare<kernel::VariableOp>(user.getLoc(), type_of(like), user.getNameAttr(),
                                           storage_.lookup(user.getName()));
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
      bool direct = is_placed(value) &&
                    llvm::none_of(value.getUsers(), llvm::IsaPred<graph::WriteOp>) &&
                    destinations_.try_emplace(value, buffer).second;
      if (!direct)
        copied_outputs_[output] = buffer;
    }
  }

  bool is_known_on_entry(graph::RequireShapeOp op) const {
    bool known = op->getBlock() == &graph_;
    for (const Size& size :
         llvm::concat<const Size>(op.getInput().getType().getShape(), op.getType().getShape()))
      size.for_each_leaf([&](const Atom& atom) { known &= !context_.bounds.is_local(atom.name); });
    return known;
  }

  void require(graph::RequireShapeOp op) {
    for (auto [from, to] : llvm::zip(op.getInput().getType().getShape(), op.getType().getShape())) {
      Size difference = compare(from, to) < 0 ? from - to : to - from;
      if (from != to &&
          required_.insert({steps_.getBlock(), graph::SizeAttr::get(op.getContext(), difference)})
              .second)
        kernel::RequireOp::create(steps_, op.getLoc(), from, to);
    }
  }

  /// Whether the value gets its buffer when its op is formed, so that it can be given one.
  bool is_placed(Value value) const {
    Operation* op = value.getDefiningOp();
    return stored_.contains(value) ||
           (op && (isa<graph::Nested, graph::ExternOp>(op) || graph::is_collective(op)));
  }

  Value place(Value value) {
    Value destination = destinations_.lookup(value);
    return destination ? destination : temporary(value);
  }

  /// A buffer with `value` that no write of a variable or of a carried value can change.
  Value snapshot(Value value) {
    if (is_placed(value))
      return context_.buffers[value];
    Value buffer = temporary(value);
    build_nests(steps_, context_, value, buffer);
    return buffer;
  }

  /// Forms a region's ops as the steps of `steps`, and has `finish` deal with what it yields.
  void form_region(Region& region, Region& steps, function_ref<void(ValueRange)> finish) {
    OpBuilder::InsertionGuard outside(steps_);
    steps_.setInsertionPointToEnd(&steps.emplaceBlock());
    for (Operation& op : region.front().without_terminator())
      form(&op);
    finish(graph::yielded(region));
  }

  void form_branches(graph::CondOp op) {
    auto branch = kernel::IfOp::create(steps_, op.getLoc(), snapshot(op.getCondition()));
    auto results = llvm::map_to_vector(op.getResults(), [&](Value value) { return place(value); });
    for (auto [region, steps] : llvm::zip(op->getRegions(), branch->getRegions())) {
      for (auto [value, buffer] : llvm::zip(graph::yielded(region), results))
        if (is_placed(value) && value.getParentRegion() == &region)
          destinations_.try_emplace(value, buffer);
      form_region(region, steps, [&](ValueRange values) {
        for (auto [value, buffer] : llvm::zip(values, results))
          if (context_.buffers.lookup(value) != buffer)
            build_nests(steps_, context_, value, buffer);
      });
    }
    for (auto [value, buffer] : llvm::zip(op.getResults(), results))
      context_.buffers[value] = buffer;
  }

  /// Gives each result of a loop a buffer. Those that it carries start with their initial values.
  SmallVector<Value> start_loop(Operation* loop) {
    SmallVector<Value> buffers;
    for (auto [i, result] : llvm::enumerate(loop->getResults())) {
      buffers.push_back(place(result));
      context_.buffers[result] = buffers.back();
      if (i < graph::carry_count(loop)) {
        build_nests(steps_, context_, loop->getOperand(i), buffers.back());
        context_.buffers[loop->getRegion(0).getArgument(i)] = buffers.back();
      }
    }
    return buffers;
  }

  /// As with variables, every new value is computed before any old one is replaced.
  void carry_on(ValueRange values, ValueRange buffers) {
    SmallVector<std::pair<Value, Value>> copies;
    for (auto [value, buffer] : llvm::zip(values, buffers))
      if (context_.buffers.lookup(value) != buffer)
        copies.emplace_back(snapshot(value), buffer);
    for (auto [from, to] : copies)
      kernel::CopyOp::create(steps_, to.getLoc(), from, to);
  }

  void form_loop(graph::WhileOp op) {
    SmallVector<Value> buffers = start_loop(op);
    auto loop = kernel::WhileOp::create(steps_, op.getLoc(), buffers.front());
    form_region(op.getRegion(), loop.getRegion(),
                [&](ValueRange values) { carry_on(values, buffers); });
  }

  std::string new_counter(Location location, const Size& count) {
    Interval range{0, std::max<int64_t>(context_.bounds.max(count) - 1, 0)};
    std::string counter = context_.bounds.declare_local("step_", range);
    OpBuilder model(graph_.getParentOp());
    graph::DimOp::create(model, location, counter, range.min, range.max, /*local=*/true);
    return counter;
  }

  void form_call(graph::ExternOp op) {
    auto buffers = llvm::map_to_vector(op.getInputs(), [&](Value input) {
      Value buffer = context_.buffers.lookup(input);
      auto read = input.getDefiningOp<graph::ReadOp>();
      return buffer && !(read && storage_.contains(read.getName())) ? buffer : snapshot(input);
    });
    buffers.push_back(place(op));
    context_.buffers[op] = buffers.back();
    build_extern_steps(steps_, context_, op, buffers,
                       [&](const Size& count) { return new_counter(op.getLoc(), count); });
  }

  void form_exchange(Operation* op, graph::Collective kind) {
    Value from = snapshot(op->getOperand(0)), to = place(op->getResult(0));
    context_.buffers[op->getResult(0)] = to;
    kernel::ExchangeOp::create(steps_, op->getLoc(), kind, from, to);
    kernel::WaitOp::create(steps_, op->getLoc(), from, to);
  }

  void form_loop(graph::ScanOp op) {
    SmallVector<Value> buffers = start_loop(op);
    std::string counter = new_counter(op.getLoc(), op.getLength());
    Size row = Size::symbol(counter);
    for (auto [argument, input] :
         llvm::drop_begin(llvm::zip(op.getBody()->getArguments(), op.getInputs()), op.getCarries()))
      context_.rows[argument] = {input, row};
    auto loop =
        kernel::ForOp::create(steps_, op.getLoc(), counter, op.getLength(), op.getReverse());
    form_region(op.getRegion(), loop.getRegion(), [&](ValueRange values) {
      for (auto [value, buffer] : llvm::drop_begin(llvm::zip(values, buffers), op.getCarries()))
        build_row(steps_, context_, value, buffer, row);
      carry_on(values.take_front(op.getCarries()), buffers);
    });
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
        .Case([&](graph::BindSizeOp bind) {
          kernel::BindSizeOp::create(steps_, op->getLoc(), bind.getName(),
                                     snapshot(bind.getValue()));
        })
        .Case([&](graph::ExternOp call) { form_call(call); })
        .Case([&](graph::AllReduceOp) { form_exchange(op, graph::Collective::all_reduce); })
        .Case([&](graph::ReduceScatterOp) { form_exchange(op, graph::Collective::reduce_scatter); })
        .Case([&](graph::AllGatherOp) { form_exchange(op, graph::Collective::all_gather); })
        .Case([&](graph::CondOp cond) { form_branches(cond); })
        .Case<graph::WhileOp, graph::ScanOp>([&](auto loop) { form_loop(loop); })
        .Default([&](Operation*) {
          if (auto shape = dyn_cast<graph::RequireShapeOp>(op))
            require(shape);
          Value value = op->getResult(0);
          if (!stored_.contains(value))
            return;
          Value buffer = place(value);
          build_nests(steps_, context_, value, buffer);
          context_.buffers[value] = buffer;
        });
  }

  Block& graph_;
  llvm::StringMap<graph::StorageAttr> storage_;
  DenseSet<Value> stored_;
  kernel::CacheLayout caches_;
  Block declared_;
  OpBuilder steps_, declarations_;
  NestContext context_;
  DenseMap<Value, Value> destinations_; // where a value is computed straight into
  DenseMap<Operation*, Value> copied_outputs_;
  DenseMap<StringAttr, Value> variables_;
  DenseSet<std::pair<Block*, Attribute>> required_;
  SmallVector<std::pair<graph::WriteOp, Value>> new_values_;
};

} // namespace

void form_kernels(graph::EntryOp entry) {
  Block* graph = entry.getBody();
  KernelFormer(*graph, entry.getRegion().emplaceBlock()).run();
  graph->erase();
}

} // namespace ingot::passes
