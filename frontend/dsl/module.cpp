#include "dialects/graph/location.h"
#include "frontend/dsl/adapter.h"
#include "frontend/dsl/operands.h"
#include "frontend/dsl/substitution.h"

#include <llvm/Support/JSON.h>

namespace ingot {
namespace {

using detail::Access;
using detail::Body;
using detail::Call;
using detail::ModuleState;
using graph::Val;

/// Names end up in C strings and in JSON.
void check_name(const CallSite& site, const std::string& name, bool is_taken) {
  if (name.empty() || name.find('\0') != std::string::npos || !llvm::json::isUTF8(name))
    site.fail("a name must be UTF-8 text, and not empty");
  if (is_taken)
    site.fail("the name '" + name + "' is already taken");
}

/// `value` with exactly the variable's type. Only a number is converted, and only a scalar spread.
Val fit_to_variable(const Call& call, const Operand& operand, llvm::StringRef name,
                    graph::TensorType type) {
  bool is_tensor = std::holds_alternative<Tensor>(Access::content(operand));
  Val value = is_tensor ? value_of(call, operand) : value_as(call, operand, type.getDtype());
  bool fits = value.dtype() == type.getDtype() && (!is_tensor || value.rank() == type.rank()) &&
              llvm::all_of(llvm::zip(value.shape(), type.getShape()), [&](const auto& pair) {
                return unify(call, std::get<0>(pair), std::get<1>(pair)).has_value();
              });
  if (!fits)
    call.fail("'{}' is {}, not {}", name, type, value.type());
  return is_tensor ? require_shape(value, type.getShape()) : broadcast(value, type.getShape(), {});
}

void build_initializer(ModuleState& module, graph::VariableOp op, const Initializer& initializer,
                       Location location) {
  graph::TensorType type = op.getType();
  mlir::Block& block = op.getInitializer().emplaceBlock();
  mlir::Value key = block.addArgument(graph::scalar_type(&module.context, u64), op.getLoc());
  Body body(module, block);
  Operand value(0, location);
  if (initializer)
    value = {
        initializer(Access::tensor(body, key), type.getDtype(), Access::shape(type.getShape())),
        location};
  Call call("initialiser", location);
  graph::YieldOp::create(body.ops, op.getLoc(),
                         fit_to_variable(call, value, op.getName(), type).value());
}

std::string free_path(const CallSite& site, const Scope& scope, const std::string& name) {
  std::string path = (scope / name).path();
  check_name(site, name, false);
  // safetensors keeps that name for itself.
  check_name(site, path,
             Access::state(scope)->variable_names.contains(path) || path == "__metadata__");
  return path;
}

Variable declare(const Scope& scope, graph::Role role, const std::string& name, DType dtype,
                 const Shape& shape, const Initializer& initializer, Location location) {
  CallSite site(graph::stringifyRole(role).str(), location);
  ModuleState& module = *Access::state(scope);
  std::string path = free_path(site, scope, name);
  auto type = graph::TensorType::get(&module.context, dtype, Access::sizes(shape));
  if (!type.is_static())
    site.fail("'" + path + "' needs constant extents, not " + type.str());
  if (std::optional<std::string> mistake = graph::find_type_mistake(type, module.bounds))
    site.fail(*mistake);

  mlir::OpBuilder detached(&module.context);
  mlir::OwningOpRef op =
      graph::VariableOp::create(detached, detail::site_location(&module.context), role, path, type,
                                graph::StorageAttr(), /*sharded=*/false);
  build_initializer(module, *op, initializer, location);
  if (auto sizes = graph::used_symbols(*op); !sizes.empty())
    site.fail("an initialiser cannot use a named size, such as '" + sizes.front().first.str() +
              "'");
  module.model.getBody()->push_back(*op);
  return Access::variable(Access::state(scope), module.add({path, type, op.release()}));
}

void check_usable(const Call& call, const ModuleState& module, const std::string& name) {
  if (&call.body.module != &module)
    call.fail("'{}' belongs to another module", name);
  if (!call.body.is_entry())
    call.fail("an initialiser cannot use the variable '{}'", name);
}

void check_current(const Call& call, const Body& body) {
  if (&call.body != &body)
    call.fail("this entry point is not the one that is being built");
  if (body.levels.size() > 1)
    call.fail("cannot stand inside {}", body.levels.back().name);
}

} // namespace

ModuleState::ModuleState(const std::string& name) {
  context.loadDialect<graph::GraphDialect>();
  mlir::Location nowhere = mlir::UnknownLoc::get(&context);
  top = mlir::ModuleOp::create(nowhere);
  auto ops = mlir::OpBuilder::atBlockEnd(top->getBody());
  model = graph::ModelOp::create(ops, nowhere, name, graph::format_version);
  model.getRegion().emplaceBlock();
}

void ModuleState::adopt(graph::ModelOp parsed) {
  parsed->moveBefore(model);
  std::exchange(model, parsed).erase();
  bounds = model.bounds();
  for (graph::VariableOp op : model.getOps<graph::VariableOp>())
    add({op.getName().str(), op.value_type(), op});
  for (graph::CacheOp op : model.getOps<graph::CacheOp>())
    add({op.getName().str(), op.getType()});
  llvm::StringSet<> written;
  model.walk([&](graph::WriteOp write) { written.insert(write.getName()); });
  for (Declared& variable : variables)
    variable.is_assigned = written.contains(variable.name);
}

size_t ModuleState::add(Declared variable) {
  variable_names.insert(variable.name);
  variables.push_back(std::move(variable));
  return variables.size() - 1;
}

const std::string& Variable::name() const { return module_->variables[index_].name; }

DType Variable::dtype() const { return module_->variables[index_].type.getDtype(); }

Shape Variable::shape() const { return Access::shape(module_->variables[index_].type.getShape()); }

Tensor Variable::value(Location location) const {
  Call call("value", location);
  check_usable(call, *module_, name());
  module_->variables[index_].is_read = true;
  return read_adapted(call, index_);
}

void Variable::assign(const Operand& value) const {
  Call call("assign", value);
  check_usable(call, *module_, name());
  if (std::optional<Storage> format = storage())
    call.fail("'{}' is stored as {}, and cannot change", name(), to_string(*format));
  if (is_adapted(*this))
    call.fail("'{}' has an adapter, and cannot change; train the adapter's parameters", name());
  if (detail::substitute_for(call.body, index_))
    call.fail("'{}' cannot change inside with_values", name());
  call.body.assign(index_, fit_to_variable(call, value, name(), module_->variables[index_].type));
  module_->variables[index_].is_assigned = true;
}

void Variable::start_from(std::function<runtime::Array()> read, Location location) const {
  if (!module_->variables[index_].declaration)
    CallSite("start_from", location).fail("'" + name() + "' is a cache, which starts as zeros");
  module_->first_values[name()] = std::move(read);
}

void Variable::freeze() const { module_->variables[index_].is_frozen = true; }

bool Variable::is_frozen() const { return module_->variables[index_].is_frozen; }

DimBounds bounds_of(const Dim& size, Location location) {
  if (std::optional<int64_t> value = size.constant())
    return {*value, *value};
  Interval range = Call("bounds_of", location).range(Access::size(size));
  return {range.min, range.max};
}

Scope Scope::operator/(const std::string& name) const {
  return {module_, path_.empty() ? name : path_ + "." + name};
}

Variable Scope::parameter(const std::string& name, DType dtype, const Shape& shape,
                          const Initializer& initializer, Location location) const {
  return declare(*this, graph::Role::parameter, name, dtype, shape, initializer, location);
}

Variable Scope::state(const std::string& name, DType dtype, const Shape& shape,
                      const Initializer& initializer, Location location) const {
  return declare(*this, graph::Role::state, name, dtype, shape, initializer, location);
}

Variable Scope::cache(const std::string& name, DType dtype, const Shape& shape,
                      Location location) const {
  CallSite site("cache", location);
  std::string path = free_path(site, *this, name);
  auto type = graph::TensorType::get(&module_->context, dtype, Access::sizes(shape));
  if (std::optional<std::string> mistake = graph::find_cache_mistake(type, module_->bounds))
    site.fail(*mistake);
  auto ops = mlir::OpBuilder::atBlockEnd(module_->model.getBody());
  graph::CacheOp::create(ops, detail::site_location(&module_->context), path, type);
  return Access::variable(module_, module_->add({path, type}));
}

std::vector<Variable> Scope::parameters() const {
  std::vector<Variable> found = variables();
  std::erase_if(found, [&](const Variable& variable) {
    graph::VariableOp declaration = module_->variables[Access::index(variable)].declaration;
    return declaration.getRole() != graph::Role::parameter || variable.storage() ||
           variable.is_frozen();
  });
  return found;
}

std::vector<Variable> Scope::variables() const {
  std::vector<Variable> found;
  for (auto [index, variable] : llvm::enumerate(module_->variables))
    if (variable.declaration && (path_.empty() || variable.name.starts_with(path_ + ".")))
      found.push_back(Access::variable(module_, index));
  return found;
}

void Scope::freeze() const {
  for (const Variable& parameter : parameters())
    parameter.freeze();
}

Tensor Entry::input(const std::string& name, DType dtype, const Shape& shape, Location location) {
  CallSite site("input", location);
  Call call("input", location);
  check_current(call, body_);
  graph::TensorType type = call.type(dtype, shape);
  check_name(site, name, !body_.input_names.insert(name).second);
  return call.result(graph::InputOp::create(body_.ops, call.b.location(), type, name));
}

void Entry::output(const std::string& name, const Operand& value) {
  CallSite site("output", value.location());
  Call call("output", value);
  check_current(call, body_);
  Val result = value_of(call, value);
  check_name(site, name, !body_.output_names.insert(name).second);
  graph::OutputOp::create(body_.ops, call.b.location(), name, result);
}

Module::Module(const std::string& name) : Scope(std::make_shared<ModuleState>(name), "") {}

std::string Module::name() const { return module_->model.getName().str(); }

Dim Module::dim(const std::string& name, DimBounds bounds, Location location) {
  CallSite site("dim", location);
  check_name(site, name, module_->bounds.knows(name));
  if (bounds.per_context && (name == graph::rank_count_name || name == graph::rank_index_name))
    site.fail("the size '" + name + "' that is fixed per context is the one that ranks() gives");
  auto replaced = module_->overrides.find(name);
  Interval interval =
      replaced != module_->overrides.end() ? replaced->second : Interval{bounds.min, bounds.max};
  if (interval.max == DimBounds().max)
    site.fail("the size '" + name + "' needs an upper bound, such as {.max = 1024}");
  if (std::optional<std::string> mistake = graph::find_dim_mistake(name, interval))
    site.fail(*mistake);
  auto ops = mlir::OpBuilder::atBlockEnd(module_->model.getBody());
  graph::DimOp::create(ops, detail::site_location(&module_->context), name, interval.min,
                       interval.max, /*local=*/false, bounds.per_context);
  module_->bounds.declare(name, interval, bounds.per_context ? Binding::context : Binding::input);
  return Access::dim(Size::symbol(name));
}

void Module::entry(const std::string& name, const std::function<void(Entry&)>& build,
                   Location location) {
  CallSite site("entry", location);
  if (Body::current())
    site.fail("an entry point cannot be added while another one is being built");
  check_name(site, name,
             llvm::any_of(module_->model.getOps<graph::EntryOp>(),
                          [&](graph::EntryOp other) { return other.getName() == name; }));

  mlir::OpBuilder detached(&module_->context);
  mlir::OwningOpRef op =
      graph::EntryOp::create(detached, detail::site_location(&module_->context), name);
  Body body(*module_, op->getRegion().emplaceBlock());
  Entry entry(body);
  build(entry);
  for (auto [index, assigned_at] : body.levels.front().assigned)
    graph::WriteOp::create(body.ops, assigned_at, module_->variables[index].name, body.read(index));
  if (auto unbound = graph::find_unbound_size(*op, module_->bounds))
    graph::fail_at(unbound->first, unbound->second);
  module_->model.getBody()->push_back(op.release());
}

} // namespace ingot
