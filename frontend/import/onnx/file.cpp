#include "frontend/import/onnx/file.h"

#include "frontend/import/inputs.h"

#include <ingot/error.h>

#include <google/protobuf/io/zero_copy_stream_impl.h>
#include <google/protobuf/wire_format_lite.h>

#include <cstring>
#include <functional>
#include <sys/stat.h>
#include <unistd.h>

namespace ingot::onnx {
namespace {

namespace fs = std::filesystem;
namespace io = google::protobuf::io;
using google::protobuf::MessageLite;
using Wire = google::protobuf::internal::WireFormatLite;

/// `parse` gets a stream that ends with the file, and gives whether it made sense.
std::shared_ptr<std::FILE> open_and_parse(const fs::path& file, const std::string& what,
                                          const std::function<bool(io::CodedInputStream&)>& parse) {
  InputLog::note(file);
  std::error_code error;
  std::uintmax_t size = fs::file_size(file, error);
  std::FILE* opened = error ? nullptr : std::fopen(file.c_str(), "rbe");
  if (!opened)
    throw Error("cannot read it: " + (error ? error.message() : std::strerror(errno)));
  std::shared_ptr<std::FILE> stream(opened, std::fclose);
  if (size >= INT32_MAX)
    throw Error("it is over 2 GB, which " + what +
                " cannot be; larger weights belong in external data");
  io::FileInputStream bytes(fileno(opened));
  io::CodedInputStream in(&bytes);
  in.PushLimit(static_cast<int>(size));
  if (!parse(in))
    throw Error("it is truncated, or not " + what);
  return stream;
}

/// Parses a message up to the stream's limit, but has `visit` consume each value of one field that
/// holds bytes or a message.
bool parse_except(io::CodedInputStream& in, MessageLite& message, int field,
                  const std::function<bool()>& visit) {
  std::string others;
  {
    io::StringOutputStream bytes(&others);
    io::CodedOutputStream out(&bytes);
    while (in.BytesUntilLimit() > 0) {
      std::uint32_t tag = in.ReadTag();
      if (tag != Wire::MakeTag(field, Wire::WIRETYPE_LENGTH_DELIMITED)) {
        if (!Wire::SkipField(&in, tag, &out))
          return false;
        continue;
      }
      int length = 0;
      if (!in.ReadVarintSizeAsInt(&length) || length > in.BytesUntilLimit())
        return false;
      io::CodedInputStream::Limit outer = in.PushLimit(length);
      if (!visit())
        return false;
      in.PopLimit(outer);
    }
  }
  return message.MergeFromString(others);
}

std::int64_t last_change(std::FILE* stream) {
  struct stat status = {};
  fstat(fileno(stream), &status);
  return status.st_mtim.tv_sec * 1'000'000'000 + status.st_mtim.tv_nsec;
}

} // namespace

void parse_file(const fs::path& file, MessageLite& message, const std::string& what) {
  open_and_parse(file, what, [&](io::CodedInputStream& in) {
    return message.ParseFromCodedStream(&in) && in.BytesUntilLimit() == 0;
  });
}

ModelFile::ModelFile(const fs::path& file) : path_(file) {
  stream_ = open_and_parse(file, "an ONNX model", [&](io::CodedInputStream& in) {
    return parse_except(in, message_, proto::ModelProto::kGraphFieldNumber, [&] {
      proto::GraphProto& graph = *message_.mutable_graph();
      return parse_except(in, graph, proto::GraphProto::kInitializerFieldNumber, [&] {
        proto::TensorProto& tensor = *graph.add_initializer();
        return parse_except(in, tensor, proto::TensorProto::kRawDataFieldNumber, [&] {
          ranges_[&tensor] = {in.CurrentPosition(), in.BytesUntilLimit()};
          return in.Skip(in.BytesUntilLimit());
        });
      });
    });
  });
  last_change_ = last_change(stream_.get());
}

const ModelFile::Range* ModelFile::raw_data(const proto::TensorProto& tensor) const {
  auto found = ranges_.find(&tensor);
  return found == ranges_.end() ? nullptr : &found->second;
}

void ModelFile::read(const Range& range, std::span<std::byte> to) const {
  if (last_change(stream_.get()) != last_change_)
    throw Error(path_.string() + " has changed since it was imported");
  for (std::int64_t offset = range.offset; !to.empty();) {
    ssize_t count = pread(fileno(stream_.get()), to.data(), to.size(), offset);
    if (count <= 0)
      throw Error("cannot read " + path_.string());
    offset += count;
    to = to.subspan(count);
  }
}

} // namespace ingot::onnx
