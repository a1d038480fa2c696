#include "compiler/halide/launcher.h"

#include "compiler/halide/body.h"
#include "runtime/core/abi_gpu.h"

namespace ingot::gpu {
namespace {

/// OpenCL promises 1,024 bytes of arguments, of which a buffer takes 16.
constexpr size_t max_joined_buffers = 32;

std::string buffer_name(size_t position) { return "b" + std::to_string(position); }
std::string argument_name(size_t position) { return "n" + std::to_string(position); }

} // namespace

std::string Functions::add(DeviceFunction function) {
  std::ostringstream text;
  for (const DeviceFunction::Buffer& buffer : function.buffers)
    text << buffer.name << buffer.type << buffer.is_written;
  text << function.scalars.size() << function.body;
  auto [name, is_new] =
      names_.try_emplace(text.str(), function.name + "_" + std::to_string(all.size()));
  if (is_new) {
    function.name = name->second;
    all.push_back(std::move(function));
  }
  return name->second;
}

Kernel::Kernel(Launcher& launcher)
    : code(launcher.machine, launcher.steps_.getContext()), launcher(launcher) {}

Array Kernel::use(mlir::Value buffer, bool writes) {
  auto* found = buffers_.insert({buffer, false}).first;
  found->second |= writes;
  writes_state_ |= writes && is_state(buffer);
  return {code, buffer_name(found - buffers_.begin()),
          value_type(kernel::contents(buffer).getDtype())};
}

Expr Kernel::argument(const Size& size) {
  size_t position = llvm::find(arguments_, size) - arguments_.begin();
  if (position == arguments_.size())
    arguments_.push_back(size);
  return variable(Halide::Int(64), argument_name(position));
}

Expr Kernel::symbol(const std::string& name) {
  if (launcher.is_on_device(name))
    return Halide::cast<int64_t>(read(launcher.place_of(name)).get());
  return argument(Size::symbol(name));
}

Launcher::Launcher(graph::EntryOp entry, const Machine& machine, Functions& functions)
    : machine(machine), bounds(entry.model().bounds()), functions_(functions),
      sizes_on_device_(sizes_on_device(entry)),
      has_checks_(entry.walk([](kernel::CheckOp) { return mlir::WalkResult::interrupt(); })
                      .wasInterrupted()),
      declarations_(mlir::OpBuilder::atBlockBegin(entry.getBody())), steps_(entry.getContext()) {}

Halide::Type Launcher::index_type(const Size& count) const {
  return Halide::Int(most(count) < machine.narrow_limit ? 32 : 64);
}

void Launcher::begin(mlir::Operation* step, llvm::StringRef kind) {
  steps_.setInsertionPointAfter(step);
  kind_ = kind;
  location_ = step->getLoc();
}

void Launcher::fill(Kernel& kernel, const Expr& block, const Size& blocks, bool is_exact,
                    llvm::function_ref<void(Kernel&, const Expr&)> build) {
  Code& code = kernel.code;
  Expr runs = is_exact ? ir::const_true() : block < Body(kernel).size(blocks);
  kernel.locations_.push_back(location_);
  kernel.writes_state_ = false;
  Stmt work = code.collect([&] { build(kernel, block); });
  if (kernel.writes_state_ && has_checks_) {
    Expr has_not_failed = kernel.read(status()).get() == 0;
    runs = is_exact ? has_not_failed : runs && has_not_failed;
  }
  code.when(runs, [&] { code.add(work); });
}

void Launcher::launch(const Size& blocks, int threads,
                      llvm::function_ref<void(Kernel&, const Expr&)> build) {
  if (most(blocks) <= 0)
    return;
  if (threads == 1 && most(blocks) == 1) {
    if (pending_ && pending_->buffers_.size() > max_joined_buffers)
      flush();
    if (!pending_)
      pending_ = std::make_unique<Kernel>(*this);
    return fill(*pending_, 0, blocks, blocks.is_constant(), build);
  }
  flush();
  Kernel kernel(*this);
  bool is_exact = !uses_any(blocks, sizes_on_device_);
  fill(kernel, Code::block(), blocks, is_exact, build);
  add_call(kernel, kind_, is_exact ? blocks : bounds.increasing_bound(blocks), threads);
}

void Launcher::flush() {
  if (pending_)
    add_call(*pending_, "scalars", 1, 1);
  pending_.reset();
}

void Launcher::add_call(Kernel& kernel, llvm::StringRef kind, const Size& blocks, int threads) {
  assert(kernel.code.shared_bytes() <= machine.shared_bytes);
  DeviceFunction function{
      .name = kind.str(), .body = kernel.code.finish(threads), .threads = threads};
  llvm::SmallVector<mlir::Value> read, written;
  for (bool is_written : {false, true}) {
    for (auto [position, buffer] : llvm::enumerate(kernel.buffers_)) {
      if (buffer.second != is_written)
        continue;
      (is_written ? written : read).push_back(buffer.first);
      function.buffers.push_back(
          {buffer_name(position),
           Array::stored(value_type(kernel::contents(buffer.first).getDtype())), is_written});
    }
  }
  for (size_t position : llvm::seq(kernel.arguments_.size()))
    function.scalars.push_back(argument_name(position));
  kernel::CallOp::create(steps_, steps_.getFusedLoc(kernel.locations_),
                         functions_.add(std::move(function)), read, written, kernel.arguments_,
                         blocks, threads, kernel.code.shared_bytes());
}

static kernel::BufferType buffer_type(mlir::MLIRContext* context, DType dtype, const Size& count) {
  return kernel::BufferType::get(context, graph::TensorType::get(context, dtype, {count}));
}

mlir::Value Launcher::temporary(DType dtype, const Size& count) {
  return kernel::TemporaryOp::create(declarations_, steps_.getUnknownLoc(),
                                     buffer_type(steps_.getContext(), dtype, count),
                                     graph::SizeAttr());
}

mlir::Value Launcher::status() {
  if (!status_)
    status_ =
        kernel::StatusOp::create(declarations_, steps_.getUnknownLoc(),
                                 buffer_type(steps_.getContext(), i64, INGOT_ABI_STATUS_SLOTS));
  return status_;
}

mlir::Value Launcher::place_of(llvm::StringRef size) {
  mlir::Value& place = size_places_[size];
  if (!place)
    place = temporary(i64, 1);
  return place;
}

} // namespace ingot::gpu
