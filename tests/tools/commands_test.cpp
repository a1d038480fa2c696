// `inspect`, `run` and `bench`, from their command lines, on the toy model.
#include "tests/runtime/support.h"
#include "tools/cli.h"

#include <nlohmann/json.hpp>

namespace ingot::runtime::test {
namespace {

using Arguments = std::vector<std::string>;
using nlohmann::json;

class Commands : public testing::Test {
protected:
  Commands() {
    fs::current_path(folder_.path());
    fs::create_directory("my modèle");
    fs::copy(INGOT_TOY_LIBRARY, "my modèle");
    toy_weights().save("my modèle/weights.safetensors");
    floats({2, 3}, {1, 0, 0, 0, 1, 1}).save_npy("x.npy");
    labels({1, 0}).save_npy("label.npy");
  }
  ~Commands() override { fs::current_path(previous_folder_); }

  struct Result {
    int code;
    std::string out;
    std::string error;
  };

  static Result execute(Arguments arguments) {
    arguments.insert(arguments.begin(), "tool");
    std::vector<char*> argv;
    for (std::string& argument : arguments)
      argv.push_back(argument.data());
    testing::internal::CaptureStdout();
    testing::internal::CaptureStderr();
    const int code = tools::run_cli(static_cast<int>(argv.size()), argv.data(), "tool", "",
                                    tools::add_runtime_commands);
    return {code, testing::internal::GetCapturedStdout(), testing::internal::GetCapturedStderr()};
  }

  static std::string output_of(const Arguments& arguments) {
    const Result result = execute(arguments);
    EXPECT_EQ(result.code, 0);
    EXPECT_EQ(result.error, "");
    return result.out;
  }

  static std::string error_of(const Arguments& arguments) {
    const Result result = execute(arguments);
    EXPECT_EQ(result.code, 1);
    EXPECT_EQ(result.out, "");
    EXPECT_THAT(result.error, testing::MatchesRegex("tool: error: [^\n]*\n"));
    return result.error;
  }

  static Arguments run(const std::string& entry, Arguments more) {
    more.insert(more.begin(), {"run", "my modèle", "--entry", entry, "--output-dir", "out/new"});
    return more;
  }

  static Arguments train(Arguments more) {
    more.insert(more.begin(), {"--input", "x=x.npy", "--input", "label=label.npy"});
    return run("train", more);
  }

  static std::int64_t step_in(const std::string& file) {
    Weights weights{Model(&toy_artifact)};
    weights.load(file);
    return weights.get("step").values<std::int64_t>()[0];
  }

