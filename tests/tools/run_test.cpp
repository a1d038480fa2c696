// `run`, `inspect` and `bench` on compiled models, through both programs.
#include "tests/tools/programs.h"

#include <nlohmann/json.hpp>

#include <numeric>

namespace ingot::runtime::test {
namespace {

using nlohmann::json;
using testing::AllOf;
using testing::ContainsRegex;
using testing::Each;

const fs::path example = INGOT_EXAMPLE_DIR;

/// The parameter is the program: `ingot` or `ingot-run`.
class RunExample : public Programs, public testing::WithParamInterface<const char*> {
protected:
  RunExample() {
    std::vector<float> pixels(2 * 784);
    for (size_t i = 0; i < pixels.size(); i++)
      pixels[i] = static_cast<float>(i % 13) / 13;
    floats({2, 784}, pixels).save_npy("x.npy");
    labels({3, 9}).save_npy("label.npy");
  }

  static Arguments run(const std::string& entry, const Arguments& flags) {
    return Arguments{GetParam(), "run", example, "--entry", entry, "--output-dir", "out"} + flags;
  }
  static Arguments predict(const Arguments& flags = {}) {
    return run("predict", {"--input", "x=x.npy"}) + flags;
  }
  static Arguments train(const Arguments& flags = {}) {
    return run("train", {"--input", "x=x.npy", "label=label.npy"}) + flags;
  }

  static Arrays read_weights(const fs::path& file = example / "weights.safetensors") {
    Weights weights(Model::open(example));
    weights.load(file);
    Arrays all;
    for (const TensorInfo& variable : weights.model().variables())
      all[variable.name] = weights.get(variable.name);
    return all;
  }

  static void write_weights(const char* file, const Arrays& arrays) {
    std::vector<const char*> names;
    std::vector<ingot_tensor> tensors;
    for (const auto& [name, array] : arrays) {
      names.push_back(name.c_str());
      tensors.push_back(array.tensor());
    }
    ASSERT_OK(ingot_safetensors_write(file, names.data(), tensors.data(), std::ssize(names)));
  }

