// An ONNX file as a part of a model. docs/onnx.md has an example and the rules.
#pragma once

#include <ingot/module.h>
#include <ingot/runtime.hpp>

namespace ingot {

namespace onnx {
class Network;
} // namespace onnx

struct OnnxOptions {
  /// The values to give, by name; by default the file's outputs. What they do not need is left out.
  std::vector<std::string> outputs = {};
  /// Fixes inputs, which a call then does not take.
  std::map<std::string, runtime::Array> constants = {};
  /// Takes the place of f32 in the weights and in the computation, but not in the outputs.
  DType dtype = f32;
};

class OnnxModel {
public:
  /// Declares the file's weights under `scope`, with their values. Throws an Error that names what
  /// is wrong with the file, or all that it needs and is not implemented.
  OnnxModel(const Scope& scope, const std::filesystem::path& file, const OnnxOptions& options = {});

  /// The outputs, from the inputs in the file's order. Their extents need not be the file's.
  Tensors operator()(const Tensors& inputs, Location location = Location::current()) const;
  /// For one input and one output.
  Tensor operator()(const Operand& input) const;

  std::vector<std::string> input_names() const;
  std::vector<std::string> output_names() const;

private:
  std::shared_ptr<const onnx::Network> network_;
};

} // namespace ingot
