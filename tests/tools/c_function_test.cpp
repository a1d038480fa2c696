// `ingot compile` on models that call C functions.
#include "tests/tools/programs.h"

namespace ingot::runtime::test {
namespace {

using testing::AllOf;

const std::string twice_source = R"(#include <stdint.h>
void twice(const float* x, float* y, int64_t n) {
  for (int64_t i = 0; i < n; ++i) y[i] = 2 * x[i];
})";

const std::string model_source = R"(#include <ingot/ingot.h>
using namespace ingot;
INGOT_MODULE(net, m) {
  Dim n = m.dim("n", {.max = 4});
  m.entry("main", [&](Entry& e) {
    Tensor x = e.input("x", f32, {n});
    Tensor y = CFunction{"twice", "my óps/twice.c"}({x}, f32, {n}, {n});
    e.output("y", y);
  });
})";

class CFunctions : public Programs {
protected:
  CFunctions() {
    write("model/net.cpp", model_source);
    write("model/my óps/twice.c", twice_source);
  }

  static Arguments compile(const std::string& model) {
    return ingot({"compile", model, "-o", "out"});
  }

  void save_graph() const {
    write("net.mlir", output_of(ingot({"ir", "model/net.cpp", "--locations"})));
  }
};

TEST_F(CFunctions, AreLinkedIntoTheObjectAndListedAsDependencies) {
  output_of(compile("model/net.cpp") + Arguments{"--name", "net", "--depfile", "net.d"});
  EXPECT_THAT(read_file("net.d"), HasSubstr("óps/twice.c"));
  EXPECT_THAT(output_of({"nm", "--extern-only", "--defined-only", "out/net.o"}),
              testing::MatchesRegex("[0-9a-f]+ . net_artifact\n"));

  Context context{Weights(Model::open("out"))};
  const Arrays results = context.call("main", {{"x", Array({2}, std::vector{1.5F, -4.0F})}});
  EXPECT_THAT(results.at("y").values<float>(), ElementsAre(3, -8));
}

TEST_F(CFunctions, AreFoundAgainFromASavedGraphAndMistakesNameTheCall) {
  save_graph();
  output_of(compile("net.mlir"));
  const auto before = contents("out");

  write("model/my óps/twice.c", replaced(twice_source, "twice", "thrice"));
  EXPECT_THAT(error_of(compile("net.mlir")),
              AllOf(HasSubstr("net.cpp:7: "), HasSubstr("twice.c defines no C function twice")));

  write("model/my óps/twice.c", "not C");
  const Result result = execute(compile("net.mlir"));
  EXPECT_EQ(result.code, 1);
  EXPECT_THAT(result.error, AllOf(HasSubstr("twice.c:1"), HasSubstr("could not compile")));

  fs::remove("model/my óps/twice.c");
  EXPECT_THAT(error_of(compile("model/net.cpp")),
              AllOf(HasSubstr("net.cpp:7: "), HasSubstr("there is no file")));
  EXPECT_EQ(contents("out"), before);
}

TEST_F(CFunctions, HaveNoGradientOfTheirOwn) {
  write("model/net.cpp", replaced(model_source, "\"y\", y", "\"y\", grad(sum(y), x)"));
  EXPECT_THAT(error_of(compile("model/net.cpp")),
              AllOf(HasSubstr("twice"), HasSubstr("custom_vjp")));
}

} // namespace
} // namespace ingot::runtime::test
