// A failed check returns at once, from any depth, so branches and loops are plain blocks here.
#include "passes/cpu/emit/entry.h"

#include "passes/cpu/emit/body.h"
#include "passes/cpu/emit/observer.h"
#include "passes/cpu/emit/relayout.h"

#include <map>

using namespace mlir;

namespace ingot::cpu {

class EntryEmitter::Call {
public:
  Call(EntryEmitter& owner, graph::EntryOp entry, Code& code, const Vs& x)
      : owner_(owner), program_(owner.program_), code_(code), sizes_(x[0]), inputs_(x[1]),
        outputs_(x[2]), variables_(x[3]), workspace_(x[4]), check_values_(x[9]), group_(x[11]),
        frame_(local_array(owner.frame_slots_)) {
    for (auto [position, input] : llvm::enumerate(entry.getOps<kernel::InputOp>()))
      positions_[input] = static_cast<int64_t>(position);
    for (auto [position, output] : llvm::enumerate(entry.getOps<kernel::OutputOp>()))
      positions_[output] = static_cast<int64_t>(position);
    if (program_.size_count() > program_.abi_size_count) {
      V given = std::exchange(sizes_, local_array(program_.size_count()));
      if (program_.abi_size_count > 0)
        copy(sizes_, given, code.index(program_.abi_size_count * 8));
    }
    place_temporaries(entry);
    frame_.set(Frame::sizes, sizes_);
    frame_.set(Frame::scratch, x[5]);
    frame_.set(Frame::scratch_stride, code.index(program_.scratch_bytes));
    frame_.set(Frame::parallel_for, x[6]);
    frame_.set(Frame::pool, x[7]);
    frame_.set(Frame::threads, x[8]);
    frame_.set(Frame::observer, x[10]);
  }

  void run(Region& steps) {
    for (Operation& step : steps.front()) {
      code_.location = step.getLoc();
      TypeSwitch<Operation*>(&step)
          .Case<kernel::NestOp, kernel::CallOp>([&](Operation* op) { run_function(op); })
          .Case<kernel::CopyOp, kernel::CheckOp, kernel::RequireOp, kernel::BindSizeOp,
                kernel::ExchangeOp, kernel::WaitOp, kernel::IfOp, kernel::WhileOp, kernel::ForOp>(
              [&](auto typed) { run(typed); });
    }
  }

private:
  /// An offset sums the sizes of all the slots before it, none of which is local. So each is found
  /// once, from the one before: a training step has hundreds, with thousands of uses.
  void place_temporaries(graph::EntryOp entry) {
    std::multimap<int64_t, kernel::TemporaryOp> all;
    for (kernel::TemporaryOp temporary : entry.getOps<kernel::TemporaryOp>())
      if (!temporary->use_empty())
        all.emplace(program_.bounds.max(*temporary.getOffset()), temporary);
    Size before;
    V offset = code_.index(0);
    for (kernel::TemporaryOp temporary : llvm::make_second_range(all)) {
      offsets_[temporary] = offset = offset + size(*temporary.getOffset() - before);
      before = *temporary.getOffset();
    }
  }

  void run_function(Operation* step) {
    int64_t slot = Frame::first_buffer;
    for (Value buffer : buffers_of(step))
      frame_.set(slot++, address(buffer));
    name_step(step);
    code_.call(owner_.kernels_[step], {frame_.address});
    if (exchanges_under_way_ > 0)
      call_group(GroupFunction::poll, {});
  }

  void name_step(Operation* step) {
    frame_.set(Frame::step, {code_, code_.emit<LLVM::AddressOfOp>(owner_.description(step))});
  }

  void run(kernel::CopyOp op) {
    graph::TensorType type = kernel::contents(op.getTo());
    V to = address(op.getTo()), from = address(op.getFrom());
    copy(to, from, size(type.elements() * graph::byte_width(type.getDtype())));
    name_step(op);
    report_step(program_, frame_, op);
  }

  /// The fields of an ingot_abi_group.
  enum class GroupFunction { start, poll, wait };

  void call_group(GroupFunction function, Vs arguments) {
    arguments.insert(arguments.begin(), group_);
    code_.call(from_table(group_, static_cast<int64_t>(function)), arguments);
  }

