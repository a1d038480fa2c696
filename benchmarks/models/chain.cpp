// Ten elementwise ops on `-D CHAIN_LENGTH=...` floats.
#include <ingot/ingot.h>
using namespace ingot;

#ifndef CHAIN_LENGTH
#define CHAIN_LENGTH (1 << 24)
#endif

INGOT_MODULE(chain, m) {
  m.entry("main", [&](Entry& e) {
    Tensor x = e.input("x", f32, {CHAIN_LENGTH});
    Tensor a = sqrt(abs(x * 1.5 + 0.25));
    e.output("y", minimum(maximum(a - x, -1) * x + a, 4) / 3);
  });
}
