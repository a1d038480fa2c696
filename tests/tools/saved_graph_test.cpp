// The text of `ingot ir --stage graph` as a source of models.
#include "tests/tools/programs.h"

namespace ingot::runtime::test {
namespace {

class SavedGraph : public Programs {
protected:
  static Arguments compile(const std::string& text, const std::string& folder) {
    write("my graph.mlir", text);
    return ingot({"compile", "my graph.mlir", "-o", folder});
  }
};

TEST_F(SavedGraph, OfTheExampleCompilesToTheSameFiles) {
  const std::string text = output_of(ingot({"ir", INGOT_EXAMPLE_SOURCE, "--locations"}));
  output_of(compile(text, "out"));
  for (const char* file : {"fashion.o", "fashion.h", "weights.safetensors"})
    EXPECT_TRUE(read_file(fs::path("out") / file) == read_file(fs::path(INGOT_EXAMPLE_DIR) / file))
        << file;
  EXPECT_EQ(output_of(ingot({"ir", "my graph.mlir", "--locations"})), text);

  // The real optimizer updates every variable where it lies.
  EXPECT_THAT(output_of(ingot({"ir", "my graph.mlir", "--stage", "planned"})),
              testing::AllOf(HasSubstr("kernel.nest"), testing::Not(HasSubstr("kernel.copy"))));
}

TEST_F(SavedGraph, MayHaveCrLfAndAByteOrderMark) {
  output_of(compile(scale_graph, "plain"));
  output_of(compile("\xEF\xBB\xBF" + replaced(scale_graph, "\n", "\r\n"), "windows"));
  EXPECT_TRUE(contents("plain") == contents("windows"));
}

TEST_F(SavedGraph, WithoutANameTakesTheFiles) {
  output_of(compile(replaced(scale_graph, "\"scale\"", "\"\""), "out"));
  EXPECT_TRUE(fs::exists("out/my_graph.o"));
}

TEST_F(SavedGraph, MayHoldSeveralModels) {
  const Arguments command = compile(scale_graph + replaced(scale_graph, "scale", "other"), "out");
  EXPECT_THAT(error_of(command), HasSubstr("with --module: scale, other"));
  output_of(command + Arguments{"--module", "other"});
  EXPECT_TRUE(fs::exists("out/other.o"));
}

TEST_F(SavedGraph, OfANewerFormatIsRefusedAsSuch) {
  const std::string newer = replaced(scale_graph, "version 1", "version 2");
  const std::string message =
      "my graph.mlir:1: the graph has format version 2, and this Ingot reads versions up to 1";
  EXPECT_THAT(error_of(compile(newer, "out")), HasSubstr(message));
  // What makes a format newer is, most likely, an op that this one lacks.
  EXPECT_THAT(error_of(compile(replaced(newer, "graph.mul", "graph.novel"), "out")),
              HasSubstr(message));
}

TEST_F(SavedGraph, WithAMistakeIsRefusedAtItsLine) {
  EXPECT_THAT(error_of(compile(replaced(scale_graph, "graph.mul", "graph.div"), "out")),
              HasSubstr("my graph.mlir:12: 'graph.div' op is not defined for u32[n]"));
  EXPECT_THAT(error_of(compile(scale_graph.substr(0, scale_graph.find("%all")), "out")),
              testing::ContainsRegex("my graph.mlir:[0-9]+: expected"));
  EXPECT_THAT(error_of(compile("", "out")), HasSubstr("my graph.mlir holds no graph.model"));
  EXPECT_FALSE(fs::exists("out"));
}

TEST_F(SavedGraph, HoldsOnlyTheGraphDialect) {
  write("scale.mlir", scale_graph);
  const std::string kernels = output_of(ingot({"ir", "scale.mlir", "--stage", "kernels"}));
  EXPECT_THAT(error_of(compile(kernels, "out")), HasSubstr("kernel.input"));

  const std::string builtin = replaced(scale_graph, "graph.mul %x, %all : u32[n]",
                                       "builtin.unrealized_conversion_cast %x : "
                                       "!graph<u32[n]> to !graph<u32[n]>");
  EXPECT_THAT(error_of(compile(builtin, "out")),
              HasSubstr("my graph.mlir:12: 'builtin.unrealized_conversion_cast' op"));
}

} // namespace
} // namespace ingot::runtime::test
