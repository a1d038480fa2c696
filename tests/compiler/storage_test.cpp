// Variables with a storage: their formats, their files, and the choice of them.
#include "compiler/support/process.h"
#include "tests/compiler/blocks.h"

#include <gmock/gmock.h>

namespace ingot::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

auto throws(const std::string& text) { return ::testing::ThrowsMessage<Error>(HasSubstr(text)); }

/// data/record_blocks.py writes these.
Array recorded(const std::string& name) {
  return load_arrays(INGOT_TEST_DATA "/blocks.safetensors").at(name);
}

std::vector<Backend> some_backends(const std::vector<std::string>& gpus) {
  std::vector<Backend> all = backends_with(gpus);
  std::erase_if(
      all, [](const Backend& b) { return b.name.starts_with("small") && b.name != "small_avx2"; });
  return all;
}

class Blocks : public ::testing::TestWithParam<Storage> {
protected:
  static Array own(const std::string& part) { return recorded(to_string(GetParam()) + "." + part); }
};

TEST_P(Blocks, DecodeAsInTheGgufPackage) {
  const Array blocks = own("blocks"), values = own("values");
  const std::int64_t rows = values.shape()[0], columns = values.shape()[1];
  Module m("m");
  const Variable plain = stored(m, "plain", {rows, columns}, GetParam()),
                 multiplied = stored(m, "multiplied", {rows, columns}, GetParam()),
                 turned = stored(m, "turned", {columns, rows}, GetParam(), 0);
  for (const Variable& variable : m.variables())
    variable.start_from([] { return own("blocks"); });
  m.entry("read", [&](Entry& e) {
    e.output("plain", plain);
    e.output("picked", take(multiplied, e.input("rows", i32, {rows}), 0));
    e.output("turned", transpose(turned));
  });
  // On a CPU this gives the variable another layout.
  m.entry("multiply",
          [&](Entry& e) { e.output("y", matmul(multiplied, e.input("x", f32, {columns}))); });

  const Arrays inputs{{"rows", make_array(i32, {rows}, {0, 1, -1})}};
  for (const auto& [name, value] : Interpreter(m).call("read", inputs))
    EXPECT_TRUE(agree(value, values, Accuracy::exact)) << name;
  for (const Backend& backend : some_backends({"opencl", "cuda"})) {
    runtime::Weights weights = backend.compile(m).load();
    runtime::Context context(weights);
    for (const auto& [name, value] : call_guarded(context, "read", inputs))
      EXPECT_TRUE(agree(value, values, Accuracy::exact)) << name << " on " << backend.name;
    EXPECT_TRUE(agree(weights.get("multiplied"), blocks, Accuracy::exact)) << backend.name;
  }
}

TEST_P(Blocks, AreEncodedAboutAsExactlyAsByGgml) {
  const Array weights = recorded("weights");
  const std::vector<double> wanted = elements(weights);
  Module m("m");
  const Variable w = stored(m, "w", {weights.shape()[0], weights.shape()[1]}, GetParam());
  w.start_from([&] { return make_array(f32, weights.shape(), wanted); });
  const Variable zeros = m.parameter("zeros", f32, {256}),
                 flat = m.parameter("flat", f32, {256}, init::constant(-0.5));
  zeros.store_as(GetParam());
  flat.store_as(GetParam());
  m.entry("read", [&](Entry& e) {
    for (const Variable& variable : m.variables())
      e.output(variable.name(), variable);
  });
  const Arrays read = Interpreter(m).call("read", {});
  double squares = 0;
  for (size_t i = 0; i < wanted.size(); ++i)
    squares += std::pow(element(read.at("w"), static_cast<std::int64_t>(i)) - wanted[i], 2);
  EXPECT_LE(std::sqrt(squares / static_cast<double>(wanted.size())),
            1.03 * element(own("error"), 0));
  EXPECT_THAT(elements(read.at("zeros")), ::testing::Each(0.0));
  // The block's f16 has 11 bits.
  EXPECT_THAT(elements(read.at("flat")), ::testing::Each(::testing::DoubleNear(-0.5, 0x1p-11)));
}

INSTANTIATE_TEST_SUITE_P(Formats, Blocks, block_formats, format_name);

