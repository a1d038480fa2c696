// Parses ONNX files.
#pragma once

#include <onnx/onnx_pb.h>

#include <filesystem>
#include <map>
#include <span>

namespace ingot::onnx {

namespace proto = ::onnx;

/// Throws unless the file holds such a message. `what` names it.
void parse_file(const std::filesystem::path& file, google::protobuf::MessageLite& message,
                const std::string& what);

/// A model whose initialisers' raw data stay in the file, which is kept open, until they are read.
class ModelFile {
public:
  /// Throws unless the file holds a model.
  explicit ModelFile(const std::filesystem::path& file);

  const std::filesystem::path& path() const { return path_; }
  const proto::ModelProto& message() const { return message_; }

  struct Range {
    std::int64_t offset, bytes;
  };
  /// Null if this tensor has all its data in its message.
  const Range* raw_data(const proto::TensorProto& tensor) const;
  void read(const Range& range, std::span<std::byte> to) const;

private:
  std::filesystem::path path_;
  std::shared_ptr<std::FILE> stream_;
  std::int64_t last_change_ = 0;
  proto::ModelProto message_;
  std::map<const proto::TensorProto*, Range> ranges_;
};

} // namespace ingot::onnx
