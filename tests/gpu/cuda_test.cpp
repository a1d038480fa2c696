// Graphs, cuBLASLt and device pointers, on the emulated driver.
#include "tests/support/gpu.h"
#include "tests/tools/programs.h"

#include <dlfcn.h>
#include <ingot/models.h>

extern "C" {
#include "runtime/gpu/cuda/api.h"
}
#include <ingot/gpu.h>

namespace ingot::testing {
namespace {

using runtime::Context;
using runtime::Weights;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

// NOLINTBEGIN(bugprone-macro-parentheses): these are declarators
#define DECLARE(name, parameters)                                                                  \
  CUresult(*name) parameters =                                                                     \
      reinterpret_cast<CUresult(*) parameters>(dlsym(dlopen("libcuda.so.1", RTLD_NOW), #name));
// NOLINTEND(bugprone-macro-parentheses)
struct Driver {
  INGOT_CUDA_FUNCTIONS(DECLARE)
};

ingot_gpu_info info_of(const Weights& weights) {
  ingot_gpu_info info = INGOT_INIT(ingot_gpu_info);
  runtime::check(ingot_gpu_describe(weights.handle(), &info));
  return info;
}

class Cuda : public runtime::test::Programs {
protected:
  void SetUp() override {
    SKIP_WITHOUT("cuda");
    before = emulator();
  }

  /// Every test also shows that nothing leaks.
  void TearDown() override {
    if (IsSkipped())
      return;
    EXPECT_EQ(emulator().live_allocations, before.live_allocations);
    emulator() = before;
  }

  uint64_t more(uint64_t ingot_emulator::* counter) const {
    return emulator().*counter - before.*counter;
  }
  Weights load(CompileOptions options = {}) const {
    options.target = "cuda";
    return compile(module, options).load();
  }

  /// Enough work for the library, with an epilogue.
  Arrays add_layer(DType dtype) {
    Variable w = module.parameter("w", dtype, {176, 160}, init::uniform(-1, 1));
    module.entry("main", [&](Entry& e) {
      e.output("y", relu(matmul(e.input("x", dtype, {150, 160}), transpose(w)) + 1));
    });
    Random random(1);
    return {{"x", random_array(random, dtype, {150, 160}, -1, 1)}};
  }

  ::testing::AssertionResult follows_interpreter(const Weights& weights,
                                                 const Arrays& inputs) const {
    return agree(Context(weights).call("main", inputs).at("y"),
                 Interpreter(module).call("main", inputs).at("y"), Accuracy::combined);
  }

  Module module{"model"};
  ingot_emulator before{};
};

TEST_F(Cuda, ACallAllocatesNothingAndCopiesOnlyItsTensorsAndStatus) {
  Variable w = module.parameter("w", f32, {1000}, init::uniform(-1, 1));
  module.entry("main",
               [&](Entry& e) { e.output("y", take(softmax(w, 0), e.input("i", i32, {5}), 0)); });
  Context context(load());
  ingot_emulator ready = emulator();
  context.call("main", {{"i", Array(i32, {5})}});
  EXPECT_EQ(emulator().allocations, ready.allocations);
  EXPECT_EQ(emulator().bytes_to_device - ready.bytes_to_device, 5 * sizeof(int32_t));
  EXPECT_EQ(emulator().bytes_from_device - ready.bytes_from_device,
            5 * sizeof(float) + 5 * sizeof(int64_t));
}

TEST_F(Cuda, ReplaysARepeatedCallUnlessItHasControlFlow) {
  Dim n = module.dim("n", {.max = 9});
  module.entry("plain", [&](Entry& e) { e.output("y", sum(e.input("x", f32, {n}))); });
  module.entry("branch", [&](Entry& e) {
    Tensor x = sum(e.input("x", f32, {n}));
    e.output("y", cond(x > 0, [&] { return x; }, [&] { return -x; }));
  });
  Context context(load());
  for (const char* entry : {"plain", "branch"})
    for (double value : {1, 2, 3, 4})
      for (int64_t count : {2, 3})
        EXPECT_EQ(
            element(
                context.call(entry, {{"x", make_array(f32, {count}, std::vector(count, value))}})
                    .at("y"),
                0),
            value * count);
  EXPECT_EQ(more(&ingot_emulator::captures), 2U);
  EXPECT_EQ(more(&ingot_emulator::graph_launches), 6U);
  EXPECT_EQ(info_of(context.weights()).graph_launches, 6U);
}

TEST_F(Cuda, DecodesFromOneGraphAsTheCacheGrows) {
  models::GPT2 gpt(
      module,
      {.vocabulary = 50, .positions = 40, .width = 32, .hidden = 64, .layers = 2, .heads = 2});
  models::add_generation_entries(module, gpt, 40);
  Context context(load());
  Interpreter interpreter(module);
  uint64_t launches = 0;
  for (int step = 0; step < 40; ++step) {
    Arrays token{{"token", make_array(i32, {}, {step * 7 % 50 * 1.0})}};
    ASSERT_TRUE(agree(context.call("decode", token).at("logits"),
                      interpreter.call("decode", token).at("logits"), Accuracy::combined));
    launches = step == 0 ? more(&ingot_emulator::kernel_launches) : launches;
  }
  EXPECT_EQ(more(&ingot_emulator::captures), 1U);
  EXPECT_EQ(more(&ingot_emulator::kernel_launches), launches);
  EXPECT_THAT([&] { context.call("decode", {{"token", Array(i32, {})}}); },
              ThrowsMessage<Error>(HasSubstr("41 tokens do not fit in a context of 40")));
}

class Products : public Cuda, public ::testing::WithParamInterface<std::tuple<DType, int, int>> {};

TEST_P(Products, GoToTheLibraryInTheirOwnType) {
  auto [dtype, data_type, compute_type] = GetParam();
  Arrays inputs = add_layer(dtype);
  EXPECT_TRUE(follows_interpreter(load(), inputs));
  EXPECT_EQ(more(&ingot_emulator::products), 1U);
  EXPECT_EQ(emulator().last_input_type, data_type);
  EXPECT_EQ(emulator().last_output_type, data_type);
  EXPECT_EQ(emulator().last_compute_type, compute_type);
}

INSTANTIATE_TEST_SUITE_P(Of, Products,
                         ::testing::Values(std::tuple(f16, CUDA_R_16F, CUBLAS_COMPUTE_32F),
                                           std::tuple(bf16, CUDA_R_16BF, CUBLAS_COMPUTE_32F),
                                           std::tuple(f32, CUDA_R_32F, CUBLAS_COMPUTE_32F),
                                           std::tuple(f64, CUDA_R_64F, CUBLAS_COMPUTE_64F)),
                         [](const auto& info) { return to_string(std::get<0>(info.param)); });

TEST_F(Cuda, UsesTf32OnRequest) {
  Arrays inputs = add_layer(f32);
  Context(load({.allow_tf32 = true})).call("main", inputs);
  EXPECT_EQ(emulator().last_compute_type, CUBLAS_COMPUTE_32F_FAST_TF32);
}

TEST_F(Cuda, ConvolvesHalvesOnTensorCores) {
  Variable w = module.parameter("w", bf16, {32, 16, 3, 3}, init::uniform(-1, 1));
  module.entry("main", [&](Entry& e) {
    e.output("y", conv(e.input("x", bf16, {2, 16, 22, 22}), w, {.padding = 1}));
  });
  Random random(1);
  EXPECT_TRUE(
      follows_interpreter(load(), {{"x", random_array(random, bf16, {2, 16, 22, 22}, -1, 1)}}));
  EXPECT_EQ(more(&ingot_emulator::products), 1U);
}

TEST_F(Cuda, MultipliesByItselfWhenTheLibraryDeclines) {
  Arrays inputs = add_layer(bf16);
  Weights weights = load();
  emulator().no_algorithm = 1;
  EXPECT_TRUE(follows_interpreter(weights, inputs));
  EXPECT_EQ(more(&ingot_emulator::products), 0U);
  EXPECT_EQ(info_of(weights).library_products, 0U);
  emulator().no_algorithm = 0;
  EXPECT_TRUE(follows_interpreter(weights, inputs));
  EXPECT_GT(info_of(weights).library_products, 0U);
}

TEST_F(Cuda, MultipliesByItselfWithoutTheLibrary) {
  Arrays inputs = add_layer(f32);
  compile(module, {.target = "cuda"}).save("out");
  inputs.at("x").save_npy("x.npy");
  // A file that cannot be loaded hides any library that is installed.
  write("drivers/libcublasLt.so.13", ""), write("drivers/libcublasLt.so.12", "");
  std::filesystem::create_symlink(INGOT_EMULATED_CUDA, "drivers/libcuda.so.1");
  output_of({"env", "LD_LIBRARY_PATH=drivers", INGOT_RUN_PROGRAM, "run", "out", "--input",
             "x=x.npy", "--output-dir", "."});
  EXPECT_TRUE(agree(Array::load_npy("y.npy"), Interpreter(module).call("main", inputs).at("y"),
                    Accuracy::combined));
}

TEST_F(Cuda, RunsOnTheCallersPointersAndStream) {
  module.entry("main", [&](Entry& e) { e.output("y", cumsum(e.input("x", f32, {3}), 0)); });
  Weights weights = load();
  Context context(weights);
  ingot_gpu_info info = INGOT_INIT(ingot_gpu_info);
  ASSERT_EQ(ingot_gpu_describe(weights.handle(), &info), INGOT_OK);
  Driver cuda;
  auto* current = static_cast<CUcontext>(info.context);
  CUstream own_stream = nullptr;
  CUdeviceptr x = 0, y = 0;
  std::array<float, 3> values{};
  ASSERT_EQ(cuda.cuCtxPushCurrent_v2(current) |
                cuda.cuStreamCreate(&own_stream, CU_STREAM_NON_BLOCKING) |
                cuda.cuMemAlloc_v2(&x, sizeof values) | cuda.cuMemAlloc_v2(&y, sizeof values),
            0U);

  auto call = [&](CUdeviceptr to, CUstream stream) {
    ingot_tensor input = Array(f32, {3}).tensor(), output = input;
    input.data = std::bit_cast<void*>(x), output.data = std::bit_cast<void*>(to);
    ingot_call_options options{sizeof options, INGOT_DEVICE_CUDA, stream};
    context.call(0, {&input, 1}, {&output, 1}, &options);
  };
  float first = 0;
  for (CUstream stream : {own_stream, CUstream(), own_stream, CUstream()}) {
    values = {++first, 2, 3};
    cuda.cuMemcpyHtoDAsync_v2(x, values.data(), sizeof values, stream);
    call(y, stream);
    cuda.cuMemcpyDtoHAsync_v2(values.data(), y, sizeof values, own_stream);
    EXPECT_THAT(values, ::testing::ElementsAre(first, first + 2, first + 5));
  }
  EXPECT_EQ(more(&ingot_emulator::bytes_to_device), 4 * sizeof values);
  EXPECT_EQ(more(&ingot_emulator::bytes_from_device), 4 * sizeof values);

  EXPECT_THAT([&] { call(std::bit_cast<CUdeviceptr>(values.data()), own_stream); },
              ThrowsMessage<Error>(HasSubstr("output 'y' is not memory that CUDA knows")));
  EXPECT_THAT([&] { call(y + 4, own_stream); }, ThrowsMessage<Error>(HasSubstr("too small")));
  EXPECT_EQ(cuda.cuMemFree_v2(x) | cuda.cuMemFree_v2(y) | cuda.cuStreamDestroy_v2(own_stream) |
                cuda.cuCtxPopCurrent_v2(&current),
            0U);
}

TEST_F(Cuda, RefusesAnOldDeviceAndWeightsThatDoNotFit) {
  add_layer(f32);
  CompiledModule compiled = compile(module, {.target = "cuda"});
  emulator().memory_limit = 1000;
  EXPECT_THAT([&] { compiled.load(); }, ThrowsMessage<Error>(HasSubstr("for the weights")));
  emulator().compute_major = 7;
  EXPECT_THAT([&] { compiled.load(); },
              ThrowsMessage<Error>(HasSubstr("needs compute capability 8.0")));
}

} // namespace
} // namespace ingot::testing
