// The random numbers that agents draw from a key, for record.py.
#include <ingot/ingot.h>

using namespace ingot;

INGOT_MODULE(noise, m) {
  const Dim count = m.dim("count", {.max = 1024});
  m.entry("main", [&](Entry& e) {
    const Tensor key = e.input("key", u64, {}), index = e.input("index", i64, {count});
    e.output("keys", random_fold_in(key, index));
    e.output("normal", random_normal(key, f32, {count}));
  });
}
