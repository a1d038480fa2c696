// A Halide op in the DSL, and as the definition behind a graph.extern.
#include "compiler/support/process.h"
#include "dialects/graph/location.h"
#include "frontend/dsl/body.h"
#include "frontend/halide/stages.h"

#include <ingot/ops/transforms.h>

#include <mutex>

namespace ingot::halide {
namespace {

using detail::Access;

/// Runs `action`, and gives whatever goes wrong in it the op's line.
template <typename Action>
auto blaming(mlir::Location location, Action action) {
  try {
    return action();
  } catch (const Halide::Error& error) {
    graph::fail_at(location, gpu::message_of(error));
  } catch (const std::exception& error) {
    graph::fail_at(location, error.what());
  }
}

std::optional<gpu::Api> api_of(const std::string& target) {
  if (target == "cuda" || target == "opencl")
    return target == "cuda" ? gpu::Api::cuda : gpu::Api::opencl;
  return std::nullopt;
}

Halide::Target halide_target(const std::string& name) {
  static const std::map<std::string, std::string> processors = {
      {"x86-64-v2", "x86-64-linux-sse41"},
      {"x86-64-v3", "x86-64-linux-sse41-avx-avx2-f16c-fma"},
      {"x86-64-v4", "x86-64-linux-sse41-avx-avx2-f16c-fma-avx512-avx512_skylake"},
      {"aarch64", "arm-64-linux"}};
  std::optional<gpu::Api> api = api_of(name);
  // A target with a suffix has further instructions, which only Ingot's own products use.
  auto base = std::ranges::find_if(processors, [&](auto& p) { return name.starts_with(p.first); });
  if (!api && base == processors.end())
    throw Error("Halide ops cannot be compiled for " + name);
  Halide::Target target = api ? gpu::device_target(*api) : Halide::Target(base->second);
  target.set_features(
      {Halide::Target::StrictFloat, Halide::Target::NoRuntime, Halide::Target::NoBoundsQuery});
  if (api == gpu::Api::opencl)
    target.set_features({Halide::Target::CLDoubles, Halide::Target::CLAtomics64});
  return target;
}

std::string generate_object(const Halide::Target& target,
                            const std::vector<gpu::DeviceFunction>& functions) {
  Halide::Module module("op", target.with_feature(Halide::Target::NoAsserts));
  module.set_any_strict_float(true);
  for (const gpu::DeviceFunction& function : functions) {
    std::vector<ir::LoweredArgument> arguments;
    auto add = [&](const std::string& name, Halide::Type type) {
      arguments.emplace_back(name, Halide::Argument::InputScalar, type, 0,
                             Halide::ArgumentEstimates());
    };
    for (const gpu::DeviceFunction::Buffer& buffer : function.buffers)
      add(buffer.name, Halide::Handle());
    for (const std::string& scalar : function.scalars)
      add(scalar, Halide::Int(64));
    add(part_begin, Halide::Int(64));
    add(part_end, Halide::Int(64));
    add(part_scratch, Halide::Handle());
    module.append(
        ir::LoweredFunc(function.name, arguments, function.body, Halide::LinkageType::External));
  }
  compiler::TemporaryFolder folder;
  module.compile({{Halide::OutputFileType::object, folder / "op.o"}});
  return compiler::read_file(folder / "op.o");
}

class HalideDefinition : public graph::ExternDefinition {
public:
  explicit HalideDefinition(Op op) : op_(std::move(op)) {}

  graph::ExternCode compile(graph::ExternOp op, const graph::ExternTarget& wanted) const override {
    return blaming(op.getLoc(), [&] {
      Halide::Target target = halide_target(wanted.name);
      std::optional<gpu::Api> api = api_of(wanted.name);
      Instance instance = instantiate(op);
      instance.schedule(target);
      graph::ExternCode code;
      std::vector<gpu::DeviceFunction> functions =
          cut_into_stages(instance, instance.lower(target), api, wanted.prefix, code);
      code.program = api ? generate_program(*api, functions) : generate_object(target, functions);
      return code;
    });
  }

