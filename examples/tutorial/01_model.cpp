#include <ingot/ingot.h>
using namespace ingot;

INGOT_MODULE(unit, m) {
  Dim rows = m.dim("rows", {.max = 1000});
  m.entry("normalize", [&](Entry& e) {
    Tensor x = e.input("x", f32, {rows, 2});
    Tensor length = sqrt(sum(x * x, -1, /*keepdims=*/true));
    e.output("y", x / length);
  });
}
