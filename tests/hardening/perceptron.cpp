// Two layers, whose arithmetic is exact for small integers.
#include <ingot/ingot.h>
using namespace ingot;

INGOT_MODULE(perceptron, m) {
  Dim batch = m.dim("batch", {.max = 512});
  Variable first = m.parameter("first", f32, {64, 64}),
           second = m.parameter("second", f32, {64, 8});
  Variable low = m.state("low", f32, {8}), high = m.state("high", f32, {8});

  m.entry("predict", [&](Entry& e) {
    Tensor y = matmul(relu(matmul(e.input("x", f32, {batch, 64}), first)), second);
    e.output("y", y + low + high);
  });
  // Changes two variables, and not the result.
  m.entry("shift", [&](Entry&) {
    low.assign(low - 1);
    high.assign(high + 1);
  });
}
