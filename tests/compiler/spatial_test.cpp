// Convolution, pooling and resizing against PyTorch, whose results data/record_spatial.py records.
#include "tests/support/backends.h"

#include <nlohmann/json.hpp>

#include <cmath>
#include <fstream>
#include <numeric>

namespace ingot::testing {
namespace {

using Tensors = const std::vector<Tensor>&;
using enum ResizeMode;

std::map<std::string, Tensor (*)(Tensors)> expressions() {
  return {
      {"conv_1d",
       [](Tensors t) {
         return conv(t[0], t[1], {.bias = t[2], .stride = 3, .padding = 2, .dilation = 2});
       }},
      {"conv_2d",
       [](Tensors t) { return conv(t[0], t[1], {.stride = {2, 1}, .padding = {1, 0}}); }},
      {"conv_sides",
       [](Tensors t) { return conv(t[0], t[1], {.padding = {0, 1}, .padding_after = {2, 0}}); }},
      {"conv_3d",
       [](Tensors t) { return conv(t[0], t[1], {.stride = 2, .padding = 1, .groups = 2}); }},
      {"transpose_1d",
       [](Tensors t) {
         return conv_transpose(
             t[0], t[1],
             {.bias = t[2], .stride = 2, .padding = 3, .output_padding = 2, .dilation = 3});
       }},
      {"transpose_2d",
       [](Tensors t) {
         return conv_transpose(
             t[0], t[1], {.stride = {1, 3}, .padding = 1, .output_padding = {0, 1}, .groups = 2});
       }},
      {"transpose_3d", [](Tensors t) { return conv_transpose(t[0], t[1], {.stride = {2, 1, 1}}); }},
      {"max_1d",
       [](Tensors t) {
         return max_pool(t[0], 2, {.stride = 3, .padding = 1, .dilation = 2, .ceil_mode = true});
       }},
      {"max_2d", [](Tensors t) { return max_pool(t[0], 3, {.stride = 2, .padding = 1}); }},
      {"max_ceil", [](Tensors t) { return max_pool(t[0], 2, {.padding = 1, .ceil_mode = true}); }},
      {"max_3d", [](Tensors t) { return max_pool(t[0], {2, 3, 2}, {.stride = 1}); }},
      {"avg_1d", [](Tensors t) { return avg_pool(t[0], 3, {.padding = 1}); }},
      {"avg_ceil",
       [](Tensors t) { return avg_pool(t[0], 3, {.stride = 2, .padding = 1, .ceil_mode = true}); }},
      {"avg_inside",
       [](Tensors t) {
         return avg_pool(
             t[0], 3, {.stride = 2, .padding = 1, .ceil_mode = true, .count_include_pad = false});
       }},
      {"avg_3d", [](Tensors t) { return avg_pool(t[0], 2, {.ceil_mode = true}); }},
      {"nearest_1d", [](Tensors t) { return cast(resize(cast(t[0], f32), {82}), f64); }},
      {"nearest_2d", [](Tensors t) { return resize(t[0], {4, 10}); }},
      {"nearest_3d", [](Tensors t) { return resize(t[0], {6, 4, 2}); }},
      {"linear_1d", [](Tensors t) { return resize(t[0], {17}, {.mode = linear}); }},
      {"linear_2d", [](Tensors t) { return resize(t[0], {4, 10}, {.mode = linear}); }},
      {"corners_3d",
       [](Tensors t) { return resize(t[0], {1, 7, 3}, {.mode = linear, .align_corners = true}); }},
  };
}

/// Small whole numbers with many ties, as the script makes them.
Array pattern(const Extents& shape, size_t seed) {
  std::vector<double> values(std::reduce(shape.begin(), shape.end(), 1L, std::multiplies()));
  for (size_t i = 5 * seed; double& value : values) {
    value = static_cast<double>(i * i % 23 % 7) - 3;
    ++i;
  }
  return make_array(f64, shape, values);
}

TEST(Spatial, GivesPyTorchsResultsAndGradients) {
  auto recorded = nlohmann::json::parse(std::ifstream(INGOT_TEST_DATA "/spatial.json"));
  ASSERT_EQ(recorded.size(), expressions().size());
  Module module("spatial");
  for (const auto& expression : expressions()) {
    module.entry(expression.first, [&](Entry& e) {
      std::vector<Tensor> operands;
      for (const Extents& shape : recorded.at(expression.first)[0].get<std::vector<Extents>>())
        operands.push_back(
            e.input(std::to_string(operands.size()), f64, Shape(shape.begin(), shape.end())));
      Tensor y = expression.second(operands);
      Tensor loss = sum(y * e.input(std::to_string(operands.size()), f64, y.shape()));
      e.output("y0", y);
      int count = 0;
      for (const Tensor& slope : grad(loss, operands))
        e.output("y" + std::to_string(++count), slope);
    });
  }

  Interpreter interpreter(module);
  runtime::Context context(compile(module).load());
  for (const auto& [name, record] : recorded.items()) {
    auto shapes = record[0].get<std::vector<Extents>>();
    shapes.push_back(record[1][0][0].get<Extents>()); // the result's gradient
    Arrays inputs;
    for (size_t seed = 0; seed < shapes.size(); ++seed)
      inputs[std::to_string(seed)] = pattern(shapes[seed], seed);
    for (const Arrays& outputs :
         {interpreter.call(name, inputs), call_guarded(context, name, inputs)}) {
      ASSERT_EQ(outputs.size(), record[1].size()) << name;
      for (size_t i = 0; i < outputs.size(); ++i)
        EXPECT_TRUE(agree(outputs.at("y" + std::to_string(i)),
                          make_array(f64, record[1][i][0], record[1][i][1]), Accuracy::combined))
            << name << ", output " << i;
    }
  }
}

Array line(const std::vector<double>& values) {
  return make_array(f32, {1, 1, std::ssize(values)}, values);
}

void expect_line(const std::vector<Array>& inputs, Tensor (*expression)(Tensors),
                 const std::vector<double>& expected) {
  EXPECT_TRUE(agree(evaluate(inputs, expression), line(expected), Accuracy::exact));
}

TEST(Spatial, AnInfiniteInputReachesOnlyItsOwnWindows) {
  expect_line({line({1, HUGE_VAL, 1, 1, 1}), line({1, 1, 1})},
              [](Tensors t) { return conv(t[0], t[1], {.padding = 1}); },
              {HUGE_VAL, HUGE_VAL, HUGE_VAL, 3, 2});
  expect_line({line({HUGE_VAL, 1, 1}), line({1, 1, 1})},
              [](Tensors t) { return conv_transpose(t[0], t[1], {.stride = 2}); },
              {HUGE_VAL, HUGE_VAL, HUGE_VAL, 1, 2, 1, 1});
}

TEST(Spatial, AnInfiniteWeightGivesNaNOnlyBeyondTheEdges) {
  expect_line({line({1, 1, 1}), line({HUGE_VAL, 1, 1})},
              [](Tensors t) { return conv(t[0], t[1], {.padding = 1}); },
              {NAN, HUGE_VAL, HUGE_VAL});
  expect_line({line({1, 1}), line({HUGE_VAL, 1, 1})},
              [](Tensors t) { return conv_transpose(t[0], t[1], {.stride = 2}); },
              {HUGE_VAL, 1, HUGE_VAL, 1, NAN});
}

TEST(Spatial, MaxPoolingPassesNaNAndGivesTheGradientToTheFirst) {
  Array x = line({1, NAN, 2, 2, -HUGE_VAL, -HUGE_VAL, NAN, NAN});
  expect_line({x}, [](Tensors t) { return max_pool(t[0], 2); }, {NAN, 2, -HUGE_VAL, NAN});
  expect_line({x}, [](Tensors t) { return grad(sum(max_pool(t[0], 2)), t[0]); },
              {0, 1, 1, 0, 1, 0, 1, 0});
}

TEST(Spatial, AnAxisShorterThanItsWindowGivesNoWindows) {
  Module module("short");
  Dim n = module.dim("n", {.max = 9});
  module.entry("main", [&](Entry& e) {
    e.output("y", conv(e.input("x", f32, {1, 1, n}), ones(f32, {2, 1, 4})));
  });
  runtime::Context context(compile(module).load());
  EXPECT_EQ(call_guarded(context, "main", {{"x", line({1, 2})}}).at("y").shape(),
            (Extents{1, 2, 0}));
}

} // namespace
} // namespace ingot::testing
