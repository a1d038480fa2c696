// Mistakes that show while the graph is built.
#include "tests/frontend/support.h"

#include <ingot/classic.h>

namespace ingot::test {
namespace {

using ClassicMistakes = Dsl;

TEST_F(ClassicMistakes, InOptions) {
  EXPECT_MISTAKE(preprocess::PCA(m / "a", 3, 4),
                 "preprocess::PCA: cannot find 4 components in 3 features");
  EXPECT_MISTAKE(classic::KMeans(m / "b", 3, 0),
                 "classic::KMeans: clusters must be above 0, not 0");
  EXPECT_MISTAKE(classic::GaussianNB(m / "c", 3, 1),
                 "classic::GaussianNB: needs at least two classes");
  EXPECT_MISTAKE(classic::Ridge(m / "d", 3, {.alpha = -1}),
                 "classic::Ridge: alpha must be 0 or more, not -1");
  EXPECT_MISTAKE(preprocess::OneHotEncoder(m / "e", {}),
                 "preprocess::OneHotEncoder: features must be above 0, not 0");
}

TEST_F(ClassicMistakes, InShapes) {
  const classic::Ridge ridge(m / "ridge", 3);
  const classic::LogisticRegression logistic(m / "logistic", 3, 2);
  in_entry([&] {
    const Tensor x = input(f32, {batch, 3}), column = input(f32, {batch, 1});
    EXPECT_MISTAKE(ridge.predict(column), "classic::Ridge: needs [rows, 3], not f32[batch, 1]");
    EXPECT_MISTAKE(ridge.fit(x, column),
                   "classic::Ridge: needs targets [batch], not f32[batch, 1]");
    EXPECT_MISTAKE(logistic.fit(x, sum(x, 1)),
                   "classic::LogisticRegression: needs an integer label for each row of f32[batch, "
                   "3], not f32[batch]");
    EXPECT_MISTAKE(cholesky(input(f32, {2, 3})), "cholesky: needs square matrices, not f32[2, 3]");
    EXPECT_MISTAKE(solve_triangular(input(f32, {2, 2}), input(f32, {3})),
                   "solve_triangular: cannot solve f32[2, 2] for f32[3]");
  });
}

TEST_F(ClassicMistakes, WithValues) {
  const Variable w = m.parameter("w", f32, {2});
  auto read = [&] { return w.value(); };
  in_entry([&] {
    const Tensor fitting = input(f32, {2}), other = input(f32, {3});
    EXPECT_MISTAKE(with_values({w}, {other}, read), "with_values: 'w' is f32[2], not f32[3]");
    EXPECT_MISTAKE(with_values({w}, {}, read), "with_values: has 0 tensors for 1 variables");
    auto write = [&] {
      EXPECT_MISTAKE(w.assign(0), "assign: 'w' cannot change inside with_values");
      return fitting;
    };
    with_values({w}, {fitting}, write);
  });
}

} // namespace
} // namespace ingot::test
