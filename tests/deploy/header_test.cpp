// The generated header is clean C and C++, whatever the names in the model.
#include "tests/tools/programs.h"

namespace ingot::runtime::test {
namespace {

/// Keywords, macros, types, the header's own words, ends of comments, a trigraph, a line's
/// continuation, and names that become alike. They are escaped as in the IR.
const Arguments awkward_names = {"int",     "class",       "restrict",
                                 "errno",   "NULL",        "I",
                                 "int64_t", "context",     "options",
                                 "inputs",  "outputs",     "sizes",
                                 "assert",  "artifact",    "static_artifact",
                                 "*/",      "/*",          R"(\"q\")",
                                 R"(??/)",  R"(a\\\n)",    "a b",
                                 "a-b",     "a_b",         "a_b_2",
                                 "1st",     "température", "ingot_call_sized",
                                 "__LINE__"};

std::string for_each_name(const std::string& pattern) {
  std::string text;
  for (size_t i = 0; i < awkward_names.size(); i++)
    text += replaced(replaced(pattern, "#", std::to_string(i)), "NAME", awkward_names[i]) + "\n";
  return text;
}

class GeneratedHeader : public Programs {
protected:
  /// Builds `source` as C and as C++ with both compilers, against out/NAME.o, and runs it.
  void expect_to_work(const std::string& source, const std::string& name) const {
    write("main.c", source);
    for (const char* compiler : {INGOT_GXX, INGOT_CLANGXX}) {
      for (const Arguments& language : {Arguments{"-xc", "-std=c11"}, {"-xc++", "-std=c++17"}}) {
        output_of(Arguments{compiler} + language +
                  Arguments{"-Wall", "-Wextra", "-Wpedantic", "-Wshadow", "-Werror", "-Iout", "-I",
                            INGOT_INCLUDE_DIR, "-c", "main.c"});
        output_of({INGOT_CC, "main.o", "out/" + name + ".o", INGOT_RUNTIME_LIBRARY, "-lm",
                   "-lpthread", "-o", "main"});
        output_of({"./main"});
      }
    }
  }
};

TEST_F(GeneratedHeader, SurvivesAwkwardNames) {
  const std::string declarations = for_each_name(R"(
      graph.variable state "NAME" : !graph<u8[#]>
      graph.entry "NAME" {
        %number = graph.size <#> : i64[]
        graph.output "NAME", %number : i64[]
      })");
  const std::string tensors = for_each_name(R"(
      %x# = graph.input "NAME" : bool[for, context]
      graph.output "NAME", %x# : bool[for, context])");
  write("m.mlir", R"(graph.model "static" version 1 {
      graph.dim "for" from 0 to 4
      graph.dim "context" from 0 to 4
      graph.entry "tensors" {)" +
                      tensors + "}" + declarations + "}");
  output_of(ingot({"compile", "m.mlir", "-o", "out"}));

  // Each entry point gives its place in the list, which shows that a function calls the right one.
  expect_to_work(R"(#include <assert.h>
    #include <errno.h>
    #include "static.h"
    #include "static.h"

    int main(void) {
      ingot_weights* weights;
      ingot_context* context;
      int64_t n[5];
      assert(ingot_weights_create(&static_artifact, NULL, &weights) == INGOT_OK);
      assert(ingot_context_create(weights, NULL, &context) == INGOT_OK);
      assert(static_int(context, &n[0], NULL) == INGOT_OK && n[0] == 0);
      assert(static_assert_(context, &n[1], NULL) == INGOT_OK && n[1] == 12);
      assert(static_artifact_2(context, &n[2], NULL) == INGOT_OK && n[2] == 13);
      assert(static_a_b(context, &n[3], NULL) == INGOT_OK && n[3] == 20);
      assert(static_a_b_2(context, &n[4], NULL) == INGOT_OK && n[4] == 21);
      return 0;
    }
    )",
                 "static");
}

TEST_F(GeneratedHeader, TakesSizesThenInputsThenOutputs) {
  write("m.mlir", R"(graph.model "m" version 1 {
    graph.dim "rows" from 0 to 4
    graph.dim "unused" from 0 to 4
    graph.dim "columns" from 0 to 4
    graph.entry "nothing" {
      %unused = graph.size <0> : i64[]
    }
    graph.entry "main" {
      %a = graph.input "a" : u8[columns]
      %count = graph.size <10*rows + columns> : i64[]
      graph.output "count", %count : i64[]
      %b = graph.input "b" : f64[rows]
      %sum = graph.reduce sum %b axes [0] : f64[rows] -> f64[]
      graph.output "sum", %sum : f64[]
    }
  })");
  output_of(ingot({"compile", "m.mlir", "-o", "out"}));
  expect_to_work(R"(#include "m.h"
    #include <assert.h>

    int main(void) {
      ingot_weights* weights;
      ingot_context* context;
      const uint8_t a[3] = {0};
      const double b[2] = {0.5, 2};
      int64_t count;
      double sum;
      assert(ingot_weights_create(&m_artifact, NULL, &weights) == INGOT_OK);
      assert(ingot_context_create(weights, NULL, &context) == INGOT_OK);
      assert(m_nothing(context, NULL) == INGOT_OK);
      assert(m_main(context, 2, 3, a, b, &count, &sum, NULL) == INGOT_OK);
      assert(count == 23 && sum == 2.5);
      return 0;
    }
    )",
                 "m");
}

} // namespace
} // namespace ingot::runtime::test
