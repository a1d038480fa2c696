// A classifier without dropout or batch norm, whose optimizer's state is sharded.
#include <ingot/ingot.h>
using namespace ingot;

INGOT_MODULE(sharded, m) {
  Dim batch = m.dim("batch", {.max = 64});
  nn::Sequential net{nn::Linear(m / 0, 4, 9), nn::tanh, nn::Linear(m / 2, 9, 3)};
  optim::AdamW adam(m / "adam", m.parameters(), {.lr = 1e-2});
  optim::DataParallel optimizer(m, adam, batch, {.shard_state = true});

  for (const std::string name : {"train", "evaluate"}) {
    m.entry(name, [&](Entry& e) {
      Tensor logits = net(e.input("x", f32, {batch, 4})), label = e.input("label", i32, {batch});
      Tensor loss = nn::cross_entropy(logits, label);
      e.output("loss", loss);
      if (name == "train")
        optimizer.step(loss);
      else
        e.output("confusion", metrics::confusion_matrix(logits, label, 3));
    });
  }
  m.entry("summarize", [&](Entry& e) { e.output("rows", sum(e.input("confusion", i64, {3, 3}))); });
}
