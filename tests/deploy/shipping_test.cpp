// The flags of `ingot compile` that make an object to ship.
#include "tests/tools/programs.h"

#include <pty.h>

namespace ingot::runtime::test {
namespace {

using testing::Not;

const std::string mlp = R"(#include <ingot/ingot.h>
using namespace ingot;
INGOT_MODULE(mlp, m) {
  nn::Linear a(m / "a", 64, 64), b(m / "b", 64, 64), c(m / "c", 64, 8);
  m.entry("run", [&](Entry& e) { e.output("y", c(relu(b(relu(a(e.input("x", f32, {1, 64}))))))); });
})";

class Shipping : public Programs {
protected:
  /// The saved graph of the example.
  const std::string example = INGOT_EXAMPLE_GRAPH;
  const std::string example_weights = INGOT_EXAMPLE_DIR "/weights.safetensors";

  Shipping() {
    Array images(f32, {7, 784});
    for (size_t i = 0; float& pixel : images.values<float>())
      pixel = static_cast<float>(i++ * 37 % 101) / 101;
    images.save_npy("x.npy");
  }

  static Arguments predict(const std::string& folder) {
    return {INGOT_RUN_PROGRAM, "run",     folder,         "--entry", "predict",
            "--input",         "x=x.npy", "--output-dir", "y"};
  }