  void run(kernel::ExchangeOp op) {
    bool scatters = op.getKind() == graph::Collective::reduce_scatter;
    graph::TensorType part = kernel::contents(scatters ? op.getTo() : op.getFrom());
    bool may_differ = false;
    part.elements().for_each_leaf(
        [&](const Atom& atom) { may_differ |= atom.name != graph::rank_count_name; });
    call_group(GroupFunction::start,
               {code_.index(static_cast<int64_t>(op.getKind())),
                code_.index(static_cast<int64_t>(part.getDtype())), size(part.elements()),
                code_.index(may_differ), address(op.getFrom()), address(op.getTo())});
    ++exchanges_under_way_;
    name_step(op);
    report_step(program_, frame_, op);
  }

  void run(kernel::WaitOp op) {
    call_group(GroupFunction::wait, {address(op.getTo())});
    --exchanges_under_way_;
    name_step(op);
    report_step(program_, frame_, op);
  }

  void run(kernel::CheckOp op) {
    fail_unless(read(op.getCondition()), [&] {
      return llvm::map_to_vector(op.getValues(), [&](Value buffer) { return read(buffer); });
    });
  }

  void run(kernel::RequireOp op) {
    Vs sides{size(op.getLhs()), size(op.getRhs())};
    fail_unless(sides[0] == sides[1], [&] { return sides; });
  }

  void run(kernel::BindSizeOp op) {
    Interval range = program_.bounds.range(Size::symbol(op.getName()));
    V value = min(max(read(op.getValue()), range.min), range.max);
    store(value, program_.size_slot(sizes_, op.getName()));
  }

  void run(kernel::IfOp op) {
    Block *on_true = new_block(), *on_false = new_block(), *after = new_block();
    code_.emit<LLVM::CondBrOp>(read(op.getCondition()), on_true, on_false);
    for (auto [block, steps] : llvm::zip(std::array{on_true, on_false}, op->getRegions())) {
      code_.ops.setInsertionPointToEnd(block);
      run(steps);
      code_.emit<LLVM::BrOp>(after);
    }
    code_.ops.setInsertionPointToEnd(after);
  }

  void run(kernel::WhileOp op) {
    repeat([&] { return read(op.getCondition()); }, [&] { run(op.getRegion()); });
  }

  void run(kernel::ForOp op) {
    V counter = program_.size_slot(sizes_, op.getCounter()), count = size(op.getCount());
    auto current = [&] { return load(counter, code_.index_type()); };
    store(op.getReverse() ? count - 1 : code_.index(0), counter);
    repeat([&] { return op.getReverse() ? current() >= 0 : current() < count; },
           [&] {
             run(op.getRegion());
             store(current() + (op.getReverse() ? -1 : 1), counter);
           });
  }

  void repeat(function_ref<V()> goes_on, function_ref<void()> body) {
    Block *test = new_block(), *inside = new_block(), *after = new_block();
    code_.emit<LLVM::BrOp>(test);
    code_.ops.setInsertionPointToEnd(test);
    code_.emit<LLVM::CondBrOp>(goes_on(), inside, after);
    code_.ops.setInsertionPointToEnd(inside);
    body();
    code_.emit<LLVM::BrOp>(test);
    code_.ops.setInsertionPointToEnd(after);
  }

  /// Returns from the function with the next check's number and a message's values, unless `holds`.
  void fail_unless(V holds, function_ref<Vs()> values) {
    Block *failed = new_block(), *passed = new_block();
    code_.emit<LLVM::CondBrOp>(holds, passed, failed);
    code_.ops.setInsertionPointToEnd(failed);
    int64_t position = 0;
    for (V value : values())
      store(value, advance(check_values_, value.type(), code_.index(position++)));
    code_.emit<LLVM::ReturnOp>(code_.integer(code_.ops.getI32Type(), ++checks_).value());
    code_.ops.setInsertionPointToEnd(passed);
  }

  Block* new_block() { return &code_.ops.getBlock()->getParent()->emplaceBlock(); }

  V local_array(int64_t slots) {
    return {code_, code_.emit<LLVM::AllocaOp>(code_.pointer_type(), code_.index_type(),
                                              code_.index(slots), /*alignment=*/8)};
  }

  void copy(V to, V from, V bytes) {
    code_.emit<LLVM::MemcpyOp>(to, from, bytes, /*isVolatile=*/false);
  }

  V size(const Size& size) const { return program_.evaluate(size, sizes_); }

