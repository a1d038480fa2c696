#include "passes/cpu/emit/kernel.h"

#include "passes/cpu/emit/observer.h"
#include "passes/cpu/panels.h"
#include "passes/cpu/winograd.h"

using namespace mlir;

namespace ingot::cpu {
namespace {

V floor_divide(V a, V b) {
  if (b.known() > 0 && llvm::isPowerOf2_64(*b.known()))
    return a >> llvm::Log2_64(*b.known());
  V by_zero = b == 0;
  V quotient = binary<arith::FloorDivSIOp>(a, select(by_zero, b.like(1), b));
  return select(by_zero, a.like(0), quotient);
}

V emit_size(Code& code, const Size& size, function_ref<V(const Atom&)> leaf) {
  auto emit_atom = [&](const Atom& atom) {
    if (atom.is_leaf())
      return leaf(atom);
    V a = emit_size(code, atom.lhs, leaf), b = emit_size(code, atom.rhs, leaf);
    if (atom.kind == Atom::Kind::floor_div)
      return floor_divide(a, b);
    return atom.kind == Atom::Kind::min ? min(a, b) : max(a, b);
  };
  // The constants are added last, so that neighbouring elements share the rest of their address.
  V sum = code.index(0), constant = code.index(size.constant());
  for (const Size::Term& term : size.terms()) {
    V factor = code.index(term.coefficient);
    for (const AtomRef& atom : llvm::drop_end(term.factors))
      factor = factor * emit_atom(*atom);
    V last = emit_atom(*term.factors.back());
    if (auto shift = last.value().getDefiningOp<arith::AddIOp>();
        shift && factor.known() && V(code, shift.getRhs()).known()) {
      constant = constant + factor * V(code, shift.getRhs());
      last = V(code, shift.getLhs());
    }
    V value = last * factor;
    V& total = value.known() ? constant : sum;
    total = total + value;
  }
  return sum + constant;
}

/// Equal for two kernels exactly when the same code serves both.
std::string fingerprint(kernel::NestOp nest) {
  std::string key;
  llvm::raw_string_ostream out(key);
  DenseMap<Value, size_t> numbers;
  auto identify = [&](auto uniqued) { out << uniqued.getAsOpaquePointer() << ' '; };
  identify(nest.getParallelAttr());
  identify(nest.getSerialAttr());
  for (Value buffer : buffers_of(nest)) {
    numbers.try_emplace(buffer, numbers.size());
    identify(buffer.getType());
    identify(buffer.getDefiningOp()->getAttr(Panels::attribute));
    if (std::optional<BlockLayout> blocks = BlockLayout::of(buffer.getDefiningOp()))
      identify(blocks->storage);
  }
  for (Operation& op : *nest.getBody()) {
    identify(op.getName());
    identify(op.getAttrDictionary());
    for (Value operand : op.getOperands())
      out << numbers[operand] << ' ';
    for (Value result : op.getResults()) {
      numbers.try_emplace(result, numbers.size());
      identify(result.getType());
    }
  }
  return key;
}

} // namespace

Program::Program(graph::ModelOp model, const Machine& machine)
    : module(ModuleOp::create(model.getLoc())), machine(machine), bounds(model.bounds()),
      prefix_(model.getName().str() + "."), symbol_positions_(size_positions(model)) {
  abi_size_count = llvm::count_if(model.getOps<graph::DimOp>(),
                                  [](graph::DimOp dim) { return !dim.getLocal(); });
}

std::string Program::symbol(StringRef name) {
  return prefix_ + name.str() + "." + std::to_string(name_counts_[name]++);
}

LLVM::LLVMFuncOp Program::define(StringRef name, Location location, ArrayRef<Type> parameters,
                                 Type result, function_ref<V(Code&, const Vs&)> build) {
  Code code(OpBuilder::atBlockEnd(module->getBody()), location, machine);
  auto type = LLVM::LLVMFunctionType::get(
      result ? result : LLVM::LLVMVoidType::get(location.getContext()), parameters);
  auto function = code.emit<LLVM::LLVMFuncOp>(symbol(name), type, LLVM::Linkage::Internal);
  code.ops.setInsertionPointToEnd(function.addEntryBlock(code.ops));
  Vs arguments;
  for (Value argument : function.getArguments())
    arguments.emplace_back(code, argument);
  V returned = build(code, arguments);
  code.emit<LLVM::ReturnOp>(returned.value());
  return function;
}

LLVM::LLVMFuncOp Program::shared(const std::string& key, function_ref<LLVM::LLVMFuncOp()> make) {
  if (LLVM::LLVMFuncOp known = shared_.lookup(key))
    return known;
  LLVM::LLVMFuncOp function = make();
  function.setNoInline(true);
  return shared_[key] = function;
}

V Program::size_slot(V sizes, StringRef name) const {
  Code& code = sizes.code();
  return advance(sizes, code.index_type(), code.index(symbol_positions_.at(name)));
}

V Program::evaluate(const Size& size, V sizes) const {
  return emit_size(sizes.code(), size, [&](const Atom& atom) {
    return load(size_slot(sizes, atom.name), sizes.code().index_type());
  });
}

SetVector<Value> buffers_of(Operation* step) {
  SetVector<Value> buffers;
  kernel::for_each_buffer_use(step, [&](OpOperand& use) { buffers.insert(use.get()); });
  return buffers;
}

Kernel::Kernel(Program& program, kernel::NestOp nest, Frame frame)
    : program(program), nest(nest), extents(nest.extents()),
      parallel_count(nest.getParallel().size()), dependence(nest), frame_(frame) {}

int Kernel::lanes(const OpSet& ops) const {
  bool has_f32 = false, has_wide = false;
  for (Operation* op : ops) {
    if (op->getNumResults() == 0 || dependence.of(op) == 0)
      continue;
    DType dtype = graph::type_of(op->getResult(0)).getDtype();
    has_f32 = has_f32 || dtype == f32;
    has_wide = has_wide || graph::byte_width(dtype) == 8;
  }
  return program.machine.lanes(has_wide && !has_f32 ? f64 : f32);
}

Size Kernel::cycles() {
  OpSet ops = ops_of(nest);
  int64_t width = lanes(ops), per_element = 0, per_row = 0;
  for (Operation* op : ops)
    (dependence.of(op) >> parallel_count ? per_element : per_row) += kernel::cost_of(op);
  Size rows = product(nest.getParallel());
  return floor_div(rows * (per_row + product(nest.getSerial()) * per_element), width);
}

void Kernel::phase(const Size& cycles, const Size& units, function_ref<void(Task&)> build) {
  Code& code = frame_.address.code();
  int64_t cycles_per_part = program.machine.cycles_per_part;
  if (program.bounds.max(cycles) < 2 * cycles_per_part || program.bounds.max(units) < 2) {
    Task task(*this, frame_, code.index(0), code.index(1));
    return build(task);
  }

  Type narrow = code.ops.getI32Type();
  LLVM::LLVMFuncOp function =
      program.define("task", nest.getLoc(), {code.pointer_type(), narrow}, {},
                     [&](Code& inner, const Vs& arguments) {
                       Frame frame(arguments[0]);
                       V part = convert<arith::ExtUIOp>(arguments[1], inner.index_type());
                       Task task(*this, frame, part, frame.integer(Frame::parts));
                       build(task);
                       return V();
                     });
  function.setNoInline(true);

  V sizes = frame_.pointer(Frame::sizes);
  V worth = program.evaluate(cycles, sizes) / cycles_per_part;
  run_in_parts(frame_, function, min(worth, program.evaluate(units, sizes)));
}

void run_in_parts(Frame frame, LLVM::LLVMFuncOp function, V wanted) {
  Code& code = wanted.code();
  Type narrow = code.ops.getI32Type();
  V parts = max(min(wanted, frame.integer(Frame::threads)), 1);
  frame.set(Frame::parts, parts);
  code.when(
      parts == 1, [&] { code.call(function, {frame.address, code.integer(narrow, 0)}); },
      [&] {
        code.call(frame.pointer(Frame::parallel_for),
                  {frame.pointer(Frame::pool), V(code, code.emit<LLVM::AddressOfOp>(function)),
                   frame.address, convert<arith::TruncIOp>(parts, narrow)});
      });
}

Task::Task(Kernel& kernel, Frame frame, V part, V parts)
    : kernel(kernel), code(part.code()), part(part), parts(parts), frame_(frame),
      sizes_(frame.pointer(Frame::sizes)) {
  V offset = part * frame.integer(Frame::scratch_stride);
  own_scratch_ = advance(frame.pointer(Frame::scratch), code.ops.getI8Type(), offset);
  int64_t slot = Frame::first_buffer;
  for (Value buffer : buffers_of(kernel.nest))
    addresses_[buffer] = frame.pointer(slot++);
}

V Task::size(const Size& size, function_ref<V(const Atom&)> leaf) const {
  return emit_size(code, size, [&](const Atom& atom) {
    if (atom.kind != Atom::Kind::symbol)
      return leaf(atom);
    // Loaded once, ahead of every loop: LLVM cannot tell that no store changes it.
    V& value = symbols_[atom.name];
    if (!value.exists()) {
      OpBuilder::InsertionGuard here(code.ops);
      code.ops.setInsertionPointAfterValue(sizes_);
      value = kernel.program.evaluate(Size::symbol(atom.name), sizes_);
    }
    return value;
  });
}

V Task::reserve(V base, int64_t bytes) {
  V start = advance(base, code.ops.getI8Type(), code.index(scratch_used_));
  scratch_used_ += llvm::alignTo(bytes, cache_line);
  kernel.program.scratch_bytes = std::max(kernel.program.scratch_bytes, scratch_used_);
  return start;
}

V Task::scratch(int64_t bytes) { return reserve(own_scratch_, bytes); }

V Task::common_scratch(int64_t bytes) { return reserve(frame_.pointer(Frame::scratch), bytes); }

void Task::for_each_strip(ArrayRef<Size> outer, V extent, V unit,
                          function_ref<void(const Strip&)> visit) {
  V rows = size(product(outer));
  V units = ceil_div(extent, unit);
  V total = rows * units;
  bool alone = parts.known() == 1;
  V first = alone ? code.index(0) : total * part / parts;
  V last = alone ? total : total * (part + 1) / parts;

  V first_row = alone || outer.empty() ? code.index(0) : first / units;
  V last_row = alone || outer.empty() ? rows : ceil_div(last, units);
  Sizes indices = kernel::unflatten(Size::loop(0), outer);
  code.loop(first_row, last_row, 1, [&](V row) {
    Strip strip{.begin = code.index(0), .end = extent};
    for (const Size& index : indices)
      strip.outer.push_back(size(index, [&](const Atom&) { return row; }));
    if (!alone) {
      V start = row * units;
      strip.begin = min(max(first - start, 0) * unit, extent);
      strip.end = min((last - start) * unit, extent);
    }
    visit(strip);
  });
}

LLVM::LLVMFuncOp emit_kernel(Program& program, kernel::NestOp nest) {
  // In the order of kernel::Kind.
  constexpr void (*schedules[])(Kernel&) = {emit_map,  emit_rows, emit_contraction, emit_scatter,
                                            emit_scan, emit_sort, emit_attention};
  auto* schedule = schedules[static_cast<int>(nest.kind())];
  StringRef name = kernel::kind_name(nest.kind());
  if (std::optional<Winograd> winograd = Winograd::of(nest)) {
    schedule = winograd->is_weight_gradient ? emit_winograd_gradient : emit_winograd;
    name = winograd->is_weight_gradient ? "winograd_gradient" : "winograd";
  }
  if (is_integer_product(nest)) {
    schedule = emit_integer_product;
    name = "integer_product";
  }
  Type pointer = LLVM::LLVMPointerType::get(nest.getContext());
  return program.shared(fingerprint(nest), [&] {
    return program.define(name, nest.getLoc(), pointer, {}, [&](Code& code, const Vs& arguments) {
      Frame frame(arguments[0]);
      Kernel kernel(program, nest, frame);
      // Past this test a schedule may divide by any parallel extent, and load ahead of its loops.
      V count = program.evaluate(product(nest.getParallel()), frame.pointer(Frame::sizes));
      code.when(count > 0, [&] { schedule(kernel); });
      report_step(program, frame, nest);
      return V();
    });
  });
}

} // namespace ingot::cpu
