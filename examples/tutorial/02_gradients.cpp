#include <ingot/ingot.h>
using namespace ingot;

INGOT_MODULE(curve, m) {
  Dim points = m.dim("points", {.max = 1000});
  m.entry("derivatives", [&](Entry& e) {
    Tensor x = e.input("x", f32, {points});
    Tensor slope = grad(sum(x * sin(x)), x);
    e.output("slope", slope);
    e.output("bend", grad(sum(slope), x));
  });
}
