// What the example's object offers a linker, and what it needs from one.
#include "tests/tools/programs.h"

#include <sstream>

namespace ingot::runtime::test {
namespace {

using testing::Each;
using testing::MatchesRegex;

const std::string example = INGOT_EXAMPLE_DIR;

class Linking : public Programs {
protected:
  Arguments lines_of(const Arguments& command) const {
    std::istringstream text(output_of(command));
    Arguments lines;
    for (std::string line; std::getline(text, line);)
      lines.push_back(line);
    return lines;
  }

  Arguments symbols(const Arguments& arguments) const {
    return lines_of(Arguments{INGOT_NM, "--format=just-symbols"} + arguments);
  }

  Arguments needed_libraries(const std::string& file) const {
    Arguments lines = lines_of({INGOT_READELF, "--dynamic", file});
    std::erase_if(lines, [](const std::string& line) { return line.find("NEEDED") == line.npos; });
    return lines;
  }
};

TEST_F(Linking, AModelExportsOnlyItsDescriptor) {
  EXPECT_THAT(symbols({"--defined-only", "--extern-only", example + "/fashion.o"}),
              ElementsAre("fashion_artifact"));
  EXPECT_THAT(symbols({"--defined-only", "--dynamic", example + "/fashion.so"}),
              ElementsAre("fashion_artifact"));
}

TEST_F(Linking, AModelNeedsOnlyMathsAndCopiesFromTheCLibrary) {
  EXPECT_THAT(symbols({"--undefined-only", example + "/fashion.o"}),
              Each(MatchesRegex("mem(cpy|move|set)|(exp|log|pow|tanh)f?")));
}

TEST_F(Linking, CcAloneMakesAProgram) {
  output_of({INGOT_CC,
             "-std=c11",
             "-O2",
             "-Wall",
             "-Wextra",
             "-Wpedantic",
             "-Werror",
             "-DFASHION_WEIGHTS=\"" + example + "/weights.safetensors\"",
             "-I",
             example,
             "-I",
             INGOT_INCLUDE_DIR,
             fs::path(INGOT_SOURCE_DIR) / "tests/deploy/batches.c",
             example + "/fashion.o",
             INGOT_FILES_LIBRARY,
             INGOT_RUNTIME_LIBRARY,
             "-lm",
             "-lpthread",
             "-o",
             "program"});
  output_of({"./program"});
  EXPECT_THAT(needed_libraries("program"),
              testing::AllOf(testing::Not(testing::IsEmpty()),
                             Each(testing::ContainsRegex("\\[(lib(c|m|pthread|dl)\\.|ld-)"))));
}

TEST_F(Linking, IngotRunNeedsNoCompiler) {
  const auto compiler = testing::Contains(testing::ContainsRegex("libingot\\.|LLVM|MLIR"));
  const fs::path build = fs::path(INGOT_PROGRAM).parent_path().parent_path();
  EXPECT_THAT(needed_libraries(build / "libexec" / "ingot-compile"), compiler);
  EXPECT_THAT(needed_libraries(INGOT_PROGRAM), testing::Not(compiler));
  EXPECT_THAT(needed_libraries(INGOT_RUN_PROGRAM), testing::Not(compiler));
}

} // namespace
} // namespace ingot::runtime::test
