#include "compiler/first_values.h"
#include "compiler/interpreter/evaluate.h"
#include "dialects/graph/storage.h"
#include "frontend/dsl/body.h"

#include <ingot/interpreter.h>

namespace ingot {
namespace {

using interpreter::Environment;

graph::ModelOp model_of(const Module& module) { return detail::Access::state(module)->model; }

std::string type_text(const runtime::Array& array) {
  return llvm::formatv("{}[{}]", array.dtype(), llvm::iterator_range(array.shape()));
}

/// As in a context without limits, whose weights have no group.
void bind_context_sizes(graph::ModelOp model, Environment& environment) {
  for (graph::DimOp dim : model.getOps<graph::DimOp>())
    if (dim.getPerContext())
      environment.sizes[dim.getName().str()] = dim.is_of_group() ? dim.getMin() : dim.getMax();
}

/// Learns the named sizes from the inputs, and checks that those fit.
void bind_inputs(graph::EntryOp entry, Environment& environment) {
  const runtime::Arrays& inputs = *environment.inputs;
  auto ops = llvm::to_vector(entry.getOps<graph::InputOp>());
  if (ops.size() != inputs.size())
    throw Error(
        llvm::formatv("{}: takes {} inputs, not {}", entry.getName(), ops.size(), inputs.size()));
  auto mismatch = [&](graph::InputOp op, const runtime::Array& given) {
    return Error(llvm::formatv("{}: input '{}' must be {}, not {}", entry.getName(), op.getName(),
                               op.getType(), type_text(given)));
  };

  Bounds bounds = entry.model().bounds();
  bind_context_sizes(entry.model(), environment);
  for (graph::InputOp op : ops) {
    auto given = inputs.find(op.getName().str());
    if (given == inputs.end())
      throw Error(llvm::formatv("{}: input '{}' is missing", entry.getName(), op.getName()));
    const runtime::Array& array = given->second;
    if (array.dtype() != op.getType().getDtype() ||
        std::ssize(array.shape()) != op.getType().rank())
      throw mismatch(op, array);
    for (auto [size, extent] : llvm::zip(op.getType().getShape(), array.shape())) {
      const Atom* atom = size.as_atom();
      if (!atom || !atom->is_leaf())
        continue;
      if (Interval range = bounds.range(size); !range.contains(extent))
        throw Error(llvm::formatv("{}: {} is {}, outside {}..{}", entry.getName(), size, extent,
                                  range.min, range.max));
      environment.sizes.try_emplace(atom->name, extent);
    }
  }
  for (graph::InputOp op : ops) {
    const runtime::Array& array = inputs.at(op.getName().str());
    if (!llvm::equal(environment.evaluate(op.getType().getShape()), array.shape()))
      throw mismatch(op, array);
  }
}

} // namespace

Interpreter::Interpreter(const Module& module, std::uint64_t seed) : module_(module) {
  for (const auto& [name, value] : compiler::first_values(module, {.seed = seed}))
    variables_[name] = value.read();
  Environment environment;
  bind_context_sizes(model_of(module), environment);
  for (graph::CacheOp cache : model_of(module).getOps<graph::CacheOp>()) {
    interpreter::Index shape = environment.evaluate(cache.getType().getShape());
    variables_[cache.getName().str()] = {cache.getType().getDtype(), {shape.begin(), shape.end()}};
  }
}

runtime::Arrays Interpreter::call(const std::string& entry, const runtime::Arrays& inputs) {
  auto entries = model_of(module_).getOps<graph::EntryOp>();
  auto found = llvm::find_if(entries, [&](graph::EntryOp op) { return op.getName() == entry; });
  if (found == entries.end())
    throw Error("there is no entry point '" + entry + "'");
  Environment environment{
      .inputs = &inputs, .variables = &variables_, .storage = stored_variables(model_of(module_))};
  for (graph::ReadOp read : (*found).getOps<graph::ReadOp>()) {
    // This throws for one that was declared after the interpreter was made.
    DType dtype = get(read.getName().str()).dtype();
    if (dtype != stored_type(read.getType(), environment.storage.lookup(read.getName())).getDtype())
      throw Error(
          llvm::formatv("'{}' got its storage after the interpreter was made", read.getName()));
  }
  // Refuses a variable that is newer than the interpreter, before any other is written.
  for (graph::WriteOp write : (*found).getOps<graph::WriteOp>())
    get(write.getName().str());
  bind_inputs(*found, environment);
  evaluate(*(*found).getBody(), environment);
  for (auto& [name, value] : environment.writes)
    std::ranges::copy(value.bytes(), variables_.at(name).bytes().begin());
  return std::move(environment.outputs);
}

const runtime::Array& Interpreter::get(const std::string& variable) const {
  auto found = variables_.find(variable);
  if (found == variables_.end())
    throw Error("there is no variable '" + variable + "'");
  return found->second;
}

void Interpreter::set(const std::string& variable, runtime::Array value) {
  const runtime::Array& old = get(variable);
  if (old.dtype() != value.dtype() || old.shape() != value.shape())
    throw Error("'" + variable + "' is " + type_text(old) + ", not " + type_text(value));
  variables_[variable] = std::move(value);
}

} // namespace ingot
