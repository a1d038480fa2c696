// The models that are trained from scratch, forward and backward against twins in PyTorch.
#include "tests/frontend/support.h"
#include "tests/stdlib/descent.h"

#include <ingot/models.h>

namespace ingot::testing {
namespace {

using namespace models;
using nn::Mode;
using ::testing::Each;
using ::testing::HasSubstr;

/// It drops nothing, but takes the way that dropout does.
constexpr double never = 1e-30;

TransformerEncoderConfig small(double dropout = 0.1) {
  return {.d_model = 4, .nhead = 2, .num_layers = 1, .dim_feedforward = 6, .dropout = dropout};
}

const TransformerEncoderConfig modern{.d_model = 4,
                                      .nhead = 2,
                                      .num_layers = 2,
                                      .dim_feedforward = 6,
                                      .activation = nn::gelu,
                                      .layer_norm_eps = 0.1,
                                      .batch_first = true,
                                      .norm_first = true,
                                      .bias = false,
                                      .norm = true};
const ResMLPConfig resmlp{2, 9, 6, 3, 4, 6, 2, 3};

Tensor masked(Descent& d, Mode mode) {
  return TransformerEncoder(d.m, small(never))(
      d.trained("steps"), {d.fixed("hidden"), d.fixed("padding"), /*is_causal=*/true}, mode);
}

Tensor biased(Descent& d, Mode mode) {
  return TransformerEncoder(d.m, small(never))(d.trained("steps"), {d.trained("bias")}, mode);
}

const Descent::Cases cases{
    DESCENT(mlp, nn::Layer(MLP(d.m, {5, {7, 4}, 3}))(d.trained("cube"))),
    DESCENT(mlp_options, MLP(d.m, {5, {4}, 2, nn::gelu, 0.5, false})(d.trained("a"))),
    DESCENT(autoencoder, nn::Layer(AutoEncoder(d.m, {5, {4, 3}, 2, nn::tanh}))(d.trained("a"))),
    DESCENT(convnet, ConvNet(d.m, {2, 9, 6, {3, 4}, 1, 3, {5}, 3})(d.trained("images"))),
    DESCENT(convnet_options,
            nn::Layer(ConvNet(d.m, {2, 9, 6, {2}, 2, 5, {}, 2, nn::silu, /*batch_norm=*/true}))(
                d.trained("images"), Mode::training)),
    DESCENT(resmlp, nn::Layer(ResMLP(d.m, resmlp))(d.trained("images"))),
    DESCENT(encoder, nn::Layer(TransformerEncoder(d.m, small()))(d.trained("steps"))),
    DESCENT(encoder_options, TransformerEncoder(d.m, modern)(d.trained("steps"))),
    DESCENT(encoder_masked, masked(d, Mode::inference)),
    DESCENT(encoder_masked_training, masked(d, Mode::training)),
    DESCENT(encoder_biased, biased(d, Mode::inference)),
    DESCENT(encoder_biased_training, biased(d, Mode::training)),
    DESCENT(encoder_dropping_all,
            TransformerEncoder(d.m, small(1))(d.trained("steps"), Mode::training)),
    DESCENT(classifier, nn::Layer(SequenceClassifier(d.m, {7, 6, 3, -7, small()}))(d.fixed("ids"))),
    DESCENT(classifier_masked,
            SequenceClassifier(d.m, {7, 6, 3, {}, small()})(d.fixed("ids"), d.fixed("padding"))),
};

class Models : public ::testing::TestWithParam<std::string> {};

TEST_P(Models, MatchPyTorch) {
  Descent::expect_to_follow_pytorch(GetParam(), cases.at(GetParam()));
}

INSTANTIATE_TEST_SUITE_P(Recorded, Models, ::testing::ValuesIn(Descent::names(cases)),
                         [](const auto& info) { return info.param; });

TEST(ModelDropout, EachActsInTrainingAlone) {
  Module m("dropout");
  ResMLPConfig dropping = resmlp;
  dropping.dropout = 0.5;
  const std::vector<std::tuple<nn::Layer, DType, Shape>> networks{
      {AutoEncoder(m / 0, {.inputs = 4, .hidden = {16}, .latent = 2, .dropout = 0.5}), f32, {3, 4}},
      {ConvNet(m / 1, {1, 4, 4, {4}, 1, 3, {16}, 2, nn::tanh, false, 0.5}), f32, {3, 1, 4, 4}},
      {ResMLP(m / 2, dropping), f32, {3, 2, 9, 6}},
      {SequenceClassifier(m / 3, {.vocabulary = 2, .positions = 4, .encoder = small(0.5)}),
       i32,
       {3, 4}}};
  for (Mode mode : {Mode::inference, Mode::training})
    m.entry(mode == Mode::training ? "train" : "infer", [&](Entry& e) {
      Tensors sums;
      for (const auto& [network, dtype, shape] : networks)
        sums.push_back(sum(network(ones(dtype, shape), mode)));
      e.output("sums", stack(sums));
    });

  Interpreter interpreter(m);
  auto run = [&](const char* entry) { return elements(interpreter.call(entry, {}).at("sums")); };
  std::map<std::string, Array> keys;
  for (const Variable& variable : m.variables())
    if (variable.name().ends_with(".key"))
      keys[variable.name()] = interpreter.get(variable.name());
  EXPECT_EQ(keys.size(), 2 + 2 + 4 + 5);
  const std::vector<double> inferred = run("infer"), trained = run("train");
  EXPECT_EQ(run("infer"), inferred);
  EXPECT_THAT(trained, ::testing::Pointwise(::testing::Ne(), inferred));
  for (const auto& [name, first] : keys)
    EXPECT_FALSE(agree(interpreter.get(name), first, Accuracy::exact)) << name << " is unused";
}

TEST(SequenceClassifier, TakesAnyLengthAndIgnoresPadding) {
  Module m("classifier");
  Dim batch = m.dim("batch", {.max = 4}), steps = m.dim("steps", {.max = 8});
  const SequenceClassifier net(m, {7, 6, 3, 0, small(never)});
  m.entry("main", [&](Entry& e) {
    Tensor logits = net(e.input("ids", i32, {batch, steps}), Mode::training);
    e.output("logits", logits);
    for (const Variable& parameter : m.parameters())
      e.output("d." + parameter.name(), grad(sum(square(logits)), parameter));
  });
  const runtime::Weights weights = compile(m).load();
  runtime::Context context(weights);
  auto run = [&](const std::vector<double>& ids) {
    return context.call("main", {{"ids", make_array(i32, {1, std::ssize(ids)}, ids)}});
  };
  auto expect_alike = [](const Arrays& a, const Arrays& b) {
    for (const auto& [name, value] : a)
      EXPECT_TRUE(agree(value, b.at(name), Accuracy::combined)) << name;
  };
  expect_alike(run({3, 1, 4, 0, 0, 0}), run({3, 1, 4}));
  expect_alike(run({0, 0}), run({}));
  EXPECT_EQ(elements(run({0, 0}).at("logits")), elements(weights.get("head.bias")));
  EXPECT_THAT(elements(run({0, 0}).at("d.encoder.layers.0.self_attn.in_proj_weight")), Each(0));
  EXPECT_THAT(test::error_of([&] { run({1, 1, 1, 1, 1, 1, 1}); }),
              HasSubstr("7 steps are more than the 6 positions"));
}

class ModelErrors : public test::Dsl {};

TEST_F(ModelErrors, ConfigsAreRefusedBeforeAnyVariableIsDeclared) {
  EXPECT_MISTAKE(MLP(m, {.inputs = 3}), "models::MLP: outputs must be above 0, not 0");
  EXPECT_MISTAKE(MLP(m, {3, {4, -1}, 2}), "models::MLP: each of hidden must be above 0, not -1");
  EXPECT_MISTAKE(MLP(m, {3, {}, 2, nullptr}), "models::MLP: needs an activation");
  EXPECT_MISTAKE(AutoEncoder(m, {.inputs = 3}),
                 "models::AutoEncoder: latent must be above 0, not 0");
  EXPECT_MISTAKE(ConvNet(m, {.widths = {}}),
                 "models::ConvNet: the number of widths must be above 0, not 0");
  EXPECT_MISTAKE(ConvNet(m, {.window = 4}), "models::ConvNet: window must be odd, not 4");
  EXPECT_MISTAKE(ConvNet(m, {.widths = {1, 1, 1, 1, 1}}),
                 "models::ConvNet: images of [28, 28] cannot be halved 5 times");
  EXPECT_MISTAKE(ConvNet(m, {.dtype = i32}), "models::ConvNet: dtype must hold floats, not i32");
  EXPECT_MISTAKE(ResMLP(m, {.patch = 15}),
                 "models::ResMLP: patches of 15 do not divide images of [224, 224]");
  EXPECT_MISTAKE(TransformerEncoder(m, {.nhead = 7}),
                 "models::TransformerEncoder: 7 heads do not divide a d_model of 512");
  EXPECT_MISTAKE(SequenceClassifier(m, {.vocabulary = 5, .encoder = {.dropout = 2}}),
                 "models::SequenceClassifier: dropout must be in [0, 1], not 2");
  EXPECT_MISTAKE(SequenceClassifier(m, {.vocabulary = 5, .padding_idx = 5}),
                 "models::SequenceClassifier: padding_idx 5 is out of range for a vocabulary of 5");
  EXPECT_TRUE(m.variables().empty());
}

TEST_F(ModelErrors, Inputs) {
  const MLP mlp(m / 0, {3, {}, 2});
  const ConvNet convnet(m / 1);
  const TransformerEncoder encoder(m / 2, small());
  const SequenceClassifier classifier(m / 3, {7, 6, 3, 0, small()});
  in_entry([&] {
    Tensor flat = input(f32, {batch, 784}), x = input(f32, {seq, batch, 4});
    EXPECT_MISTAKE(mlp(flat), "models::MLP: needs the extent 3 along axis -1, not f32[batch, 784]");
    EXPECT_MISTAKE(convnet(flat),
                   "models::ConvNet: needs images [batch, 1, 28, 28], not f32[batch, 784]");
    EXPECT_MISTAKE(encoder(flat),
                   "models::TransformerEncoder: needs [steps, batch, 4], not f32[batch, 784]");
    EXPECT_MISTAKE(encoder(x, {.mask = input(boolean, {seq})}),
                   "models::TransformerEncoder: needs a mask of bools or floats [seq, seq], not "
                   "bool[seq]");
    EXPECT_MISTAKE(encoder(x, {.src_key_padding_mask = input(i64, {batch, seq})}),
                   "models::TransformerEncoder: needs a padding mask bool[batch, seq], true at "
                   "padding, not i64[batch, seq]");
    EXPECT_MISTAKE(classifier(input(i32, {batch, 7})),
                   "models::SequenceClassifier: needs ids [batch, steps] with at most 6 steps, not "
                   "i32[batch, 7]");
  });
}

TEST_F(ModelErrors, NoneInHalves) {
  TransformerEncoderConfig encoder = small();
  ResMLPConfig mixer = resmlp;
  encoder.dtype = mixer.dtype = bf16;
  const ConvNet convnet(m / 0, {.batch_norm = true, .dtype = bf16});
  const ResMLP mixed(m / 1, mixer);
  const SequenceClassifier classifier(m / 2, {7, 16, 3, 0, encoder});
  in_entry([&] {
    EXPECT_TYPE(convnet(input(bf16, {batch, 1, 28, 28}), Mode::training), "bf16[batch, 10]");
    EXPECT_TYPE(mixed(input(bf16, {batch, 2, 9, 6}), Mode::training), "bf16[batch, 3]");
    EXPECT_TYPE(classifier(input(u8, {batch, seq}), Mode::training), "bf16[batch, 3]");
  });
}

} // namespace
} // namespace ingot::testing
