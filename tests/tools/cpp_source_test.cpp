// `ingot compile` on C++ files, which it builds and runs in a child process.
#include "tests/tools/programs.h"

namespace ingot::runtime::test {
namespace {

using testing::EndsWith;

const std::string preamble = "#include <ingot/ingot.h>\nusing namespace ingot;\n";

class CppSource : public Programs {
protected:
  CppSource() { write("out/earlier.o", "earlier"); }

  static Arguments compile(const std::string& source) {
    write("my modèl.cpp", source);
    return ingot({"compile", "my modèl.cpp", "-o", "out"});
  }

  /// The message for a module with this body, which starts on line 4.
  std::string error_for(const std::string& body) const {
    std::string message = error_of(compile(preamble + "INGOT_MODULE(net, m) {\n" + body + "\n}\n"));
    expect_untouched_output();
    return message;
  }

  static void expect_untouched_output() {
    EXPECT_THAT(contents("out"), ElementsAre(testing::Pair("earlier.o", "earlier")));
  }
};

TEST_F(CppSource, TakesIncludeFoldersMacrosAndWiderBounds) {
  write("my héaders/width.h", "constexpr int width = 3;\n");
  output_of(compile(preamble + R"(#include "width.h"
    INGOT_MODULE(net, m) {
      Dim n = m.dim("n", {.max = 4});
      m.entry(ENTRY, [&](Entry& e) { e.output("y", -e.input("x", f32, {n, width * SCALE})); });
    })") + Arguments{"-I", "my héaders", "-DSCALE=2", "-D", "ENTRY=\"a b\"", "--dim", "n=1..99"});
  const Model model = Model::open("out");
  EXPECT_EQ(model.name(), "net");
  EXPECT_EQ(model.entries().at(0).name, "a b");
  EXPECT_THAT(model.entries()[0].outputs.at(0).shape_text, ElementsAre("n", "6"));
  EXPECT_EQ(model.sizes().at(0).max, 99);
  EXPECT_THAT(names_in("out"), ElementsAre("earlier.o", "net.h", "net.o", "net.so"));
}

TEST_F(CppSource, BuildsOnlyTheChosenModule) {
  const Arguments command = compile(preamble + R"(
    INGOT_MODULE(broken, m) { throw 1; }
    INGOT_MODULE(good, m) { m.entry("main", [](Entry& e) { e.output("y", 1); }); })");
  EXPECT_THAT(error_of(command),
              HasSubstr("several modules are defined (broken, good); choose one with --module"));
  output_of(command + Arguments{"--module", "good"});
  EXPECT_EQ(Model::open("out").name(), "good");
}

TEST_F(CppSource, KeepsWhatAModelPrintsOutOfTheIr) {
  write("-loud.cpp", "#include <cstdio>\n" + preamble + R"(INGOT_MODULE(net, m) {
    std::puts("building");
    m.entry("main", [](Entry& e) { e.output("y", 1); });
  })");
  const Result result = execute(ingot({"ir", "--", "-loud.cpp"}));
  EXPECT_EQ(result.code, 0);
  EXPECT_THAT(result.out, testing::StartsWith("graph.model \"net\""));
  EXPECT_EQ(result.error, "building\n");
}

TEST_F(CppSource, NamesTheLineOfAMistakeUnderEitherCompiler) {
  const Arguments command = compile(preamble + R"(INGOT_MODULE(net, m) {
    Dim batch = m.dim("batch", {.max = 1024});
    nn::Linear hidden(m / "hidden", 780, 256);
    m.entry("main", [&](Entry& e) {
      Tensor x = e.input("x", f32, {batch, 784});
      e.output("y", hidden(x));
    });
  })");
  for (const std::string compiler : {INGOT_GXX, INGOT_CLANGXX})
    EXPECT_EQ(error_of(Arguments{"env", "CXX=" + compiler + " -Wall -Werror"} + command),
              "ingot: error: my modèl.cpp:8: nn::Linear (hidden.weight is [256, 780]): matmul: "
              "cannot multiply f32[batch, 784] by f32[780, 256]: the inner extents 784 and 780 "
              "differ\n");
  expect_untouched_output();
}

TEST_F(CppSource, ThatDoesNotCompileShowsTheCompilersWords) {
  const Result result = execute(compile("int broken = undeclared;\n"));
  EXPECT_EQ(result.code, 1);
  EXPECT_EQ(result.out, "");
  EXPECT_THAT(result.error, HasSubstr("undeclared"));
  EXPECT_THAT(result.error,
              testing::ContainsRegex("\ningot: error: [^\n]* could not compile my modèl.cpp\n$"));
  expect_untouched_output();
}

TEST_F(CppSource, NeedsACompiler) {
  EXPECT_THAT(error_of(Arguments{"env", "CXX=./absent"} + compile("")),
              HasSubstr("cannot run './absent': No such file"));
}

TEST_F(CppSource, ThatDefinesNoModule) {
  EXPECT_THAT(error_of(compile("int main() {}\n")),
              HasSubstr("my modèl.cpp: no module is defined; write one with INGOT_MODULE"));
  expect_untouched_output();
}

TEST_F(CppSource, ThatCallsAnUndefinedFunction) {
  EXPECT_THAT(error_for("void elsewhere(); elsewhere();"),
              testing::ContainsRegex("my modèl.cpp: cannot load the compiled model: .*elsewhere"));
}

TEST_F(CppSource, ThatThrows) {
  EXPECT_EQ(error_for("throw std::runtime_error(\"no vocabulary\");"),
            "ingot: error: my modèl.cpp: no vocabulary\n");
  EXPECT_THAT(error_for("throw 7;"), EndsWith("threw something that is no std::exception\n"));
}

TEST_F(CppSource, ThatCrashesOrExits) {
  EXPECT_THAT(error_for("*static_cast<volatile int*>(nullptr) = 1;"),
              EndsWith("my modèl.cpp: the model's code crashed (Segmentation fault) while it was "
                       "building its graph\n"));
  EXPECT_THAT(error_for("std::exit(0);"),
              EndsWith("the model's code exited with status 0 while it was building its graph\n"));
}

} // namespace
} // namespace ingot::runtime::test
