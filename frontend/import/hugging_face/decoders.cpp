// Language models. Where config.json is silent, each takes the default that Transformers does.
#include "frontend/import/hugging_face/architectures.h"

#include <algorithm>
#include <cmath>

namespace ingot::hugging_face {
namespace {

/// As in Transformers, a stored head that is not the table counts for more than the flag.
bool is_tied(const Settings& source, bool by_default, const std::string& table) {
  return source.config.flag("tie_word_embeddings", by_default) &&
         !source.checkpoint.differ("lm_head.weight", table);
}

nn::YarnScaling read_yarn(const Config& rope, std::int64_t original, std::int64_t positions) {
  nn::YarnScaling yarn{.factor = rope.number("factor", static_cast<double>(positions) /
                                                           static_cast<double>(original)),
                       .original_context = original,
                       .beta_fast = rope.number("beta_fast", 32),
                       .beta_slow = rope.number("beta_slow", 1),
                       .truncate = rope.flag("truncate", true)};
  auto gain = [&](const char* key) {
    return 1 + 0.1 * rope.number(key) * std::log(std::max(yarn.factor, 1.0));
  };
  if (rope.has("attention_factor"))
    yarn.attention_factor = rope.number("attention_factor");
  else if (rope.number("mscale", 0) != 0 && rope.number("mscale_all_dim", 0) != 0)
    yarn.attention_factor = gain("mscale") / gain("mscale_all_dim");
  return yarn;
}

/// YaRN raises `positions` to the context that it serves.
nn::RopeOptions read_rope(const Config& config, std::int64_t& positions) {
  Config rope = config.section("rope_scaling");
  if (rope.keys().empty())
    rope = config.section("rope_parameters");
  for (const char* kind_of_layer : {"full_attention", "sliding_attention"})
    rope.require_default(kind_of_layer, "null");
  if (rope.number("factor", 1) == 0)
    rope.refuse("factor");
  const char* original_key = "original_max_position_embeddings";
  std::int64_t original = config.count(original_key, rope.count(original_key, positions));
  for (const Config* place : {&config, static_cast<const Config*>(&rope)}) {
    place->require_default("partial_rotary_factor", "1");
    place->require_default("rope_interleaved", "false");
  }
  nn::RopeOptions options{.theta = rope.number("rope_theta", config.number("rope_theta", 10000))};
  std::string key = rope.has("rope_type") ? "rope_type" : "type", type = rope.text(key, "default");
  if (type == "linear") {
    options.scaling = nn::LinearScaling{rope.number("factor")};
  } else if (type == "llama3") {
    options.scaling = nn::Llama3Scaling{rope.number("factor"), rope.number("low_freq_factor"),
                                        rope.number("high_freq_factor"), original};
  } else if (type == "yarn") {
    nn::YarnScaling yarn = read_yarn(rope, original, positions);
    positions = std::max(positions, served_context(yarn));
    options.scaling = yarn;
  } else if (type != "default") {
    rope.refuse(key);
  }
  return options;
}

struct Defaults {
  std::int64_t positions;
  std::optional<std::int64_t> kv_heads = {}, head_width = {};
};

DeclaredModel declare_decoder(const Scope& scope, const Settings& source, const Defaults& defaults,
                              const std::function<void(models::DecoderConfig&)>& adapt) {
  const Config& config = source.config;
  std::int64_t positions = config.count("max_position_embeddings", defaults.positions);
  std::int64_t width = config.count("hidden_size"), heads = config.count("num_attention_heads");
  std::int64_t kv_heads =
      config.is_null("num_key_value_heads") ? heads : defaults.kv_heads.value_or(heads);
  models::DecoderConfig c{.vocabulary = config.count("vocab_size"),
                          .width = width,
                          .hidden = config.count("intermediate_size"),
                          .layers = source.layers("num_hidden_layers", 32),
                          .heads = heads,
                          .kv_heads = config.count("num_key_value_heads", kv_heads),
                          .head_width =
                              config.count("head_dim", defaults.head_width.value_or(width / heads)),
                          .activation = source.activation("hidden_act", "silu"),
                          .eps = config.number("rms_norm_eps", 1e-6),
                          .rope = read_rope(config, positions),
                          .tied = is_tied(source, false, "model.embed_tokens.weight"),
                          .dtype = source.options.dtype};
  source.require_multiple("num_attention_heads", heads, "num_key_value_heads", c.kv_heads);
  if (c.head_width % 2 != 0)
    config.fail("'head_dim' must be even, not " + std::to_string(c.head_width));
  adapt(c);
  return declare_model<models::Decoder>(scope, c, positions);
}

void add_windows(const Config& config, models::DecoderConfig& c,
                 const std::function<bool(int)>& slides) {
  for (int layer = 0; layer < c.layers && !config.is_null("sliding_window"); ++layer)
    if (slides(layer))
      c.windows[layer] = config.count("sliding_window", 4096);
}

void add_qwen_windows(const Config& config, models::DecoderConfig& c) {
  std::vector<std::string> types = config.texts("layer_types");
  auto sliding = std::ranges::count(types, "sliding_attention");
  if (!types.empty() && (std::ssize(types) != c.layers ||
                         sliding + std::ranges::count(types, "full_attention") != c.layers))
    config.refuse("layer_types");
  if (config.flag("use_sliding_window", false))
    add_windows(config, c, [&](int layer) {
      return types.empty() ? layer >= config.count("max_window_layers", 28, 0)
                           : types[layer] == "sliding_attention";
    });
}

} // namespace

DeclaredModel declare_gpt2(const Scope& scope, const Settings& source) {
  const Config& config = source.config;
  config.require_default("scale_attn_weights", "true");
  config.require_default("scale_attn_by_inverse_layer_idx", "false");
  // Transformers also takes the names that other models use.
  auto key = [&](const char* own, const char* common) { return config.has(common) ? common : own; };
  std::int64_t width = config.count(key("n_embd", "hidden_size"), 768);
  models::GPT2Config c{.vocabulary = config.count("vocab_size", 50257),
                       .positions =
                           config.count(key("n_positions", "max_position_embeddings"), 1024),
                       .width = width,
                       .hidden = config.count("n_inner", 4 * width),
                       .layers = source.layers(key("n_layer", "num_hidden_layers"), 12),
                       .heads = config.count(key("n_head", "num_attention_heads"), 12),
                       .activation = source.activation("activation_function", "gelu_new"),
                       .eps = config.number("layer_norm_epsilon", 1e-5),
                       .tied = is_tied(source, true, "transformer.wte.weight"),
                       .dtype = source.options.dtype};
  source.require_multiple("n_embd", width, "n_head", c.heads);
  return declare_model<models::GPT2>(scope, c, c.positions);
}

DeclaredModel declare_llama(const Scope& scope, const Settings& source) {
  return declare_decoder(scope, source, {.positions = 2048}, [&](models::DecoderConfig& c) {
    c.qkv_bias = c.output_bias = source.config.flag("attention_bias", false);
    c.mlp_bias = source.config.flag("mlp_bias", false);
  });
}

DeclaredModel declare_mistral(const Scope& scope, const Settings& source) {
  source.config.require_default("layer_types", "[]");
  return declare_decoder(
      scope, source, {.positions = 131072, .kv_heads = 8},
      [&](models::DecoderConfig& c) { add_windows(source.config, c, [](int) { return true; }); });
}

DeclaredModel declare_qwen2(const Scope& scope, const Settings& source) {
  return declare_decoder(scope, source, {.positions = 32768, .kv_heads = 32},
                         [&](models::DecoderConfig& c) {
                           c.qkv_bias = true;
                           add_qwen_windows(source.config, c);
                         });
}

DeclaredModel declare_qwen3(const Scope& scope, const Settings& source) {
  return declare_decoder(scope, source, {.positions = 32768, .kv_heads = 32, .head_width = 128},
                         [&](models::DecoderConfig& c) {
                           c.qkv_bias = c.output_bias = source.config.flag("attention_bias", false);
                           c.qk_norm = true;
                           add_qwen_windows(source.config, c);
                         });
}

} // namespace ingot::hugging_face
