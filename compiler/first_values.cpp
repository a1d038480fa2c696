#include "compiler/first_values.h"

#include "compiler/cache.h"
#include "compiler/interpreter/evaluate.h"
#include "compiler/quantize/encode.h"
#include "frontend/dsl/body.h"

namespace ingot::compiler {
namespace {

/// Initialisers of fewer elements take less time than a file does.
constexpr int64_t min_cached_elements = 1 << 16;

graph::TensorType tensor_type(DType dtype, llvm::ArrayRef<int64_t> shape,
                              mlir::MLIRContext* context) {
  return graph::TensorType::get(context, dtype, Sizes(shape.begin(), shape.end()));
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
  runtime::Array array(variable.getType().getDtype(), constant_shape(variable.getType()));
  bytes.copy(reinterpret_cast<char*>(array.bytes().data()), array.bytes().size());
  return array;
}

runtime::Array read_value(const detail::ModuleState& state, graph::VariableOp variable,
                          const CompileOptions& options) {
  std::string name = variable.getName().str();
  if (options.progress)
    options.progress("preparing the weight " + name);
  std::optional<runtime::Array> value = options.weights ? options.weights(name) : std::nullopt;
  if (auto read = state.first_values.find(name); !value && read != state.first_values.end())
    value = read->second();
  if (!value)
    value = initialised(variable, options);
  check_first_value(variable, value->dtype(), value->shape());
  if (tensor_type(value->dtype(), value->shape(), variable.getContext()) == stored_type(variable))
    return std::move(*value);
  return encode(*value, variable);
}

} // namespace

int64_t FirstValue::bytes() const {
  return llvm::product_of(shape) * static_cast<int64_t>(graph::byte_width(dtype));
}

void check_first_value(graph::VariableOp variable, DType dtype, llvm::ArrayRef<int64_t> shape) {
  graph::TensorType type = tensor_type(dtype, shape, variable.getContext());
  bool can_be_encoded = variable.getStorage() && graph::is_float(type.getDtype()) &&
                        type.getShape() == variable.getType().getShape();
  if (type != stored_type(variable) && !can_be_encoded)
    throw Error(llvm::formatv("'{}' is {}, but was given {}", variable.getName(),
                              variable.getType(), type));
}

FirstValues first_values(const Module& module, const CompileOptions& options) {
  auto state = detail::Access::state(module);
  auto shared = std::make_shared<const CompileOptions>(options);
  FirstValues values;
  for (graph::VariableOp variable : state->model.getOps<graph::VariableOp>())
    values.insert({variable.getName().str(),
                   {stored_type(variable).getDtype(), constant_shape(stored_type(variable)),
                    block_label(variable), [=] { return read_value(*state, variable, *shared); }}});
  return values;
}

} // namespace ingot::compiler
