// Softmax and layer norm over the rows of a `-D ROWS=...` by `-D COLUMNS=...` matrix.
#include <ingot/ingot.h>
using namespace ingot;

#ifndef ROWS
#define ROWS 4096
#endif
#ifndef COLUMNS
#define COLUMNS 1024
#endif

INGOT_MODULE(rows, m) {
  m.entry("softmax", [&](Entry& e) { e.output("y", softmax(e.input("x", f32, {ROWS, COLUMNS}))); });

  Variable weight = m.parameter("weight", f32, {COLUMNS}, init::uniform(0.5, 1.5));
  Variable bias = m.parameter("bias", f32, {COLUMNS}, init::uniform(-1, 1));
  m.entry("layer norm", [&](Entry& e) {
    Tensor x = e.input("x", f32, {ROWS, COLUMNS});
    Tensor scale = 1 / sqrt(var(x, -1, true) + 1e-5);
    e.output("y", (x - mean(x, -1, true)) * scale * weight + bias);
  });
}
