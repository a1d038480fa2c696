// Ops that are written in Halide. docs/extending.md has an example and the rules.
//
// Halide's first dimension is the innermost, so a tensor [batch, height, width] is a Func (x, y,
// n).
#pragma once

#include <Halide.h>
#include <ingot/tensor.h>

#include <functional>

namespace ingot::halide {

/// A vector for which a position that is too large is an error, rather than a crash.
template <typename T>
struct List : std::vector<T> {
  const T& operator[](std::size_t position) const {
    if (position >= this->size())
      throw Error("it uses [" + std::to_string(position) + "] of a list of " +
                  std::to_string(this->size()) + " inputs or extents");
    return this->at(position);
  }
};

using Shapes = List<List<Dim>>;

/// What an op is defined from, and where it leaves its schedules.
struct Definition {
  /// Each starts at 0. f16 and bf16 come as f32, and bool as u8.
  List<Halide::ImageParam> inputs;
  /// The result's extents, in Halide's order.
  List<Halide::Expr> extents;

  /// The one for the target is called after the definition has returned, so capture Funcs and Vars
  /// by value. Where it is missing, an autoscheduler takes its place.
  std::function<void()> schedule_cpu, schedule_gpu;
};

struct Op {
  std::string name;
  /// The result's shape, from those of the inputs. It may throw to refuse them.
  std::function<Shape(const Shapes& inputs)> shape;
  /// Gives the result, whose type is the Func's. It is called several times, up to when the model
  /// is compiled, and has to make new Funcs each time.
  std::function<Halide::Func(Definition&)> define;
  /// From the inputs, the result and its gradient, gives one for each input. By default Halide
  /// derives them with propagate_adjoints.
  std::function<Tensors(const Tensors& xs, const Tensor& y, const Tensor& g)> gradient = {};

  Tensor operator()(const Tensors& inputs, Location location = Location::current()) const;
};

} // namespace ingot::halide
