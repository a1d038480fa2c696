#include "runtime/train/trainer/variables.h"

#include "runtime/core/internal.h"
#include "runtime/train/data/convert.h"
#include "runtime/train/wording.h"

#include <array>
#include <cmath>

namespace ingot::train {
namespace {

ingot_tensor scalar_at(std::uint64_t& bits, const runtime::TensorInfo& variable) {
  return {.struct_size = sizeof(ingot_tensor),
          .dtype = static_cast<ingot_dtype>(variable.dtype),
          .data = &bits};
}

const runtime::TensorInfo& find_scalar(const runtime::Model& model, std::string_view name) {
  for (const runtime::TensorInfo& variable : model.variables())
    if (variable.shape.empty() && variable.name == name)
      return variable;
  std::vector<std::string> names;
  for (const runtime::TensorInfo& variable : model.variables())
    if (variable.shape.empty())
      names.push_back(variable.name);
  throw Failure(INGOT_NOT_FOUND,
                "the model has no scalar variable " + shown(name) + "; it has " + shown(names));
}

} // namespace

bool has_last_part(std::string_view name, std::string_view last) {
  return name.substr(name.rfind('.') + 1) == last;
}

std::vector<runtime::TensorInfo> logged_variables(const runtime::Model& model) {
  std::vector<runtime::TensorInfo> logged;
  for (const char* last : {"lr", "current_lr", "loss_scale", "skipped_steps"})
    for (const runtime::TensorInfo& variable : model.variables())
      if (variable.role == INGOT_STATE && variable.shape.empty() &&
          has_last_part(variable.name, last))
        logged.push_back(variable);
  return logged;
}

std::optional<std::string> find_nan(ingot_weights* weights, const runtime::Model& model,
                                    std::int32_t entry) {
  std::array<double, 1024> piece{};
  for (std::int32_t i = 0; i < std::ssize(model.variables()); i++) {
    const runtime::TensorInfo& variable = model.variables()[i];
    if (variable.role != INGOT_PARAMETER || !ingot_internal_entry_writes(model.get(), entry, i))
      continue;
    const runtime::Array array(variable.dtype, variable.shape);
    const ingot_tensor view = array.tensor();
    check(ingot_weights_get(weights, variable.name.c_str(), &view));
    for (std::int64_t done = 0; done < array.size(); done += std::ssize(piece)) {
      const std::span values(piece.data(),
                             std::min<std::int64_t>(std::ssize(piece), array.size() - done));
      decode(view.dtype, array.bytes().data() + (done * ingot_dtype_bytes(view.dtype)), values);
      if (std::ranges::any_of(values, [](double value) { return std::isnan(value); }))
        return variable.name;
    }
  }
  return std::nullopt;
}

double get_scalar(ingot_weights* weights, const runtime::TensorInfo& variable) {
  std::uint64_t bits = 0;
  const ingot_tensor tensor = scalar_at(bits, variable);
  check(ingot_weights_get(weights, variable.name.c_str(), &tensor));
  double value = 0;
  decode(tensor.dtype, &bits, {&value, 1});
  return value;
}

void set_scalar(ingot_weights* weights, const runtime::Model& model, std::string_view name,
                double value) {
  const runtime::TensorInfo& variable = find_scalar(model, name);
  if (has_last_part(name, "lr") && value < 0)
    throw Failure(INGOT_INVALID_ARGUMENT,
                  "the learning rate " + shown(name) + " cannot be negative");
  std::uint64_t bits = 0;
  const ingot_tensor tensor = scalar_at(bits, variable);
  if (std::isnan(value) || encode({&value, 1}, tensor.dtype, &bits) != 1)
    throw Failure(INGOT_INVALID_ARGUMENT, "cannot set " + shown(name) + ", which is " +
                                              ingot_dtype_name(tensor.dtype) + ", to " +
                                              number_text(value));
  check(ingot_weights_set(weights, variable.name.c_str(), &tensor));
}

} // namespace ingot::train