  std::vector<float> probabilities(const Arguments& command) const {
    output_of(command);
    return elements(Array::load_npy("y/probs.npy"));
  }
};

TEST_F(Shipping, AProgramWithASmallNetworkInsideIsUnder100KB) {
  write("mlp.cpp", mlp);
  output_of(ingot({"compile", "mlp.cpp", "--embed-weights", "-o", "out"}));
  EXPECT_THAT(names_in("out"), ElementsAre("mlp.h", "mlp.o", "mlp.so"));
  write("main.c", R"(#include "out/mlp.h"
#include <stdio.h>
int main(void) {
  ingot_weights* weights;
  ingot_context* context;
  float x[64] = {1, 2, 3}, y[8];
  if (ingot_weights_create(&mlp_artifact, NULL, &weights) ||
      ingot_context_create(weights, NULL, &context) || mlp_run(context, x, y, NULL))
    return puts(ingot_error_message());
  return fwrite(y, sizeof y, 1, stdout) != 1;
})");
  output_of({INGOT_CC, "-O2", "-s", "-I", INGOT_INCLUDE_DIR, "main.c", "out/mlp.o",
             INGOT_RUNTIME_LIBRARY, "-lm", "-lpthread", "-o", "program"});
  std::cout << "The program has " << fs::file_size("program") << " bytes\n";
  EXPECT_LT(fs::file_size("program"), 100'000);

  output_of(ingot({"compile", "mlp.cpp", "-o", "plain"}));
  Weights weights(Model::open("plain"));
  weights.load("plain/weights.safetensors");
  std::vector<float> x{1, 2, 3};
  x.resize(64);
  const Array y = Context(weights).call("run", {{"x", floats({1, 64}, x)}}).at("y");
  EXPECT_EQ(output_of({"./program"}),
            std::string(reinterpret_cast<const char*>(y.bytes().data()), 32));
}

TEST_F(Shipping, OneEntryPointTakesTrainedWeightsAndLeavesTheOptimizerBehind) {
  const Arguments compile = ingot(
      {"compile", example, "--seed", "5", "--entry", "predict", "--weights", example_weights});
  output_of(compile + Arguments{"--embed-weights", "-o", "out"});
  EXPECT_THAT(output_of(ingot({"inspect", "out"})),
              testing::AllOf(HasSubstr("hidden.weight"), HasSubstr("read in the object"),
                             Not(HasSubstr("adam")), Not(HasSubstr("train"))));
  EXPECT_THAT(read_file("out/fashion.h"), HasSubstr("which embeds their values"));
  EXPECT_THAT(
      probabilities(predict("out")),
      testing::Pointwise(testing::FloatNear(1e-6), probabilities(predict(INGOT_EXAMPLE_DIR))));

  execute(compile + Arguments{"--quantize", "q8_0", "-o", "small"});
  EXPECT_THAT(output_of(ingot({"inspect", "small"})), HasSubstr("blocks of q8_0"));
  EXPECT_THAT(probabilities(predict("small")),
              testing::Pointwise(testing::FloatNear(2e-3), probabilities(predict("out"))));
}

TEST_F(Shipping, MistakesAreNamed) {
  auto error = [&](const Arguments& flags) {
    return error_of(ingot({"compile", example, "-o", "out"}) + flags);
  };
  EXPECT_THAT(error({"--entry", "guess"}),
              HasSubstr("no entry point 'guess'; the model has: predict, train"));
  EXPECT_THAT(error({"--weights", "absent"}), HasSubstr("absent"));
  EXPECT_THAT(error({"--weights", "x.npy"}), HasSubstr("x.npy"));
  toy_weights().save("toy.safetensors");
  EXPECT_THAT(error({"--weights", "toy.safetensors"}),
              HasSubstr("toy.safetensors: the file lacks the parameter 'hidden.weight'"));
  write("scale.mlir", replaced(scale_graph, "\"w\"", "\"bias\""));
  EXPECT_THAT(
      error_of(ingot({"compile", "scale.mlir", "-o", "out", "--weights", "toy.safetensors"})),
      HasSubstr("toy.safetensors: 'bias' is u32[], but was given f32[2]"));
  EXPECT_THAT(error({"--target", "x86-64-v3,aarch64"}), HasSubstr("both x86-64-v3 and aarch64"));
  EXPECT_THAT(error({"--target", "x86-64-v3,cuda"}),
              HasSubstr("'cuda' in 'x86-64-v3,cuda' is none of"));
  EXPECT_THAT(error_of(ingot({"ir", example, "--target", "x86-64", "--stage", "asm"})),
              HasSubstr("name one, such as x86-64-v"));
  EXPECT_FALSE(fs::exists("out"));
}

TEST_F(Shipping, WebAssemblyLeavesNoLibraryOfAnEarlierTarget) {
  write("scale.mlir", scale_graph);
  output_of(ingot({"compile", "scale.mlir", "-o", "out"}));
  output_of(ingot({"compile", "scale.mlir", "-o", "out", "--target", "wasm32"}));
  EXPECT_THAT(names_in("out"), ElementsAre("scale.h", "scale.o", "weights.safetensors"));
  EXPECT_THAT(read_file("out/scale.o"), testing::StartsWith(std::string("\0asm", 4)));
}

TEST_F(Shipping, OneObjectRunsOnEachCpuWhereThatForANewerOneGivesAStatus) {
#ifndef __x86_64__
  GTEST_SKIP() << "needs a runtime for x86-64";
#endif
  if (!fs::exists(INGOT_QEMU_X86))
    GTEST_SKIP() << "needs qemu-x86_64";
  for (const char* target : {"x86-64", "x86-64-v3"})
    output_of(ingot({"compile", example, "--entry", "predict", "--target", target, "-o", target}));
  EXPECT_THAT(output_of({INGOT_NM, "--defined-only", "--extern-only", "-j", "x86-64/fashion.o"}),
              "fashion_artifact\n");
  const std::vector<float> expected = probabilities(predict(INGOT_EXAMPLE_DIR));
  EXPECT_THAT(probabilities(predict("x86-64")),
              testing::Pointwise(testing::FloatNear(1e-6), expected));

  // qemu warns of the features that it leaves out, none of which the code uses.
  for (const auto& [cpu, variant] :
       {std::pair("Nehalem", "x86-64-v2"), std::pair("IvyBridge", "x86-64-v2"),
        std::pair("Haswell", "x86-64-v3")}) {
    SCOPED_TRACE(cpu);
    const Arguments emulate{INGOT_QEMU_X86, "-cpu", cpu};
    EXPECT_THAT(execute(emulate + Arguments{INGOT_RUN_PROGRAM, "inspect", "x86-64"}).out,
                testing::ContainsRegex(std::string("target +") + variant +
                                       "\n +chosen from +x86-64-v2, x86-64-v3, x86-64-v4\n"));
    fs::remove_all("y");
    ASSERT_EQ(execute(emulate + predict("x86-64")).code, 0);
    EXPECT_THAT(elements(Array::load_npy("y/probs.npy")),
                testing::Pointwise(testing::FloatNear(1e-6), expected));

    const Result newer = execute(emulate + predict("x86-64-v3"));
    const bool has_avx2 = variant == std::string("x86-64-v3");
    EXPECT_EQ(newer.code, has_avx2 ? 0 : 1);
    EXPECT_EQ(newer.error.find("compiled for x86-64-v3, but this CPU lacks 'avx") ==
                  std::string::npos,
              has_avx2);
  }
}

TEST_F(Shipping, ALongCompileShowsItsProgressOnlyOnATerminal) {
  write("slow.cpp", R"(#include <ingot/ingot.h>
#include <unistd.h>
INGOT_MODULE(slow, m) {
  usleep(1200000);
  m.entry("run", [](ingot::Entry& e) { e.output("y", ingot::ones(ingot::f32, {})); });
})");
  int terminal = 0;
  winsize size{.ws_row = 24, .ws_col = 20};
  const pid_t child = forkpty(&terminal, nullptr, nullptr, &size);
  ASSERT_GE(child, 0);
  if (child == 0) {
    setenv("TERM", "xterm", 1);
    execl(INGOT_PROGRAM, "ingot", "compile", "slow.cpp", "-o", "out", nullptr);
    _exit(127);
  }
  std::string shown;
  for (char c = 0; read(terminal, &c, 1) == 1;)
    shown += c;
  int status = 0;
  waitpid(child, &status, 0);
  close(terminal);
  EXPECT_EQ(status, 0);
  EXPECT_THAT(shown, testing::MatchesRegex("(\033\\[K[^\r\n]{1,19}\r)+\033\\[K"));
  EXPECT_THAT(shown, HasSubstr(" s: reading slow"));
  EXPECT_EQ(output_of(ingot({"compile", "slow.cpp", "-o", "out"})), "");
}

} // namespace
} // namespace ingot::runtime::test
