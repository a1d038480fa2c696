// A model's scalar variables, as doubles.
#pragma once

#include <ingot/runtime.hpp>

#include <optional>

namespace ingot::train {

/// Whether `name` is `last`, or that in some scope.
bool has_last_part(std::string_view name, std::string_view last);

/// The optimizers' state that the log follows.
std::vector<runtime::TensorInfo> logged_variables(const runtime::Model& model);

/// The name of a parameter that this entry point writes, and that holds a NaN.
std::optional<std::string> find_nan(ingot_weights* weights, const runtime::Model& model,
                                    std::int32_t entry);

double get_scalar(ingot_weights* weights, const runtime::TensorInfo& variable);
void set_scalar(ingot_weights* weights, const runtime::Model& model, std::string_view name,
                double value);

} // namespace ingot::train
