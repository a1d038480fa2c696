// Functions that take a function on tensors, and change how it is run or differentiated. It can use
// the tensors around it. What it makes gets out only by being returned.
#pragma once

#include <ingot/tensor.h>

#include <functional>

namespace ingot {

struct VmapOptions {
  /// The axis to map over, for each tensor; by default the first of each.
  std::vector<int> in_axes = {};
  /// Where the results get that axis.
  int out_axis = 0;
};

/// What a loop over one axis of `xs` would give, stacked, but from ops on the whole batch. `f`
/// cannot assign variables.
Tensors vmap(const std::function<Tensors(const Tensors&)>& f, const Tensors& xs,
             const VmapOptions& options = {}, Location location = Location::current());
Tensor vmap(const std::function<Tensor(Tensor)>& f, const Operand& x,
            const VmapOptions& options = {});

/// `f()`, in which each variable reads as the tensor given for it and cannot be assigned. Inside
/// vmap(), this runs one network with many sets of weights.
Tensors with_values(const std::vector<Variable>& variables, const Tensors& values,
                    const std::function<Tensors()>& f, Location location = Location::current());
Tensor with_values(const std::vector<Variable>& variables, const Tensors& values,
                   const std::function<Tensor()>& f, Location location = Location::current());

/// `f()`. A gradient through it computes its inner values again, rather than have them kept.
Tensors checkpoint(const std::function<Tensors()>& f, Location location = Location::current());
Tensor checkpoint(const std::function<Tensor()>& f, Location location = Location::current());

/// `forward(xs)`, with a derivative of your own. `backward` gets the inputs, the outputs and the
/// outputs' gradients, and gives one for each input. Whatever else `forward` uses is differentiated
/// as usual. Neither can assign variables.
Tensors custom_vjp(
    const std::function<Tensors(const Tensors& xs)>& forward,
    const std::function<Tensors(const Tensors& xs, const Tensors& ys, const Tensors& gs)>& backward,
    const Tensors& xs, Location location = Location::current());
Tensor custom_vjp(const std::function<Tensor(Tensor x)>& forward,
                  const std::function<Tensor(Tensor x, Tensor y, Tensor g)>& backward,
                  const Operand& x);

} // namespace ingot
