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
#if !__has_include(<dlpack/dlpack.h>)
    std::erase(found, INGOT_INCLUDE_DIR "/ingot/dlpack.h");
#endif
    EXPECT_THAT(found, testing::Contains(testing::EndsWith("ingot/ingot.h")));
    return found;
  }

  static Arguments strictly(const std::string& compiler) {
    return {compiler,  "-std=c++20", "-Wall", "-Wextra",
            "-Werror", "-Wpedantic", "-I",    INGOT_INCLUDE_DIR};
  }

  /// Whether `header` includes <ingot/NAME>, itself or through others.
  static bool includes(const std::string& header, const std::string& name) {
    const std::string directive = "#include <ingot/";
    std::ifstream file(header);
    for (std::string line; std::getline(file, line);) {
      if (!line.starts_with(directive))
        continue;
      const std::string next = line.substr(directive.size(), line.find('>') - directive.size());
      if (next == name || includes(INGOT_INCLUDE_DIR "/ingot/" + next, name))
        return true;
    }
    return false;
  }
};

TEST_F(PublicHeaders, CompileWithoutWarningsOrLlvm) {
  Arguments everything{"-fsyntax-only", "-MD", "-MF", "read.d", INGOT_EXAMPLE_SOURCE};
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
  // Precompiling what a header includes anyway shows it nothing new, and saves most of the time.
  const Arguments bases{"module.h", "tensor.h", "runtime.hpp"};
  for (const std::string& base : bases) {
    write(base, "#include <ingot/" + base + ">\n");
    output_of(strictly(INGOT_GXX) + Arguments{"-xc++-header", base});
  }
  for (const std::string& header : headers()) {
    Arguments flags{"-fsyntax-only", "-Winvalid-pch", "alone.cpp"};
    auto base = std::ranges::find_if(bases, [&](auto& name) { return includes(header, name); });
    if (base != bases.end())
      flags = flags + Arguments{"-include", *base};
    write("alone.cpp", "#include \"" + header + "\"\n");
    output_of(strictly(INGOT_GXX) + flags +
              Arguments{"-isystem", INGOT_INCLUDE_DIR "/ingot/halide"});
  }
}

} // namespace
} // namespace ingot::runtime::test
