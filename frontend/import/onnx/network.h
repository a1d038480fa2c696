// A model that has been checked, and whose weights have been declared.
#pragma once

#include "frontend/import/onnx/value.h"

#include <ingot/onnx.h>

namespace ingot::onnx {

/// Who makes and who uses each of a model's slots.
struct Flow {
  explicit Flow(const Model& model);

  std::vector<const Node*> producers;
  std::vector<int> uses;
  /// For a value that has to be known while the graph is built, a node that needs it so.
  std::vector<const Node*> deciding;
};

/// The model with these outputs, or its own, arranged. Throws one Error for all that is not
/// implemented.
Model load(const std::filesystem::path& file, std::vector<std::string>& outputs);

class Network {
public:
  Network(const Scope& scope, const std::filesystem::path& file, const OnnxOptions& options);
  Network(const Network&) = delete;
  Network& operator=(const Network&) = delete;

  /// Adds its ops to the entry point that is being built.
  Tensors operator()(const Tensors& arguments, Location location) const;

  DType held_as(DType dtype) const { return dtype == f32 ? single_ : dtype; }

  std::vector<std::string> output_names;
  const Model model;
  const Flow flow;
  /// The inputs that are not fixed.
  std::vector<Id> inputs;
  /// By slot: the constants and the variables.
  std::vector<std::optional<Value>> given;
  std::optional<Variable> random_key;

private:
  void fix_inputs(const std::map<std::string, runtime::Array>& constants);
  void declare_weights(const Scope& scope);

  DType single_;
};

} // namespace ingot::onnx
