#include "frontend/halide/stages.h"

namespace ingot::halide {
namespace {

/// Puts what is known of the tensors in place of Halide's questions to their descriptors.
class KnownLayouts : public ir::IRMutator {
public:
  explicit KnownLayouts(Instance& instance) : instance_(instance) {
    for (auto [position, input] : llvm::enumerate(instance.inputs))
      shapes_[input.name() + ".buffer"] = instance.shapes[position];
    shapes_[instance.result.name() + ".buffer"] = instance.shapes.back();
  }

protected:
  using IRMutator::visit;

  Expr visit(const ir::Call* op) override {
    const auto* buffer = op->args.size() == 2 ? op->args[0].as<ir::Variable>() : nullptr;
    if (!buffer || !shapes_.contains(buffer->name) || !op->args[1].as<ir::IntImm>())
      return IRMutator::visit(op);
    llvm::ArrayRef<Size> shape = shapes_.at(buffer->name);
    int64_t dimension = op->args[1].as<ir::IntImm>()->value;
    if (op->name == ir::Call::buffer_get_min)
      return 0;
    if (op->name == ir::Call::buffer_get_extent)
      return instance_.expression(shape[shape.size() - 1 - dimension]);
    if (op->name == ir::Call::buffer_get_stride)
      return instance_.expression(product(shape.take_back(dimension)));
    return IRMutator::visit(op);
  }

private:
  Instance& instance_;
  std::map<std::string, Sizes> shapes_;
};

/// What some code uses.
class Uses : public ir::IRVisitor {
public:
  template <typename Node>
  explicit Uses(const Node& node) {
    node.accept(this);
  }

  struct Buffer {
    Halide::Type type;
    bool is_written = false;
  };
  std::map<std::string, Buffer> buffers;
  std::set<std::string> variables, allocations;
  bool has_handles = false, has_parallel_loops = false, has_grids = false;
  std::string unsupported;

protected:
  using IRVisitor::visit;

  void visit(const ir::Variable* op) override {
    variables.insert(op->name);
    has_handles |= op->type.is_handle();
  }
  void visit(const ir::Load* op) override {
    if (op->image.defined())
      unsupported = "a Halide::Buffer; pass its contents as an input";
    buffers[op->name].type = op->type.element_of();
    IRVisitor::visit(op);
  }
  void visit(const ir::Store* op) override {
    buffers[op->name] = {op->value.type().element_of(), true};
    IRVisitor::visit(op);
  }
  void visit(const ir::Allocate* op) override {
    allocations.insert(op->name);
    IRVisitor::visit(op);
  }
  void visit(const ir::For* op) override {
    has_parallel_loops |= op->for_type == ir::ForType::Parallel;
    has_grids |= op->for_type == ir::ForType::GPUBlock || op->for_type == ir::ForType::GPUThread;
    IRVisitor::visit(op);
  }
  void visit(const ir::Call* op) override {
    has_handles |= op->type.is_handle();
    if (op->call_type == ir::Call::Extern || op->call_type == ir::Call::ExternCPlusPlus)
      unsupported = "the function " + op->name + ", which needs Halide's runtime";
    IRVisitor::visit(op);
  }
  void visit(const ir::Fork* op) override {
    unsupported = "async()";
    IRVisitor::visit(op);
  }
  void visit(const ir::AssertStmt*) override {}
};

/// Where the size of a block's memory is too hard for it to bound, Halide has the host find it by a
/// loop over all blocks. This puts a bound in the place of that search.
class BoundBlockMemory : public WithFacts {
public:
  using WithFacts::WithFacts;

protected:
  using WithFacts::visit;

  Stmt visit(const ir::Allocate* op) override {
    if (!op->name.ends_with(".shared_size"))
      return WithFacts::visit(op);
    sizes_[op->name] = 0;
    return mutate(op->body);
  }
  Expr visit(const ir::Load* op) override {
    return sizes_.contains(op->name) ? sizes_.at(op->name) : WithFacts::visit(op);
  }
  Stmt visit(const ir::Store* op) override {
    if (!sizes_.contains(op->name))
      return WithFacts::visit(op);
    if (const auto* larger = op->value.as<ir::Max>())
      sizes_[op->name] = ir::simplify(max(most(mutate(larger->a)), most(mutate(larger->b))));
    return ir::Evaluate::make(0);
  }

private:
  /// Of a product of extents.
  Expr most(const Expr& size) const {
    if (const auto* product = size.as<ir::Mul>())
      return most(product->a) * most(product->b);
    return max(facts_.over_loops(size).max, 0);
  }

  std::map<std::string, Expr> sizes_;
};

class Cutter {
public:
  Cutter(Instance& instance, std::optional<gpu::Api> api, std::string prefix,
         graph::ExternCode& code)
      : instance_(instance), api_(api), prefix_(std::move(prefix)), code_(code) {
    for (const Halide::ImageParam& input : instance.inputs)
      buffers_.try_emplace(input.name(), buffers_.size());
    buffers_.try_emplace(instance.result.name(), buffers_.size());
    first_temporary_ = std::ssize(buffers_);
  }

