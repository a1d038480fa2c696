// Convolutions between other layers, with enough channels for the CPU to choose their layouts and
// algorithms.
#include "tests/compiler/harness.h"

namespace ingot::testing {
namespace {

using enum Accuracy;

/// Winograd's algorithm may spread a NaN over its tile.
constexpr Domain finite{-1, 1, false};

Dim few(const Case& c) { return minimum(c.n, Dim(2)); }

/// Images in a buffer of the model's own, whose layout is free.
Tensor features(Case& c, const Dim& images, int channels, const Dim& height, const Dim& width,
                Domain domain = {}) {
  Tensor x = c.input({images, 2, height, width}, domain);
  return conv(x, c.weight({channels, 2, 1, 1})) / 2;
}

Tensor summary(Case& c, const Tensor& x) { return conv(x, c.weight({2, x.dim(1), 1, 1})) / 8; }

const Family channels_last("channels_last", [] {
  std::vector<CaseSpec> cases;
  auto add = [&](const char* name, const DTypes& dtypes, Tensor (*build)(Case&)) {
    cases.push_back({name, dtypes, combined, build});
  };
  add("strided", floats, [](Case& c) {
    Tensor x = features(c, few(c), 17, 3, c.m / 8);
    return summary(c, tanh(conv(x, c.input({19, 17, 3, 2}) / 8, {.stride = 2, .padding = 1})));
  });
  add("depthwise", {f32}, [](Case& c) {
    Tensor x = features(c, 1, 21, 4, c.m / 4);
    Tensor y = conv(x, c.weight({21, 1, 3, 3}), {.padding = 1, .groups = 21});
    return summary(c, x + y);
  });
  add("depthwise_strided", {f32}, [](Case& c) {
    Tensor x = features(c, few(c), 16, 5, 21);
    return summary(c, conv(x, c.input({16, 1, 3, 5}), {.stride = 2, .padding = 2, .groups = 16}));
  });
  add("max_pool", {f32}, [](Case& c) {
    return summary(c, max_pool(features(c, 1, 18, 5, c.m / 4), 3, {.stride = 2, .padding = 1}));
  });
  add("batch_statistics", {f32}, [](Case& c) {
    Tensor x = features(c, 2, 19, 4, c.m + 1, finite);
    return summary(c, (x - mean(x, {0, 2, 3}, true)) / (1 + var(x, {0, 2, 3}, true)));
  });
  return cases;
});

const Family winograd("winograd", [] {
  std::vector<CaseSpec> cases;
  auto add = [&](const char* name, Tensor (*build)(Case&)) {
    cases.push_back({name, {f32}, combined, build});
  };
  add("large_tiles", [](Case& c) {
    Tensor x = features(c, 1, 33, 11, 12, finite);
    Tensor y = conv(x, c.weight({33, 33, 3, 3}), {.bias = c.weight({33}), .padding = 1});
    return summary(c, x + y / 16);
  });
  add("small_tiles", [](Case& c) {
    Tensor x = features(c, 17, 48, 4, 4, finite);
    return summary(c, conv(x, c.weight({48, 48, 3, 3})) / 16);
  });
  add("symbolic_and_trained", [](Case& c) {
    Tensor x = features(c, few(c) / 2 + 1, 32, c.n / 8, c.m / 8, finite);
    return summary(c, conv(x, c.input({32, 32, 3, 3}, finite) / 8, {.padding = 1}));
  });
  add("grouped", [](Case& c) {
    Tensor x = features(c, 1, 64, 8, 8, finite);
    return summary(c, conv(x, c.weight({64, 32, 3, 3}), {.padding = 1, .groups = 2}) / 16);
  });
  return cases;
});

} // namespace
} // namespace ingot::testing
