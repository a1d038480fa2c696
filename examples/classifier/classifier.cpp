// A classifier for a table of numbers: a scaler, a PCA and a logistic regression, fitted as one.
// The script `build` beside it takes a CSV file through it, to a C header and an object file.
#include <ingot/classic.h>

using namespace ingot;

#ifndef FEATURES
#define FEATURES 13
#endif
#ifndef CLASSES
#define CLASSES 3
#endif
#ifndef COMPONENTS
#define COMPONENTS std::min(FEATURES, 8)
#endif

INGOT_MODULE(classifier, m) {
  const Dim rows = m.dim("rows", {.max = 100'000}), batch = m.dim("batch", {.max = 256});
  const preprocess::StandardScaler scaler(m / "scaler", FEATURES);
  const preprocess::PCA pca(m / "pca", FEATURES, COMPONENTS);
  const classic::LogisticRegression logistic(m / "logistic", COMPONENTS, CLASSES);

  m.entry("fit", [&](Entry& e) {
    const Tensor x = e.input("x", f32, {rows, FEATURES});
    const Tensor z = pca.fit_transform(scaler.fit_transform(x));
    logistic.fit(z, e.input("label", i32, {rows}));
  });

  m.entry("predict", [&](Entry& e) {
    e.output("probs", logistic.predict_proba(pca(scaler(e.input("x", f32, {batch, FEATURES})))));
  });
}
