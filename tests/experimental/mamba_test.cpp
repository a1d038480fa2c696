#include "tests/support/backends.h"

#include <ingot/experimental.h>

namespace ingot::testing {
namespace {

using namespace experimental;

TEST(Mamba, MatchesTransformersWholeAndStepByStep) {
  const Arrays recorded = load_arrays(INGOT_TEST_DATA "/mamba.safetensors");
  Module m("mamba");
  const Dim steps = m.dim("steps", {.max = 16});
  const MambaBlock block(m, 18, {.state_size = 5});
  const std::vector<Variable> parameters = m.parameters();
  const Variable conv = m.cache("conv", f32, {2, 3, 36}), ssm = m.cache("ssm", f32, {2, 5, 36});
  m.entry("whole", [&](Entry& e) {
    const Tensor x = e.input("x", f32, {2, steps, 18}), y = block(x);
    const Tensor loss = sum(y * e.input("g", f32, x.shape()));
    e.output("y", y);
    e.output("d_x", grad(loss, x));
    const Tensors gradients = grad(loss, parameters);
    for (std::size_t i = 0; i < parameters.size(); ++i)
      e.output("d_" + parameters[i].name(), gradients[i]);
  });
  // It goes on from the last call, with a step and then with a longer piece.
  m.entry("piece", [&](Entry& e) {
    const Tensor x = e.input("x", f32, {2, 9, 18}), start = e.input("start", i64, {});
    const MambaOutput one = block.step(take(x, start, 1), {conv.value(), ssm.value()});
    const MambaOutput two = block.extend(dynamic_slice(x, 1, start + 1, 2), one.state);
    conv.assign(two.state.conv);
    ssm.assign(two.state.ssm);
    e.output("y", concatenate({expand_dims(one.output, 1), two.output}, 1));
  });
  runtime::Weights weights = compile(m).load();
  weights.load(INGOT_TEST_DATA "/mamba.safetensors");
  runtime::Context context(weights);

  const Arrays whole = context.call("whole", {{"x", recorded.at("x")}, {"g", recorded.at("g")}});
  EXPECT_EQ(whole.size() + parameters.size() + 2, recorded.size());
  for (const auto& [name, value] : whole)
    EXPECT_TRUE(agree(value, recorded.at(name), Accuracy::combined)) << name;

  for (const int start : {0, 3, 6}) {
    const Array piece =
        context
            .call("piece", {{"x", recorded.at("x")}, {"start", make_array(i64, {}, {1.0 * start})}})
            .at("y");
    for (int batch = 0; batch < 2; ++batch)
      for (int step = 0; step < 3; ++step)
        EXPECT_TRUE(agree(row(row(piece, batch), step),
                          row(row(whole.at("y"), batch), start + step), Accuracy::combined));
  }
}

} // namespace
} // namespace ingot::testing
