// Reads models that were trained elsewhere. A program that uses this links libingot.
#pragma once

#include <ingot/module.h>
#include <ingot/runtime.hpp>

namespace ingot {

struct ImportOptions {
  /// The type that the model computes in, and keeps its weights in.
  DType dtype = f32;
  /// Replaces the bounds of named sizes.
  std::map<std::string, DimBounds> dims = {};
  /// Fixes inputs of an ONNX file.
  std::map<std::string, runtime::Array> constants = {};
  /// Of a language model's keys and values. By default it is `dtype`, but f16 for GGUF files in
  /// f32.
  std::optional<DType> cache_dtype = {};
};

struct ImportedModel {
  Module module;
  /// Reads a variable's trained value, if it has one; for CompileOptions::weights.
  std::function<std::optional<runtime::Array>(const std::string& name)> weights = {};
  /// What belongs beside the artifact, such as a tokenizer: each file's name and contents.
  /// One that this model lacks has none, so that an earlier model's is not taken for it.
  std::map<std::string, std::optional<std::string>> files = {};
  /// What the source asks for that will not be done, though the model itself is right.
  std::vector<std::string> warnings = {};
};

/// A folder with a config.json and safetensors files, or a model's folder in the hub's cache.
/// Throws an Error that names what is missing, does not fit or is not implemented.
ImportedModel import_hugging_face(const std::filesystem::path& folder,
                                  const ImportOptions& options = {});

/// An .onnx file as a module with the entry point "main". Its variables start from the file's
/// weights by themselves.
ImportedModel import_onnx(const std::filesystem::path& file, const ImportOptions& options = {});

/// A .gguf file with a language model, whose variables keep their formats and start from the file
/// by themselves.
ImportedModel import_gguf(const std::filesystem::path& file, const ImportOptions& options = {});

} // namespace ingot
