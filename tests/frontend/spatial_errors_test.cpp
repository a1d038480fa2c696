// The shapes of convolution, pooling and resizing, and their mistakes.
#include "tests/frontend/support.h"

namespace ingot::test {
namespace {

using Spatial = Dsl;

TEST_F(Spatial, ExtentsStaySymbolic) {
  in_entry([&] {
    Tensor x = input(f32, {batch, 4, seq, 2 * seq}), w = input(f32, {4, 4, 3, 3});
    EXPECT_EQ(conv(x, w, {.padding = 1}).shape(), x.shape());
    EXPECT_EQ(max_pool(x, 2).shape(), (Shape{batch, 4, seq / 2, seq}));
    EXPECT_EQ(conv_transpose(x, w, {.stride = 2, .padding = 1, .output_padding = 1}).shape(),
              (Shape{batch, 4, 2 * seq, 4 * seq}));
    EXPECT_TYPE(resize(cast(x, u8), {seq, 5}, {.mode = ResizeMode::linear}),
                "f32[batch, 4, seq, 5]");
  });
}

TEST_F(Spatial, ShrunkenExtentsCanBeFlattened) {
  in_entry([&] {
    Tensor y = conv(input(f32, {1, 1, seq, seq}), input(f32, {1, 1, 3, 3}));
    EXPECT_EQ(reshape(y, {-1}).dim(0), (seq - 2) * (seq - 2));
  });
}

TEST_F(Spatial, AConvolutionNamesBothShapes) {
  in_entry([&] {
    Tensor x = input(f32, {batch, 4, 8}), w = input(f32, {6, 4, 3});
    const std::string both = "conv: cannot convolve f32[batch, 4, 8] with ";
    EXPECT_MISTAKE(conv(x, input(f32, {6, 4, 3, 3})), both + "f32[6, 4, 3, 3]: their ranks differ");
    EXPECT_MISTAKE(conv(x, input(f32, {6, 4, 0})), both + "f32[6, 4, 0]: the window is empty");
    EXPECT_MISTAKE(conv(x, w, {.groups = 4}),
                   both + "f32[6, 4, 3]: 6 channels do not make 4 groups");
    EXPECT_MISTAKE(conv(x, w, {.groups = 0}),
                   both + "f32[6, 4, 3]: 6 channels do not make 0 groups");
    EXPECT_MISTAKE(conv(x, w, {.groups = 2}),
                   both + "f32[6, 4, 3]: the weight takes 8 channels, not 4");
    EXPECT_MISTAKE(conv(x, w, {.bias = input(f32, {4})}),
                   both + "f32[6, 4, 3]: the bias must be [6], not f32[4]");
    EXPECT_MISTAKE(conv_transpose(x, w), "conv_transpose: cannot convolve f32[batch, 4, 8] with "
                                         "f32[6, 4, 3]: the weight takes 6 channels, not 4");
  });
}

TEST_F(Spatial, OptionsAreChecked) {
  in_entry([&] {
    Tensor x = input(f32, {batch, 4, 8}), w = input(f32, {4, 4, 3});
    EXPECT_MISTAKE(conv(input(f32, {4, 8}), w),
                   "conv: needs a batch, channels and 1 to 3 spatial axes, not f32[4, 8]");
    EXPECT_MISTAKE(conv(x, w, {.stride = {1, 2}}),
                   "conv: stride has 2 values, but f32[batch, 4, 8] has 1 spatial axes");
    EXPECT_MISTAKE(conv(x, w, {.stride = 0}), "conv: stride must be at least 1, not 0");
    EXPECT_MISTAKE(conv(x, w, {.padding = -1}), "conv: padding must be at least 0, not -1");
    EXPECT_MISTAKE(conv(x, w, {.padding = 1, .dilation = 5}),
                   "conv: a window of 11 does not fit axis 2 of f32[batch, 4, 8], which is 10 with "
                   "its padding");
    EXPECT_MISTAKE(
        conv_transpose(x, w, {.output_padding = 1}),
        "conv_transpose: output_padding must be below the stride or the dilation, not 1");
    EXPECT_MISTAKE(conv_transpose(x, w, {.padding = 5}),
                   "conv_transpose: cannot convolve f32[batch, 4, 8] with f32[4, 4, 3]: the "
                   "padding leaves nothing of axis 2");
    EXPECT_MISTAKE(max_pool(x, 0), "max_pool: window must be at least 1, not 0");
    EXPECT_MISTAKE(max_pool(x > 0, 2), "max_pool: is not defined for bool[batch, 4, 8]");
    EXPECT_MISTAKE(avg_pool(x, 3, {.padding = 2}),
                   "avg_pool: a padding of 2 is more than half a window of 3");
  });
}

TEST_F(Spatial, SoIsAResize) {
  in_entry([&] {
    Tensor x = input(f32, {batch, 4, 8});
    EXPECT_MISTAKE(resize(x, {3, 3}),
                   "resize: cannot resize the 1 spatial axes of f32[batch, 4, 8] to [3, 3]");
    EXPECT_MISTAKE(resize(x, {3}, {.align_corners = true}),
                   "resize: align_corners needs the linear mode");
    EXPECT_MISTAKE(resize(input(f32, {1, 1, 0}), {3}),
                   "resize: needs at least 1 element along each axis, not 0");
  });
}

} // namespace
} // namespace ingot::test
