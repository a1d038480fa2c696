#include "tests/compiler/harness.h"

namespace ingot::testing {
namespace {

using enum Accuracy;
using Shapes = std::pair<Shape, Shape> (*)(Case&);

/// A symbolic size that stays small.
Dim few(const Case& c) { return minimum(c.n, Dim(2)); }

CaseSpec convolution(const char* name, Shapes shapes, const ConvOptions& options,
                     const DTypes& dtypes = {f32}) {
  return {name, dtypes, combined, [=](Case& c) {
            Tensor x = c.input(shapes(c).first);
            return conv(x, c.input(shapes(c).second), options);
          }};
}

const Family convolutions("convolutions", [] {
  using P = std::pair<Shape, Shape>;
  std::vector<CaseSpec> cases{
      convolution("symbolic_sides", [](Case& c) { return P{{1, 2, c.n / 4, c.m}, {3, 2, 3, 3}}; },
                  {.padding = 1}, {f64}),
      convolution("strided", [](Case& c) { return P{{few(c), 2, 5, c.m}, {7, 2, 3, 3}}; },
                  {.stride = 2, .padding = {1, 0}, .padding_after = {0, 2}}),
      convolution("pointwise", [](Case& c) { return P{{few(c), c.m, 3, 7}, {9, c.m, 1, 1}}; }, {}),
      convolution("skips_elements", [](Case& c) { return P{{2, 2, c.m}, {3, 2, 2}}; },
                  {.stride = 4, .padding = 3, .dilation = 6}, {f64, i32}),
      convolution("symbolic_window",
                  [](Case& c) { return P{{1, 2, c.m}, {2, 2, minimum(c.n, Dim(4)) + 1}}; },
                  {.stride = 3}),
      convolution("depthwise", [](Case& c) { return P{{few(c), 2, 4, c.m}, {2, 1, 3, 3}}; },
                  {.stride = {1, 2}, .padding = 1, .groups = 2}),
      convolution("depthwise_in_bands", [](Case&) { return P{{1, 2, 35, 7}, {2, 1, 3, 3}}; },
                  {.stride = 2, .padding = 1, .groups = 2}, {f64}),
      convolution("depthwise_wide", [](Case&) { return P{{1, 2, 3, 69}, {2, 1, 2, 5}}; },
                  {.stride = {3, 2}, .padding = {1, 2}, .groups = 2}),
      convolution("grouped_3d", [](Case& c) { return P{{few(c), 4, 3, 4, 5}, {4, 2, 2, 2, 3}}; },
                  {.stride = {1, 2, 1}, .padding = 1, .dilation = {2, 1, 1}, .groups = 2}, {f64}),
      convolution("short_sums", [](Case&) { return P{{1, 9, 3, 4}, {8, 9, 3, 3}}; },
                  {.padding = 1})};
  auto add = [&](const char* name, const DTypes& dtypes, Tensor (*build)(Case&)) {
    cases.push_back({name, dtypes, combined, build});
  };
  add("epilogue", {f32, bf16}, [](Case& c) {
    Tensor x = c.input({2, 2, c.m});
    return tanh(conv(x, c.weight({5, 2, 3}), {.bias = c.weight({5})}));
  });
  add("channels_last", {f32}, [](Case& c) {
    Tensor x = transpose(c.input({2, c.m, 3}), {0, 2, 1});
    return transpose(conv(x, c.input({5, 3, 3}), {.padding = 1}), {0, 2, 1});
  });
  add("transposed", {f64}, [](Case& c) {
    Tensor x = c.input({1, 4, 2, c.m});
    return conv_transpose(x, c.input({4, 2, 3, 4}),
                          {.stride = {2, 4}, .padding = 1, .output_padding = 1, .groups = 2});
  });
  add("weight_gradient", {f32}, [](Case& c) {
    Tensor w = zeros(c.dtype, {4, 2, 3}), y = conv(c.input({2, 4, c.m}), w, {.groups = 2});
    return grad(sum(y * c.input(y.shape())), w);
  });
  add("depthwise_transposed", {f32, i32}, [](Case& c) {
    Tensor x = c.input({few(c), 2, 9, c.m});
    return conv_transpose(x, c.input({2, 1, 4, 3}), {.stride = 2, .padding = {1, 0}, .groups = 2});
  });
  add("depthwise_weight_gradient", {f32}, [](Case& c) {
    Tensor w = zeros(c.dtype, {2, 1, 3, 3});
    Tensor y = conv(c.input({few(c), 2, 3, 37}), w, {.stride = 2, .padding = 1, .groups = 2});
    return grad(sum(y * c.input(y.shape())), w);
  });
  return cases;
});

const Family pooling("pooling", [] {
  return std::vector<CaseSpec>{
      {"max",
       {f32, f64, i16},
       rounded,
       [](Case& c) {
         return max_pool(c.input({1, 2, c.n / 4, c.m}), 3, {.stride = 2, .padding = 1});
       }},
      {"max_overlapping",
       {f64},
       rounded,
       [](Case& c) {
         return max_pool(c.input({1, few(c), 4, c.m}), 3, {.stride = 1, .padding = 1});
       }},
      {"max_with_gaps",
       {f64},
       rounded,
       [](Case& c) {
         return max_pool(c.input({1, few(c), c.m}), 2,
                         {.stride = 3, .padding = 1, .ceil_mode = true});
       }},
      {"max_dilated",
       {f64},
       rounded,
       [](Case& c) {
         return max_pool(c.input({few(c), 3, c.m}), 2,
                         {.stride = 3, .padding = 1, .dilation = 2, .ceil_mode = true});
       }},
      {"max_3d",
       {f32},
       rounded,
       [](Case& c) { return max_pool(c.input({few(c), 1, 4, 3, c.m}), {2, 1, 2}); }},
      {"average", floats, combined,
       [](Case& c) {
         return avg_pool(c.input({1, few(c), 5, c.m}), 3,
                         {.stride = 2, .padding = 1, .ceil_mode = true});
       }},
      {"nearest",
       {f32, u8},
       exact,
       [](Case& c) { return resize(c.input({1, 2, 3, c.m + 1}), {5, c.n}); }},
      {"linear", floats, combined, [](Case& c) {
         return resize(c.input({2, 1, minimum(c.n, Dim(4)) + 1, 4}), {3, c.m},
                       {.mode = ResizeMode::linear});
       }}};
});

} // namespace
} // namespace ingot::testing
