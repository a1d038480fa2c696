// What the GPU library does alike for both APIs.
#include "tests/support/gpu.h"
#include "tests/tools/programs.h"

#include <ingot/gpu.h>

#include <thread>

namespace ingot::testing {
namespace {

using runtime::Context;
using runtime::StatusError;
using runtime::Weights;
using ::testing::AllOf;
using ::testing::EndsWith;
using ::testing::HasSubstr;
using ::testing::Property;
using ::testing::Throws;

auto fails_with(ingot_status status, const auto& message) {
  return Throws<StatusError>(
      AllOf(Property(&StatusError::status, status), Property(&StatusError::what, message)));
}

Array integer(double value) { return make_array(i64, {}, {value}); }

class Gpu : public runtime::test::Programs, public ::testing::WithParamInterface<std::string> {
protected:
  void SetUp() override { SKIP_WITHOUT(GetParam()); }

  Weights load() const { return compile(module, {.target = GetParam()}).load(); }

  Module module{"model"};
};

TEST_P(Gpu, ReportsTheFirstFailedCheckAndLeavesStateAlone) {
  Variable table = module.state("table", f32, {300}, init::constant(1));
  Variable calls = module.cache("calls", i64, {});
  module.entry("main", [&](Entry& e) {
    Tensor first = take(table, e.input("i", i64, {}), 0),
           second = take(arange(7), e.input("j", i64, {}), 0);
    table.assign(table + first + cast(second, f32));
    calls.assign(calls + 1);
    e.output("calls", calls);
  });
  Weights weights = load();
  Context context(weights);
  auto call = [&](double i, double j) {
    return element(context.call("main", {{"i", integer(i)}, {"j", integer(j)}}).at("calls"), 0);
  };
  // The third call and the later ones are replayed, where that can be done.
  for (int round = 1; round <= 3; ++round) {
    Array before = weights.get("table");
    EXPECT_THAT(
        [&] { call(1e15, 9); },
        fails_with(
            INGOT_CHECK_FAILED,
            AllOf(HasSubstr("runtime_test.cpp:"),
                  EndsWith("index 1000000000000000 is out of range for an axis of extent 300"))));
    EXPECT_THAT(
        [&] { call(0, -8); },
        fails_with(INGOT_CHECK_FAILED, EndsWith("-8 is out of range for an axis of extent 7")));
    EXPECT_TRUE(agree(weights.get("table"), before, Accuracy::exact));
    EXPECT_EQ(call(0, 0), round);
    EXPECT_EQ(element(weights.get("table"), 299), 2 * element(before, 299));
  }
}

TEST_P(Gpu, EndsALoopThatAFailedCheckWouldLeaveEndless) {
  module.entry("main", [&](Entry& e) {
    Tensor step = e.input("step", i64, {});
    e.output("y", while_loop([&](Tensor x) { return x < 10; },
                             [&](Tensor x) { return check(step > 0, "needs a step"), x + step; },
                             step * 0));
  });
  Context context(load());
  EXPECT_EQ(element(context.call("main", {{"step", integer(4)}}).at("y"), 0), 12);
  EXPECT_THAT([&] { context.call("main", {{"step", integer(0)}}); },
              fails_with(INGOT_CHECK_FAILED, EndsWith("needs a step")));
}

TEST_P(Gpu, RefusesACFunctionAtItsLine) {
  module.entry("main", [](Entry& e) { e.output("y", CFunction{"answer"}({}, f32, {})); });
  const std::string place = ":" + std::to_string(__LINE__ - 1) + ": ";
  EXPECT_THAT([&] { load(); }, ::testing::ThrowsMessage<Error>(HasSubstr(
                                   place + "answer: the C function answer cannot run on a GPU")));
}

TEST(OpenCLKernels, KeepToTheArgumentsThatEveryDeviceTakes) {
  SKIP_WITHOUT("opencl");
  Module module("model");
  module.entry("main", [](Entry& e) {
    Tensor total = zeros(f32, {9});
    for (int i = 0; i < 80; ++i)
      total = total + e.input("x" + std::to_string(i), f32, {9});
    e.output("y", total);
  });
  std::string source = compiler::print_stage(module, "asm", {.target = "opencl"});
  ASSERT_THAT(source, HasSubstr("__kernel"));
  for (size_t at = 0; (at = source.find("__kernel", at + 1)) != std::string::npos;) {
    std::string head = source.substr(at, source.find('{', at) - at);
    EXPECT_LT(std::ranges::count(head, ','), 1024 / 8);
  }
}

TEST_P(Gpu, ChecksThatExtentsAgree) {
  Dim n = module.dim("n", {.max = 9}), m = module.dim("m", {.max = 9});
  module.entry("main", [&](Entry& e) {
    Tensor a = e.input("a", f32, {n});
    e.output("y", a + e.input("b", f32, {m}));
  });
  Context context(load());
  EXPECT_THAT([&] { context.call("main", {{"a", Array(f32, {2})}, {"b", Array(f32, {3})}}); },
              fails_with(INGOT_CHECK_FAILED, HasSubstr("must be equal")));
}

TEST_P(Gpu, SavesAndLoadsWeightsThatTheCpuCanRead) {
  Variable w = module.parameter("w", bf16, {5, 3}, init::uniform(-1, 1));
  module.parameter("nothing", f32, {0});
  module.entry("double", [&](Entry&) { w.assign(w * 2); });
  Weights on_gpu = load(), on_cpu = compile(module).load();
  Context(on_gpu).call("double", {});
  on_gpu.save("once.safetensors");
  on_cpu.load("once.safetensors");
  Context(on_cpu).call("double", {});
  on_cpu.save("twice.safetensors");
  on_gpu.load("twice.safetensors");

  Interpreter interpreter(module);
  interpreter.call("double", {}), interpreter.call("double", {});
  EXPECT_TRUE(agree(on_gpu.get("w"), interpreter.get("w"), Accuracy::exact));
}

TEST_P(Gpu, ServesThreadsThatShareWeights) {
  Variable w = module.parameter("w", f32, {500}, init::constant(3));
  module.entry("main", [&](Entry& e) { e.output("y", sum(w * e.input("x", f32, {}))); });
  Weights weights = load();
  auto work = [&](int first) {
    Context context(weights);
    for (int x = first; x < first + 50; ++x)
      EXPECT_EQ(element(context.call("main", {{"x", make_array(f32, {}, {1.0 * x})}}).at("y"), 0),
                1500 * x);
  };
  std::jthread other(work, 100);
  work(0);
}

TEST_P(Gpu, ReportsExhaustedMemoryAndGoesOn) {
  Dim capacity = module.dim("capacity", {.min = 1, .max = int64_t{1} << 40, .per_context = true});
  Variable cache = module.cache("cache", f32, {capacity});
  module.entry("main", [&](Entry& e) { e.output("y", sum(cache + 1)); });
  Weights weights = load();
  EXPECT_THAT([&] { Context{weights}; },
              fails_with(INGOT_OUT_OF_MEMORY,
                         AllOf(HasSubstr("for the workspace"), HasSubstr("lower limits"))));
  EXPECT_EQ(element(Context(weights, {.limits = {{"capacity", 1000}}}).call("main", {}).at("y"), 0),
            1000);
}

TEST_P(Gpu, DescribesItsDeviceAndRefusesOthers) {
  module.entry("main", [&](Entry&) {});
  Weights weights = load();
  ingot_gpu_info info = INGOT_INIT(ingot_gpu_info);
  ASSERT_EQ(ingot_gpu_describe(weights.handle(), &info), INGOT_OK);
  EXPECT_EQ(info.device, GetParam() == "cuda" ? INGOT_DEVICE_CUDA : INGOT_DEVICE_OPENCL);
  EXPECT_STRNE(info.name, "");
  EXPECT_THAT([&] { Weights(weights.model(), {.device_index = 99}); },
              fails_with(INGOT_UNSUPPORTED, HasSubstr("device 99")));

  ingot_call_options options = INGOT_INIT(ingot_call_options);
  options.device = INGOT_DEVICE_CUDA + INGOT_DEVICE_OPENCL - info.device;
  EXPECT_THAT([&] { Context(weights).call(0, {}, {}, &options); },
              fails_with(INGOT_UNSUPPORTED, HasSubstr("the device must be")));

  Weights on_cpu = compile(module).load();
  EXPECT_EQ(ingot_gpu_describe(on_cpu.handle(), &info), INGOT_INVALID_ARGUMENT);
  EXPECT_THAT([&] { Weights(on_cpu.model(), {.device_index = 1}); },
              fails_with(INGOT_INVALID_ARGUMENT, HasSubstr("is a CPU")));
}

TEST_P(Gpu, WithoutADeviceIsOneMessageFromTheTools) {
  write("scale.mlir", runtime::test::scale_graph);
  output_of(ingot({"compile", "scale.mlir", "-o", "out", "--target", GetParam()}));
  EXPECT_THAT(output_of({INGOT_RUN_PROGRAM, "inspect", "out"}), HasSubstr(GetParam()));
  std::filesystem::create_directory("no drivers");
  EXPECT_THAT(error_of({"env", "OCL_ICD_VENDORS=no drivers",
                        "CUDA_VISIBLE_DEVICES=", INGOT_RUN_PROGRAM, "bench", "out"}),
              HasSubstr("model 'scale' needs "));
}

INSTANTIATE_TEST_SUITE_P(On, Gpu, ::testing::Values("opencl", "cuda"),
                         [](const auto& info) { return info.param; });

} // namespace
} // namespace ingot::testing
