// Creating weights, and setting and getting variables.
#include "tests/runtime/support.h"

#include <array>
#include <set>

namespace ingot::runtime::test {
namespace {

TEST(Weights, GiveBackWhatWasSetWhateverTheLayout) {
  const Weights weights = toy_weights();
  EXPECT_THAT(elements(weights.get("weight")), ElementsAre(1, 2, 3, 4, 5, 6));
  EXPECT_THAT(elements(weights.get("bias")), ElementsAre(10, 20));
  EXPECT_EQ(ingot_weights_artifact(weights.handle()), &toy_artifact);
}

TEST(Weights, StartWithoutValues) {
  EXPECT_ERROR(Weights(Model(&toy_artifact)).get("bias"), "parameter 'bias' has no value");
}

TEST(Weights, CheckTheTensor) {
  const Weights weights = toy_weights();
  Array bias(f32, {3});
  ingot_tensor view = bias.tensor();
  const auto set = [&](const char* name) {
    return ingot_weights_set(weights.handle(), name, &view);
  };
  EXPECT_FAILS(set("gain"), INGOT_NOT_FOUND, "model 'toy' has no variable 'gain'");
  EXPECT_FAILS(set("bias"), INGOT_INVALID_ARGUMENT, "'bias' is f32 [2], but the tensor is f32 [3]");
  view.shape[0] = -2;
  EXPECT_FAILS(set("bias"), INGOT_INVALID_ARGUMENT, "impossible shape [-2]");
  view.shape[0] = 2;
  view.data = &bias.bytes()[1];
  EXPECT_FAILS(set("bias"), INGOT_INVALID_ARGUMENT, "not aligned to 4 bytes");
  view.dtype = INGOT_I32;
  EXPECT_FAILS(set("bias"), INGOT_INVALID_ARGUMENT, "but the tensor is i32 [2]");
  view.data = nullptr;
  EXPECT_FAILS(set("bias"), INGOT_INVALID_ARGUMENT, "null data");
  view.rank = 9;
  EXPECT_FAILS(set("bias"), INGOT_INVALID_ARGUMENT, "rank 9, outside 0..8");
  view.dtype = 0;
  EXPECT_FAILS(set("bias"), INGOT_INVALID_ARGUMENT, "unknown type 0");
}

TEST(Weights, LiveInTheCallersMemory) {
  ingot_weights_options options = INGOT_INIT(ingot_weights_options);
  ASSERT_OK(ingot_weights_bytes(&toy_artifact, &options.memory_bytes));
  ingot_weights* weights = nullptr;
  EXPECT_FAILS(ingot_weights_create(&toy_artifact, &options, &weights), INGOT_INVALID_ARGUMENT,
               "is null, but memory_bytes is not 0");

  std::vector<char> memory(options.memory_bytes + 1, 'x');
  options.memory = &memory[1];
  ASSERT_OK(ingot_weights_create(&toy_artifact, &options, &weights));
  const Array step(i64, {});
  const ingot_tensor view = step.tensor();
  EXPECT_FAILS(ingot_weights_get(weights, "step", &view), INGOT_INVALID_STATE, "has no value");
  EXPECT_OK(ingot_weights_set(weights, "step", &view));
  ingot_weights_destroy(weights);

  options.memory_bytes--;
  EXPECT_FAILS(ingot_weights_create(&toy_artifact, &options, &weights), INGOT_INVALID_ARGUMENT,
               "the weights must have");
}

TEST(Weights, StaggerLargeVariablesWithinAPage) {
  static std::set<std::uintptr_t> offsets;
  std::array<ingot_abi_variable, 16> variables = {};
  variables.fill(toy_artifact.variables[1]);
  for (ingot_abi_variable& variable : variables)
    variable.resident_bytes = 1 << 16;
  ingot_abi_entry entry = toy_artifact.entries[TOY_RESET];
  entry.run = [](ingot_abi_call* call) {
    for (int i = 0; i < 16; i++)
      offsets.insert(reinterpret_cast<std::uintptr_t>(call->variables[i]) % 4096);
    return 0;
  };
  ingot_artifact artifact = toy_artifact;
  artifact.variables = variables.data();
  artifact.variable_count = variables.size();
  artifact.entries = &entry;
  artifact.entry_count = 1;

  offsets.clear();
  ASSERT_OK(call_plain(Context(Weights(Model(&artifact))), 0));
  EXPECT_EQ(offsets.size(), variables.size());
  for (const std::uintptr_t offset : offsets)
    EXPECT_EQ(offset % INGOT_ABI_ALIGNMENT, 0U);
}

TEST(Handles, MayBeNullWhenDestroyed) {
  ingot_weights_destroy(nullptr);
  ingot_context_destroy(nullptr);
  ingot_library_close(nullptr);
  ingot_npy_free(nullptr);
}

} // namespace
} // namespace ingot::runtime::test
