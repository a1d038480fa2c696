#include "frontend/dsl/body.h"

#include "dialects/graph/location.h"

#include <atomic>

namespace ingot {
namespace {

struct Site {
  std::string name;
  Location location;
};

struct ThreadState {
  std::vector<Site> sites;
  size_t first_site = 0; // the outermost that counts
  detail::Body* body = nullptr;
};

ThreadState& this_thread() {
  thread_local ThreadState state;
  return state;
}

/// The outermost location, with the outermost name and then the innermost.
Site current_site() {
  const ThreadState& state = this_thread();
  if (state.sites.size() <= state.first_site)
    return {};
  Site site = state.sites[state.first_site];
  if (const std::string& innermost = state.sites.back().name; innermost != site.name)
    site.name += ": " + innermost;
  return site;
}

detail::Body& required_body(const CallSite& site) {
  if (!this_thread().body)
    site.fail("tensors exist only while an entry point or an initialiser is being built");
  return *this_thread().body;
}

uint64_t next_body_id() {
  static std::atomic<uint64_t> last = 0;
  return ++last;
}

} // namespace

CallSite::CallSite(std::string name, Location location) {
  this_thread().sites.push_back({std::move(name), location});
}

CallSite::~CallSite() { this_thread().sites.pop_back(); }

void CallSite::fail(const std::string& message) const {
  Site site = current_site();
  throw Error(
      llvm::formatv("{}:{}: {}: {}", site.location.file, site.location.line, site.name, message));
}

namespace detail {

mlir::Location site_location(mlir::MLIRContext* context) {
  Site site = current_site();
  return graph::make_location(context, site.location.file, site.location.line, site.name);
}

Level::Level(mlir::Block& block, RegionKind kind, std::string name)
    : id(next_body_id()), block(&block), kind(kind), name(std::move(name)) {}

Body::Body(ModuleState& module, mlir::Block& block)
    : module(module), ops(mlir::OpBuilder::atBlockEnd(&block)),
      builder(ops, block.getParentOp()->getLoc(), &module.bounds),
      levels{{block, RegionKind::plain}}, outer_(std::exchange(this_thread().body, this)),
      outer_first_site_(this_thread().first_site) {
  if (is_entry())
    this_thread().first_site = this_thread().sites.size();
}

Body::~Body() {
  this_thread().body = outer_;
  this_thread().first_site = outer_first_site_;
}

Body* Body::current() { return this_thread().body; }

mlir::Value Body::read(size_t variable, size_t depth) {
  Level& level = levels[depth];
  if (auto known = level.values.find(variable); known != level.values.end())
    return known->second.back();
  mlir::Value value;
  if (depth == 0) {
    // The region that is being built, if any, is the last op so far.
    mlir::OpBuilder at = levels.size() == 1 ? ops : mlir::OpBuilder(&level.block->back());
    ModuleState::Declared& declared = module.variables[variable];
    value = graph::ReadOp::create(at, builder.location(), declared.type, declared.name);
  } else {
    value = read(variable, depth - 1);
    if (level.kind == RegionKind::loop)
      value = level.carried[variable] = level.block->addArgument(value.getType(), value.getLoc());
  }
  level.values[variable].push_back(value);
  return value;
}

void Body::assign(size_t variable, Val value) {
  for (const Level& level : levels)
    if (level.kind == RegionKind::read_only)
      builder.fail("'{}' cannot be assigned inside {}; return its new value instead",
                   module.variables[variable].name, level.name);
  // Gradients stop at a variable, whether it is next read in this call or in a later one.
  levels.back().values[variable].push_back(graph::elementwise<graph::StopGradientOp>(value));
  levels.back().assigned.insert_or_assign(variable, builder.location());
}

llvm::SmallVector<mlir::Value, 2> Body::history(size_t variable) {
  llvm::SmallSetVector<mlir::Value, 2> values;
  for (const Level& level : levels)
    values.insert_range(level.values.lookup(variable));
  return values.takeVector();
}

Callback::Callback()
    : name_(std::move(this_thread().sites.back().name)),
      location_(this_thread().sites.back().location) {
  this_thread().sites.pop_back();
}

Callback::~Callback() { this_thread().sites.push_back({std::move(name_), location_}); }

Tensor Access::tensor(const Body& body, mlir::Value value) {
  Tensor tensor;
  tensor.value_ = value.getAsOpaquePointer();
  tensor.body_ = body.levels.back().id;
  return tensor;
}

mlir::Value Access::value(const Body& body, const Tensor& tensor) {
  bool visible =
      llvm::any_of(body.levels, [&](const Level& level) { return level.id == tensor.body_; });
  return visible ? mlir::Value::getFromOpaquePointer(tensor.value_) : mlir::Value();
}

Call::Call(std::string name, Location location)
    : site_(std::move(name), location), body(required_body(site_)), b(body.builder),
      outer_location_(b.location()) {
  b.set_location(site_location(b.context()));
}

Val Call::value(const Tensor& tensor) const {
  if (Access::is_empty(tensor))
    fail("the tensor was never given a value");
  mlir::Value value = Access::value(body, tensor);
  if (!value && body.closed_ids.contains(Access::level_id(tensor)))
    fail("the tensor was made inside a branch, a loop or a transformed function; to use it "
         "outside, return it from there");
  if (!value)
    fail("the tensor belongs to another entry point; to share code, put it in a function");
  return b(value);
}

graph::Vals Call::values(const Tensors& tensors) const {
  return llvm::map_to_vector(tensors, [&](const Tensor& tensor) { return value(tensor); });
}

Tensors Call::results(llvm::ArrayRef<Val> values) const {
  Tensors tensors;
  for (Val value : values)
    tensors.push_back(result(value));
  return tensors;
}

Interval Call::range(const Size& size) const {
  if (std::optional<std::string> mistake = graph::find_size_mistake(size, body.module.bounds))
    fail("{}", *mistake);
  return body.module.bounds.range(size);
}

graph::TensorType Call::type(DType dtype, const Shape& shape) const {
  graph::TensorType type = b.type(dtype, Access::sizes(shape));
  b.check_type(type);
  return type;
}

int64_t Call::axis(int axis, int64_t rank, graph::TensorType about) const {
  if (axis < -rank || axis >= rank)
    fail("axis {} is out of range for {}", axis, about);
  return axis < 0 ? axis + rank : axis;
}

graph::Axes Call::axes(const Axes& axes, int64_t rank, graph::TensorType about) const {
  const std::vector<int>* list = Access::list(axes);
  if (!list)
    return graph::other_axes({}, rank);
  graph::Axes resolved;
  for (int given : *list) {
    if (llvm::is_contained(resolved, axis(given, rank, about)))
      fail("axis {} of {} is named twice", given, about);
    resolved.push_back(axis(given, rank, about));
  }
  return resolved;
}

} // namespace detail
} // namespace ingot