  static float loss() { return elements(Array::load_npy("out/loss.npy")).at(0); }
};

TEST_P(RunExample, InspectListsWhatWasCompiled) {
  EXPECT_THAT(output_of({GetParam(), "inspect", example}),
              AllOf(HasSubstr("model fashion"), HasSubstr("batch  0..1024"),
                    HasSubstr("entry predict\n"), HasSubstr("entry train (writes the weights)"),
                    ContainsRegex("output +probs +f32 \\[batch, 10]"),
                    HasSubstr("parameters (203530 elements)"), ContainsRegex("adam.lr +f32 \\[]"),
                    ContainsRegex("adam.step +i64 \\[]")));
}

TEST_P(RunExample, BenchPrintsJson) {
  const json report = json::parse(output_of({GetParam(), "bench", example, "--entry", "train",
                                             "--dim", "batch=7", "--threads", "1", "--json"}));
  EXPECT_GT(report.at("median_ms"), 0);
  EXPECT_EQ(report.at("sizes"), json({{"batch", 7}}));
}

TEST_P(RunExample, TheProfileListsEachKernelWithItsSourceAndItsWork) {
  const Arguments bench{GetParam(), "bench", example,     "--entry",
                        "predict",  "--dim", "batch=100", "--profile"};
  const json profile = json::parse(output_of(bench + Arguments{"--json"})).at("profile");
  EXPECT_GT(profile.at("limits").at("gflops"), 0);
  EXPECT_GT(profile.at("limits").at("gb_per_s"), 0);

  std::vector<double> products; // their operations, in millions
  for (const json& kernel : profile.at("kernels")) {
    EXPECT_EQ(kernel.at("calls"), 1);
    EXPECT_THAT(kernel.at("source").get<std::string>(), HasSubstr("fashion.cpp:"));
    if (kernel.at("kind") == "contraction")
      products.push_back(kernel.at("gflops").get<double>() * kernel.at("ms").get<double>());
  }
  // The epilogues add a little.
  auto near = [](double flops) { return testing::DoubleNear(flops / 1e6, flops / 1e8); };
  EXPECT_THAT(products,
              testing::UnorderedElementsAre(near(2 * 100 * 784 * 256), near(2 * 100 * 256 * 10)));
  EXPECT_THAT(output_of(bench),
              testing::AllOf(HasSubstr("GB/s from memory"), HasSubstr("softmax")));
}

TEST_P(RunExample, PredictsTheSameOnAnyNumberOfThreads) {
  EXPECT_EQ(output_of(predict({"--threads", "1"})), "out/probs.npy: f32 [2, 10]\n");
  const std::vector<float> probs = elements(Array::load_npy("out/probs.npy"));
  EXPECT_NEAR(std::accumulate(probs.begin(), probs.end(), 0.0), 2, 1e-5);
  output_of(predict({"--threads", "2"}));
  EXPECT_EQ(elements(Array::load_npy("out/probs.npy")), probs);
}

TEST_P(RunExample, TrainsOnFromSavedWeights) {
  output_of(train({"--save-weights", "my wéights"}));
  const float first = loss();
  output_of(train({"--weights", "my wéights", "--save-weights", "my wéights"}));
  EXPECT_LT(loss(), first);
  EXPECT_THAT(elements<int64_t>(read_weights("my wéights").at("adam.step")), ElementsAre(2));
  EXPECT_THAT(elements<int64_t>(read_weights().at("adam.step")), ElementsAre(0));
}

TEST_P(RunExample, TakesWeightsWithOnlyParameters) {
  Arrays weights = read_weights();
  std::erase_if(weights, [](const auto& named) { return named.first.starts_with("adam."); });
  weights["out.weight"] = Array(f32, {10, 256});
  weights["out.bias"] = Array(f32, {10});
  write_weights("plain", weights);
  output_of(predict({"--weights", "plain"}));
  EXPECT_THAT(elements(Array::load_npy("out/probs.npy")), Each(testing::FloatEq(0.1F)));
  output_of(train({"--weights", "plain", "--save-weights", "trained"}));
  EXPECT_FLOAT_EQ(loss(), 2.3025851F);
  EXPECT_THAT(elements<int64_t>(read_weights("trained").at("adam.step")), ElementsAre(1));
}

TEST_P(RunExample, RefusesPartOfTheStateOnlyWhereItIsNeeded) {
  Arrays weights = read_weights();
  weights.erase("adam.exp_avg.out.bias");
  write_weights("partial", weights);
  EXPECT_THAT(error_of(train({"--weights", "partial"})),
              HasSubstr("state 'adam.exp_avg.out.bias' has no value, since partial lacks"));
  EXPECT_THAT(output_of(predict({"--weights", "partial"})), HasSubstr("probs.npy"));
}

TEST_P(RunExample, NamesTheFileAndTheTensorOfBadWeights) {
  const Arguments command = predict({"--weights", "bad"});
  EXPECT_THAT(error_of(command), HasSubstr("bad: cannot read the file: No such file"));

  Arrays weights = read_weights();
  weights["out.bias"] = Array(f32, {11});
  write_weights("bad", weights);
  EXPECT_THAT(error_of(command),
              HasSubstr("bad: tensor 'out.bias' must have shape [10], but has [11]"));
  weights["out.bias"] = Array(f64, {10});
  write_weights("bad", weights);
  EXPECT_THAT(error_of(command), HasSubstr("bad: tensor 'out.bias' must be f32, but is f64"));
  weights.erase("out.bias");
  write_weights("bad", weights);
  EXPECT_THAT(error_of(command), HasSubstr("bad: the file lacks the parameter 'out.bias'"));

  write_weights("bad", read_weights());
  fs::resize_file("bad", fs::file_size("bad") - 4);
  EXPECT_THAT(error_of(command),
              ContainsRegex("bad: the file is truncated: tensor '[a-z._]+' has only"));
  EXPECT_FALSE(fs::exists("out"));
}

TEST_P(RunExample, NamesTheFileAndTheTensorOfABadInput) {
  fs::resize_file("x.npy", fs::file_size("x.npy") - 4);
  EXPECT_THAT(error_of(predict()), ContainsRegex("x.npy: the file is truncated.*input 'x'"));
  fs::remove("x.npy");
  EXPECT_THAT(error_of(predict()),
              ContainsRegex("x.npy: cannot read the file: No such file.*input 'x'"));
  Array(f32, {2, 780}).save_npy("x.npy");
  EXPECT_THAT(error_of(predict()),
              HasSubstr("input 'x' must have shape [batch, 784], but has [2, 780] ('x' is x.npy)"));
  Array(f32, {1025, 784}).save_npy("x.npy");
  EXPECT_THAT(error_of(predict()), HasSubstr("outside the compiled range 0..1024 ('x' is x.npy)"));
  Array(f64, {2, 784}).save_npy("x.npy");
  EXPECT_THAT(
      error_of(predict()),
      HasSubstr("x.npy: input 'x' must be float32 (f32), but the file holds float64 (f64)"));
  EXPECT_FALSE(fs::exists("out"));
}

TEST_P(RunExample, WritesNothingAfterALabelOutOfRange) {
  const Arguments command = train({"--save-weights", "out/weights"});
  output_of(command);
  const auto before = contents("out");
  labels({3, 10}).save_npy("label.npy");
  EXPECT_THAT(error_of(command), ContainsRegex("fashion.cpp:[0-9]+: nn::cross_entropy: check: "
                                               "label 10 is out of range for 10 classes"));
  EXPECT_TRUE(contents("out") == before);
}

INSTANTIATE_TEST_SUITE_P(Programs, RunExample, testing::Values(INGOT_PROGRAM, INGOT_RUN_PROGRAM),
                         [](const auto& info) { return info.index == 0 ? "ingot" : "ingot_run"; });

using NumpyFiles = Programs;

TEST_F(NumpyFiles, OfEveryOrdinaryKindGiveTheSameValues) {
  write("echo.mlir", R"(graph.model "echo" version 1 {
    graph.entry "main" {
      %x = graph.input "x" : f32[2, 3, 4]
      %scalar = graph.input "scalar" : i64[]
      graph.output "x", %x : f32[2, 3, 4]
      graph.output "scalar", %scalar : i64[]
    }
  })");
  output_of(ingot({"compile", "echo.mlir", "-o", "echo"}));
  std::vector<float> counting(24);
  std::iota(counting.begin(), counting.end(), 0.0F);
  for (const std::string kind :
       {"", "_fortran", "_big_endian", "_fortran_big_endian", "_v2", "_v3"}) {
    const std::string folder = "out" + kind;
    output_of(ingot({"run", "echo", "--input", "x=" + recorded("counting" + kind + ".npy"),
                     "--input", "scalar=" + recorded("scalar.npy"), "--output-dir", folder}));
    EXPECT_EQ(elements(Array::load_npy(folder + "/x.npy")), counting) << kind;
    const Array scalar = Array::load_npy(folder + "/scalar.npy");
    EXPECT_THAT(scalar.shape(), testing::IsEmpty());
    EXPECT_THAT(elements<int64_t>(scalar), ElementsAre(-7));
  }
}

} // namespace
} // namespace ingot::runtime::test
