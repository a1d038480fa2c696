#include <ingot/halide.h>
#include <ingot/ingot.h>
using namespace ingot;

// The median of each sample and its two neighbours.
const halide::Op median3{
    .name = "median3",
    .shape = [](const halide::Shapes& in) { return Shape{in[0][0]}; },
    .define =
        [](halide::Definition& d) {
          Halide::Func in = Halide::BoundaryConditions::repeat_edge(d.inputs[0]), out;
          Halide::Var i;
          out(i) = max(min(in(i - 1), in(i)), min(max(in(i - 1), in(i)), in(i + 1)));
          d.schedule_cpu = [=]() mutable { out.vectorize(i, 8); };
          return out;
        }};

INGOT_MODULE(despike, m) {
  Dim samples = m.dim("samples", {.min = 1, .max = 48000});
  m.entry("filter", [&](Entry& e) {
    Tensor x = e.input("x", f32, {samples});
    Tensor smooth = median3({x});
    e.output("smooth", smooth);
    e.output("spikes", x - smooth);
  });
}
