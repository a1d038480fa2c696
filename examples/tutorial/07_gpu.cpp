#include <ingot/ingot.h>
using namespace ingot;

INGOT_MODULE(circle, m) {
  m.entry("area", [&](Entry& e) {
    // The centres of 2000 × 2000 cells, from -1 to 1 on each side.
    Tensor x = (cast(arange(2000), f32) + 0.5) / 1000 - 1;
    Tensor y = reshape(x, {2000, 1});
    Tensor inside = x * x + y * y < square(e.input("radius", f32, {}));
    e.output("area", 4 * mean(cast(inside, f32)));
  });
}
