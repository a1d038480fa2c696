// Text and image encoders. Each gets an entry point `main`, with the names that Transformers gives
// its inputs and outputs. Floats go in and out as f32.
#include "frontend/import/hugging_face/architectures.h"

#include <numeric>

namespace ingot::hugging_face {
namespace {

constexpr DimBounds usual_batch{0, 64};

models::EncoderConfig read_encoder(const Source& source) {
  const Config& config = source.config;
  models::EncoderConfig c{.width = config.count("hidden_size", 768),
                          .hidden = config.count("intermediate_size", 3072),
                          .layers = source.layers("num_hidden_layers", 12),
                          .heads = config.count("num_attention_heads", 12),
                          .activation = source.activation("hidden_act", "gelu"),
                          .eps = config.number("layer_norm_eps", 1e-12),
                          .dtype = source.options.dtype};
  source.require_multiple("hidden_size", c.width, "num_attention_heads", c.heads);
  return c;
}

/// Where the parameters lie that a head does not add.
Scope body_of(const Source& source, const char* prefix) {
  return source.head == "Model" ? Scope(source.module) : source.module / prefix;
}

nn::Linear classifier(const Source& source, const char* name, std::int64_t width) {
  const Config& config = source.config;
  std::int64_t labels = config.has("id2label") ? std::ssize(config.section("id2label").keys())
                                               : config.count("num_labels", 2);
  return {source.module / name, width, labels, {.dtype = source.options.dtype}};
}

nn::Layer pooler(const Source& source, const Scope& body, std::int64_t width) {
  source.config.require_default("pooler_act", R"("tanh")");
  nn::Linear dense(body / "pooler.dense", width, source.config.count("pooler_output_size", width),
                   {.dtype = source.options.dtype});
  return nn::Sequential{models::first_step, dense,
                        nn::Activation([](const Operand& x) { return tanh(x); })};
}

using Outputs = std::vector<std::pair<std::string, nn::Layer>>;

/// A model that was saved without its pooler has no such output.
Outputs hidden_and_pooled(const Source& source, std::int64_t width) {
  Outputs outputs{{"last_hidden_state", nn::Sequential()}};
  if (source.checkpoint.contains("pooler.dense.weight"))
    outputs.emplace_back("pooler_output", pooler(source, source.module, width));
  return outputs;
}

void add_main(const Source& source, const Outputs& outputs,
              const std::function<Tensor(Entry&)>& body) {
  source.module.entry("main", [&](Entry& e) {
    Tensor hidden = body(e);
    for (const auto& [name, head] : outputs)
      e.output(name, cast(head(hidden), f32));
  });
}

nn::Layer masked_token_head(const Source& source, const models::Bert& bert,
                            const models::BertConfig& config) {
  const models::EncoderConfig& c = config.encoder;
  Scope scope = source.module / "cls.predictions";
  source.config.require_default("tie_word_embeddings", "true");
  if (source.checkpoint.differ("cls.predictions.decoder.weight",
                               "bert.embeddings.word_embeddings.weight"))
    source.config.fail("a 'cls.predictions.decoder.weight' of its own is not implemented");
  Variable bias = scope.parameter("bias", c.dtype, {config.vocabulary});
  return nn::Sequential{
      nn::Linear(scope / "transform.dense", c.width, c.width, {.dtype = c.dtype}), c.activation,
      nn::LayerNorm(scope / "transform.LayerNorm", c.width, {.eps = c.eps, .dtype = c.dtype}),
      [=, table = bert.word_embeddings.weight](Tensor x) {
        return matmul(x, transpose(table)) + bias;
      }};
}

} // namespace

void build_bert(const Source& source) {
  const Config& config = source.config;
  config.require_default("position_embedding_type", R"("absolute")");
  config.require_default("is_decoder", "false");
  models::BertConfig c{config.count("vocab_size", 30522),
                       config.count("max_position_embeddings", 512),
                       config.count("type_vocab_size", 2), read_encoder(source)};
  Scope body = body_of(source, "bert");
  models::Bert bert(body, c);
  std::int64_t width = c.encoder.width;

  Outputs outputs;
  if (source.head == "Model")
    outputs = hidden_and_pooled(source, width);
  else if (source.head == "ForMaskedLM")
    outputs = {{"logits", masked_token_head(source, bert, c)}};
  else if (source.head == "ForTokenClassification")
    outputs = {{"logits", classifier(source, "classifier", width)}};
  else
    outputs = {{"logits", nn::Sequential{pooler(source, body, width),
                                         classifier(source, "classifier", width)}}};

  Shape shape{source.dim("batch", usual_batch), source.dim("seq", {1, c.positions}, c.positions)};
  add_main(source, outputs, [&](Entry& e) {
    Tensor ids = e.input("input_ids", i64, shape), mask = e.input("attention_mask", i64, shape);
    return bert(ids, mask, e.input("token_type_ids", i64, shape));
  });
}

void build_vit(const Source& source) {
  const Config& config = source.config;
  std::vector<std::int64_t> image = config.counts("image_size", {224}),
                            patch = config.counts("patch_size", {16});
  models::ViTConfig c{image.front(),
                      image.back(),
                      patch.front(),
                      patch.back(),
                      config.count("num_channels", 3),
                      read_encoder(source)};
  c.encoder.qkv_bias = config.flag("qkv_bias", true);
  models::ViT vit(body_of(source, "vit"), c);

  Outputs outputs =
      source.head == "Model"
          ? hidden_and_pooled(source, c.encoder.width)
          : Outputs{{"logits", nn::Sequential{models::first_step,
                                              classifier(source, "classifier", c.encoder.width)}}};
  Shape shape{source.dim("batch", usual_batch), c.channels, c.image_height, c.image_width};
  add_main(source, outputs, [&](Entry& e) {
    return vit(cast(e.input("pixel_values", f32, shape), c.encoder.dtype));
  });
}

void build_resnet(const Source& source) {
  const Config& config = source.config;
  models::ResNetConfig c;
  std::string layer_type = config.text("layer_type", "bottleneck");
  if (layer_type != "bottleneck" && layer_type != "basic")
    config.refuse("layer_type");
  config.require_default("hidden_act", R"("relu")");
  c = {.channels = config.count("num_channels", c.channels),
       .stem_width = config.count("embedding_size", c.stem_width),
       .widths = config.counts("hidden_sizes", c.widths),
       .depths = config.counts("depths", c.depths),
       .bottleneck = layer_type == "bottleneck",
       .downsample_in_first_stage = config.flag("downsample_in_first_stage", false),
       .downsample_in_bottleneck = config.flag("downsample_in_bottleneck", false),
       .dtype = source.options.dtype};
  if (c.widths.size() != c.depths.size() ||
      std::reduce(c.depths.begin(), c.depths.end()) > max_layers)
    config.fail("'depths' must be as long as 'hidden_sizes', and add up to at most " +
                std::to_string(max_layers));
  models::ResNet resnet(body_of(source, "resnet"), c);

  nn::Layer pool = [](Tensor x) { return mean(x, {2, 3}, /*keepdims=*/true); };
  Outputs outputs =
      source.head == "Model"
          ? Outputs{{"last_hidden_state", nn::Sequential()}, {"pooler_output", pool}}
          : Outputs{
                {"logits", nn::Sequential{pool, nn::Flatten(),
                                          classifier(source, "classifier.1", c.widths.back())}}};
  // Fixed extents give faster code, so other images have to be asked for.
  auto side = [&](const char* name) {
    return source.options.dims.contains(name) ? source.dim(name, {1, 0}) : Dim(224);
  };
  Shape shape{source.dim("batch", usual_batch), c.channels, side("height"), side("width")};
  add_main(source, outputs,
           [&](Entry& e) { return resnet(cast(e.input("pixel_values", f32, shape), c.dtype)); });
}

} // namespace ingot::hugging_face
