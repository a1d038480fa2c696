// The tensors of an ONNX file.
#pragma once

#include "frontend/import/onnx/file.h"
#include "frontend/import/onnx/model.h"

namespace ingot::onnx {

/// Checks a tensor's size, and reads it later. `owner` keeps the message alive until then.
Stored stored_tensor(const proto::TensorProto& tensor, const std::filesystem::path& model_file,
                     const std::shared_ptr<const void>& owner);
/// For an initialiser.
Stored stored_tensor(const proto::TensorProto& tensor,
                     const std::shared_ptr<const ModelFile>& file);
Stored stored_tensor(const proto::SparseTensorProto& tensor,
                     const std::filesystem::path& model_file,
                     const std::shared_ptr<const void>& owner);

} // namespace ingot::onnx
