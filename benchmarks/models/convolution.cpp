// A square 2-d convolution and its two gradients. Choose the sizes with `-D CONV_BATCH=...`.
#include <ingot/ingot.h>
using namespace ingot;

#ifndef CONV_BATCH
#define CONV_BATCH 8
#define CONV_INPUTS 64
#define CONV_OUTPUTS 64
#define CONV_SIDE 56
#define CONV_WINDOW 3
#define CONV_STRIDE 1
#define CONV_GROUPS 1
#endif

INGOT_MODULE(convolution, m) {
  const Shape images{CONV_BATCH, CONV_INPUTS, CONV_SIDE, CONV_SIDE};
  const Shape filters{CONV_OUTPUTS, CONV_INPUTS / CONV_GROUPS, CONV_WINDOW, CONV_WINDOW};
  const ConvOptions options{
      .stride = CONV_STRIDE, .padding = CONV_WINDOW / 2, .groups = CONV_GROUPS};

  m.entry("output", [&](Entry& e) {
    Tensor x = e.input("x", f32, images);
    Tensor w = e.input("w", f32, filters);
    ConvOptions with_bias = options;
    with_bias.bias = e.input("bias", f32, {CONV_OUTPUTS});
    e.output("y", conv(x, w, with_bias));
  });

  for (bool of_input : {true, false}) {
    m.entry(of_input ? "input_gradient" : "weight_gradient", [&](Entry& e) {
      Tensor x = e.input("x", f32, images);
      Tensor w = e.input("w", f32, filters);
      Tensor y = conv(x, w, options);
      e.output("gradient", grad(sum(y * e.input("dy", f32, y.shape())), of_input ? x : w));
    });
  }
}
