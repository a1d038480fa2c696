// What the tests need from behind the public headers. Only internals.cpp has to include MLIR.
#pragma once

#include <ingot/module.h>

#include <map>
#include <set>

namespace ingot::testing {

std::int64_t evaluate_dim(const Dim& dim, const std::map<std::string, std::int64_t>& sizes);

/// The names of the ops that compute a tensor, and of the ops in a module's entry points.
std::set<std::string> graph_ops();
std::set<std::string> differentiable_graph_ops();
std::set<std::string> ops_used(const Module& module);

/// IR of the graph or the kernel dialect, parsed and printed.
std::string printed_again(const std::string& text);

} // namespace ingot::testing
