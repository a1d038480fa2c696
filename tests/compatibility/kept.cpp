// The model whose files are kept. Its numbers are simple enough to check with plain loops.
#include <ingot/ingot.h>
using namespace ingot;

INGOT_MODULE(kept, m) {
  Dim batch = m.dim("batch", {.max = 8});
  Dim slots = m.dim("slots", {.min = 1, .max = 4, .per_context = true});
  auto counting = [](double step) {
    return [step](Tensor, DType dtype, const Shape& shape) {
      return cast(reshape(arange(shape[0] * shape[1]), shape) % 128, dtype) * step;
    };
  };

  // A packed weight and a trained one: y = x fixed^T + bias.
  Variable fixed = m.parameter("fixed", f32, {20, 4}, counting(0.25));
  Variable bias = m.parameter("bias", f32, {20}, init::constant(1));
  auto net = [&](Entry& e) {
    return matmul(e.input("x", f32, {batch, 4}), transpose(fixed.value())) + bias.value();
  };
  m.entry("predict", [&](Entry& e) { e.output("y", net(e)); });

  optim::SGD descent(m / "sgd", {bias}, {.lr = 0.1, .momentum = 0.5});
  m.entry("train", [&](Entry& e) {
    Tensor loss = mean(square(net(e)));
    descent.step(loss);
    e.output("loss", loss);
  });

  // Blocks, a cache and a check: adds the last number of a row to each slot.
  Variable table = m.parameter("table", f32, {2, 128}, counting(1));
  table.store_as(Storage::q8_0);
  Variable totals = m.cache("totals", f32, {slots});
  m.entry("add", [&](Entry& e) {
    Tensor row = take(table.value(), e.input("row", i32, {}), 0);
    totals.assign(totals.value() + slice(row, 0, {.start = 127}));
    e.output("totals", totals.value());
  });
}
