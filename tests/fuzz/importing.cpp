#include "tests/fuzz/importing.h"

#include "compiler/first_values.h"
#include "frontend/dsl/body.h"
#include "tests/fuzz/support.h"

#include <mlir/IR/Verifier.h>

namespace ingot::fuzz {

std::optional<ImportedModel> try_import(decltype(import_onnx)* import, const char* path,
                                        const ImportOptions& options) {
  std::optional<ImportedModel> imported;
  try {
    imported = import(path, options);
  } catch (const Error&) {
    return std::nullopt;
  }
  const detail::ModuleState& state = *detail::Access::state(imported->module);
  fuzz_expect(mlir::succeeded(mlir::verify(state.model)), "the module is not valid");
  for (const auto& variable : state.variables)
    if (auto read = state.first_values.find(variable.name); read != state.first_values.end()) {
      const runtime::Array value = read->second();
      compiler::check_first_value(variable.declaration, value.dtype(), value.shape());
    }
  return imported;
}

} // namespace ingot::fuzz