  std::vector<gpu::DeviceFunction> run(const Stmt& pipeline) {
    Size has_elements = 1;
    Expr runs = ir::const_true();
    for (const Sizes& shape : instance_.shapes)
      for (const Size& extent : shape)
        if (instance_.bounds.range(extent).min == 0) {
          has_elements = min_size(has_elements, extent);
          runs = runs && instance_.expression(extent) > 0;
        }
    runs = ir::simplify(runs);
    Place top{.facts = Facts(instance_), .times = has_elements};
    Stmt known = ir::simplify(KnownLayouts(instance_).mutate(pipeline));
    walk(api_ ? ir::simplify(BoundBlockMemory(top.facts).mutate(known)) : known, top.inside(runs));
    if (has_elements != 1) {
      top.times = Size(1) - has_elements;
      add_stage(clear_result(), top.inside(!runs));
    }
    return std::move(functions_);
  }

private:
  /// A point in the host's code. Each stage repeats the lets and the branches around it.
  struct Place {
    Facts facts;
    /// 0 if nothing here runs, and else 1.
    Size times;
    std::vector<std::pair<std::string, Expr>> lets = {}; // a branch has no name
    graph::Axes loops = {};

    Place inside(const Expr& condition) const {
      Place inner = *this;
      inner.facts = facts.assuming(condition);
      inner.lets.emplace_back("", condition);
      return inner;
    }
    Place inside(const std::string& name, const Expr& value) const {
      Place inner = *this;
      inner.facts = facts.with_value(name, value);
      inner.lets.emplace_back(name, value);
      return inner;
    }
  };

  static std::string counter_name(int64_t loop) { return "ingot_counter" + std::to_string(loop); }

  /// Whether a value is about Halide's descriptors of buffers, or its runtime.
  bool is_bookkeeping(const Expr& value) const {
    Uses uses(value);
    return uses.has_handles || llvm::any_of(uses.variables, [&](const std::string& name) {
             return dropped_.contains(name);
           });
  }

  void walk(const Stmt& statement, const Place& place) {
    if (const auto* let = statement.as<ir::LetStmt>()) {
      if (!is_bookkeeping(let->value))
        return walk(let->body, place.inside(let->name, let->value));
      dropped_.insert(let->name);
      walk(let->body, place);
    } else if (const auto* block = statement.as<ir::Block>()) {
      walk(block->first, place), walk(block->rest, place);
    } else if (const auto* marker = statement.as<ir::ProducerConsumer>()) {
      walk(marker->body, place);
    } else if (const auto* assertion = statement.as<ir::AssertStmt>()) {
      if (!is_bookkeeping(assertion->condition))
        place.facts.prove(*assertion);
    } else if (const auto* branch = statement.as<ir::IfThenElse>()) {
      walk(branch->then_case, place.inside(branch->condition));
      if (branch->else_case.defined())
        walk(branch->else_case, place.inside(!branch->condition));
    } else if (const auto* allocation = statement.as<ir::Allocate>()) {
      add_temporary(*allocation, place);
    } else if (const auto* loop = statement.as<ir::For>(); loop && holds_stages(*loop)) {
      add_loop(*loop, place);
    } else if (!statement.as<ir::Free>() && !statement.as<ir::Evaluate>()) {
      add_stage(statement, place);
    }
  }

  /// Ingot's own limit on elements takes their place.
  bool holds_stages(const ir::For& loop) const {
    Uses inside(loop.body);
    if (api_)
      return inside.has_grids &&
             (loop.for_type == ir::ForType::Serial || loop.for_type == ir::ForType::Parallel);
    return inside.has_parallel_loops && loop.for_type == ir::ForType::Serial;
  }

  void add_temporary(const ir::Allocate& allocation, const Place& place) {
    std::string what = "the size of " + allocation.name;
    Size bytes = place.facts.upper_bound(bytes_of(allocation), what);
    if (instance_.bounds.max(bytes) / allocation.type.bytes() > INT32_MAX)
      throw std::runtime_error(what + " can pass the 2^31 elements that Halide counts");
    buffers_[allocation.name] = first_temporary_ + std::ssize(code_.temporary_bytes);
    code_.temporary_bytes.push_back(max_size(bytes, 0));
    walk(allocation.body, place);
  }

  void add_loop(const ir::For& loop, const Place& place) {
    int64_t number = std::ssize(code_.loop_counts);
    code_.loop_counts.push_back(
        max_size(place.facts.upper_bound(loop.extent, "the loop " + loop.name), 0));
    Expr counter = gpu::variable(Halide::Int(32), counter_name(number));
    Place inner = place;
    inner.facts = place.facts.in_loop(loop);
    inner.loops.push_back(number);
    inner.lets.insert(inner.lets.end(),
                      {{"", counter < loop.extent}, {loop.name, loop.min + counter}});
    walk(loop.body, inner);
  }

