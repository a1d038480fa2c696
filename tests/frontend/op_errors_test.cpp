// A mistake in an op names the user's line, the op, what was expected and what came.
#include "tests/frontend/support.h"

namespace ingot::test {
namespace {

using OpErrors = Dsl;

TEST_F(OpErrors, AProductNamesTheLineTheOpAndBothShapes) {
  const int first_line = __LINE__;
  auto build = [&](Entry& e) {
    Tensor x = e.input("x", f32, {batch, 784});
    Tensor w = e.input("w", f32, {780, 256});
    e.output("y", matmul(x, w));
  };
  EXPECT_EQ(error_of([&] { m.entry("main", build); }),
            at(__FILE__, first_line + 4,
               "matmul: cannot multiply f32[batch, 784] by f32[780, 256]: "
               "the inner extents 784 and 780 differ"));
}

TEST_F(OpErrors, SoDoesAnOperator) {
  const int first_line = __LINE__;
  auto build = [&](Entry& e) {
    Tensor x = e.input("x", f32, {batch, 784});
    Tensor w = e.input("w", f32, {780, 256});
    e.output("y", x + w);
  };
  EXPECT_EQ(
      error_of([&] { m.entry("main", build); }),
      at(__FILE__, first_line + 4, "add (+): cannot broadcast f32[batch, 784] with f32[780, 256]"));
}

TEST_F(OpErrors, Products) {
  in_entry([&] {
    Tensor x = input(f32, {2, 3, 3}), flags = input(boolean, {3});
    EXPECT_MISTAKE(matmul(x, 2), "matmul: cannot multiply f32[2, 3, 3] by f32[]: "
                                 "a scalar has no axis to sum over");
    EXPECT_MISTAKE(matmul(x, input(f32, {4, 3, 3})),
                   "matmul: cannot multiply f32[2, 3, 3] by f32[4, 3, 3]: "
                   "the leading axes do not broadcast");
    EXPECT_MISTAKE(matmul(flags, flags),
                   "matmul: needs numbers of one type, not bool[3] and bool[3]");
  });
}

TEST_F(OpErrors, ExtentsThatTheBoundsKeepApart) {
  in_entry([&] {
    Tensor x = input(f32, {seq});
    EXPECT_MISTAKE(x * input(f32, {17}), "multiply (*): cannot broadcast f32[seq] with f32[17]");
    EXPECT_MISTAKE(x < input(f32, {seq + 1}),
                   "less (<): cannot broadcast f32[seq] with f32[seq + 1]");
    EXPECT_MISTAKE(where(x > 0, input(f32, {20}), 0),
                   "where: cannot broadcast bool[seq] with f32[20] with f32[]");
  });
}

TEST_F(OpErrors, ElementTypes) {
  in_entry([&] {
    Tensor x = input(f32, {3}), flag = input(boolean), byte = input(u8);
    EXPECT_MISTAKE(x & x, "bitwise_and (&): is not defined for f32[3]");
    EXPECT_MISTAKE(-flag, "negative (-): is not defined for bool[]");
    EXPECT_MISTAKE(pow(byte > 0, true), "pow: is not defined for bool[]");
    EXPECT_MISTAKE(input(u64) - input(i8),
                   "subtract (-): no integer type holds both u64 and i8; cast one of them");
    EXPECT_MISTAKE(byte + 256, "add (+): 256 does not fit in u8");
    EXPECT_MISTAKE(maximum(byte, -1), "maximum: -1 does not fit in u8");
    EXPECT_MISTAKE(byte * batch, "multiply (*): the size batch may not fit in u8");
    EXPECT_MISTAKE(~x, "invert (~): is not defined for f32[3]");
    EXPECT_MISTAKE(bitcast(x, f16),
                   "bitcast: cannot read f32[3] as f16: it needs two numeric types of one width");
  });
}

TEST_F(OpErrors, Slicing) {
  in_entry([&] {
    Tensor x = input(f32, {4, 3}), y = input(f32, {2, 2}), i = input(i32, {5, 2});
    EXPECT_MISTAKE(slice(x, 0, {.step = 0}), "slice: cannot take steps of 0");
    EXPECT_MISTAKE(
        slice(x, 0, {batch - 2}),
        "slice: the bound batch - 2 may count from either end; keep it on one side with maximum()");
    EXPECT_MISTAKE(dynamic_slice(x, 0, i, 2),
                   "dynamic_slice: needs an integer scalar to start at, not i32[5, 2]");
    EXPECT_MISTAKE(dynamic_slice(x, 0, 0, 5),
                   "dynamic_slice: 5 elements do not fit in an axis of extent 4");
    EXPECT_MISTAKE(update_slice(x, 0, 0, y),
                   "update_slice: cannot put f32[2, 2] into f32[4, 3] along axis 0");
    EXPECT_MISTAKE(split(x, 2, 1),
                   "split: axis 1 of f32[4, 3] does not divide into 2 equal sections");
    EXPECT_MISTAKE(concatenate({x, y}),
                   "concatenate: cannot join f32[4, 3] and f32[2, 2] along axis 0");
    EXPECT_MISTAKE(pad(x, {{1, 1}}),
                   "pad: needs a width for each axis of f32[4, 3], not 1 of them");
    EXPECT_MISTAKE(pad(y, {{2, 0}, {}}, PadMode::reflect),
                   "pad: cannot reflect 2 elements where there are 1 beside the edge");
    EXPECT_MISTAKE(squeeze(x, 1), "squeeze: axis 1 of f32[4, 3] does not have the extent 1");
    EXPECT_MISTAKE(top_k(x, 4), "top_k: cannot take 4 elements of 3");
    EXPECT_MISTAKE(take_along_axis(x, i, 1),
                   "take_along_axis: indices of i64[5, 2] do not fit f32[4, 3] apart from axis 1");
  });
}

TEST_F(OpErrors, Einsum) {
  in_entry([&] {
    Tensor x = input(f32, {4, 3});
    EXPECT_MISTAKE(einsum("ij,jk", {x}), "einsum: 'ij,jk' names 2 operands, but there are 1");
    EXPECT_MISTAKE(einsum("i", {x}), "einsum: 'i' in 'i' does not fit f32[4, 3]");
    EXPECT_MISTAKE(einsum("i1", {x}), "einsum: 'i1' in 'i1' is not letters with at most one '...'");
    EXPECT_MISTAKE(einsum("ij->k", {x}),
                   "einsum: the output of 'ij->k' repeats 'k', or no operand has it");
    EXPECT_MISTAKE(einsum("ii", {x}),
                   "einsum: 'ii' in 'ii' gives f32[4, 3] the extent 3, where another axis has 4");
  });
}

TEST_F(OpErrors, Axes) {
  in_entry([&] {
    Tensor x = input(f32, {batch, 3});
    EXPECT_MISTAKE(sum(x, 2), "sum: axis 2 is out of range for f32[batch, 3]");
    EXPECT_MISTAKE(softmax(x, -3), "softmax: axis -3 is out of range for f32[batch, 3]");
    EXPECT_MISTAKE(x.dim(2), "dim: axis 2 is out of range for f32[batch, 3]");
    EXPECT_MISTAKE(mean(x, {1, -1}), "mean: axis -1 of f32[batch, 3] is named twice");
    EXPECT_MISTAKE(transpose(x, 0), "transpose: [0] does not name each axis of f32[batch, 3] once");
    EXPECT_MISTAKE(expand_dims(x, 3), "expand_dims: axis 3 is out of range for f32[batch, 3]");
    EXPECT_MISTAKE(expand_dims(x, Axes::all()), "expand_dims: needs a list of axes");
  });
}

TEST_F(OpErrors, Shapes) {
  in_entry([&] {
    Tensor x = input(f32, {2, 3});
    EXPECT_MISTAKE(reshape(x, {5}), "reshape: cannot reshape f32[2, 3] to [5]");
    EXPECT_MISTAKE(reshape(x, {4, -1}), "reshape: cannot reshape f32[2, 3] to [4, -1]");
    EXPECT_MISTAKE(reshape(x, {-1, -1}), "reshape: only one extent of [-1, -1] can be -1");
    EXPECT_MISTAKE(reshape(x, {0, -1}), "reshape: the -1 in [0, -1] could be any extent");
    EXPECT_MISTAKE(reshape(x, {-2, -3}), "reshape: the extent -2 of f32[-2, -3] is negative");
    EXPECT_MISTAKE(broadcast_to(x, {3}), "broadcast_to: cannot broadcast f32[2, 3] to [3]");
    EXPECT_MISTAKE(broadcast_to(x, {2, 1}), "broadcast_to: cannot broadcast f32[2, 3] to [2, 1]");
  });
}

TEST_F(OpErrors, Creation) {
  const Dim foreign = Module("other").dim("width", {.max = 4});
  in_entry([&] {
    EXPECT_MISTAKE(arange(batch - 1),
                   "arange: the extent batch - 1 of i64[batch - 1] may be negative");
    EXPECT_MISTAKE(zeros(u8, Shape(9, 1)),
                   "zeros: u8[1, 1, 1, 1, 1, 1, 1, 1, 1] has more than 8 axes");
    EXPECT_MISTAKE(ones(u8, {batch, 1LL << 35}), "ones: u8[batch, 34359738368] can hold more than "
                                                 "the limit of 17592186044416 elements");
    EXPECT_MISTAKE(zeros(f32, {foreign}),
                   "zeros: the size width is not made of this module's named sizes");
    EXPECT_MISTAKE(input(f32) + foreign,
                   "add (+): the size width is not made of this module's named sizes");
    EXPECT_MISTAKE(full(u8, {2}, 300), "full: cast: 300 does not fit in u8");
    EXPECT_MISTAKE(constant<float>({3}, {1, 2}), "constant: 2 values do not fill f32[3]");
    EXPECT_MISTAKE(random_bits(input(i64), {2}), "random_bits: needs a key of u64[], not i64[]");
    EXPECT_MISTAKE(random_uniform(1, i32, {2}),
                   "random_uniform: needs a floating-point type, not i32");
  });
}

TEST_F(OpErrors, IndicesAndChecks) {
  in_entry([&] {
    Tensor x = input(f32, {3});
    EXPECT_MISTAKE(take(x, x), "take: needs integer indices, not f32[3]");
    EXPECT_MISTAKE(take(x, 0, 1), "take: axis 1 is out of range for f32[3]");
    EXPECT_MISTAKE(check(x, "no"), "check: needs a condition of bool, not f32[3]");
    EXPECT_MISTAKE(check(x > 0, "no", {1, 2, 3, 4, 5}),
                   "check: a message can show at most 4 values, not 5");
    EXPECT_MISTAKE(check(x > 0, "{}", {x}),
                   "check: a message shows integers that broadcast to bool[3], not f32[3]");
    EXPECT_MISTAKE(check(x > 0, "{}", {arange(4)}),
                   "check: a message shows integers that broadcast to bool[3], not i64[4]");
  });
}

TEST_F(OpErrors, Gradients) {
  in_entry([&] {
    Tensor x = input(f32, {3}), i = input(i32);
    EXPECT_MISTAKE(grad(x, x), "grad: needs a floating-point scalar to differentiate, not f32[3]");
    EXPECT_MISTAKE(grad(i, x), "grad: needs a floating-point scalar to differentiate, not i32[]");
    EXPECT_MISTAKE(grad(sum(x * i), i),
                   "grad: i32[] has no gradient, since it is not floating-point");
  });
}

TEST_F(OpErrors, TensorsOutOfPlace) {
  Tensor stale;
  in_entry([&] {
    EXPECT_MISTAKE(exp(stale), "exp: the tensor was never given a value");
    stale = input(f32);
  });
  EXPECT_MISTAKE(exp(stale),
                 "exp: tensors exist only while an entry point or an initialiser is being built");
  in_entry([&] {
    EXPECT_MISTAKE(
        exp(stale),
        "exp: the tensor belongs to another entry point; to share code, put it in a function");
  });
}

Tensor inner_layer(const Operand& x) {
  CallSite site("inner", x.location());
  if (x.tensor().rank() == 0)
    site.fail("needs an axis");
  return sum(x, 1);
}

Tensor outer_layer(const Operand& x) {
  CallSite site("outer", x.location());
  return inner_layer(exp(x));
}

TEST_F(OpErrors, TheOutermostCallSiteGivesTheLine) {
  in_entry([&] {
    Tensor scalar = input(f32), vector = input(f32, {3});
    EXPECT_MISTAKE(inner_layer(scalar), "inner: needs an axis");
    EXPECT_MISTAKE(outer_layer(scalar), "outer: inner: needs an axis");
    EXPECT_MISTAKE(outer_layer(vector), "outer: sum: axis 1 is out of range for f32[3]");
    EXPECT_MISTAKE(sum(vector, 1), "sum: axis 1 is out of range for f32[3]");
  });
}

} // namespace
} // namespace ingot::test