  /// Through Halide's own JIT and runtime, with each Func computed whole.
  void evaluate(graph::ExternOp op, llvm::function_ref<int64_t(const Size&)> value_of,
                llvm::ArrayRef<void*> data) const override {
    std::scoped_lock lock(mutex_);
    blaming(op.getLoc(), [&] {
      Instance& instance = plain_instance(op);
      std::vector<Halide::Buffer<>> buffers;
      for (auto [position, shape] : llvm::enumerate(instance.shapes)) {
        if (value_of(product(shape)) == 0)
          return;
        std::vector<int> extents;
        for (const Size& extent : llvm::reverse(shape))
          extents.push_back(static_cast<int>(value_of(extent)));
        bool is_input = position < instance.inputs.size();
        buffers.emplace_back(is_input ? instance.inputs[position].type()
                                      : instance.result.output_buffer().type(),
                             data[position], extents);
        if (is_input)
          instance.inputs[position].set(buffers.back());
      }
      for (auto& [symbol, parameter] : instance.symbols)
        parameter.set(static_cast<int32_t>(value_of(Size::symbol(symbol))));
      instance.result.realize(buffers.back(),
                              Halide::get_host_target().with_feature(Halide::Target::StrictFloat));
    });
  }

private:
  Instance instantiate(graph::ExternOp op) const {
    return {op_, op.getDefinition()->drop_front(),
            llvm::map_to_vector(op.getInputs(), graph::type_of), op.getType().getShape(),
            op->getParentOfType<graph::ModelOp>().bounds()};
  }

  Instance& plain_instance(graph::ExternOp op) const {
    // A definition belongs to one call, so the derivatives tell its ops' types.
    auto found = plain_.find(op.getDefinition()->vec());
    if (found != plain_.end())
      return found->second;
    Instance& instance = plain_.emplace(op.getDefinition()->vec(), instantiate(op)).first->second;
    for (const ir::Function& function : functions_behind(instance.result))
      if (function.has_update_definition())
        Halide::Func(function).compute_root();
    return instance;
  }

  Op op_;
  mutable std::mutex mutex_;
  mutable std::map<std::vector<int64_t>, Instance> plain_;
};

Tensor apply(const Op& op, const Tensors& inputs, Location location) {
  detail::Call call(op.name, location);
  if (!op.shape || !op.define)
    call.fail("a Halide op needs a shape rule and a definition");
  std::optional<DType> half;
  llvm::SmallVector<mlir::Value> operands;
  Shapes shapes;
  for (graph::Val input : call.values(inputs)) {
    if (operands.empty() && graph::is_half(input.dtype()))
      half = input.dtype();
    operands.push_back(convert(input, graph::is_half(input.dtype()) ? f32
                                      : input.dtype() == boolean    ? u8
                                                                    : input.dtype()));
    shapes.push_back({Access::shape(input.shape())});
  }

  Shape shape = blaming(call.b.location(), [&] { return op.shape(shapes); });
  graph::TensorType result = call.type(f32, shape);
  Halide::Type type = blaming(call.b.location(), [&] {
    return Instance(op, {}, llvm::map_to_vector(operands, graph::type_of), result.getShape(),
                    call.body.module.bounds)
        .result.output_buffer()
        .type();
  });
  std::optional<DType> dtype = ingot_type(type);
  if (!dtype)
    call.fail("its Func has a type that an op cannot give; use f32 in place of a narrower float");

  auto& definitions = call.b.context()->getLoadedDialect<graph::GraphDialect>()->definitions;
  auto position = mlir::DenseI64ArrayAttr::get(call.b.context(), std::ssize(definitions));
  definitions.push_back(std::make_shared<HalideDefinition>(op));
  graph::Val y =
      call.b.create<graph::ExternOp>(result.with(*dtype), op.name, operands, Sizes(), "", position);
  return call.result(half && dtype == f32 ? convert(y, *half) : y);
}

} // namespace

Tensor Op::operator()(const Tensors& inputs, Location location) const {
  if (!gradient)
    return apply(*this, inputs, location);
  return custom_vjp([&](const Tensors& xs) { return Tensors{apply(*this, xs, location)}; },
                    [&](const Tensors& xs, const Tensors& ys, const Tensors& gs) {
                      return gradient(xs, ys.front(), gs.front());
                    },
                    inputs, location)
      .front();
}

} // namespace ingot::halide
