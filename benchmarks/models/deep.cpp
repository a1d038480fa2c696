// A graph of about `-D DEEP_OPS=...` calls of the DSL. Its layers differ, so none shares its code.
#include <ingot/ingot.h>
using namespace ingot;

#ifndef DEEP_OPS
#define DEEP_OPS 1000
#endif

INGOT_MODULE(deep, m) {
  constexpr int ops_in_a_layer = 10, width = 48;
  Dim batch = m.dim("batch", {.max = 256});
  m.entry("main", [&](Entry& e) {
    Tensor x = e.input("x", f32, {batch, width});
    for (int layer = 0; layer < DEEP_OPS / ops_in_a_layer; ++layer) {
      Variable w = (m / layer).parameter("w", f32, {width, width});
      Tensor h = tanh(matmul(x, w) + layer);
      x = (x + h) / sqrt(sum(h * h, -1, true) + (layer + 0.5)) - h;
    }
    e.output("y", x);
  });
}
