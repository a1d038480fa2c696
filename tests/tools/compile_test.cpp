// The flags and the files of `ingot compile` and `ingot ir`, whatever the source.
#include "tests/tools/programs.h"

#include <nlohmann/json.hpp>

#include <elf.h>

#include <cstring>

namespace ingot::runtime::test {
namespace {

using nlohmann::json;
using testing::AllOf;
using testing::Not;

class IngotCompile : public Programs {
protected:
  IngotCompile() { write("scale.mlir", scale_graph); }

  static Arguments compile(const std::string& folder, const Arguments& flags = {}) {
    return ingot({"compile", "scale.mlir", "-o", folder}) + flags;
  }

  json inspect(const std::string& folder) const {
    return json::parse(output_of(ingot({"inspect", folder, "--json"})));
  }
};

TEST_F(IngotCompile, WritesFourFilesAndPrintsNothing) {
  EXPECT_EQ(output_of(compile("new földer/out")), "");
  EXPECT_THAT(names_in("new földer/out"),
              ElementsAre("scale.h", "scale.o", "scale.so", "weights.safetensors"));
  EXPECT_EQ(inspect("new földer/out")["entries"][0]["inputs"][0]["shape"], json::array({"n"}));
}

TEST_F(IngotCompile, GivesTheSameFilesEachTimeAndASeedChangesOnlyTheWeights) {
  output_of(compile("first"));
  output_of(compile("again", {"--seed", "0"}));
  output_of(compile("seeded", {"--seed", "1"}));
  EXPECT_TRUE(contents("first") == contents("again"));
  EXPECT_TRUE(read_file("first/scale.o") == read_file("seeded/scale.o"));
  EXPECT_NE(read_file("first/weights.safetensors"), read_file("seeded/weights.safetensors"));
}

TEST_F(IngotCompile, MakesTheNameSafe) {
  const std::pair<std::string, std::string> cases[] = {{"net", "net"},
                                                       {"../my net*/v1.0", "my_net_v1_0"},
                                                       {"3d", "model_3d"},
                                                       {"ingot", "model_ingot"},
                                                       {"é", "model"}};
  for (const auto& [given, safe] : cases) {
    output_of(compile(safe, {"--name", given}));
    EXPECT_EQ(inspect(safe)["name"], safe);
    EXPECT_TRUE(fs::exists(fs::path(safe) / (safe + ".h")));
  }
}

TEST_F(IngotCompile, WarnsOfAnotherModelInTheFolder) {
  output_of(compile("out"));
  const Result result = execute(compile("out", {"--name", "other"}));
  EXPECT_EQ(result.code, 0);
  EXPECT_THAT(result.error, HasSubstr("warning: out also holds scale.so"));
}

TEST_F(IngotCompile, CompilesForEachTarget) {
  const std::pair<std::string, int> cases[] = {{"x86-64-v2", EM_X86_64},
                                               {"x86-64-v3", EM_X86_64},
                                               {"x86-64-v4", EM_X86_64},
                                               {"aarch64", EM_AARCH64}};
  for (const auto& [target, machine] : cases) {
    output_of(compile(target, {"--target", target}));
    EXPECT_THAT(read_file(target + "/scale.h"), HasSubstr("compiled by Ingot for " + target));
    for (const char* file : {"/scale.o", "/scale.so"}) {
      const std::string bytes = read_file(target + file);
      Elf64_Ehdr header{};
      ASSERT_GT(bytes.size(), sizeof header);
      std::memcpy(&header, bytes.data(), sizeof header);
      EXPECT_EQ(header.e_machine, machine) << target << file;
    }
  }
}

TEST_F(IngotCompile, NarrowsBounds) {
  output_of(compile("range", {"--dim", "n=2..4"}));
  output_of(compile("fixed", {"--dim", "n=3"}));
  EXPECT_EQ(inspect("range")["sizes"][0],
            json({{"name", "n"}, {"min", 2}, {"max", 4}, {"per_context", false}}));
  EXPECT_EQ(inspect("fixed")["sizes"][0],
            json({{"name", "n"}, {"min", 3}, {"max", 3}, {"per_context", false}}));
}

TEST_F(IngotCompile, ExplainsMistakesInFlags) {
  const std::pair<Arguments, std::string> cases[] = {
      {{"--target", "z80"}, "there is no target 'z80'; the targets are: host, x86-64, x86-64-v2"},
      {{"--dim", "n"}, "--dim takes NAME=MIN..MAX, but got 'n'"},
      {{"--dim", "n=1-4"}, "--dim: expected bounds such as 1..64, not '1-4'"},
      {{"--dim", "n=4..1"}, "--dim: the size 'n' needs bounds with 0 <= min <= max"},
      {{"--dim", "k=1..4"}, "--dim: the model has no size 'k'; it has n"},
      {{"--dim", "n=0..9"}, "saved with n in 0..8, which can be narrowed but not widened"},
      {{"--module", "other"}, "choose one of its modules with --module: scale"},
      {{"--seed", "soon"}, "--seed"},
      {{"--depfile", "out.d"}, "--depfile needs --name"},
      {{"--weights", ""}, "--weights: the path is empty"},
      {{"--name", "n", "--depfile", "scale.mlir"}, "cannot write over scale.mlir"},
      {{"--fast"}, "unexpected argument '--fast'; see `ingot compile --help`"}};
  for (const auto& [flags, message] : cases)
    EXPECT_THAT(error_of(compile("out", flags)), HasSubstr(message));
  EXPECT_THAT(error_of(ingot({"compile", "scale.mlir"})), HasSubstr("--output is required"));
  EXPECT_THAT(names_in("."), ElementsAre("scale.mlir"));
}

TEST_F(IngotCompile, ExplainsMistakesInPaths) {
  write("notes.txt", "");
  EXPECT_THAT(error_of(ingot({"compile", "absent.cpp", "-o", "out"})),
              HasSubstr("cannot read absent.cpp: No such file"));
  EXPECT_THAT(error_of(ingot({"compile", "notes.txt", "-o", "out"})),
              HasSubstr("notes.txt is not a model: expected a .cpp file, a saved graph"));
  EXPECT_THAT(error_of(compile("notes.txt")), HasSubstr("cannot create the folder notes.txt"));
  fs::create_directories("out/scale.so");
  EXPECT_THAT(error_of(compile("out")), HasSubstr("out/scale.so: a folder has that name"));
  EXPECT_THAT(names_in("out"), ElementsAre("scale.so"));
}

TEST_F(IngotCompile, LeavesEarlierOutputWhenItsLastStepFails) {
  output_of(compile("out"));
  const auto before = contents("out");
  for (const char* folder : {"out", "new"})
    EXPECT_THAT(error_of(Arguments{"env", "CC=false"} + compile(folder, {"--dim", "n=1..2"})),
                HasSubstr("false could not link scale.so"));
  EXPECT_TRUE(contents("out") == before);
  EXPECT_FALSE(fs::exists("new"));
}

using IngotIr = Programs;

TEST_F(IngotIr, PrintsEachStage) {
  write("m.mlir", R"(graph.model "m" version 1 {
    graph.entry "main" {
      %x = graph.input "x" : f32[4, 32]
      %y = graph.softmax %x axis 1 : f32[4, 32]
      graph.output "y", %y : f32[4, 32]
    }
  })");
  auto stage = [&](const std::string& name, const Arguments& flags = {}) {
    return output_of(ingot({"ir", "m.mlir", "--target", "x86-64-v3", "--stage", name}) + flags);
  };
  auto has_only = [](const char* text, const char* absent) {
    return AllOf(HasSubstr(text), Not(HasSubstr(absent)));
  };
  EXPECT_THAT(stage("graph"), has_only("graph.softmax", "loc("));
  EXPECT_THAT(stage("graph", {"--locations"}), HasSubstr("loc(\"m.mlir\":4:"));
  EXPECT_THAT(stage("simplified"), has_only("graph.reduce max", "graph.softmax"));
  EXPECT_THAT(stage("kernels"), has_only("kernel.nest rows [4] over [32]", "kernel.workspace"));
  EXPECT_THAT(stage("planned"), has_only("kernel.workspace <0>", "kernel.temporary"));
  EXPECT_THAT(stage("planned", {"--no-optimize"}), HasSubstr("kernel.temporary at"));
  EXPECT_THAT(stage("vector"), has_only("vector<8xf32>", "kernel.nest"));
  EXPECT_THAT(stage("llvm"), AllOf(HasSubstr("@m_artifact"), HasSubstr("<8 x float>")));
  EXPECT_THAT(stage("asm"), AllOf(HasSubstr("m_artifact:"), HasSubstr("%ymm")));
  EXPECT_THAT(error_of(ingot({"ir", "m.mlir", "--stage", "ptx"})),
              HasSubstr("graph,simplified,kernels,planned,vector,halide,llvm,asm"));
}

} // namespace
} // namespace ingot::runtime::test