  /// An op does not run on an empty tensor. Its result, if that has elements, is then zeros.
  Stmt clear_result() {
    constexpr int threads = 128;
    Halide::Type type = instance_.result.output_buffer().type();
    Expr count = instance_.expression(product(instance_.shapes.back()));
    auto clear = [&](const Expr& index) {
      return gpu::store(instance_.result.name(), index,
                        ir::make_zero(type.is_bool() ? Halide::UInt(8) : type));
    };
    auto over = [&](const std::string& name, const Expr& extent, ir::ForType kind,
                    const Stmt& body) {
      return gpu::make_loop(name, 0, extent, kind,
                            api_ ? gpu::device_api(*api_) : Halide::DeviceAPI::None, body);
    };
    if (!api_)
      return over("element", count, ir::ForType::Serial,
                  clear(gpu::variable(count.type(), "element")));
    std::string block = "clear" + gpu::grid_suffix(ir::ForType::GPUBlock, 0);
    std::string thread = "clear" + gpu::grid_suffix(ir::ForType::GPUThread, 0);
    Expr index = gpu::variable(count.type(), block) * threads + gpu::variable(count.type(), thread);
    return over(block, (count + (threads - 1)) / threads, ir::ForType::GPUBlock,
                over(thread, threads, ir::ForType::GPUThread,
                     ir::IfThenElse::make(index < count, clear(index))));
  }

  void add_stage(const Stmt& work, const Place& place) {
    graph::ExternCode::Call call{.function = prefix_ + "_" + std::to_string(functions_.size()),
                                 .loops = place.loops};
    Stmt body = api_ ? prepare_for_gpu(work, place.facts, *api_, call)
                     : prepare_for_cpu(work, place.facts, call);
    call.blocks.front() = call.blocks.front() * place.times;
    for (const auto& [name, value] : llvm::reverse(place.lets)) {
      if (name.empty())
        body = ir::IfThenElse::make(value, body);
      else if (ir::stmt_uses_var(body, name))
        body = ir::LetStmt::make(name, value, body);
    }

    gpu::DeviceFunction function{.name = call.function, .threads = 1};
    for (int64_t extent : call.threads)
      function.threads *= static_cast<int>(extent);
    auto pass_scalar = [&](const std::string& name, const Size& value) {
      function.scalars.push_back(name + "_argument");
      call.scalars.push_back(value);
      body = ir::LetStmt::make(
          name, Halide::cast<int32_t>(gpu::variable(Halide::Int(64), function.scalars.back())),
          body);
    };
    for (const auto& [symbol, parameter] : instance_.symbols)
      pass_scalar(parameter.name(), Size::symbol(symbol));
    for (int64_t loop : place.loops)
      pass_scalar(counter_name(loop), Size::loop(loop));
    pass_buffers(Uses(body), function, call);
    function.body = body;
    functions_.push_back(std::move(function));
    code_.calls.push_back(std::move(call));
  }

  void pass_buffers(const Uses& uses, gpu::DeviceFunction& function,
                    graph::ExternCode::Call& call) const {
    if (!uses.unsupported.empty())
      throw std::runtime_error("it uses " + uses.unsupported);
    for (bool is_written : {false, true}) {
      for (const auto& [name, buffer] : uses.buffers) {
        if (buffer.is_written != is_written || !buffers_.contains(name) ||
            uses.allocations.contains(name))
          continue;
        function.buffers.push_back({name, buffer.type, is_written});
        (is_written ? call.written : call.read).push_back(buffers_.at(name));
      }
    }
  }

  Instance& instance_;
  std::optional<gpu::Api> api_;
  std::string prefix_;
  graph::ExternCode& code_;
  std::map<std::string, int64_t> buffers_; // their numbers
  int64_t first_temporary_;
  std::set<std::string> dropped_;
  std::vector<gpu::DeviceFunction> functions_;
};

} // namespace

Expr bytes_of(const ir::Allocate& allocation) {
  Expr elements(int64_t{1});
  for (const Expr& extent : allocation.extents)
    elements *= Halide::cast<int64_t>(max(extent, 0));
  // A vector load may run a little past the last element.
  constexpr int slack = 64;
  return elements * (allocation.type.bytes() * allocation.type.lanes()) + slack;
}

std::vector<gpu::DeviceFunction> cut_into_stages(Instance& instance, const Stmt& pipeline,
                                                 std::optional<gpu::Api> api,
                                                 const std::string& prefix,
                                                 graph::ExternCode& code) {
  return Cutter(instance, api, prefix, code).run(pipeline);
}

} // namespace ingot::halide
