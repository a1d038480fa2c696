// A bilateral filter in Halide, in front of a classifier. The filter's two widths are parameters,
// and are trained with the rest: Halide derives the filter's gradients.
#include <ingot/halide.h>
#include <ingot/ingot.h>
using namespace ingot;

// From images [batch, height, width], and the widths in space and in brightness.
const halide::Op bilateral{
    .name = "bilateral",
    .shape = [](const halide::Shapes& inputs) { return inputs[0]; },
    .define =
        [](halide::Definition& d) {
          using namespace Halide;
          Func image = BoundaryConditions::repeat_edge(d.inputs[0]);
          Expr space = d.inputs[1](), brightness = d.inputs[2]();

          Var x, y, n;
          RDom r(-1, 3, -1, 3);
          Expr neighbour = image(x + r.x, y + r.y, n), step = neighbour - image(x, y, n);
          Expr weight = Halide::exp(-(r.x * r.x + r.y * r.y) / (2 * space * space) -
                                    step * step / (2 * brightness * brightness));
          Func weights, sums, filtered;
          weights(x, y, n) += weight;
          sums(x, y, n) += weight * neighbour;
          filtered(x, y, n) = sums(x, y, n) / weights(x, y, n);

          d.schedule_cpu = [=]() mutable { filtered.parallel(n).vectorize(x, 8); };
          d.schedule_gpu = [=]() mutable {
            Var xi, yi;
            filtered.gpu_tile(x, y, xi, yi, 16, 16).gpu_blocks(n);
          };
          return filtered;
        }};

INGOT_MODULE(denoise, m) {
  Dim batch = m.dim("batch", {.max = 256});
  // Logarithms keep the widths positive. They start so narrow that the filter does little.
  Variable space = m.parameter("log_space", f32, {}, init::constant(-0.7));
  Variable brightness = m.parameter("log_brightness", f32, {}, init::constant(-1.5));
  nn::Linear hidden(m / "hidden", 784, 64), out(m / "out", 64, 10);
  auto filter = [&](Tensor noisy) { return bilateral({noisy, exp(space), exp(brightness)}); };
  auto classify = [&](Tensor images) { return out(relu(hidden(reshape(images, {batch, 784})))); };

  m.entry("predict", [&](Entry& e) {
    e.output("probs", softmax(classify(filter(e.input("noisy", f32, {batch, 28, 28}))), -1));
  });

  optim::AdamW adam(m / "adam", m.parameters(), {.lr = 3e-3, .weight_decay = 0});
  m.entry("train", [&](Entry& e) {
    Tensor filtered = filter(e.input("noisy", f32, {batch, 28, 28}));
    Tensor error = mean(square(filtered - e.input("clean", f32, {batch, 28, 28})));
    adam.step(nn::cross_entropy(classify(filtered), e.input("label", i32, {batch})) + 10 * error);
    e.output("error", error);
  });
}
