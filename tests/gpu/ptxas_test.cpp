// Has NVIDIA's assembler read the PTX. With ctest's -V, the models' tests print its report.
#include "tests/compiler/gpu_sample.h"
#include "tests/gpu/models.h"
#include "tests/support/gpu.h"
#include "tests/tools/programs.h"

namespace ingot::testing {
namespace {

class Ptxas : public runtime::test::Programs {
protected:
  void SetUp() override {
    SKIP_WITHOUT("opencl");
    if (!std::filesystem::exists(INGOT_PTXAS))
      GTEST_SKIP() << "ptxas is not installed";
  }

  struct Kernel {
    std::string name;
    int registers, spilled_bytes;
  };

  std::vector<Kernel> assemble(const std::string& ptx, const std::string& architecture) const {
    write("kernels.ptx", ptx);
    Result result = execute({INGOT_PTXAS, "-v", "--warning-as-error", "-arch=" + architecture,
                             "kernels.ptx", "-o", "kernels.cubin"});
    EXPECT_EQ(result.code, 0) << result.error;
    static const std::regex report(
        R"(entry function '(\w+)'[^']*'\w+'\n.*\n.* (\d+) bytes spill stores.*\n.*Used (\d+) registers)");
    std::vector<Kernel> kernels;
    for (std::sregex_iterator at(result.error.begin(), result.error.end(), report), end; at != end;
         ++at)
      kernels.push_back({at->str(1), std::stoi(at->str(3)), std::stoi(at->str(2))});
    size_t entries = 0;
    for (size_t at = 0; (at = ptx.find(".entry ", at + 1)) != std::string::npos;)
      ++entries;
    EXPECT_EQ(kernels.size(), entries) << result.error;
    return kernels;
  }
};

TEST_F(Ptxas, AssemblesEveryKindOfKernel) {
  std::set<std::string> kinds;
  for (const Family* family : Family::all()) {
    if (Suite::Filter keeps = gpu_sample(*family)) {
      std::string ptx = compiler::print_stage(Suite(*family, Suite::Form::plain, keeps).module,
                                              "asm", {.target = "cuda"});
      for (const char* architecture : {"sm_80", "sm_90"})
        for (const Kernel& kernel : assemble(ptx, architecture))
          kinds.insert(kernel.name.substr(0, kernel.name.find('_')));
    }
  }
  EXPECT_EQ(kinds, (std::set<std::string>{"attention", "contraction", "map", "rows", "scalars",
                                          "scan", "scatter", "sort"}));
}

class Spills : public Ptxas, public ::testing::WithParamInterface<WholeModel> {};

TEST_P(Spills, ThereAreNone) {
  std::string ptx =
      compiler::print_stage(GetParam().build(GetParam().dtype), "asm", {.target = "cuda"});
  for (const char* architecture : {"sm_80", "sm_90"}) {
    std::vector<Kernel> kernels = assemble(ptx, architecture);
    ASSERT_FALSE(kernels.empty());
    int spilled = 0;
    for (const Kernel& kernel : kernels) {
      EXPECT_EQ(kernel.spilled_bytes, 0) << kernel.name << " for " << architecture;
      spilled += kernel.spilled_bytes;
    }
    std::cout << GetParam().name << " for " << architecture << ": " << kernels.size()
              << " kernels, at most " << std::ranges::max(kernels, {}, &Kernel::registers).registers
              << " registers, " << spilled << " bytes spilled\n";
  }
}

INSTANTIATE_TEST_SUITE_P(In, Spills, ::testing::ValuesIn(whole_models),
                         [](const auto& info) { return info.param.name; });

} // namespace
} // namespace ingot::testing
