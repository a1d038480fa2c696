// Estimators for the digits and Fashion-MNIST. The harness compiles one module at a time.
#include <ingot/classic.h>

using namespace ingot;

#ifndef CLUSTERS
#define CLUSTERS 10
#endif

namespace {
constexpr std::int64_t pixels = 784, images = 60'000, classes = 10;
}

INGOT_MODULE(pipeline, m) {
  const Dim rows = m.dim("rows", {.max = 2000});
  const preprocess::StandardScaler scaler(m / "scaler", 64);
  const preprocess::PCA pca(m / "pca", 64, 32);
  const classic::LogisticRegression logistic(m / "logistic", 32, classes);
  m.entry("fit", [&](Entry& e) {
    const Tensor z = pca.fit_transform(scaler.fit_transform(e.input("x", f32, {rows, 64})));
    logistic.fit(z, e.input("label", i32, {rows}));
  });
  m.entry("predict", [&](Entry& e) {
    e.output("probs", logistic.predict_proba(pca(scaler(e.input("x", f32, {rows, 64})))));
  });
}

INGOT_MODULE(kmeans, m) {
  const Dim rows = m.dim("rows", {.max = images});
  const classic::KMeans kmeans(m, pixels, CLUSTERS, {.max_iter = 20});
  m.entry("fit", [&](Entry& e) {
    const Tensor x = e.input("x", f32, {rows, pixels});
    kmeans.fit(x, e.input("init", f32, {CLUSTERS, pixels}));
    e.output("inertia", kmeans.inertia);
    e.output("iterations", cast(kmeans.n_iter, f32));
  });
}

INGOT_MODULE(neighbors, m) {
  const Dim rows = m.dim("rows", {.max = images});
  const classic::KNeighborsClassifier knn(m, pixels, classes, images);
  m.entry("fit", [&](Entry& e) {
    const Tensor x = e.input("x", f32, {rows, pixels});
    knn.fit(x, e.input("label", i32, {rows}));
  });
  m.entry("predict", [&](Entry& e) {
    e.output("probs", knn.predict_proba(e.input("x", f32, {rows, pixels})));
  });
}
