// Each estimator with its entry points NAME.fit and NAME.use, for estimators_test.py. A module is
// named after the data set whose sizes it has.
#include <ingot/classic.h>

#include <cmath>

using namespace ingot;
using namespace classic;
using namespace preprocess;

namespace {

class Cases {
public:
  Cases(Module& m, std::int64_t features)
      : m_(m), features_(features), rows_(m.dim("rows", {.max = 5000})) {}

  Tensor x(Entry& e) const { return e.input("x", f32, {rows_, features_}); }

  void fit(const std::string& name, const std::function<void(Entry&, Tensor)>& build) {
    m_.entry(name + ".fit", [&](Entry& e) {
      const Autocast ignored(bf16);
      build(e, x(e));
      for (const Variable& variable : (m_ / name).variables())
        e.output(variable.name().substr(name.size() + 1), variable);
    });
  }
  void use(const std::string& name, const std::function<void(Entry&, Tensor)>& build) {
    m_.entry(name + ".use", [&](Entry& e) { build(e, x(e)); });
  }

  template <typename T, typename... Arguments>
  T make(const std::string& name, const Arguments&... arguments) {
    return T(m_ / name, features_, arguments...);
  }

  template <typename T, typename... Arguments>
  void regressor(const std::string& name, const Shape& targets, const Arguments&... arguments) {
    const T model = make<T>(name, arguments...);
    Shape shape = targets;
    shape.insert(shape.begin(), rows_);
    fit(name, [&](Entry& e, Tensor x) { model.fit(x, e.input("y", f32, shape)); });
    use(name, [&](Entry& e, Tensor x) { e.output("y", model.predict(x)); });
  }

  template <typename T, typename... Arguments>
  void classifier(const std::string& name, const Arguments&... arguments) {
    const T model = make<T>(name, arguments...);
    fit(name, [&](Entry& e, Tensor x) { model.fit(x, e.input("y", i64, {rows_})); });
    use(name, [&](Entry& e, Tensor x) {
      e.output("y", model.predict(x));
      e.output("proba", model.predict_proba(x));
      if constexpr (requires { model.decision_function(x); })
        e.output("decision", model.decision_function(x));
      if constexpr (requires { model.neighbors; }) {
        const Neighbors found = model.neighbors.kneighbors(x);
        e.output("distances", found.distances);
        e.output("indices", found.indices);
      }
    });
  }

  template <typename T, typename... Arguments>
  void transformer(const std::string& name, const Arguments&... arguments) {
    const T model = make<T>(name, arguments...);
    fit(name, [&](Entry&, Tensor x) { model.fit(x); });
    use(name, [&](Entry& e, Tensor x) {
      e.output("y", model.transform(x));
      if constexpr (requires { model.inverse_transform(x); })
        e.output("back", model.inverse_transform(model.transform(x)));
      else
        e.output("labels", model.predict(x));
    });
  }

  const Dim& rows() const { return rows_; }

private:
  Module& m_;
  std::int64_t features_;
  Dim rows_;
};

void add_classifiers(Cases& cases, std::int64_t classes) {
  cases.classifier<LogisticRegression>("softmax", classes);
  cases.classifier<GaussianNB>("gaussian", classes);
  cases.classifier<KNeighborsClassifier>("knn", classes, 5000);
  cases.transformer<KMeans>("kmeans", classes);
  cases.transformer<PCA>("pca", classes);
}

} // namespace

INGOT_MODULE(diabetes, m) {
  Cases cases(m, 10);
  cases.regressor<LinearRegression>("linear", {});
  cases.regressor<Ridge>("ridge", {});
  cases.regressor<Ridge>("bare", {2},
                         RidgeOptions{.alpha = 0, .fit_intercept = false, .targets = 2});
  cases.regressor<ElasticNet>("elastic", {});
  cases.regressor<ElasticNet>("lasso", {2}, ElasticNetOptions{.l1_ratio = 1, .targets = 2});
  cases.regressor<KNeighborsRegressor>("knn", {}, 500,
                                       KNeighborsOptions{3, NeighborWeights::distance});
}

INGOT_MODULE(wine, m) {
  Cases cases(m, 13);
  add_classifiers(cases, 3);
  cases.classifier<LogisticRegression>("logistic", 2, LogisticRegressionOptions{.C = 10});
  cases.classifier<LogisticRegression>("free", 2,
                                       LogisticRegressionOptions{.C = INFINITY, .dtype = f64});
  cases.transformer<StandardScaler>("standard");
  cases.transformer<MinMaxScaler>("minmax", MinMaxScalerOptions{-1, 2, true});
  cases.transformer<PCA>("whiten", 5, PCAOptions{.whiten = true});

  const auto from_given = cases.make<KMeans>("given", 3);
  cases.fit("given", [&](Entry& e, Tensor x) { from_given.fit(x, e.input("init", f32, {3, 13})); });

  // A scaler, a PCA and a network in one artifact. The optimizer trains only the last.
  const Scope chain = m / "chain";
  const StandardScaler scaler(chain / 0, 13);
  const PCA pca(chain / 1, 13, 2);
  const nn::Sequential net{scaler, pca, nn::Linear(chain / 2, 2, 3)};
  const optim::Adam adam(m / "adam", chain.parameters(), {.lr = 0.1});
  cases.fit("chain", [&](Entry&, Tensor x) { pca.fit(scaler.fit_transform(x)); });
  cases.use("chain", [&](Entry& e, Tensor x) {
    e.output("components", pca(scaler(x)));
    e.output("y", argmax(net(x), 1));
    adam.step(nn::cross_entropy(net(x), e.input("label", i64, {cases.rows()})));
  });

  for (const bool ignores : {false, true}) {
    const std::string name = ignores ? "lenient" : "strict";
    const OneHotEncoder encoder(m / name, {3, 5}, {.ignore_unknown = ignores});
    m.entry(name + ".fit", [&](Entry& e) { encoder.fit(e.input("x", i64, {cases.rows(), 2})); });
    m.entry(name + ".use",
            [&](Entry& e) { e.output("y", encoder(e.input("x", i64, {cases.rows(), 2}))); });
  }
}

INGOT_MODULE(digits, m) {
  Cases cases(m, 64);
  add_classifiers(cases, 10);
  cases.classifier<MultinomialNB>("multinomial", 10);
}