TEST(Storage, ServesProductsAndTheirGradientsOnEveryBackEnd) {
  Module m("m");
  const Dim n = m.dim("n", {.max = 40});
  const Variable w = stored(m, "w", {70, 256}, Storage::q4_k),
                 v = stored(m, "v", {256, 37}, Storage::q5_0, 0);
  m.entry("main", [&](Entry& e) {
    Tensor x = e.input("x", f32, {n, 256}), y = matmul(x, transpose(w)), z = matmul(x, v);
    e.output("y", y);
    e.output("dx", grad(sum(sin(y)) + sum(z * z), x));
  });
  Random random(1);
  const Arrays inputs{{"x", Activations(random, {19, 256}).exact}};
  const Arrays expected = Interpreter(m).call("main", inputs);
  for (const Backend& backend : some_backends({"opencl", "cuda_cut"})) {
    runtime::Context context(backend.compile(m).load());
    for (const auto& [name, value] : call_guarded(context, "main", inputs))
      EXPECT_TRUE(agree(value, expected.at(name), Accuracy::combined))
          << name << " on " << backend.name;
  }
}

TEST(Storage, KeepsHalvesForProductsOfAnyRows) {
  Module m("m");
  const Dim n = m.dim("n", {.max = 40});
  const Variable w = stored(m, "w", {600, 160}, Storage::f16),
                 v = stored(m, "v", {160, 37}, Storage::bf16);
  m.entry("main", [&](Entry& e) {
    Tensor x = e.input("x", f32, {n, 160});
    e.output("y", matmul(x, transpose(w)));
    e.output("z", matmul(x, v));
    e.output("row", take(w, e.input("row", i32, {}), 0));
  });
  Interpreter interpreter(m);
  Random random(1);
  for (const Backend& backend : some_backends({"opencl"})) {
    runtime::Weights weights = backend.compile(m).load();
    EXPECT_TRUE(agree(weights.get("w"), interpreter.get("w"), Accuracy::exact));
    EXPECT_EQ(weights.get("v").dtype(), bf16);
    runtime::Context context(weights, {.threads = 2});
    for (const int rows : {1, 2, 5, 23}) {
      const Arrays inputs{{"x", random_array(random, f32, {rows, 160}, -1, 1)},
                          {"row", make_array(i32, {}, {599})}};
      const Arrays expected = interpreter.call("main", inputs);
      for (const auto& [name, value] : call_guarded(context, "main", inputs))
        EXPECT_TRUE(agree(value, expected.at(name), Accuracy::combined))
            << name << ", " << rows << " rows on " << backend.name;
    }
  }
}

TEST(Storage, IsNamedInAWeightsFileAndCheckedOnLoading) {
  auto model = [](std::optional<Storage> storage, int axis) {
    Module m("m");
    const Variable w = m.parameter("w", f32, {32, 32}, init::normal(0, 1));
    if (storage)
      w.store_as(*storage, axis);
    m.entry("main", [&](Entry& e) { e.output("y", matmul(w, e.input("x", f32, {32}))); });
    return compile(m);
  };
  const compiler::TemporaryFolder folder;
  const CompiledModule compiled = model(Storage::q4_0, 1);
  compiled.save(folder.path());
  const std::string file = folder / "weights.safetensors", bytes = compiler::read_file(file);
  EXPECT_THAT(bytes, HasSubstr(R"("ingot_storage.w":"q4_0")"));
  EXPECT_THAT(bytes, HasSubstr(R"("w":{"dtype":"U8","shape":[32, 18])"));

  runtime::Weights weights = compiled.load();
  EXPECT_EQ(weights.model().variables()[0].storage, "q4_0");
  EXPECT_EQ(weights.model().variables()[0].values, 32 * 32);
  weights.load(file);
  weights.save(folder / "again");
  EXPECT_EQ(compiler::read_file(folder / "again"), bytes);

  // The first two have the same shape in the file.
  EXPECT_THAT([&] { model(Storage::iq4_nl, 1).load().load(file); },
              throws("'w' must be stored as iq4_nl, not as q4_0"));
  EXPECT_THAT([&] { model(Storage::q4_0, 0).load().load(file); },
              throws("as q4_0 along axis 0, not as q4_0"));
  EXPECT_THAT([&] { model({}, 0).load().load(file); }, throws("as plain numbers, not as q4_0"));
}