  fs::path previous_folder_ = fs::current_path();
  TemporaryFolder folder_;
};

TEST_F(Commands, ExplainMistakesInTheCommandLine) {
  EXPECT_THAT(output_of({"--version"}), testing::StartsWith("tool "));
  EXPECT_THAT(output_of({"run", "--help"}), HasSubstr("--save-weights"));
  EXPECT_THAT(error_of({}), HasSubstr("a command is required; the commands are inspect, run"));
  EXPECT_THAT(error_of({"walk"}), HasSubstr("unknown command 'walk'"));
  EXPECT_THAT(error_of({"run", "m", "--output", "o"}), HasSubstr("unexpected argument '--output'"));
  EXPECT_THAT(error_of({"run", "m"}), HasSubstr("--output-dir is required"));
  EXPECT_THAT(error_of({"inspect", "absent"}), HasSubstr("absent: cannot open the model"));
  EXPECT_THAT(error_of({"bench", "my modèle"}), HasSubstr("choose an entry point with --entry"));
  EXPECT_THAT(error_of(train({"--threads", "many"})), HasSubstr("--threads"));
  EXPECT_THAT(error_of(train({"--threads", "999"})), HasSubstr("999 is outside 0..256"));
  EXPECT_THAT(error_of(train({"--input", "x=x.npy"})), HasSubstr("gives 'x' twice"));
  EXPECT_THAT(error_of(train({"--input", "x.npy"})), HasSubstr("takes NAME=FILE.npy"));
  EXPECT_THAT(error_of(train({"--input", "z=x.npy"})), HasSubstr("no input 'z'; it takes 'x'"));
  EXPECT_THAT(error_of(run("predict", {})), HasSubstr("input 'x' (f32 [batch, 3]) is missing"));
}

TEST_F(Commands, InspectDescribesTheModel) {
  const std::string text = output_of({"inspect", "my modèle"});
  for (const char* part : {"portable", "batch   0..1024", "entry train (writes the weights)",
                           "input   x  f32 [batch, 3]", "parameters (8 elements)", "step  i64 []"})
    EXPECT_THAT(text, HasSubstr(part));
  const json report = json::parse(output_of({"inspect", "my modèle/toy.so", "--json"}));
  EXPECT_EQ(report["entries"][0]["outputs"][0]["shape"], json::array({"batch", 2}));
  EXPECT_GT(report["context_bytes"], 65536);
}

TEST_F(Commands, RunWritesEachOutput) {
  EXPECT_EQ(output_of(run("predict", {"--input", "x=x.npy"})), "out/new/y.npy: f32 [2, 2]\n");
  EXPECT_THAT(elements(Array::load_npy("out/new/y.npy")), ElementsAre(11, 24, 15, 31));

  Array(f32, {0, 3}).save_npy("none.npy");
  EXPECT_THAT(output_of(run("predict", {"--input", "x=none.npy"})), HasSubstr("f32 [0, 2]"));

  Array(f64, {7}).save_npy("whole.npy");
  Array(u8, {3}).save_npy("like.npy");
  EXPECT_EQ(output_of(run("halves", {"--input", "whole=whole.npy", "like=like.npy"})),
            "out/new/a_b_2.npy: f64 [3]\nout/new/a_b.npy: f64 [3]\n");
}

TEST_F(Commands, RunNamesTheFileAndTheInput) {
  const auto error_for = [](const std::string& file) {
    return error_of(run("predict", {"--input", "x=" + file}));
  };
  const auto error_for_array = [&](const Array& array) {
    array.save_npy("bad.npy");
    return error_for("bad.npy");
  };
  EXPECT_THAT(error_for("absent.npy"), testing::ContainsRegex("absent.npy: .*input 'x'"));
  EXPECT_THAT(error_for(recorded("complex.npy")), testing::ContainsRegex("complex64.*float32"));
  EXPECT_THAT(
      error_for_array(Array(f64, {1, 3})),
      HasSubstr("bad.npy: input 'x' must be float32 (f32), but the file holds float64 (f64)"));
  EXPECT_THAT(error_for_array(Array(f32, {3})),
              HasSubstr("must have shape [batch, 3], but has [3] ('x' is bad.npy)"));
  EXPECT_THAT(error_for_array(Array(f32, {1025, 3})),
              HasSubstr("outside the compiled range 0..1024 ('x' is bad.npy)"));
  labels({0, 0, 0}).save_npy("label.npy");
  EXPECT_THAT(error_of(train({})), HasSubstr("batch = 2 ('label' is label.npy; 'x' is x.npy)"));
  EXPECT_FALSE(fs::exists("out"));
}

TEST_F(Commands, RunResumesFromSavedWeights) {
  output_of(train({"--save-weights", "w.safetensors"}));
  output_of(train({"--weights", "w.safetensors", "--save-weights", "w.safetensors"}));
  EXPECT_EQ(step_in("w.safetensors"), 7);
  EXPECT_EQ(step_in("my modèle/weights.safetensors"), 5);
}

TEST_F(Commands, RunTakesOnlyStateFromTheFolderForAPlainStateDict) {
  Weights plain{Model(&toy_artifact)};
  plain.set("weight", Array(f32, {2, 3}));
  plain.set("bias", Array(f32, {2}));
  plain.save("plain.safetensors");
  output_of(train({"--weights", "plain.safetensors", "--save-weights", "w.safetensors"}));
  EXPECT_EQ(step_in("w.safetensors"), 6);
  plain.load("w.safetensors");
  EXPECT_THAT(elements(plain.get("bias")), ElementsAre(0, 1));

  fs::remove("my modèle/weights.safetensors");
  EXPECT_THAT(error_of(train({})), HasSubstr("weights.safetensors: cannot read"));
  EXPECT_THAT(error_of(train({"--weights", "plain.safetensors"})),
              HasSubstr("state 'step' has no value, since plain.safetensors lacks that tensor"));
}

TEST_F(Commands, AFailedRunLeavesEarlierFiles) {
  fs::create_directories("out/new");
  folder_.write("out/new/loss.npy", "old");
  folder_.write("w.safetensors", "old");
  EXPECT_THAT(error_of(train({"--save-weights", "absent/w"})), HasSubstr("absent/w: cannot write"));
  labels({0, 7}).save_npy("label.npy");
  EXPECT_THAT(error_of(train({"--save-weights", "w.safetensors"})), HasSubstr("label 7"));
  EXPECT_EQ(read_file("out/new/loss.npy"), "old");
  EXPECT_EQ(read_file("w.safetensors"), "old");
  EXPECT_EQ(std::distance(fs::directory_iterator("out/new"), {}), 1);
}

TEST_F(Commands, BenchGeneratesInputsOfTheChosenSizes) {
  const json report = json::parse(output_of({"bench", "my modèle", "--entry", "halves", "--dim",
                                             "length=5", "--threads", "1", "--json"}));
  EXPECT_EQ(report["sizes"], json({{"length", 5}}));
  EXPECT_EQ(report["threads"], 1);
  EXPECT_GT(report["min_ms"], 0);
  EXPECT_LE(report["p10_ms"], report["median_ms"]);
  EXPECT_LE(report["median_ms"], report["p90_ms"]);
}

TEST_F(Commands, BenchFitsGeneratedInputsToGivenOnes) {
  EXPECT_THAT(output_of({"bench", "my modèle", "--entry", "train", "--input", "x=x.npy"}),
              testing::AllOf(HasSubstr("batch=2"), HasSubstr("median_ms")));
  EXPECT_EQ(step_in("my modèle/weights.safetensors"), 5);
}

TEST_F(Commands, BenchChecksTheChosenSizes) {
  const auto error_for = [](const std::string& dim) {
    return error_of({"bench", "my modèle", "--entry", "train", "--input", "x=x.npy", "--dim", dim});
  };
  EXPECT_THAT(error_for("batch=3"), HasSubstr("disagrees with the inputs, which give 2"));
  EXPECT_THAT(error_for("batch=1025"), HasSubstr("outside the compiled range 0..1024"));
  EXPECT_THAT(error_for("batch=1..4"), HasSubstr("takes a whole number"));
  EXPECT_THAT(error_for("width=1"), HasSubstr("no named size 'width'; it has 'batch', 'length'"));
}

} // namespace
} // namespace ingot::runtime::test
