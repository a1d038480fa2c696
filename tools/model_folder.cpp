#include "tools/model_folder.h"

#include "runtime/core/abi.h"
#include "runtime/core/internal.h"
#include "runtime/files/internal.h"
#include "tools/ranks.h"

#include <ingot/gpu.h>

namespace ingot::tools {
namespace {

namespace fs = std::filesystem;
using runtime::TensorInfo;

/// A prompt is read in pieces of this many tokens. Longer ones take more memory, and are no faster.
constexpr std::int64_t prompt_piece = 512;

/// Whether the model has state, and none of it has been loaded.
bool lacks_all_state(const runtime::Weights& weights) {
  const std::vector<TensorInfo>& variables = weights.model().variables();
  bool has_state = false;
  for (std::size_t i = 0; i < variables.size(); i++) {
    if (variables[i].role != INGOT_STATE)
      continue;
    if (ingot_internal_was_set(weights.handle(), static_cast<std::int32_t>(i)))
      return false;
    has_state = true;
  }
  return has_state;
}

} // namespace

fs::path ModelOptions::folder() const {
  fs::path given = path;
  if (fs::is_directory(given))
    return given;
  return given.has_parent_path() ? given.parent_path() : ".";
}

std::int32_t ModelOptions::thread_count() const {
  return threads != 0 ? threads : cores_per_rank();
}

runtime::Weights create_weights(const runtime::Model& model, const ModelOptions& options,
                                std::shared_ptr<ingot_group> group) {
  ingot_gpu_enable();
  return runtime::Weights(model, {.device_index = options.device, .group = std::move(group)});
}

void load_weights(runtime::Weights& weights, const ModelOptions& options) {
  const fs::path own_file = options.folder() / "weights.safetensors";
  if (!options.weights) {
    if (!weights.model().variables().empty() && !weights.model().get()->embeds_weights)
      weights.load(own_file);
    return;
  }
  weights.load(*options.weights);
  // A plain state dict starts a fresh run. A checkpoint with only some of its state is damaged, and
  // filling its gaps would hide that.
  if (lacks_all_state(weights) && fs::exists(own_file))
    runtime::check(ingot_weights_load_state(weights.handle(), own_file.c_str()));
}

std::optional<std::int64_t> max_context(const runtime::Model& model) {
  if (std::ranges::count(model.entries(), "prefill", &runtime::EntryInfo::name) > 0)
    for (const runtime::SizeInfo& size : model.sizes())
      if (size.name == "context" && size.per_context)
        return size.max;
  return std::nullopt;
}

runtime::ContextOptions context_options(const runtime::Model& model, const ModelOptions& options,
                                        const std::map<std::string, std::int64_t>& wanted) {
  runtime::ContextOptions settings{.threads = options.thread_count()};
  for (const runtime::SizeInfo& size : model.sizes())
    if (wanted.contains(size.name))
      settings.limits[size.name] = std::clamp(wanted.at(size.name), size.min, size.max);
  return settings;
}

runtime::Generator make_generator(const runtime::Weights& weights, const ModelOptions& options,
                                  std::optional<runtime::Tokenizer> tokenizer, std::int64_t tokens,
                                  std::int64_t sequences) {
  const runtime::ContextOptions limits = context_options(weights.model(), options,
                                                         {{"context", tokens},
                                                          {"seq", std::min(tokens, prompt_piece)},
                                                          {"sequences", sequences},
                                                          {"batch", sequences}});
  return {runtime::Context(weights, limits), std::move(tokenizer), options.folder()};
}

} // namespace ingot::tools
