// Runs the op harness on the GPU back ends. A device compiles each kernel when it first runs, which
// takes far longer than the run, so only a sample runs unless --all is given.
#include "tests/compiler/gpu_sample.h"
#include "tests/support/gpu.h"

namespace ingot::testing {
namespace {

void check(const Family& family, const std::string& backend, const Suite::Filter& keeps) {
  SKIP_WITHOUT(backend);
  Suite suite(family, Suite::Form::plain, keeps);
  ASSERT_FALSE(suite.items.empty());
  Interpreter interpreter(suite.module);
  runtime::Context context(gpu_backend(backend).compile(suite.module).load());
  for (const Suite::Item& item : suite.items) {
    for (const Suite::Sample& given : Suite::samples(item)) {
      SCOPED_TRACE(item.entry + ", " + given.description);
      Arrays outputs = call_guarded(context, item.entry, given.inputs);
      for (const auto& [name, expected] : interpreter.call(item.entry, given.inputs))
        EXPECT_TRUE(agree(outputs.at(name), expected, item.accuracy)) << name;
    }
  }
}

TEST(GpuSample, HasEveryKindOfKernelAndStep) {
  SKIP_WITHOUT("opencl");
  std::string text;
  for (const Family* family : Family::all())
    if (Suite::Filter keeps = gpu_sample(*family))
      text += compiler::print_stage(Suite(*family, Suite::Form::plain, keeps).module, "planned",
                                    {.target = "opencl"});
  for (const char* kind :
       {"nest map", "nest rows", "nest contraction", "nest attention", "nest scatter", "nest scan",
        "nest sort", "check", "require", "bind_size", "if", "while", "for", "copy", "random"})
    EXPECT_NE(text.find(std::string("kernel.") + kind + " "), std::string::npos) << kind;
}

} // namespace
} // namespace ingot::testing

int main(int argc, char** argv) {
  using namespace ingot::testing;
  ::testing::InitGoogleTest(&argc, argv);
  bool runs_all = argc == 2 && std::string_view(argv[1]) == "--all";
  for (const Family* family : Family::all()) {
    Suite::Filter keeps = runs_all ? nullptr : gpu_sample(*family);
    if (family->needs_cpu || (!runs_all && !keeps))
      continue;
    for (const std::string& backend : gpu_backend_names)
      if (runs_all || backend != "opencl_crowded")
        add_test("GpuOps_" + family->name, backend, [=] { check(*family, backend, keeps); });
  }
  return RUN_ALL_TESTS();
}
