#include "passes/passes.h"
#include "passes/support/step_order.h"

using namespace mlir;

namespace ingot::passes {
namespace {

using namespace kernel;

/// A gather's result is as large as what sharding has saved, so few are kept at a time.
constexpr size_t max_gathers = 2;

class Scheduler {
public:
  explicit Scheduler(Block& block)
      : order_(block), steps_(llvm::filter_to_vector(llvm::make_pointer_range(block), is_step)) {}

  SetVector<Operation*> run() {
    // Each exchange starts once it has what it needs. Checks keep their turn among them, so that
    // none comes to follow a write of a variable.
    SmallVector<Operation*> gathers;
    for (Operation* step : steps_) {
      auto exchange = dyn_cast<ExchangeOp>(step);
      if (exchange && exchange.getKind() == graph::Collective::all_gather) {
        if (gathers.size() >= max_gathers && are_checks_over())
          use_up(gathers[gathers.size() - max_gathers]);
        gathers.push_back(step);
      }
      if (exchange || may_fail(step))
        placed_.insert_range(order_.leading_to(step));
    }

    // Whatever else can run does so before the next wait.
    while (placed_.size() < steps_.size()) {
      for (Operation* step : steps_)
        if (!isa<WaitOp>(step) && is_ready(step))
          placed_.insert(step);
      auto* wait = llvm::find_if(steps_, [&](Operation* step) { return is_ready(step); });
      if (wait != steps_.end())
        placed_.insert(*wait);
    }
    return std::move(placed_);
  }

private:
  bool is_ready(Operation* step) const {
    return !placed_.contains(step) && llvm::all_of(order_.before(step), [&](Operation* earlier) {
      return placed_.contains(earlier);
    });
  }

  bool are_checks_over() const {
    return !order_.last_check() || placed_.contains(order_.last_check());
  }

  /// Places an exchange's wait, and the kernels that read its result.
  void use_up(Operation* exchange) {
    Value result = cast<ExchangeOp>(exchange).getTo();
    SmallPtrSet<Operation*, 4> users;
    for (Operation* user : result.getUsers())
      users.insert(exchange->getBlock()->findAncestorOpInBlock(*user));
    for (Operation* step : steps_)
      if (users.contains(step))
        placed_.insert_range(order_.leading_to(step));
  }

  StepOrder order_;
  SmallVector<Operation*> steps_;
  SetVector<Operation*> placed_;
};

void reorder(Block& block) {
  if (!block.getOps<ExchangeOp>().empty())
    for (Operation* step : Scheduler(block).run())
      step->moveBefore(&block, block.end());
}

} // namespace

void overlap_exchanges(graph::EntryOp entry) { for_each_step_list(entry, reorder); }

} // namespace ingot::passes
