// The types that ops give: promotion, broadcasting and result shapes.
#include "tests/frontend/support.h"

namespace ingot::test {
namespace {

using DslTypes = Dsl;

TEST_F(DslTypes, SizesAreEqualOnlyWhenProvablySo) {
  EXPECT_TRUE((batch + 1) * seq == seq * batch + seq);
  EXPECT_TRUE(batch * 6 / 3 == 2 * batch);
  EXPECT_TRUE(batch / 2 * 2 != batch);
  EXPECT_EQ(((4 * batch + 3) % 2).constant(), 1);
  EXPECT_EQ((Dim(-7) / 2).constant(), -4);
  EXPECT_EQ((batch / 0).constant(), 0);
  EXPECT_EQ(batch.constant(), std::nullopt);
  EXPECT_EQ(to_string({2 * batch - 1, minimum(seq, 4), maximum(seq, seq + 1)}),
            "[2*batch - 1, min(4, seq), seq + 1]");
}

TEST_F(DslTypes, ATensorDescribesItself) {
  in_entry([&] {
    Tensor x = input(i16, {batch, 3});
    EXPECT_EQ(x.dtype(), i16);
    EXPECT_EQ(x.rank(), 2);
    EXPECT_TRUE(x.shape() == Shape({batch, 3}));
    EXPECT_TRUE(x.dim(-2) == batch);
    EXPECT_TYPE(x, "i16[batch, 3]");
  });
}

TEST_F(DslTypes, TensorsMeetInTheNarrowestTypeOfTheHigherKind) {
  const std::array<DType, 3> cases[] = {{boolean, i8, i8}, {i8, i32, i32},  {u8, u64, u64},
                                        {u8, i8, i16},     {u16, i8, i32},  {u32, i32, i64},
                                        {u8, i64, i64},    {i64, f32, f32}, {boolean, f64, f64},
                                        {f32, f64, f64},   {u64, f32, f32}};
  in_entry([&] {
    for (auto [a, b, expected] : cases) {
      SCOPED_TRACE(to_string(a) + " and " + to_string(b));
      EXPECT_EQ((input(a) + input(b)).dtype(), expected);
      EXPECT_EQ((input(b) + input(a)).dtype(), expected);
    }
  });
}

TEST_F(DslTypes, NumbersAndSizesRaiseOnlyTheKind) {
  in_entry([&] {
    EXPECT_TYPE(input(u8) + 1, "u8[]");
    EXPECT_TYPE(input(i16) * batch, "i16[]");
    EXPECT_TYPE(0.1 * input(f32), "f32[]");
    EXPECT_TYPE(input(f64) - 0.5F, "f64[]");
    EXPECT_TYPE(input(i64) * 0.5, "f32[]");
    EXPECT_TYPE(input(boolean) + 1, "i64[]");
    EXPECT_TYPE(input(boolean) ^ true, "bool[]");
    EXPECT_TYPE(Operand(0.5).tensor(), "f32[]");
    EXPECT_TYPE(Operand(batch).tensor(), "i64[]");
  });
}

TEST_F(DslTypes, SomeOpsChooseTheirOwnElementType) {
  in_entry([&] {
    Tensor i = input(i8, {3});
    for (Tensor y : {i / i, sqrt(i), exp(i), log(i), tanh(i), softmax(i), log_softmax(i)})
      EXPECT_TYPE(y, "f32[3]");
    for (Tensor y : {i == 0, i != 0, i<0.5, i <= i, 0> i, i >= 0})
      EXPECT_TYPE(y, "bool[3]");
    for (Tensor y : {-i, abs(i), relu(i), maximum(i, 0), i >> 1, i & 1, stop_gradient(i)})
      EXPECT_TYPE(y, "i8[3]");
    EXPECT_TYPE(sum(i), "i64[]");
    EXPECT_TYPE(sum(i > 0), "i64[]");
    EXPECT_TYPE(prod(input(u8, {3})), "u64[]");
    EXPECT_TYPE(max(i), "i8[]");
    EXPECT_TYPE(mean(i), "f32[]");
    EXPECT_TYPE(where(i, input(f64), 0), "f64[3]");
    EXPECT_TYPE(cast(i, boolean), "bool[3]");
  });
}

TEST_F(DslTypes, BroadcastingAlignsTheLastAxes) {
  in_entry([&] {
    EXPECT_TYPE(input(f32, {batch, 3}) + input(f32, {3}), "f32[batch, 3]");
    EXPECT_TYPE(input(f32, {batch, 1, 3}) * input(f32, {seq, 1}), "f32[batch, seq, 3]");
    EXPECT_TYPE(input(f32, {1}) + input(f32, {0}), "f32[0]");
    EXPECT_TYPE(input(f32, {batch}) + input(f32, {5}), "f32[5]");
    EXPECT_TYPE(where(input(boolean, {2, 1, 1}), input(f32, {3, 1}), input(f32, {4})),
                "f32[2, 3, 4]");
    EXPECT_TYPE(broadcast_to(input(f32, {1, 3}), {2, seq, 3}), "f32[2, seq, 3]");
  });
}

TEST_F(DslTypes, Creation) {
  in_entry([&] {
    EXPECT_TYPE(zeros(u8, {batch, 0}), "u8[batch, 0]");
    EXPECT_TYPE(ones(boolean, {}), "bool[]");
    EXPECT_TYPE(full(f64, {2, seq}, 1), "f64[2, seq]");
    EXPECT_TYPE(arange(seq - 1), "i64[seq - 1]");
    EXPECT_TYPE(constant<bool>({2, 1}, {true, false}), "bool[2, 1]");
    EXPECT_TYPE(random_bits(7, {batch}), "u32[batch]");
    EXPECT_TYPE(random_uniform(input(u64), f64, {batch, 2}), "f64[batch, 2]");
  });
}

TEST_F(DslTypes, Reductions) {
  in_entry([&] {
    Tensor x = input(f32, {batch, seq, 3});
    EXPECT_TYPE(sum(x), "f32[]");
    EXPECT_TYPE(sum(x, -1), "f32[batch, seq]");
    EXPECT_TYPE(min(x, {2, 0}), "f32[seq]");
    EXPECT_TYPE(mean(x, 1, true), "f32[batch, 1, 3]");
    EXPECT_TYPE(max(x, Axes::all(), true), "f32[1, 1, 1]");
    EXPECT_TYPE(sum(x, {}), "f32[batch, seq, 3]");
  });
}

TEST_F(DslTypes, ShapesAndIndexing) {
  in_entry([&] {
    Tensor x = input(f32, {batch, seq, 6});
    EXPECT_TYPE(reshape(x, {-1, 3}), "f32[2*batch*seq, 3]");
    EXPECT_TYPE(reshape(x, {batch, -1}), "f32[batch, 6*seq]");
    EXPECT_TYPE(transpose(x), "f32[6, seq, batch]");
    EXPECT_TYPE(transpose(x, {0, -1, 1}), "f32[batch, 6, seq]");
    EXPECT_TYPE(expand_dims(x, {-1, 0}), "f32[1, batch, seq, 6, 1]");
    EXPECT_TYPE(take(x, input(i32, {4, 5}), 1), "f32[batch, 4, 5, 6]");
    EXPECT_TYPE(take(x, 0, -1), "f32[batch, seq]");
    EXPECT_TYPE(take(x, input(u8, {4})), "f32[4]");
  });
}

TEST_F(DslTypes, Products) {
  in_entry([&] {
    Tensor vector = input(f32, {3}), matrix = input(f32, {3, 5});
    EXPECT_TYPE(matmul(vector, vector), "f32[]");
    EXPECT_TYPE(matmul(vector, matrix), "f32[5]");
    EXPECT_TYPE(matmul(input(f64, {batch, 3}), vector), "f64[batch]");
    EXPECT_TYPE(matmul(input(i32, {batch, seq, 3}), matrix), "f32[batch, seq, 5]");
    EXPECT_TYPE(matmul(input(f32, {batch, 1, 2, 3}), input(f32, {seq, 3, 5})),
                "f32[batch, seq, 2, 5]");
  });
}

TEST_F(DslTypes, AGradientHasTheTypeOfItsInput) {
  Variable used = m.parameter("used", f64, {3}), stopped = m.parameter("stopped", f32, {});
  in_entry([&] {
    Tensor x = input(f32, {batch, 1});
    Tensor loss = sum(x * used) * stop_gradient(stopped);
    EXPECT_TYPE(grad(loss, x), "f32[batch, 1]");
    EXPECT_TYPE(grad(loss, used), "f64[3]");
    EXPECT_TYPE(grad(loss, input(f32, {seq})), "f32[seq]");
    EXPECT_THAT(depends_on(loss, {used, stopped}), testing::ElementsAre(true, false));
  });
}

} // namespace
} // namespace ingot::test
