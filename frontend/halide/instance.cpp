#include "frontend/halide/instance.h"

#include "compiler/support/process.h"
#include "passes/gpu/analysis.h"

#include <mutex>

namespace ingot::halide {
namespace {

[[noreturn]] void refuse(const llvm::Twine& reason) { throw std::runtime_error(reason.str()); }

/// Halide gives a gradient of zero to a function that it does not know, with only a warning.
class StrictDerivatives : public Halide::CompileTimeErrorReporter {
public:
  StrictDerivatives() : lock_(mutex()) { Halide::set_custom_compile_time_error_reporter(this); }
  ~StrictDerivatives() override { Halide::set_custom_compile_time_error_reporter(nullptr); }

  void warning(const char* text) override {
    if (auto [before, function] = llvm::StringRef(text).split("Dropping gradients at call to ");
        !function.empty())
      unknown = function.trim();
  }
  [[noreturn]] void error(const char* text) override {
    refuse("Halide cannot differentiate it, so give the op a gradient of its own. " +
           llvm::StringRef(text).trim());
  }

  std::string unknown;

private:
  static std::mutex& mutex() {
    static std::mutex only;
    return only;
  }

  std::scoped_lock<std::mutex> lock_;
};

/// Whether an update reads its own Func anywhere but at the element that it writes.
class FindScan : public ir::IRVisitor {
public:
  static bool in(const ir::Function& function) {
    return llvm::any_of(function.updates(), [&](const ir::Definition& update) {
      FindScan finder(function.name(), update.args());
      for (const Expr& value : update.values())
        value.accept(&finder);
      return finder.found_;
    });
  }

protected:
  using IRVisitor::visit;

  void visit(const ir::Call* op) override {
    auto same = [](const Expr& a, const Expr& b) { return ir::can_prove(a == b); };
    found_ = found_ || (op->name == name_ && op->type.is_float() &&
                        !std::ranges::equal(op->args, written_, same));
    IRVisitor::visit(op);
  }

private:
  FindScan(std::string name, std::vector<Expr> written)
      : name_(std::move(name)), written_(std::move(written)) {}

  std::string name_;
  std::vector<Expr> written_;
  bool found_ = false;
};

/// Halide cannot lower a condition that stands between two loops of a grid. One on the reduction
/// variables would, so their loops go inside the threads.
void keep_conditions_off_the_grid(ir::Definition& update) {
  if (update.split_predicate().empty())
    return;
  std::vector<ir::Dim>& loops = update.schedule().dims(); // from the innermost
  auto inner = loops.begin();
  for (auto loop = loops.begin(); loop != loops.end(); ++loop) {
    if (!loop->is_rvar())
      continue;
    loop->for_type = ir::ForType::Serial;
    loop->device_api = Halide::DeviceAPI::None;
    std::rotate(inner++, loop, loop + 1);
  }
}

void autoschedule(const Halide::Func& result, const Halide::Target& target) {
  static std::once_flag once;
  std::call_once(once, [] {
    Halide::load_plugin(compiler::installation() / "lib" / "ingot" / "libautoschedule_li2018.so");
  });
  constexpr int cores = 8;
#if INGOT_HALIDE_VERSION >= 21
  Halide::Pipeline(result).apply_autoscheduler(
      target, {"Li2018", {{"parallelism", std::to_string(cores)}}});
#else
  Halide::Pipeline(result).auto_schedule("Li2018", target,
                                         Halide::MachineParams(cores, 1 << 24, 40));
#endif
  for (ir::Function& function : functions_behind(result))
    for (int update = 0; target.has_gpu_feature() && update < std::ssize(function.updates());
         ++update)
      keep_conditions_off_the_grid(function.update(update));
}

/// Halide's usual ways to finish a split loop need an extent to be large enough, or write past it.
/// And on the CPU, threads that add to one element would make its rounding depend on their timing.
void make_safe(ir::StageSchedule& stage, bool is_gpu) {
  for (ir::Split& split : stage.splits())
    split.tail = Halide::TailStrategy::GuardWithIf;
  if (is_gpu || !stage.atomic())
    return;
  stage.atomic() = false;
  for (ir::Dim& loop : stage.dims())
    if (loop.is_rvar() && loop.for_type != ir::ForType::Unrolled)
      loop.for_type = ir::ForType::Serial;
}

/// The last pass of lowering, which leaves Halide's own host code nothing to do.
class Capture : public ir::IRMutator {
public:
  using IRMutator::mutate;

