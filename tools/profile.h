// Where the time of a call goes: `bench --profile`.
#pragma once

#include <ingot/runtime.hpp>
#include <nlohmann/json.hpp>

#include <functional>
#include <ostream>

namespace ingot::tools {

/// Repeats `work`, which calls `context`, for about a second. Gives the kernels that ran, slowest
/// first.
nlohmann::ordered_json profile_kernels(const runtime::Context& context,
                                       const std::function<void()>& work);

/// The machine's "limits", and those "kernels".
nlohmann::ordered_json profile(const runtime::Context& context, std::int32_t threads,
                               const std::function<void()>& work);

void print_profile(const nlohmann::ordered_json& profile, std::ostream& out);

} // namespace ingot::tools
