#include "compiler/halide/code.h"

#include "dialects/graph/types.h"

#include <bit>

namespace ingot::gpu {
namespace {

constexpr const char* shared_memory = "shared";

std::string grid_name(ir::ForType type) { return "grid" + grid_suffix(type, 0); }

} // namespace

Halide::Type value_type(DType dtype) {
  auto bits = static_cast<int>(graph::bit_width(dtype));
  return dtype == f32 || dtype == f64 ? Halide::Float(bits) : Halide::UInt(bits);
}

Expr real(Halide::Type type, double number) {
  uint64_t bits = type.bits() == 32 ? std::bit_cast<uint32_t>(static_cast<float>(number))
                                    : std::bit_cast<uint64_t>(number);
  return Halide::reinterpret(type, ir::UIntImm::make(Halide::UInt(type.bits()), bits));
}

Expr zero(Halide::Type type) { return ir::make_zero(type); }

Expr Array::operator[](const Expr& index) const {
  Expr element = load(stored(type_), name_, first_ == 0 ? index : index + first_);
  return code_->let(type_.is_bool() ? element != 0 : element);
}

void Array::set(const Expr& index, const Expr& value) const {
  assert(value.type() == type_);
  code_->add(
      store(name_, first_ == 0 ? index : index + first_, Halide::cast(stored(type_), value)));
}

Code::Code(const Machine& machine, mlir::MLIRContext* context)
    : machine(machine), context(context), scopes_{{0, {}}} {}

Expr Code::let(const Expr& value) {
  if (value.as<ir::Variable>() || ir::is_const(value))
    return value;
  std::string name = new_name('v');
  scopes_.back().items.push_back({.name = name, .value = value});
  return gpu::variable(value.type(), name);
}

void Code::add(const Stmt& statement) { scopes_.back().items.push_back({.statement = statement}); }

Array Code::registers(Halide::Type type, int count, const Expr& initial) {
  registers_.push_back({new_name('r'), Array::stored(type), count});
  Array array(*this, registers_.back().name, type);
  if (initial.defined())
    unrolled(count, [&](const Expr& i) { array.set(i, initial); });
  return array;
}

Array Code::shared(const std::string& purpose, Halide::Type type, int count) {
  constexpr int alignment = 16; // lets four neighbours be one load
  std::ostringstream key;
  key << purpose << ' ' << type << ' ' << count;
  auto [found, is_new] =
      shared_.try_emplace(key.str(), *this, shared_memory, type, shared_bytes_ / type.bytes());
  if (is_new)
    shared_bytes_ += static_cast<int>(llvm::alignTo(count * type.bytes(), alignment));
  return found->second;
}

Stmt Code::close_scope() {
  Stmt rest;
  for (const Item& item : llvm::reverse(scopes_.back().items)) {
    if (item.statement.defined())
      rest = rest.defined() ? ir::Block::make(item.statement, rest) : item.statement;
    else if (rest.defined())
      rest = ir::LetStmt::make(item.name, item.value, rest);
  }
  scopes_.pop_back();
  return rest.defined() ? rest : ir::Evaluate::make(0);
}

Stmt Code::collect(Action build) {
  scopes_.push_back({++scope_count_, {}});
  build();
  return close_scope();
}

bool Code::is_open(int scope) const {
  return llvm::any_of(scopes_, [&](const Scope& open) { return open.id == scope; });
}

void Code::loop(const Expr& count, Iteration body) {
  if (ir::is_const_one(count))
    return body(0);
  std::string name = new_name('i');
  Expr extent = let(Halide::cast<int32_t>(count));
  add(make_loop(name, 0, extent, ir::ForType::Serial, Halide::DeviceAPI::None,
                collect([&] { body(gpu::variable(Halide::Int(32), name)); })));
}

void Code::unrolled(int count, Iteration body) {
  if (machine.api != Api::cuda)
    return loop(count, body);
  for (int i = 0; i < count; ++i)
    add(collect([&] { body(i); }));
}

void Code::when(const Expr& condition, Action on_true, Action on_false) {
  if (ir::is_const_one(condition))
    return on_true();
  Stmt first = collect(on_true);
  add(ir::IfThenElse::make(condition, first, on_false ? collect(on_false) : Stmt()));
}

void Code::barrier() {
  add(ir::Evaluate::make(ir::Call::make(Halide::Int(32), ir::Call::gpu_thread_barrier,
                                        {int{ir::CodeGen_GPU_Dev::MemoryFenceType::Shared}},
                                        ir::Call::Intrinsic)));
}

Expr Code::block() { return gpu::variable(Halide::Int(32), grid_name(ir::ForType::GPUBlock)); }
Expr Code::thread() { return gpu::variable(Halide::Int(32), grid_name(ir::ForType::GPUThread)); }

Stmt Code::finish(int threads) {
  Stmt body = close_scope();
  for (const Registers& array : llvm::reverse(registers_))
    body = allocate(array.name, array.type, Halide::MemoryType::Register, array.count, body);
  auto over = [&](ir::ForType type, const Expr& count) {
    return make_loop(grid_name(type), 0, count, type, device_api(machine.api), body);
  };
  body = over(ir::ForType::GPUThread, threads);
  if (shared_bytes_ > 0)
    body = allocate(shared_memory, Halide::UInt(8), Halide::MemoryType::GPUShared, shared_bytes_,
                    body);
  return over(ir::ForType::GPUBlock, gpu::variable(Halide::Int(32), "blocks"));
}

} // namespace ingot::gpu
