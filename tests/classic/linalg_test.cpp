// Linear algebra by its defining equations, and the other parts of the DSL that estimators rest on.
#include "tests/support/backends.h"

#include <gmock/gmock.h>

namespace ingot::testing {
namespace {

using ::testing::Each;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Lt;
using ::testing::ThrowsMessage;

/// A compiled function of one input, whose first extent is a named size.
class Function {
public:
  Function(DType dtype, const std::function<Shape(Dim)>& shape,
           const std::function<Tensor(Tensor)>& f, std::int64_t largest = 64)
      : context_([&] {
          Module m("function");
          const Dim n = m.dim("n", {.max = largest});
          m.entry("main", [&](Entry& e) { e.output("y", f(e.input("x", dtype, shape(n)))); });
          return compile(m).load();
        }()) {}

  std::vector<double> operator()(const Array& x) {
    return elements(context_.call("main", {{"x", x}}).at("y"));
  }

private:
  runtime::Context context_;
};

Shape square_of(const Dim& n) { return {n, n}; }
Tensor identity_like(const Tensor& a) { return one_hot(arange(a.dim(-1)), a.dim(-1), a.dtype()); }
Tensor error(const Tensor& a, const Tensor& b) { return relu(max(abs(a - b))); }
Tensor gram(const Tensor& a) { return matmul(a, transpose(a)); }

TEST(Linalg, FactorsAndSolutionsMeetTheirEquations) {
  Function errors(f64, square_of, [](Tensor x) {
    const Tensor a = gram(x) + identity_like(x), lower = cholesky(tril(a) + triu(x, 1));
    const Tensor upper = transpose(lower), unit = tril(x / 8, -1) + identity_like(x);
    const Tensor column = sum(x, 0);
    return stack({error(gram(lower), a), error(lower, tril(lower)),
                  error(matmul(lower, solve_triangular(lower + triu(x, 1), x, {.lower = true})), x),
                  error(matmul(upper, solve_triangular(upper, column)), column),
                  error(matmul(lower, solve_triangular(upper, x, {.transpose = true})), x),
                  error(matmul(unit, solve_triangular(x / 8, x, {true, false, true})), x)});
  });
  Random random(0);
  for (const int n : {0, 1, 2, 7, 33})
    EXPECT_THAT(errors(random_array(random, f64, {n, n}, -1, 1)), Each(Lt(1e-12))) << n;
}

TEST(Linalg, EigenvectorsMeetTheirEquations) {
  for (const DType dtype : {f32, f64}) {
    Function errors(dtype, square_of, [](Tensor x) {
      const Tensor a = x + transpose(x), scale = max(abs(a)) + 1e-37;
      const auto [values, vectors] = eigh(tril(a));
      return stack({error(matmul(a, vectors) / scale, vectors * values / scale),
                    error(gram(vectors), identity_like(x)), error(values, sort(values)),
                    error(max(vectors, 0), max(abs(vectors), 0))});
    });
    Random random(0);
    const double most = tolerance(dtype, Accuracy::combined);
    for (const int n : {1, 2, 3, 16, 47}) {
      // The last three are zeros, have one eigenvalue that is not 0, and are all but such.
      for (const auto& [low, high] :
           {std::pair(-1.0, 1.0), {-1e-30, 1e-30}, {-1e30, 1e30}, {0, 0}, {1, 1}, {1, 1.00001}})
        EXPECT_THAT(errors(random_array(random, dtype, {n, n}, low, high)), Each(Lt(most)))
            << to_string(dtype) << ' ' << n << ' ' << high;
    }
  }
}

TEST(Linalg, ANaNSpreadsAndEnds) {
  Function values(f32, square_of, [](Tensor x) {
    const Autocast ignored(bf16);
    return isnan(eigh(x).values);
  });
  EXPECT_THAT(values(make_array(f32, {2, 2}, {1, 0, NAN, 1})), ElementsAre(1, 1));
}

TEST(Linalg, RefusesWhatHasNoAnswer) {
  const Array singular = make_array(f32, {2, 2}, {1, 1, 1, 0});
  EXPECT_THAT([&] { Function(f32, square_of, cholesky)(singular); },
              ThrowsMessage<Error>(HasSubstr("not positive definite, from its row 1 on")));
  auto solve = [](Tensor a) { return solve_triangular(a, a); };
  EXPECT_THAT([&] { Function(f32, square_of, solve)(singular); },
              ThrowsMessage<Error>(HasSubstr("0 on the diagonal, in row 1")));
}

TEST(Linalg, GradientsOfBatchesAgreeWithCentralDifferences) {
  auto pair_of = [](const Dim& n) { return Shape{2, n, n}; };
  Function errors(f64, pair_of, [](Tensor x) {
    auto f = [](Tensor t) {
      const Tensor a = t + identity_like(t) * (arange(t.dim(1)) + 9);
      const auto [values, vectors] = eigh(a);
      return stack({sum(sin(cholesky(a))), sum(sin(solve_triangular(a, take(t, 0, 0)))),
                    sum(sin(values)), sum(sin(vectors))});
    };
    const Tensor direction = random_normal(1, f64, x.shape());
    auto side = [&](Tensor h) { return f(x + h * direction) / (2 * h); };
    const Tensor differences = sum(vmap(side, constant<double>({2}, {1e-6, -1e-6})), 0);
    const Tensor weights = constant<double>({4}, {1, 2, 3, 4});
    return abs(sum(vjp(f(x), x, weights) * direction) - sum(differences * weights));
  });
  Random random(0);
  EXPECT_THAT(errors(random_array(random, f64, {2, 5, 5}, -1, 1)), Each(Lt(1e-6)));
}

TEST(TopK, OfLongLinesIsTheStartOfTheirOrder) {
  auto lines = [](const Dim& n) { return Shape{3, n}; };
  auto agrees = [](Tensor x) {
    return all(top_k(x, 5).indices == slice(argsort(x, -1, true), 1, {0, 5}));
  };
  Function is_same(f32, lines, agrees, 3000);
  Random random(0);
  for (const int n : {5, 17, 161, 2999}) {
    Array x = random_array(random, f32, {3, n}, -1, 1);
    EXPECT_THAT(is_same(x), ElementsAre(1)) << n;
    add_special_values(random, x, 8.0 / n, false);
    EXPECT_THAT(is_same(x), ElementsAre(1)) << n;
    EXPECT_THAT(is_same(make_array(f32, {3, n}, std::vector<double>(3 * n, -INFINITY))),
                ElementsAre(1));
  }
}

TEST(Blocks, CoverEachRowOnce) {
  Function sizes(
      i64, [](const Dim& n) { return Shape{n}; },
      [](Tensor x) {
        auto mark = [](const RowBlock& block, const Tensors& y) {
          return Tensors{block.put(y[0], block.of(y[0]) + block.start * 10 + block.count)};
        };
        return for_blocks(x.dim(0), 3, mark, {x})[0];
      });
  EXPECT_THAT(sizes(Array(i64, {0})), ElementsAre());
  EXPECT_THAT(sizes(Array(i64, {3})), ElementsAre(3, 3, 3));
  EXPECT_THAT(sizes(Array(i64, {7})), ElementsAre(3, 3, 3, 33, 33, 33, 61));
}

} // namespace
} // namespace ingot::testing
