#include "frontend/import/hugging_face/architectures.h"

#include <algorithm>

namespace ingot {
namespace hugging_face {
namespace {

namespace fs = std::filesystem;

struct Architecture {
  std::string model_type, family, prefix;
  std::vector<std::string> heads; // the first is the default
  /// A language model has the first, and any other the second.
  DeclaredModel (*declare)(const Scope&, const Settings&);
  void (*build)(const Source&) = nullptr;
};

const Architecture& find_architecture(const Config& config) {
  static const std::vector<Architecture> all{
      {"bert",
       "Bert",
       "bert.",
       {"Model", "ForMaskedLM", "ForSequenceClassification", "ForTokenClassification"},
       nullptr,
       build_bert},
      {"gpt2", "GPT2", "transformer.", {"LMHeadModel"}, declare_gpt2},
      {"llama", "Llama", "model.", {"ForCausalLM"}, declare_llama},
      {"mistral", "Mistral", "model.", {"ForCausalLM"}, declare_mistral},
      {"qwen2", "Qwen2", "model.", {"ForCausalLM"}, declare_qwen2},
      {"qwen3", "Qwen3", "model.", {"ForCausalLM"}, declare_qwen3},
      {"resnet", "ResNet", "resnet.", {"Model", "ForImageClassification"}, nullptr, build_resnet},
      {"vit", "ViT", "vit.", {"Model", "ForImageClassification"}, nullptr, build_vit}};
  std::string known;
  for (const Architecture& architecture : all) {
    if (architecture.model_type == config.text("model_type"))
      return architecture;
    known += (known.empty() ? "" : ", ") + architecture.model_type;
  }
  config.refuse("model_type", "Ingot reads " + known);
}

std::string find_head(const Config& config, const Architecture& architecture) {
  std::vector<std::string> names = config.texts("architectures");
  std::string known;
  for (const std::string& head : architecture.heads) {
    if (names.empty() || names.front() == architecture.family + head)
      return head;
    known += (known.empty() ? "" : ", ") + architecture.family + head;
  }
  config.refuse("architectures", "Ingot reads " + known);
}

/// The hub's cache keeps models--OWNER--NAME/snapshots/COMMIT, and names the commit in refs/main.
fs::path find_files(const fs::path& folder) {
  if (fs::exists(folder / "config.json"))
    return folder;
  if (!fs::exists(folder / "refs" / "main"))
    throw Error(folder.string() + " is no Hugging Face model: it has no config.json");
  std::string commit = read_text(folder / "refs" / "main");
  return folder / "snapshots" / commit.substr(0, commit.find_first_of("\r\n"));
}

/// A folder whose config.json describes a model that can be imported.
struct Folder {
  explicit Folder(const fs::path& given)
      : files(find_files(given)), config(Config::read(files / "config.json")),
        architecture(find_architecture(config)), head(find_head(config, architecture)) {
    config.require_default("quantization_config", "{}");
    config.require_default("pruned_heads", "{}");
    config.require_default("add_cross_attention", "false");
    config.require_default("is_causal", architecture.declare ? "true" : "false");
  }