  V read(Value buffer) {
    DType dtype = kernel::contents(buffer).getDtype();
    return from_memory(load(address(buffer), code_.memory_type(dtype)), dtype);
  }

  V from_table(V table, int64_t position) {
    Type pointer = code_.pointer_type();
    return load(advance(table, pointer, code_.index(position)), pointer);
  }

  V address(Value buffer) {
    return TypeSwitch<Operation*, V>(buffer.getDefiningOp())
        .Case([&](kernel::InputOp op) { return from_table(inputs_, positions_.at(op)); })
        .Case([&](kernel::OutputOp op) { return from_table(outputs_, positions_.at(op)); })
        .Case([&](kernel::VariableOp op) {
          return from_table(variables_, owner_.variable_positions_.at(op.getName()));
        })
        .Case([&](kernel::CacheOp op) {
          return advance(workspace_, code_.ops.getI8Type(),
                         size(owner_.caches_.offsets.at(op.getName())));
        })
        .Case([&](kernel::ConstantOp op) {
          return V(code_, code_.emit<LLVM::AddressOfOp>(owner_.global(op)));
        })
        .Case([&](kernel::TemporaryOp op) {
          return advance(workspace_, code_.ops.getI8Type(), offsets_.at(op));
        })
        .DefaultUnreachable("not a buffer");
  }

  EntryEmitter& owner_;
  Program& program_;
  Code& code_;
  V sizes_, inputs_, outputs_, variables_, workspace_, check_values_, group_;
  Frame frame_;
  DenseMap<Operation*, V> offsets_;         // of temporaries
  DenseMap<Operation*, int64_t> positions_; // of inputs and outputs
  int64_t checks_ = 0, exchanges_under_way_ = 0;
};

EntryEmitter::EntryEmitter(Program& program, graph::ModelOp model)
    : program_(program), caches_(model) {
  for (graph::VariableOp variable : model.getOps<graph::VariableOp>())
    variable_positions_.try_emplace(variable.getName(), variable_positions_.size());
  auto add = [&](Operation* step, LLVM::LLVMFuncOp function) {
    kernels_[step] = function;
    frame_slots_ = std::max(frame_slots_, Frame::first_buffer + std::ssize(buffers_of(step)));
  };
  model.walk([&](kernel::NestOp nest) { add(nest, emit_kernel(program, nest)); });
  model.walk([&](kernel::CallOp call) { add(call, emit_call(program, call)); });
}

LLVM::LLVMFuncOp EntryEmitter::emit(graph::EntryOp entry) {
  Builder types(entry.getContext());
  SmallVector<Type> parameters(12, LLVM::LLVMPointerType::get(entry.getContext()));
  parameters[8] = types.getI64Type();
  return program_.define("steps", entry.getLoc(), parameters, types.getI32Type(),
                         [&](Code& code, const Vs& arguments) {
                           Call(*this, entry, code, arguments).run(entry.getRegion());
                           return code.integer(types.getI32Type(), 0);
                         });
}

LLVM::GlobalOp EntryEmitter::global(kernel::ConstantOp constant) {
  LLVM::GlobalOp& known = globals_[{constant.getValue(), constant->getAttr(Panels::attribute)}];
  if (known)
    return known;
  std::vector<char> bytes = graph::literal_bytes(cast<DenseElementsAttr>(constant.getValue()));
  if (std::optional<Panels> panels = Panels::of(constant))
    bytes = pack_bytes(bytes, kernel::contents(constant), *panels);
  return known = define_bytes(constant.getLoc(), {bytes.data(), bytes.size()}, cache_line);
}

LLVM::GlobalOp EntryEmitter::description(Operation* step) {
  std::string text = describe_step(step) + '\0';
  LLVM::GlobalOp& known = descriptions_[text];
  return known ? known : known = define_bytes(step->getLoc(), text, 1);
}

LLVM::GlobalOp EntryEmitter::define_bytes(Location location, StringRef bytes, int64_t alignment) {
  auto ops = OpBuilder::atBlockBegin(program_.module->getBody());
  return LLVM::GlobalOp::create(ops, location,
                                LLVM::LLVMArrayType::get(ops.getI8Type(), bytes.size()),
                                /*isConstant=*/true, LLVM::Linkage::Internal,
                                program_.symbol("constant"), ops.getStringAttr(bytes), alignment);
}

} // namespace ingot::cpu
