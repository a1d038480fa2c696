// Every layer and model against PyTorch, forward and backward. data/record_layers.py has the other
// side of each case.
#include "tests/support/backends.h"

#include <ingot/models.h>

#include <set>

namespace ingot::testing {
namespace {

using nn::Mode;
using Build = std::function<Tensors(const Scope&, const Tensors&)>;

#define CASE(name, ...)                                                                            \
  {#name, [](const Scope& s, const Tensors& x) -> Tensors { return {__VA_ARGS__}; }}

Tensors all_of(const nn::RecurrentOutput& result) {
  Tensors outputs{result.output};
  for (const std::optional<Tensor>& state : {result.state.h, result.state.c})
    if (state)
      outputs.push_back(*state);
  return outputs;
}

const nn::RecurrentOptions deep{.num_layers = 2, .bidirectional = true};
const models::EncoderConfig encoder{.width = 8, .hidden = 12, .layers = 1, .heads = 2};
const models::GPT2Config gpt2{
    .vocabulary = 11, .positions = 6, .width = 8, .hidden = 12, .layers = 1, .heads = 2};
const models::DecoderConfig qwen3{.vocabulary = 11,
                                  .width = 8,
                                  .hidden = 12,
                                  .layers = 1,
                                  .heads = 2,
                                  .kv_heads = 1,
                                  .head_width = 6,
                                  .qk_norm = true};
const models::ResNetConfig resnet{.stem_width = 4, .widths = {8, 12}, .depths = {1, 2}};

const std::map<std::string, Build> cases{
    CASE(linear, nn::Linear(s, 6, 5)(x[0])),
    CASE(embedding, nn::Embedding(s, 5, 4, {.padding_idx = 1})(x[0])),
    CASE(flatten, nn::Flatten()(x[0])),
    CASE(residual, nn::Residual(nn::Sequential{nn::Linear(s / 0, 6, 7), nn::relu,
                                               nn::Linear(s / 2, 7, 6)})(x[0])),
    CASE(swiglu, nn::SwiGLU(s, 6, 9)(x[0])),
    CASE(gated_mlp, nn::GatedMLP(s, 6, 9, nn::gelu, {.bias = true})(x[0])),
    CASE(mixture, nn::MixtureOfExperts(s, 6, 9, 5)(x[0])),

    CASE(relu, nn::relu(x[0])),
    CASE(leaky_relu, nn::leaky_relu(x[0])),
    CASE(elu, nn::elu(x[0])),
    CASE(selu, nn::selu(x[0])),
    CASE(gelu, nn::gelu(x[0])),
    CASE(gelu_tanh, nn::gelu_tanh(x[0])),
    CASE(silu, nn::silu(x[0])),
    CASE(mish, nn::mish(x[0])),
    CASE(softplus, nn::softplus(x[0])),
    CASE(sigmoid, nn::sigmoid(x[0])),
    CASE(log_softmax, nn::log_softmax(x[0])),
    CASE(soft_cap, nn::soft_cap(x[0], 30)),

    CASE(conv1d, nn::Conv1d(s, 4, 6, 3, {.stride = 2, .padding = 1, .dilation = 2})(x[0])),
    CASE(conv2d,
         nn::Conv2d(s, 4, 6, {3, 2}, {.padding = {1, 0}, .groups = 2, .bias = false})(x[0])),
    CASE(conv_transpose2d,
         nn::ConvTranspose2d(s, 4, 2, 3,
                             {.stride = 2, .padding = 1, .output_padding = 1, .groups = 2})(x[0])),
    CASE(max_pool, nn::MaxPool2d(3, {.stride = 2, .padding = 1})(x[0])),
    CASE(avg_pool, nn::AvgPool(2)(x[0])),
    CASE(adaptive_avg_pool, nn::AdaptiveAvgPool({3, 4})(x[0])),
    CASE(global_avg_pool, nn::AdaptiveAvgPool2d(1)(x[0])),
    CASE(adaptive_max_pool, nn::AdaptiveMaxPool({3, 4})(x[0])),
    CASE(upsample, nn::Upsample(2)(x[0])),
    CASE(upsample_linear, nn::Upsample({2, 3}, {.mode = ResizeMode::linear})(x[0])),

    CASE(layer_norm, nn::LayerNorm(s, {3, 5})(x[0])),
    CASE(rms_norm, nn::RMSNorm(s, 5, {.eps = 1e-6})(x[0])),
    CASE(group_norm, nn::GroupNorm(s, 2, 4)(x[0])),
    CASE(batch_norm1d, nn::BatchNorm1d(s, 4)(x[0], Mode::training)),
    CASE(batch_norm2d, nn::BatchNorm2d(s, 4, {.momentum = std::nullopt})(x[0], Mode::training)),
    CASE(batch_norm_inference, nn::BatchNorm2d(s, 4)(x[0])),

    CASE(rnn, all_of(nn::RNN(s, 3, 4, deep)(x[0]))),
    CASE(rnn_relu,
         all_of(nn::RNN(s, 3, 4, {.bias = false, .batch_first = true, .relu = true})(x[0]))),
    CASE(gru, all_of(nn::GRU(s, 3, 4, deep)(x[0], {x[1]}))),
    CASE(lstm, all_of(nn::LSTM(s, 3, 4, deep)(x[0], {x[1], x[2]}))),

    CASE(causal, attention(x[0], x[1], x[2], {.causal = true})),
    CASE(window, attention(x[0], x[1], x[2], {.causal = true, .window = 3})),
    CASE(cross, attention(x[0], x[1], x[2], {.mask = x[3]})),
    CASE(biased, attention(x[0], x[1], x[2], {.bias = x[3], .scale = 0.5})),
    CASE(alibi, attention(x[0], x[1], x[2], {.bias = nn::alibi_bias(6, 6, 6), .causal = true})),

    CASE(rope, nn::rope(x[0], x[1])),
    CASE(rope_llama3,
         nn::rope(x[0], x[1], {.theta = 100, .scaling = nn::Llama3Scaling{4, 1, 4, 32}})),
    CASE(rope_yarn, nn::rope(x[0], x[1], {.theta = 100, .scaling = nn::YarnScaling{4, 32}})),
    CASE(rope_interleaved, nn::rope(x[0], x[1], {.interleaved = true, .rotated = 8})),
    CASE(sinusoidal, x[0] + nn::sinusoidal_positions(x[1], 16)),

    CASE(gpt2, models::GPT2(s, gpt2)(x[0])),
    CASE(decoder, models::Decoder(s, qwen3)(x[0])),
    CASE(bert, models::Bert(s, {11, 6, 2, encoder})(x[0], x[1], x[2])),
    CASE(vit, models::ViT(s, {8, 8, 4, 4, 3, encoder})(x[0])),
    CASE(resnet, models::ResNet(s, resnet)(x[0], Mode::training)),
};

class Layers : public ::testing::TestWithParam<std::string> {
protected:
  const Arrays recorded = load_arrays(INGOT_TEST_DATA "/layers.safetensors");
  const std::string name = GetParam();
  Module module{"layer"};
  Arrays inputs;

  std::string key(const char* kind, size_t index) const {
    return name + ":" + kind + std::to_string(index);
  }

  Tensor input(Entry& e, const std::string& key) {
    const Array& value = inputs[key] = recorded.at(key);
    return e.input(key, value.dtype(), {value.shape().begin(), value.shape().end()});
  }

  void build(Entry& e) {
    Tensors xs;
    while (recorded.contains(key("x", xs.size())))
      xs.push_back(input(e, key("x", xs.size())));
    const Tensors ys = cases.at(name)(module / name, xs);
    Tensor loss = zeros(f32, {});
    for (size_t i = 0; i < ys.size(); ++i) {
      e.output(key("y", i), ys[i]);
      loss = loss + sum(ys[i] * input(e, key("dy", i)));
    }
    for (size_t i = 0; i < xs.size(); ++i)
      if (is_floating(xs[i].dtype()))
        e.output(key("dx", i), grad(loss, xs[i]));
    for (const Variable& parameter : module.parameters())
      e.output(parameter.name() + ":d", grad(loss, parameter));
  }
};

TEST_P(Layers, MatchPyTorch) {
  module.entry("main", [&](Entry& e) { build(e); });
  const runtime::Weights weights =
      compile(module, {.weights = [&](const std::string& key) { return recorded.at(key); }}).load();
  Arrays results = runtime::Context(weights).call("main", inputs);

  for (const auto& [key, expected] : recorded) {
    if (!key.starts_with(name + ":") && !key.starts_with(name + "."))
      continue;
    if (key.ends_with(":after"))
      results[key] = weights.get(key.substr(0, key.rfind(':')));
    if (key.find(':') != std::string::npos && !inputs.contains(key))
      EXPECT_TRUE(agree(results[key], expected, Accuracy::combined)) << key;
  }
}

INSTANTIATE_TEST_SUITE_P(Recorded, Layers, ::testing::ValuesIn(names_of(cases)),
                         [](const auto& info) { return info.param; });

} // namespace
} // namespace ingot::testing
