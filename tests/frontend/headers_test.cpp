// The public headers suit both compilers, and bring nothing of LLVM with them.
#include "tests/tools/programs.h"

namespace ingot::runtime::test {
namespace {

class PublicHeaders : public Programs {
protected:
  static Arguments headers() {
    Arguments found;
    for (const fs::path& file : fs::recursive_directory_iterator(INGOT_INCLUDE_DIR))
      if (fs::is_regular_file(file) && file.filename() != "Halide.h")
        found.push_back(file);
    EXPECT_THAT(found, testing::Contains(testing::EndsWith("ingot/ingot.h")));
    return found;
  }

  static Arguments strictly(const std::string& compiler) {
    return {compiler,     "-std=c++20", "-fsyntax-only",  "-Wall", "-Wextra", "-Werror",
            "-Wpedantic", "-I",         INGOT_INCLUDE_DIR};
  }
};

TEST_F(PublicHeaders, CompileWithoutWarningsOrLlvm) {
  Arguments everything{"-MD", "-MF", "read.d", INGOT_EXAMPLE_SOURCE};
  for (const std::string& header : headers())
    if (!header.ends_with("/halide.h"))
      everything = Arguments{"-include", header} + everything;
  for (const char* compiler : {INGOT_GXX, INGOT_CLANGXX}) {
    output_of(strictly(compiler) + everything);
    EXPECT_THAT(read_file("read.d"), HasSubstr("ingot/compiler.h"));
    EXPECT_THAT(read_file("read.d"),
                testing::Not(testing::ContainsRegex("include/(llvm|llvm-c|mlir|mlir-c)/|Halide")));
  }
}

TEST_F(PublicHeaders, EachCompilesAlone) {
  for (const std::string& header : headers()) {
    write("alone.cpp", "#include \"" + header + "\"\n");
    output_of(strictly(INGOT_GXX) +
              Arguments{"-isystem", INGOT_INCLUDE_DIR "/ingot/halide", "alone.cpp"});
  }
}

} // namespace
} // namespace ingot::runtime::test
