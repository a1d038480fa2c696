// Low-rank adaptation (Hu et al., 2021). docs/lora.md has the whole way from a text to a model.
#pragma once

#include <ingot/module.h>

namespace ingot::nn {

/// The defaults are PEFT's.
struct LoRAOptions {
  std::int64_t rank = 8;
  /// The change is scaled by alpha / rank.
  double alpha = 8;
  /// Of the inputs of A, inside with_dropout().
  double dropout = 0;
  /// Whether the weights are [in, out], as in GPT-2, rather than [out, in].
  bool fan_in_fan_out = false;
};

/// Freezes each weight W, and has it read as W + alpha / rank * B A from now on, in whatever layer
/// holds it. A product with it does not form that sum. Keep this, or a copy, while entry points are
/// added.
///
/// For "NAME.weight" it declares `NAME.lora_A.weight` [rank, in], uniform within 1/sqrt(in) at
/// first, and `NAME.lora_B.weight` [out, rank], zeros at first.
class LoRA {
public:
  LoRA(const Scope& scope, const std::vector<Variable>& weights, const LoRAOptions& options = {},
       Location location = Location::current());

  /// A and then B, for each weight in order: what an optimizer should train.
  std::vector<Variable> parameters() const;

  /// Gives the result of `forward`, in whose products the dropout is on.
  Tensor with_dropout(const std::function<Tensor()>& forward) const;

  /// Adds each change to its stored weight, and sets B to zeros. The weights cannot have a storage.
  void merge(Location location = Location::current()) const;

private:
  struct State;
  std::shared_ptr<State> state_;
};

/// The matrices under `scope` that these layers hold, in the order of their declarations. As with
/// PEFT's `target_modules`, "q_proj" picks each "....q_proj.weight". The end of a matrix's own name
/// picks it too. A name that picks nothing is an error.
std::vector<Variable> weights_of(const Scope& scope, const std::vector<std::string>& layers,
                                 Location location = Location::current());

/// Makes each variable under `scope` an output, named without that prefix. Adapted weights come out
/// merged, and those with a storage in their own type.
void output_variables(Entry& entry, const Scope& scope, Location location = Location::current());

} // namespace ingot::nn
