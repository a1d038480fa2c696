// Halide ops for the tests, each beside what it means in the DSL.
#pragma once

#include <ingot/halide.h>
#include <ingot/ingot.h>

namespace ingot::testing {

inline Shape same_as_first(const halide::Shapes& shapes) { return shapes[0]; }

/// [rows, columns] and a scalar: a blur of tanh(x * scale) down and along, with the edges repeated.
inline halide::Op blur(bool has_schedules) {
  return {"blur", same_as_first, [=](halide::Definition& d) {
            Halide::Var x("x"), y("y"), xi("xi"), yi("yi");
            Halide::Func edged = Halide::BoundaryConditions::repeat_edge(d.inputs[0]);
            Halide::Func bent("bent"), along("along"), both("both");
            bent(x, y) = Halide::tanh(edged(x, y) * d.inputs[1]());
            along(x, y) = bent(x - 1, y) + 2 * bent(x + 1, y);
            both(x, y) = along(x, y - 1) * along(x, y + 1);
            if (has_schedules) {
              d.schedule_cpu = [=]() mutable {
                both.split(y, y, yi, 4).parallel(y).vectorize(x, 8);
                along.compute_at(both, y).vectorize(x, 8);
                bent.compute_root();
              };
              d.schedule_gpu = [=]() mutable {
                both.gpu_tile(x, y, xi, yi, 8, 4);
                along.compute_at(both, x).gpu_threads(x, y);
                bent.compute_root().gpu_tile(x, xi, 16); // leaves a loop over y to the host
              };
            }
            return both;
          }};
}

inline Tensor blur_in_dsl(const Tensor& image, const Tensor& scale) {
  auto moved = [](const Tensor& t, int axis, int by) {
    return take(t, clip(arange(t.dim(axis)) + by, 0, t.dim(axis) - 1), axis);
  };
  Tensor bent = tanh(image * scale), along = moved(bent, 1, -1) + 2 * moved(bent, 1, 1);
  return moved(along, 0, -1) * moved(along, 0, 1);
}

/// [rows, columns] and [columns] to [rows]: the sum of exp(x) * weights.
inline const halide::Op weighted_sum{
    "weighted_sum", [](const halide::Shapes& shapes) { return Shape{shapes[0][0]}; },
    [](halide::Definition& d) {
      Halide::Var y("y");
      Halide::RDom r(0, d.inputs[0].width());
      Halide::Func total("total");
      total(y) = Halide::cast(d.inputs[0].type(), 0);
      total(y) += Halide::exp(d.inputs[0](r, y)) * d.inputs[1](r);
      return total;
    }};

} // namespace ingot::testing