TEST(Storage, RefusesWhatItCannotHold) {
  Module m("m");
  const Variable w = m.parameter("w", f32, {3, 64}), trained = m.parameter("trained", f32, {32});
  m.entry("train", [&](Entry&) { trained.assign(1); });
  EXPECT_THAT([&] { w.store_as(Storage::q4_k); },
              throws("axis 1 of f32[3, 64] is no multiple of the 256"));
  EXPECT_THAT([&] { w.store_as(Storage::q8_0, 2); }, throws("has no axis 2"));
  EXPECT_THAT([&] { m.state("i", i32, {32}).store_as(Storage::q8_0); }, throws("only floats"));
  EXPECT_THAT([&] { m.cache("c", f32, {32}).store_as(Storage::f16); }, throws("is a cache"));
  EXPECT_THAT([&] { trained.store_as(Storage::q8_0); }, throws("'trained' is assigned"));
  w.store_as(Storage::q8_0);
  EXPECT_THAT([&] { m.entry("change", [&](Entry&) { w.assign(0); }); },
              throws("'w' is stored as q8_0, and cannot change"));
  ASSERT_EQ(m.parameters().size(), 1);
  EXPECT_EQ(m.parameters()[0].name(), "trained");

  for (auto [storage, value] :
       {std::pair(Storage::q8_0, std::nan("")), {Storage::q4_0, 1e7}, {Storage::f16, 1e5}}) {
    w.store_as(storage);
    w.start_from(
        [value] { return make_array(f32, {3, 64}, std::vector<double>(size_t{3} * 64, value)); });
    EXPECT_THAT([&] { Interpreter{m}; }, throws("'w' cannot be stored as " + to_string(storage)));
  }
}

TEST(Quantize, TakesTheWeightsOfProductsAndTellsOfEachThatDiffers) {
  Module m("m");
  auto weight = [&](const char* name, const Shape& shape) {
    return m.parameter(name, f32, shape, init::normal(0, 0.1));
  };
  const Variable rows = weight("rows", {96, 256}), columns = weight("columns", {96, 20}),
                 narrow = weight("narrow", {20, 8}), trained = weight("trained", {8, 256}),
                 table = weight("table", {4, 256}), bias = weight("bias", {96});
  m.entry("main", [&](Entry& e) {
    Tensor x = take(table, e.input("ids", i32, {2}), 0);
    Tensor y = matmul(matmul(matmul(matmul(x, transpose(rows)) + bias, columns), narrow), trained);
    e.output("dx", grad(sum(y), x));
    trained.assign(trained * 0.5);
  });
  EXPECT_THAT(
      quantize(m, Storage::q4_k),
      ElementsAre("'columns' has rows of 96, which is no multiple of 256, so it is stored as q5_0",
                  "'narrow' has rows of 20, which is no multiple of 256, so it is stored as f16",
                  "'trained' is assigned by an entry point, so it stays f32"));
  std::vector<std::string> labels;
  const runtime::Weights weights = compile(m).load();
  for (const runtime::TensorInfo& variable : weights.model().variables())
    labels.push_back(variable.storage);
  EXPECT_THAT(labels, ElementsAre("q4_k", "q5_0 along axis 0", "", "", "", ""));
  EXPECT_EQ(narrow.storage(), Storage::f16);

  Module tied("tied");
  const Variable tokens = tied.parameter("tokens", f32, {9, 32}),
                 heads = tied.state("heads", f32, {2, 32, 9});
  tied.entry("main", [&](Entry& e) {
    Tensor x = take(tokens, e.input("ids", i32, {2}), 0);
    e.output("y", matmul(x, transpose(tokens)) + tensordot(x, heads));
  });
  EXPECT_THAT(
      quantize(tied, Storage::q4_0),
      ElementsAre(
          "'tokens' is also a table of embeddings, which needs more bits, so it is stored as q8_0",
          "'heads' is summed along several axes, so it stays f32"));

  Module experts("experts");
  const nn::MixtureOfExperts mixture(experts, 32, 64, 4);
  experts.entry("main", [&](Entry& e) { e.output("y", mixture(e.input("x", f32, {3, 32}))); });
  EXPECT_THAT(quantize(experts, Storage::q8_0), ElementsAre());
  EXPECT_EQ(mixture.down_proj.storage(), Storage::q8_0);

  Module empty("empty");
  EXPECT_THAT(quantize(empty, Storage::q8_0), ElementsAre(HasSubstr("nothing is quantised")));
}

} // namespace
} // namespace ingot::testing
