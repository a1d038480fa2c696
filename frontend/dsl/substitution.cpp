#include "frontend/dsl/substitution.h"

#include <ingot/ops/transforms.h>
#include <llvm/Support/SaveAndRestore.h>

namespace ingot {
namespace {

using detail::Access;

struct Substitution {
  const Substitution* outer;
  const detail::Body* body;
  llvm::DenseMap<size_t, Tensor> values;
};

thread_local const Substitution* innermost = nullptr;

} // namespace

std::optional<Tensor> detail::substitute_for(const Body& body, size_t variable) {
  for (const Substitution* at = innermost; at && at->body == &body; at = at->outer)
    if (auto found = at->values.find(variable); found != at->values.end())
      return found->second;
  return std::nullopt;
}

Tensors with_values(const std::vector<Variable>& variables, const Tensors& values,
                    const std::function<Tensors()>& f, Location location) {
  detail::Call call("with_values", location);
  if (variables.size() != values.size())
    call.fail("has {} tensors for {} variables", values.size(), variables.size());
  Substitution substitution{innermost, &call.body, llvm::DenseMap<size_t, Tensor>()};
  for (auto [variable, value] : llvm::zip_equal(variables, values)) {
    const size_t index = Access::index(variable);
    const auto& known = call.body.module.variables;
    if (index >= known.size() || &known[index] != &Access::declared(variable))
      call.fail("'{}' belongs to another module", variable.name());
    if (call.value(value).type() != known[index].type)
      call.fail("'{}' is {}, not {}", variable.name(), known[index].type, call.value(value).type());
    if (!substitution.values.try_emplace(index, value).second)
      call.fail("'{}' is given twice", variable.name());
  }
  llvm::SaveAndRestore<const Substitution*> active(innermost, &substitution);
  const detail::Callback callback;
  return f();
}

Tensor with_values(const std::vector<Variable>& variables, const Tensors& values,
                   const std::function<Tensor()>& f, Location location) {
  return with_values(variables, values, [&] { return Tensors{f()}; }, location).front();
}

} // namespace ingot