  Stmt mutate(const Stmt& whole) override {
    captured = whole;
    return ir::Evaluate::make(0);
  }

  Stmt captured;
};

} // namespace

Halide::Type halide_type(DType dtype) {
  auto bits = static_cast<int>(graph::bit_width(dtype));
  if (graph::is_float(dtype))
    return Halide::Float(bits);
  return graph::is_signed(dtype) ? Halide::Int(bits) : Halide::UInt(bits);
}

std::optional<DType> ingot_type(Halide::Type type) {
  for (DType dtype : {boolean, i8, i16, i32, i64, u8, u16, u32, u64, f32, f64})
    if (halide_type(dtype) == type)
      return dtype;
  return std::nullopt;
}

std::vector<ir::Function> functions_behind(const Halide::Func& result) {
  std::map<std::string, ir::Function> functions = ir::find_transitive_calls(result.function());
  functions.emplace(result.name(), result.function());
  return {llvm::make_second_range(functions).begin(), llvm::make_second_range(functions).end()};
}

Instance::Instance(const Op& op, llvm::ArrayRef<int64_t> derivatives,
                   llvm::ArrayRef<graph::TensorType> operands, llvm::ArrayRef<Size> shape,
                   Bounds bounds)
    : bounds(std::move(bounds)) {
  for (graph::TensorType type : operands)
    add_input(type);
  shapes.emplace_back(shape);
  for (const Sizes& tensor : shapes)
    if (int64_t most = this->bounds.max(product(tensor)); most > INT32_MAX)
      refuse("Halide counts in 32 bits, and a tensor " + to_string(tensor) + " can have " +
             llvm::Twine(most) + " elements; lower the bounds of its sizes");

  // Each derivative has added the gradient of the result before it, which has that result's shape.
  size_t own = operands.size() - derivatives.size();
  definition_.inputs.assign(inputs.begin(), inputs.begin() + own);
  for (const Halide::Range& range : region(shapes[own]))
    definition_.extents.push_back(range.extent);
  result = op.define(definition_);
  if (!result.defined())
    refuse("its definition gave a Func that is not defined");
  if (result.outputs() != 1)
    refuse("its Func is a Tuple, and an op has one result");
  if (result.dimensions() != std::ssize(shapes[own]))
    refuse("its Func has " + llvm::Twine(result.dimensions()) +
           " dimensions, but its shape rule gave " + to_string(shapes[own]));

  for (auto [order, operand] : llvm::enumerate(derivatives)) {
    definition_ = {};
    result = differentiate(result, shapes[own + order], operand, own + order);
  }
  // An input's own Func cannot be a pipeline's result.
  if (llvm::any_of(inputs, [&](const Halide::ImageParam& input) {
        return Halide::Func(input).name() == result.name();
      }))
    result = Halide::lambda(Halide::_, result(Halide::_));
  constrain(result.output_buffer(), shape);
  for (auto [variable, extent] : llvm::zip(result.args(), llvm::reverse(shape)))
    result.set_estimate(variable, 0, static_cast<int>(gpu::expected(extent, this->bounds)));
}

Expr Instance::expression(const Size& size) {
  auto of_atom = [&](const Atom& atom) -> Expr {
    if (!atom.is_leaf()) {
      Expr a = expression(atom.lhs), b = expression(atom.rhs);
      return atom.kind == Atom::Kind::floor_div ? a / b
             : atom.kind == Atom::Kind::min     ? min(a, b)
                                                : max(a, b);
    }
    auto [symbol, is_new] =
        symbols.try_emplace(atom.name, "ingot_size" + std::to_string(symbols.size()));
    if (is_new)
      symbol->second.set_estimate(static_cast<int>(gpu::expected(Size::symbol(atom.name), bounds)));
    return symbol->second;
  };
  Expr sum = static_cast<int>(size.constant());
  for (const Size::Term& term : size.terms()) {
    Expr value = static_cast<int>(term.coefficient);
    for (const AtomRef& atom : term.factors)
      value *= of_atom(*atom);
    sum += value;
  }
  return ir::simplify(sum);
}

Halide::Region Instance::region(llvm::ArrayRef<Size> shape) {
  Halide::Region ranges;
  for (const Size& extent : llvm::reverse(shape))
    ranges.emplace_back(0, expression(extent));
  return ranges;
}

void Instance::constrain(Halide::OutputImageParam buffer, llvm::ArrayRef<Size> shape) {
  Size stride = 1;
  for (auto [dimension, extent] : llvm::enumerate(llvm::reverse(shape))) {
    buffer.dim(static_cast<int>(dimension))
        .set_bounds(0, expression(extent))
        .set_stride(expression(stride));
    stride = stride * extent;
  }
}

void Instance::add_input(graph::TensorType type) {
  Halide::ImageParam& input = inputs.emplace_back(halide_type(type.getDtype()), type.rank(),
                                                  "ingot_input" + std::to_string(inputs.size()));
  shapes.emplace_back(type.getShape());
  constrain(input, type.getShape());
  for (auto [dimension, extent] : llvm::enumerate(llvm::reverse(type.getShape())))
    input.dim(static_cast<int>(dimension))
        .set_estimate(0, static_cast<int>(gpu::expected(extent, bounds)));
}

Halide::Func Instance::differentiate(const Halide::Func& y, llvm::ArrayRef<Size> shape,
                                     size_t operand, size_t gradient) {
  for (const ir::Function& function : functions_behind(y))
    if (FindScan::in(function))
      refuse("Halide derives wrong gradients for a scan such as " + function.name() +
             ", so give the op a gradient of its own");
  StrictDerivatives reporter;
  Halide::Region ranges = region(shape);
  Halide::Func seed = inputs[gradient];
  if (!ranges.empty())
    seed = Halide::BoundaryConditions::constant_exterior(
        seed, ir::make_zero(inputs[gradient].type()), ranges);
  // propagate_adjoints reads each range as its first and its last index.
  for (Halide::Range& range : ranges)
    range.extent -= 1;
  Halide::Derivative derivatives = Halide::propagate_adjoints(y, seed, ranges);
  if (!reporter.unknown.empty())
    refuse("Halide knows no derivative of " + reporter.unknown +
           ", so give the op a gradient of its own");
  Halide::Func adjoint = derivatives(inputs[operand]), whole("gradient");
  std::vector<Halide::Var> place(inputs[operand].dimensions());
  whole(place) = adjoint.defined() ? Expr(adjoint(place)) : ir::make_zero(inputs[operand].type());
  return whole;
}

void Instance::schedule(const Halide::Target& target) {
  const std::function<void()>& own =
      target.has_gpu_feature() ? definition_.schedule_gpu : definition_.schedule_cpu;
  if (own)
    own();
  else
    autoschedule(result, target);
  for (ir::Function& function : functions_behind(result)) {
    if (function.has_extern_definition())
      refuse("the Func " + function.name() + " has an extern definition, which an op cannot call");
    make_safe(function.definition().schedule(), target.has_gpu_feature());
    for (int update = 0; update < std::ssize(function.updates()); ++update)
      make_safe(function.update_schedule(update), target.has_gpu_feature());
  }
}

Stmt Instance::lower(const Halide::Target& target) const {
  std::vector<Halide::Argument> arguments(inputs.begin(), inputs.end());
  for (const auto& [name, parameter] : symbols)
    arguments.push_back(parameter);
  Capture capture;
  Halide::Pipeline pipeline(result);
  pipeline.add_custom_lowering_pass(&capture, nullptr);
  try {
    pipeline.compile_to_module(arguments, "op", target);
  } catch (const Halide::InternalError& error) {
    refuse(
        llvm::Twine(
            "Halide failed on this schedule, so give the op another, or a gradient of its own. ") +
        error.what());
  }
  return capture.captured;
}

} // namespace ingot::halide
