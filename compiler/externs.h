// The code behind a model's graph.extern ops, and its way into the model's object.
#pragma once

#include "compiler/target.h"
#include "dialects/graph/extern.h"

#include <filesystem>
#include <set>

namespace ingot::compiler {

/// Gives its code to each op that has a definition and no code yet.
void compile_definitions(graph::ModelOp model, const Target& target);

/// The files that the model's C functions are compiled from.
std::set<std::string> c_sources(graph::ModelOp model);

/// Compiles one of them to an object, or with `shared` to a library.
void compile_c_source(const std::string& source, const Target& target,
                      const std::filesystem::path& output, bool shared = false);

/// Object files or a GPU's programs, each with the functions that the model calls in it.
using Programs = std::map<std::string, std::set<std::string>>;

/// Those of all the model's ops.
Programs extern_programs(graph::ModelOp model, const Target& target);

} // namespace ingot::compiler
