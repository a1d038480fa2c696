// A C++ program as a user of release 0.1 wrote it. Add to it, but do not change it: if it stops
// working, the fault is Ingot's. Options are given by position too, since their order is promised.
#include <ingot/compiler.h>
#include <ingot/import.h>
#include <ingot/ingot.h>
#include <ingot/interpreter.h>
#include <ingot/text.hpp>
#include <ingot/train.hpp>

#include <cmath>
#include <iostream>

using namespace ingot;

namespace {

void require(bool holds, const char* what) {
  if (!holds)
    throw std::runtime_error(what);
}

Module line() {
  Module m("line");
  const Dim batch = m.dim("batch", DimBounds{0, 8, false});
  const nn::Linear layer(m / "layer", 4, 1);
  m.entry("predict", [&](Entry& e) { e.output("y", layer(e.input("x", f32, {batch, 4}))); });
  optim::AdamW adam(m / "adam", m.parameters(), {.lr = 0.05, .weight_decay = 0});
  m.entry("train", [&](Entry& e) {
    const Tensor x = e.input("x", f32, {batch, 4});
    const Tensor loss = mean(square(layer(x) - sum(x, 1, true)));
    adam.step(loss);
    e.output("loss", loss);
  });
  return m;
}

void fit_a_sum() {
  const Module module = line();
  const runtime::Arrays inputs{{"x", runtime::Array({1, 4}, std::vector<float>{1, 0, 0.5, 0})}};
  const runtime::Weights weights =
      compile(module, CompileOptions{"host", "renamed", 0, true}).load();
  runtime::Context context(weights, runtime::ContextOptions{1, {{"batch", 4}}, false});
  auto predicted = [&](auto&& caller) {
    const runtime::Array y = caller.call("predict", inputs).at("y");
    return y.values<float>()[0];
  };
  require(weights.model().name() == "renamed", "the name");
  require(std::abs(predicted(context) - predicted(Interpreter(module))) < 1e-6, "the interpreter");

  runtime::Dataset rows;
  rows.add_csv("rows.csv", {{"x"}});
  runtime::Trainer(runtime::Context(weights), rows, {.epochs = 1000}).run();
  require(std::abs(predicted(context) - 1.5) < 0.01, "the fit");
  try {
    context.call("absent", {});
  } catch (const runtime::StatusError& error) {
    require(error.status() == INGOT_NOT_FOUND, "the status");
    return;
  }
  require(false, "the error");
}

void import_and_tokenize() {
  ImportedModel imported = import_hugging_face("../frontend/import/data/gpt2", ImportOptions{f32});
  require(imported.weights(imported.module.parameters().front().name()).has_value(), "the import");
  quantize(imported.module, Storage::q8_0);
  const auto tokenizer = runtime::Tokenizer::open("../runtime/text/data/gpt2.json");
  require(tokenizer.decode(tokenizer.encode("Hello, w\u00f6rld").ids) == "Hello, w\u00f6rld",
          "the text");
}

} // namespace

int main() try {
  fit_a_sum();
  import_and_tokenize();
  return 0;
} catch (const std::exception& error) {
  std::cerr << "failed: " << error.what() << '\n';
  return 1;
}