  fs::path files;
  Config config;
  const Architecture& architecture;
  std::string head;
};

std::string model_name(const fs::path& files) {
  fs::path folder = (fs::absolute(files) / "config.json").lexically_normal().parent_path();
  if (folder.parent_path().filename() != "snapshots")
    return folder.filename();
  std::string name = folder.parent_path().parent_path().filename();
  return name.substr(name.find("--") != std::string::npos ? name.rfind("--") + 2 : 0);
}

Config generation_config(const fs::path& folder, const Config& config) {
  fs::path own = folder / "generation_config.json";
  return fs::exists(own) ? Config::read(own) : config;
}

std::map<std::string, std::optional<std::string>>
companion_files(const fs::path& folder, const Config& config, bool generates) {
  std::map<std::string, std::optional<std::string>> files;
  for (const char* name : {"tokenizer.json", "tokenizer_config.json", "chat_template.jinja"})
    files[name] =
        fs::exists(folder / name) ? std::optional(read_text(folder / name)) : std::nullopt;
  std::optional<std::string>& settings = files["generation_config.json"];
  if (generates)
    settings = generation_config(folder, config)
                   .merged(config, {"bos_token_id", "eos_token_id", "do_sample", "temperature",
                                    "top_k", "top_p", "min_p", "repetition_penalty"});
  return files;
}

std::vector<std::string> unused_generation_settings(const Config& settings) {
  static const std::map<std::string, std::string> defaults{{"bad_words_ids", "[]"},
                                                           {"begin_suppress_tokens", "[]"},
                                                           {"epsilon_cutoff", "0"},
                                                           {"eta_cutoff", "0"},
                                                           {"forced_bos_token_id", "null"},
                                                           {"forced_eos_token_id", "null"},
                                                           {"min_length", "0"},
                                                           {"min_new_tokens", "0"},
                                                           {"no_repeat_ngram_size", "0"},
                                                           {"num_beams", "1"},
                                                           {"sequence_bias", "[]"},
                                                           {"stop_strings", "[]"},
                                                           {"suppress_tokens", "[]"},
                                                           {"typical_p", "1"}};
  std::vector<std::string> warnings;
  for (const auto& [key, value] : defaults) {
    try {
      settings.require_default(key, value);
    } catch (const Error& refusal) {
      warnings.push_back(refusal.what() + std::string(", so generating will ignore it"));
    }
  }
  return warnings;
}

} // namespace

DimBounds Source::bounds(const std::string& name, DimBounds usual, std::int64_t limit) const {
  DimBounds chosen = options.dims.contains(name) ? options.dims.at(name) : usual;
  if (chosen.max > limit)
    config.fail("the size '" + name + "' cannot go above " + std::to_string(limit) +
                " in this model");
  return {std::max(chosen.min, std::min(usual.min, chosen.max)), chosen.max};
}

nn::Activation Settings::activation(const std::string& key, const std::string& fallback) const {
  using Function = Tensor (*)(const Operand&);
  static const std::map<std::string, Function> all{
      {"gelu", nn::gelu},          {"gelu_fast", nn::gelu_tanh},
      {"gelu_new", nn::gelu_tanh}, {"gelu_pytorch_tanh", nn::gelu_tanh},
      {"mish", nn::mish},          {"relu", relu},
      {"sigmoid", sigmoid},        {"silu", nn::silu},
      {"swish", nn::silu},         {"tanh", tanh}};
  auto found = all.find(config.text(key, fallback));
  if (found == all.end())
    config.refuse(key);
  return found->second;
}

int Settings::layers(const std::string& key, std::int64_t fallback) const {
  std::int64_t count = config.count(key, fallback);
  if (count > max_layers)
    config.refuse(key, "the limit is " + std::to_string(max_layers));
  return static_cast<int>(count);
}

void Settings::require_multiple(const char* key, std::int64_t value, const char* other,
                                std::int64_t divisor) const {
  if (value % divisor != 0)
    config.fail("'" + std::string(key) + "' (" + std::to_string(value) +
                ") must be a multiple of '" + other + "' (" + std::to_string(divisor) + ")");
}

} // namespace hugging_face

DeclaredModel declare_from_folder(const Scope& scope, const std::filesystem::path& folder,
                                  DType dtype) {
  using namespace hugging_face;
  Folder source(folder);
  if (!source.architecture.declare)
    source.config.fail("this is no language model that continues a text");
  auto checkpoint = std::make_shared<const Checkpoint>(source.files, source.architecture.prefix);
  DeclaredModel declared =
      source.architecture.declare(scope, {source.config, *checkpoint, {.dtype = dtype}});
  for (const auto& [name, variable] : declared.variables) {
    checkpoint->check(name, variable);
    variable.start_from([checkpoint, name, dtype] { return checkpoint->read(name, dtype); });
  }
  return declared;
}

ImportedModel import_hugging_face(const std::filesystem::path& folder,
                                  const ImportOptions& options) {
  using namespace hugging_face;
  if (!is_floating(options.dtype))
    throw Error("a model cannot compute in " + to_string(options.dtype));
  const auto& [files, config, architecture, head] = Folder(folder);
  bool generates = architecture.declare != nullptr;
  if (options.cache_dtype && !generates)
    config.fail("this is no language model, so it has no cache to choose a type for");

  auto checkpoint = std::make_shared<const Checkpoint>(files, architecture.prefix);
  Module module(model_name(files));
  Settings settings{config, *checkpoint, options};
  if (generates)
    add_generation_entries(module, architecture.declare(module, settings), options, options.dtype,
                           config.path());
  else
    architecture.build({settings, module, head});

  std::map<std::string, DType> stored;
  for (const Variable& variable : module.variables()) {
    // Older files have no count of batches, which inference does not need.
    if (variable.name().ends_with("num_batches_tracked") && !checkpoint->contains(variable.name()))
      continue;
    checkpoint->check(variable.name(), variable);
    stored.emplace(variable.name(), variable.dtype());
  }
  auto weights = [=](const std::string& name) {
    return stored.contains(name) ? std::optional(checkpoint->read(name, stored.at(name)))
                                 : std::nullopt;
  };
  ImportedModel model{module, weights, companion_files(files, config, generates)};
  if (generates)
    model.warnings = unused_generation_settings(generation_config(files, config));
  return model;
}

} // namespace ingot
