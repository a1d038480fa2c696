// The tensors of an ONNX file.
#pragma once

#include "frontend/import/onnx/model.h"

#include <onnx/onnx_pb.h>

namespace ingot::onnx {

namespace proto = ::onnx;

/// Throws unless the file holds such a message. `what` names it.
void parse_file(const std::filesystem::path& file, google::protobuf::MessageLite& message,
                const std::string& what);

/// Checks a tensor's size, and reads it later. `owner` keeps the message alive until then.
Stored stored_tensor(const proto::TensorProto& tensor, const std::filesystem::path& model_file,
                     const std::shared_ptr<const void>& owner);
Stored stored_tensor(const proto::SparseTensorProto& tensor,
                     const std::filesystem::path& model_file,
                     const std::shared_ptr<const void>& owner);

} // namespace ingot::onnx
