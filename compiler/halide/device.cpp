#include "compiler/halide/device.h"

#include "compiler/halide/ptx.h"

#include <llvm/ADT/StringRef.h>

namespace ingot::gpu {
namespace {

std::string offset_name(const std::string& buffer) { return buffer + "_offset"; }

/// A cl_mem cannot point into the middle of the workspace, so each buffer has an offset in bytes.
class AddOffsets : public ir::IRMutator {
public:
  explicit AddOffsets(const DeviceFunction& function) {
    for (const DeviceFunction::Buffer& buffer : function.buffers)
      buffers_.insert(buffer.name);
  }

protected:
  using IRMutator::visit;

  Expr visit(const ir::Load* op) override {
    return ir::Load::make(op->type, op->name, moved(op->name, op->type, op->index), {}, {},
                          mutate(op->predicate), alignment(op->name, op->alignment));
  }

  Stmt visit(const ir::Store* op) override {
    return ir::Store::make(op->name, mutate(op->value),
                           moved(op->name, op->value.type(), op->index), {}, mutate(op->predicate),
                           alignment(op->name, op->alignment));
  }

private:
  ir::ModulusRemainder alignment(const std::string& name, ir::ModulusRemainder known) const {
    return buffers_.contains(name) ? ir::ModulusRemainder() : known;
  }

  Expr moved(const std::string& name, Halide::Type type, const Expr& original) {
    Expr index = mutate(original);
    if (!buffers_.contains(name))
      return index;
    Expr offset = variable(Halide::Int(64), offset_name(name)) / type.bytes();
    if (const auto* ramp = index.as<ir::Ramp>())
      return ir::Ramp::make(offset + ramp->base, Halide::cast<int64_t>(ramp->stride), ramp->lanes);
    return offset + Halide::cast(Halide::Int(64, type.lanes()), index);
  }

  std::set<std::string> buffers_;
};

class FindDoubles : public ir::IRGraphVisitor {
public:
  bool found = false;

protected:
  using IRGraphVisitor::include;

  void include(const Expr& value) override {
    found = found || value.type().element_of() == Halide::Float(64);
    IRGraphVisitor::include(value);
  }
};

std::vector<ir::DeviceArgument> arguments_of(Api api, const DeviceFunction& function) {
  std::vector<ir::DeviceArgument> arguments;
  auto add_scalar = [&](const std::string& name) {
    arguments.emplace_back(name, false, Halide::MemoryType::Auto, Halide::Int(64), 0);
  };
  for (const DeviceFunction::Buffer& buffer : function.buffers)
    arguments.emplace_back(buffer.name, true, Halide::MemoryType::Auto, buffer.type, 0).write =
        buffer.is_written;
  if (api == Api::opencl)
    for (const DeviceFunction::Buffer& buffer : function.buffers)
      add_scalar(offset_name(buffer.name));
  std::ranges::for_each(function.scalars, add_scalar);
  return arguments;
}

void forbid_contraction(std::string& source) {
  const std::string allowed = "FP_CONTRACT ON";
  if (size_t pragma = source.find(allowed); pragma != std::string::npos)
    source.replace(pragma, allowed.size(), "FP_CONTRACT OFF");
}

} // namespace

Halide::Target device_target(Api api) {
  Halide::Target target(Halide::Target::Linux, Halide::Target::X86, 64,
                        {Halide::Target::StrictFloat});
  if (api == Api::cuda)
    target.set_features({Halide::Target::CUDA, Halide::Target::CUDACapability80});
  else
    target.set_feature(Halide::Target::OpenCL);
  return target;
}

std::string generate_program(Api api, const std::vector<DeviceFunction>& functions) {
  if (functions.empty())
    return "";
  Halide::Target target = device_target(api);
  FindDoubles doubles;
  for (const DeviceFunction& function : functions)
    function.body.accept(&doubles);
  // A device without f64 still runs the models that have none.
  if (api == Api::opencl && doubles.found)
    target.set_features({Halide::Target::CLDoubles, Halide::Target::CLAtomics64});

  std::unique_ptr<ir::CodeGen_GPU_Dev> generator =
      api == Api::cuda ? ir::new_CodeGen_PTX_Dev(target) : ir::new_CodeGen_OpenCL_Dev(target);
  generator->init_module();
  for (const DeviceFunction& function : functions)
    generator->add_kernel(api == Api::opencl ? AddOffsets(function).mutate(function.body)
                                             : function.body,
                          function.name, arguments_of(api, function));
  std::vector<char> text = generator->compile_to_src();
  std::string program(text.begin(), std::ranges::find(text, '\0'));
  if (api == Api::cuda)
    return mend_ptx(program, functions);
  forbid_contraction(program);
  return program;
}

std::string message_of(const Halide::Error& error) {
  llvm::StringRef text = error.what();
  if (text.starts_with("Error at ") || text.starts_with("Error:"))
    text = text.starts_with("Error:") ? text.drop_front(6) : text.split('\n').second;
  return text.trim().str();
}

} // namespace ingot::gpu
