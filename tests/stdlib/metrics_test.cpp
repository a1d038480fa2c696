// Metrics against scikit-learn's, which data/record_metrics.py records.
#include "tests/frontend/support.h"
#include "tests/support/backends.h"

#include <cmath>

namespace ingot::testing {
namespace {

using namespace metrics;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsNan;
using Values = std::vector<double>;

class Metrics : public ::testing::Test {
protected:
  /// Compares each output with the recorded tensor of its name.
  void expect_recorded(const std::function<void(Entry&)>& build) {
    m.entry("main", build);
    for (const auto& [name, value] : runtime::Context(compile(m).load()).call("main", inputs))
      EXPECT_TRUE(agree(value, recorded.at(name), Accuracy::rounded)) << name;
  }

  /// The first axis is symbolic.
  Tensor input(Entry& e, const std::string& name) {
    const Array& value = inputs[name] = recorded.at(name);
    Shape shape(value.shape().begin(), value.shape().end());
    shape[0] = batch;
    return e.input(name, value.dtype(), shape);
  }

  const Arrays recorded = load_arrays(INGOT_TEST_DATA "/metrics.safetensors");
  Arrays inputs;
  Module m{"metrics"};
  Dim batch = m.dim("batch", {.max = 64});
};

TEST_F(Metrics, AccuracyAndConfusion) {
  expect_recorded([&](Entry& e) {
    Tensor logits = input(e, "logits"), labels = input(e, "labels");
    Tensor gaps = where(labels == 1, -100, labels);
    const LabelOptions last{.ignore_index = -100, .axis = -1};
    e.output("accuracy", accuracy(logits, labels));
    e.output("top_2", top_k_accuracy(logits, labels, 2));
    e.output("confusion", confusion_matrix(logits, labels, 6));
    e.output("kept.accuracy", accuracy(expand_dims(logits, 0), expand_dims(gaps, 0), last));
    e.output("kept.top_2", top_k_accuracy(transpose(logits), gaps, 2, {-100, 0}));
    e.output("kept.confusion",
             confusion_matrix(expand_dims(logits, 0), expand_dims(gaps, 0), 6, last));
  });
}

TEST_F(Metrics, PredictedClassesServeAsWellAsLogits) {
  expect_recorded([&](Entry& e) {
    Tensor predicted = cast(argmax(input(e, "logits"), 1), u8), labels = input(e, "labels");
    e.output("accuracy", accuracy(predicted, labels));
    e.output("kept.accuracy", accuracy(predicted, labels, {.ignore_index = 1}));
    e.output("kept.confusion", confusion_matrix(predicted, labels, 6, {.ignore_index = 1}));
    e.output("binary.confusion", confusion_matrix(predicted > 1, labels > 1, 2));
  });
}

TEST_F(Metrics, ScoresOfEachAverage) {
  expect_recorded([&](Entry& e) {
    Tensor logits = input(e, "logits"), labels = input(e, "labels");
    auto scores = [&](const std::string& name, const Tensor& matrix, ScoreOptions options) {
      e.output(name,
               stack({precision(matrix, options), recall(matrix, options), f1(matrix, options)}));
    };
    Tensor matrix = confusion_matrix(logits, labels, 6);
    scores("micro", matrix, {Average::micro});
    scores("macro", matrix, {Average::macro});
    scores("weighted", cast(matrix, f64), {Average::weighted});
    scores("none", matrix, {Average::none});
    Tensor binary = confusion_matrix(argmax(logits, 1) > 1, labels > 1, 2);
    scores("binary.1", binary, {});
    scores("binary.0", binary, {.pos_label = 0});
  });
}

TEST_F(Metrics, R2OfOneBatch) {
  expect_recorded([&](Entry& e) {
    Tensor prediction = input(e, "prediction"), target = input(e, "target");
    e.output("r2", r2(prediction, target));
    Tensors each;
    for (int i = 0; i < 4; ++i)
      each.push_back(r2(take(prediction, i, 1), take(target, i, 1)));
    e.output("r2.each", stack(each));
  });
}

TEST_F(Metrics, R2FromTheSumsOfBatches) {
  expect_recorded([&](Entry& e) {
    Tensors predictions = split(input(e, "prediction"), {1, 1, 17});
    Tensors targets = split(input(e, "target"), {1, 1, 17});
    Tensor sums = zeros(f64, {4, 4});
    for (size_t i = 0; i < targets.size(); ++i)
      sums = sums + r2_sums(predictions[i], targets[i]);
    e.output("r2", r2_from_sums(sums));
    e.output("r2.each", vmap([](const Tensor& one) { return r2_from_sums(one); }, transpose(sums)));
  });
}

TEST(MetricEdges, TopKBreaksTiesAsArgmaxDoes) {
  // The order of the classes is 1, 3, 0, 2 and 4.
  const Array logits = make_array(f32, {5}, {2, NAN, 2, NAN, -HUGE_VAL});
  auto places = [](const Tensors& x) {
    Tensors hits;
    for (int label = 0; label < 5; ++label) {
      hits.push_back(accuracy(x[0], label));
      for (int k = 1; k <= 6; ++k)
        hits.back() = hits.back() + top_k_accuracy(x[0], label, k);
    }
    return stack(hits);
  };
  EXPECT_THAT(elements(evaluate({logits}, places)), ElementsAre(4, 7, 3, 5, 2));
}

TEST(MetricEdges, NothingToMeasure) {
  auto all = [](const Tensors& x) {
    Tensor matrix = confusion_matrix(x[0], x[1], 3), one = ones(f32, {1});
    return stack({accuracy(x[0], x[1]), top_k_accuracy(x[0], x[1], 2), r2(x[0], x[0]), r2(one, one),
                  r2_from_sums(r2_sums(x[0], x[0])), r2(full(f32, {2}, NAN), ones(f32, {2})),
                  f1(matrix, {Average::macro}), f1(matrix, {Average::weighted})});
  };
  EXPECT_THAT(elements(evaluate({Array(f32, {0, 3}), Array(i32, {0})}, all)),
              ElementsAre(IsNan(), IsNan(), IsNan(), IsNan(), IsNan(), IsNan(), 0, 0));
}

TEST_F(Metrics, AClassOutOfRangeFailsTheCall) {
  m.entry("main", [&](Entry& e) {
    Tensor predicted = e.input("predicted", i32, {});
    e.output("matrix", confusion_matrix(predicted, e.input("label", i32, {}), 3));
  });
  runtime::Context context(compile(m).load());
  auto error_for = [&](double predicted, double label) {
    return test::error_of([&] {
      context.call("main", {{"predicted", make_array(i32, {}, {predicted})},
                            {"label", make_array(i32, {}, {label})}});
    });
  };
  EXPECT_THAT(error_for(3, 0), HasSubstr("prediction 3 is out of range for 3 classes"));
  EXPECT_THAT(error_for(0, -1), HasSubstr("label -1 is out of range for 3 classes"));
}

class MetricErrors : public test::Dsl {};

TEST_F(MetricErrors, NameTheUsersLine) {
  in_entry([&] {
    Tensor x = input(f32, {batch, 3}), label = input(i32, {batch}), matrix = input(i64, {3, 3});
    EXPECT_MISTAKE(accuracy(x, x), "metrics::accuracy: needs logits [N, classes, ...] and integer "
                                   "labels [N, ...], not f32[batch, 3] and f32[batch, 3]");
    EXPECT_MISTAKE(accuracy(x > 0, x),
                   "metrics::accuracy: needs labels that are integers or bools, not f32[batch, 3]");
    EXPECT_MISTAKE(top_k_accuracy(x, label, 0),
                   "metrics::top_k_accuracy: k must be at least 1, not 0");
    EXPECT_MISTAKE(confusion_matrix(x, label, 4),
                   "metrics::confusion_matrix: needs 4 classes along axis 1, not f32[batch, 3]");
    EXPECT_MISTAKE(f1(matrix),
                   "metrics::f1: Average::binary needs 2 classes, not 3; choose another average");
    EXPECT_MISTAKE(precision(input(i64, {2, 2}), {.pos_label = 2}),
                   "metrics::precision: pos_label must be 0 or 1, not 2");
    EXPECT_MISTAKE(recall(x), "metrics::recall: needs a confusion matrix [classes, classes], not "
                              "f32[batch, 3]");
    EXPECT_MISTAKE(r2(input(f32, {batch, 1}), label),
                   "metrics::r2: needs two tensors of one shape, not f32[batch, 1] and i32[batch]");
    EXPECT_MISTAKE(r2_from_sums(input(f32, {4})),
                   "metrics::r2_from_sums: needs f64[4] or f64[4, outputs], as r2_sums gives, not "
                   "f32[4]");
  });
}

} // namespace
} // namespace ingot::testing
