// What each version of each format stored still opens. record.py adds a new version's files.
#include "runtime/core/abi.h"
#include "runtime/files/safetensors.h"
#include "tests/tools/programs.h"

#include <ingot/gpu.h>
#include <ingot/rl.hpp>

#include <cstring>
#include <sys/utsname.h>

namespace ingot::runtime::test {
namespace {

const fs::path kept = INGOT_KEPT_DIR;

class Kept : public Programs {
protected:
  /// Fails the test if the folder of any version up to `current` is missing.
  static std::vector<fs::path> versions(const std::string& format, int64_t current) {
    std::vector<fs::path> folders;
    for (int64_t version = 1; version <= current; ++version) {
      folders.push_back(kept / (format + "-" + std::to_string(version)));
      EXPECT_TRUE(fs::exists(folders.back())) << "run tests/compatibility/record.py";
    }
    EXPECT_FALSE(folders.empty());
    return folders;
  }

  static int64_t version_in(const char* path, const char* tensor) {
    ingot_input_file file = {};
    ingot_safetensors_index index = {};
    check(ingot_input_open(path, &file));
    check(ingot_safetensors_parse(&file, &index));
    int64_t version = 0;
    std::memcpy(&version, index.data + ingot_safetensors_find(&index, tensor)->begin,
                sizeof version);
    ingot_safetensors_free(&index);
    ingot_input_close(&file);
    return version;
  }

  void compile_kept() const {
    output_of(ingot({"compile", kept / "graph-1/kept.mlir", "-o", "out"}));
  }

  /// kept.cpp says what it computes.
  static void expect_first_values(const Weights& weights) {
    Context context(weights, {.limits = {{"slots", 2}}});
    const Arrays x{{"x", floats({1, 4}, {1, 0, 0, 2})}};
    std::vector<float> y;
    float loss = 0;
    for (int column = 0; column < 20; ++column) {
      y.push_back(3.0F * static_cast<float>(column) + 2.5F);
      loss += y.back() * y.back() / 20;
    }
    EXPECT_EQ(elements(context.call("predict", x).at("y")), y);
    EXPECT_FLOAT_EQ(elements(context.call("train", x).at("loss"))[0], loss);
    EXPECT_FLOAT_EQ(elements(weights.get("bias"))[0], 1 - 0.1 * 2 * y[0] / 20);
    auto add = [&](int32_t row) {
      return elements(context.call("add", {{"row", Array({}, std::vector{row})}}).at("totals"));
    };
    EXPECT_THAT(add(0), ElementsAre(127, 127));
    EXPECT_THAT(add(1), ElementsAre(254, 254));
    EXPECT_ERROR(add(2), "kept.cpp");
  }

  void expect_artifact_to_run(const fs::path& code) const {
    SCOPED_TRACE(code);
    output_of({INGOT_CLANGXX, "-shared", "-fPIC", "-Wno-override-module", code, "-o", "kept.so"});
    expect_first_values(Weights(Model::open("kept.so")));
  }

  static std::string architecture() {
    utsname system = {};
    uname(&system);
    return system.machine;
  }
};

TEST_F(Kept, SavedGraphs) {
  const std::string text = output_of(ingot({"ir", kept / "graph-1/kept.mlir"}));
  for (const fs::path& folder :
       versions("graph", std::stoi(text.substr(text.find(" version ") + 9)))) {
    SCOPED_TRACE(folder);
    output_of(ingot({"compile", folder / "kept.mlir", "-o", "out"}));
    Weights weights(Model::open("out"));
    weights.load("out/weights.safetensors");
    expect_first_values(weights);

    output_of(ingot({"compile", folder / "every_op.mlir", "--entry", "other", "-o", "other"}));
    output_of(ingot({"compile", folder / "every_op.mlir", "--entry", "main", "-o", "ops"}));
    output_of(ingot({"run", "ops", "--output-dir", "."}));
    EXPECT_THAT(
        elements(Array::load_npy("y.npy")),
        testing::Pointwise(testing::FloatNear(2e-5), elements(Array::load_npy(folder / "y.npy"))));
  }
}

TEST_F(Kept, Artifacts) {
  for (const fs::path& folder : versions("abi", INGOT_ABI_VERSION))
    expect_artifact_to_run(folder / (architecture() + ".s"));
}

TEST_F(Kept, ArtifactsForAGpu) {
  if (!INGOT_WITH_HALIDE || architecture() != "x86_64")
    GTEST_SKIP() << "needs x86-64, and the OpenCL driver that is installed with Halide";
  ingot_gpu_enable();
  for (const fs::path& folder : versions("abi", INGOT_ABI_VERSION))
    expect_artifact_to_run(folder / "x86_64-opencl.ll");
}

TEST_F(Kept, Weights) {
  compile_kept();
  for (const fs::path& folder : versions("weights", INGOT_WEIGHTS_VERSION)) {
    Weights weights(Model::open("out"));
    weights.load(folder / "weights.safetensors");
    expect_first_values(weights);
  }
}

TEST_F(Kept, CheckpointsGoOnAsIfNeverStopped) {
  compile_kept();
  auto train = [&](const std::string& folder, const Arguments& flags) {
    const Result result =
        execute(ingot({"train", "out", "--csv", kept / "rows.csv", "--column", "x=*",
                       "--batch-size", "2", "--steps", "9", "-o", folder}) +
                flags);
    EXPECT_EQ(result.code, 0) << result.error;
    Weights weights(Model::open("out"));
    weights.load(folder + "/checkpoint.safetensors");
    return elements(weights.get("bias"));
  };
  const std::vector<float> whole = train("whole", {});

  // A run that began again would start from these, and end elsewhere.
  Weights other(Model::open("out"));
  other.load("out/weights.safetensors");
  other.set("bias", Array(f32, {20}));
  other.save("out/weights.safetensors");
  for (const fs::path& folder : versions(
           "checkpoint", version_in("whole/checkpoint.safetensors", "ingot_trainer.version"))) {
    fs::copy(folder, folder.filename());
    EXPECT_THAT(train(folder.filename(), {"--resume"}),
                testing::Pointwise(testing::FloatNear(1e-5), whole));
  }
}

TEST_F(Kept, AgentsGoOnLearning) {
  auto load = [&](const fs::path& folder, const char* file) {
    Weights weights(Model::open("out"));
    weights.load("out/weights.safetensors");
    Agent agent(weights);
    agent.load(folder / file);
    return agent;
  };
  output_of(ingot({"compile", kept / "agent-1/agent.mlir", "-o", "out"}));
  load(kept / "agent-1", "saved.safetensors").save("now");
  for (const fs::path& folder : versions("agent", version_in("now", "ingot_agent.version"))) {
    Agent agent = load(folder, "saved.safetensors");
    Envs envs(ingot_cartpole());
    agent.train(envs, 10);
    const ingot_agent_progress expected = load(folder, "later.safetensors").report();
    EXPECT_EQ(agent.report().updates, expected.updates);
    EXPECT_NEAR(agent.report().loss, expected.loss, 1e-5);
  }
}

} // namespace
} // namespace ingot::runtime::test
