#include "compiler/first_values.h"

#include "compiler/cache.h"
#include "compiler/interpreter/evaluate.h"
#include "frontend/dsl/body.h"

namespace ingot::compiler {
namespace {

/// Initialisers of fewer elements take less time than a file does.
constexpr int64_t min_cached_elements = 1 << 16;

std::vector<int64_t> shape_of(graph::VariableOp variable) {
  std::vector<int64_t> shape;
  for (const Size& extent : variable.getType().getShape())
    shape.push_back(extent.constant());
  return shape;
}

runtime::Array initialised(graph::VariableOp variable, const CompileOptions& options) {
  if (options.cache_folder.empty() ||
      variable.getType().elements().constant() < min_cached_elements ||
      !variable.walk([](graph::RandomBitsOp) { return mlir::WalkResult::interrupt(); })
           .wasInterrupted() ||
      variable.walk([](graph::ExternOp) { return mlir::WalkResult::interrupt(); }).wasInterrupted())
    return interpreter::initial_value(variable, options.seed);

  auto describe = [&] {
    std::string text = "variable with seed " + std::to_string(options.seed);
    llvm::raw_string_ostream out(text);
    variable->print(out << '\n', mlir::OpPrintingFlags().assumeVerified().useLocalScope());
    return text;
  };
  std::string bytes = cached(options.cache_folder, describe, [&] {
    runtime::Array made = interpreter::initial_value(variable, options.seed);
    return std::string(reinterpret_cast<const char*>(made.bytes().data()), made.bytes().size());
  });
  runtime::Array array(variable.getType().getDtype(), shape_of(variable));
  bytes.copy(reinterpret_cast<char*>(array.bytes().data()), array.bytes().size());
  return array;
}

runtime::Array read_value(const detail::ModuleState& state, graph::VariableOp variable,
                          const CompileOptions& options) {
  std::string name = variable.getName().str();
  std::optional<runtime::Array> value = options.weights ? options.weights(name) : std::nullopt;
  if (auto read = state.first_values.find(name); !value && read != state.first_values.end())
    value = read->second();
  if (!value)
    return initialised(variable, options);
  auto type = graph::TensorType::get(variable.getContext(), value->dtype(),
                                     Sizes(value->shape().begin(), value->shape().end()));
  if (type != variable.getType())
    throw Error(llvm::formatv("'{}' is {}, but was given {}", name, variable.getType(), type));
  return std::move(*value);
}

} // namespace

FirstValues first_values(const Module& module, const CompileOptions& options) {
  auto state = detail::Access::state(module);
  auto shared = std::make_shared<const CompileOptions>(options);
  FirstValues values;
  for (graph::VariableOp variable : state->model.getOps<graph::VariableOp>())
    values.insert({variable.getName().str(),
                   {variable.getType().getDtype(), shape_of(variable),
                    [=] { return read_value(*state, variable, *shared); }}});
  return values;
}

} // namespace ingot::compiler
