#include "frontend/import/generation.h"

#include <algorithm>

namespace ingot {
namespace {

/// A context without limits takes memory for this many tokens, so more have to be asked for.
constexpr std::int64_t usual_max_context = 32768;

} // namespace

void add_generation_entries(Module& module, const DeclaredModel& declared,
                            const ImportOptions& options, DType usual_cache_dtype,
                            const std::string& origin) {
  std::int64_t positions = declared.positions;
  auto most = [&](const std::string& name, std::int64_t usual) {
    return options.dims.contains(name) ? options.dims.at(name).max : usual;
  };
  std::int64_t context = most("context", std::min(positions, usual_max_context));
  if (context > positions)
    throw Error(origin + ": the size 'context' cannot go above " + std::to_string(positions) +
                " in this model");
  for (const char* name : {"context", "sequences"})
    if (most(name, 1) < 1)
      throw Error(origin + ": the size '" + name + "' must be at least 1");
  models::add_generation_entries(module, *declared.model, context,
                                 {.cache_dtype = options.cache_dtype.value_or(usual_cache_dtype),
                                  .max_sequences = most("sequences", 1)});
}

std::int64_t served_context(const nn::YarnScaling& yarn) {
  return static_cast<std::int64_t>(
      std::min(yarn.factor * static_cast<double>(yarn.original_context), 0x1p28));
}

} // namespace ingot
