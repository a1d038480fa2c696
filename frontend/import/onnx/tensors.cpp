#include "frontend/import/onnx/tensors.h"

#include "frontend/import/inputs.h"
#include "frontend/import/onnx/known.h"

#include <charconv>
#include <cstring>
#include <fstream>

namespace ingot::onnx {
namespace {

namespace fs = std::filesystem;
using runtime::Array;

struct ElementInfo {
  const char* name;
  std::optional<DType> dtype = {};
  int narrow_bits = 0;
};

ElementInfo info_of(Element element) {
  static constexpr ElementInfo by_code[] = {
      {"undefined"},      {"float", f32},    {"uint8", u8},      {"int8", i8},
      {"uint16", u16},    {"int16", i16},    {"int32", i32},     {"int64", i64},
      {"string"},         {"bool", boolean}, {"float16", f16},   {"double", f64},
      {"uint32", u32},    {"uint64", u64},   {"complex64"},      {"complex128"},
      {"bfloat16", bf16}, {"float8e4m3fn"},  {"float8e4m3fnuz"}, {"float8e5m2"},
      {"float8e5m2fnuz"}, {"uint4", u8, 4},  {"int4", i8, 4},    {"float4e2m1"},
      {"float8e8m0"},     {"uint2", u8, 2},  {"int2", i8, 2}};
  return element.code >= 0 && element.code < std::ssize(by_code) ? by_code[element.code]
                                                                 : ElementInfo{"unknown"};
}

[[noreturn]] void fail(const std::string& tensor, const std::string& problem) {
  throw Error("the tensor '" + tensor + "' " + problem);
}

Stored with_shape(Element element, const google::protobuf::RepeatedField<std::int64_t>& extents,
                  const std::string& name) {
  Stored stored{element, {extents.begin(), extents.end()}, 1, {}};
  if (!is_possible_shape(stored.shape))
    fail(name, "cannot have the shape " + to_string(to_shape(stored.shape)));
  for (std::int64_t extent : extents)
    stored.size *= extent;
  return stored;
}

bool is_inside(const fs::path& file, const fs::path& folder) {
  fs::path relative = file.lexically_normal().lexically_relative(folder.lexically_normal());
  return !relative.empty() && *relative.begin() != "..";
}

void expect_bytes(const proto::TensorProto& tensor, std::uint64_t needed, std::uint64_t found) {
  if (found != needed)
    fail(tensor.name(),
         "needs " + std::to_string(needed) + " bytes, but has " + std::to_string(found));
}

/// Fills some bytes.
using Source = std::function<void(std::span<std::byte>)>;

Source external_source(const proto::TensorProto& tensor, const fs::path& model_file,
                       std::uint64_t bytes) {
  std::map<std::string, std::string> fields;
  for (const auto& entry : tensor.external_data())
    fields[entry.key()] = entry.value();
  auto number = [&](const char* key, std::uint64_t value) {
    const std::string& text = fields[key];
    auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (!text.empty() && (error != std::errc() || end != text.data() + text.size()))
      fail(tensor.name(), "has external data with the " + std::string(key) + " '" + text + "'");
    return value;
  };
  std::uint64_t offset = number("offset", 0), length = number("length", bytes);
  expect_bytes(tensor, bytes, length);

  std::string where = "has its data in '" + fields["location"] + "', which ";
  fs::path folder = fs::absolute(model_file).parent_path(), file = folder / fields["location"];
  if (!is_inside(file, folder))
    fail(tensor.name(), where + "is outside the model's folder");
  if (std::error_code ignored; !fs::is_regular_file(file, ignored))
    fail(tensor.name(), where + "is missing");
  InputLog::note(file);
  // In a hub's cache, the model and its data are both links into one other folder.
  file = fs::canonical(file);
  if (!is_inside(file, fs::canonical(folder)) &&
      file.parent_path() != fs::canonical(model_file).parent_path())
    fail(tensor.name(), where + "is a link that leads outside the model's folder");
  if (std::uint64_t size = fs::file_size(file); offset > size || bytes > size - offset)
    fail(tensor.name(), where + "is too short for " + std::to_string(bytes) + " bytes at " +
                            std::to_string(offset));

  return [=](std::span<std::byte> to) {
    std::ifstream in(file, std::ios::binary);
    if (!in.seekg(static_cast<std::streamoff>(offset))
             .read(reinterpret_cast<char*>(to.data()), std::ssize(to)))
      throw Error("cannot read " + file.string());
  };
}

/// The low bytes of each number of a list.
template <typename T>
Source list_source(const proto::TensorProto& tensor, const google::protobuf::RepeatedField<T>& list,
                   std::uint64_t bytes, size_t width) {
  if (list.size() * width != bytes)
    fail(tensor.name(), "needs " + std::to_string(bytes / width) + " values, but has " +
                            std::to_string(list.size()));
  return [&list, width](std::span<std::byte> to) {
    for (int i = 0; i < list.size(); ++i)
      std::memcpy(&to[i * width], &list[i], width);
  };
}

Source source_of(const proto::TensorProto& tensor, const fs::path& model_file, DType dtype,
                 std::uint64_t bytes) {
  if (tensor.data_location() == proto::TensorProto::EXTERNAL)
    return external_source(tensor, model_file, bytes);
  if (tensor.has_raw_data()) {
    expect_bytes(tensor, bytes, tensor.raw_data().size());
    return [&tensor](std::span<std::byte> to) {
      std::ranges::copy(std::as_bytes(std::span(tensor.raw_data())), to.begin());
    };
  }
  size_t width = element_bytes(dtype);
  return dtype == f32                   ? list_source(tensor, tensor.float_data(), bytes, width)
         : dtype == f64                 ? list_source(tensor, tensor.double_data(), bytes, width)
         : dtype == i64                 ? list_source(tensor, tensor.int64_data(), bytes, width)
         : dtype == u32 || dtype == u64 ? list_source(tensor, tensor.uint64_data(), bytes, width)
                                        : list_source(tensor, tensor.int32_data(), bytes, width);
}

/// Spreads the packed integers at the array's start over all its bytes. The first has the low bits.
void unpack(Array& array, int bits) {
  std::span<std::byte> bytes = array.bytes();
  for (std::int64_t i = array.size() - 1; i >= 0; --i) {
    int value = std::to_integer<int>(bytes[i * bits / 8]) >> (i * bits % 8) & ((1 << bits) - 1);
    bool is_negative = array.dtype() == i8 && value >> (bits - 1) != 0;
    bytes[i] = static_cast<std::byte>(is_negative ? value - (1 << bits) : value);
  }
}

Stored with_source(const proto::TensorProto& tensor, const std::shared_ptr<const void>& owner,
                   const std::function<Source(DType, std::uint64_t bytes)>& find_source) {
  Stored stored = with_shape({tensor.data_type()}, tensor.dims(), tensor.name());
  std::optional<DType> dtype = stored.element.dtype();
  if (!dtype)
    return stored;
  int bits = stored.element.narrow_bits();
  std::uint64_t bytes =
      bits != 0 ? (stored.size * bits + 7) / 8 : stored.size * element_bytes(*dtype);
  stored.read = [owner, bits, bytes, dtype = *dtype, shape = stored.shape,
                 source = find_source(*dtype, bytes)] {
    Array array(dtype, shape);
    source(array.bytes().first(bytes));
    if (bits != 0)
      unpack(array, bits);
    if (dtype == boolean)
      for (std::byte& flag : array.bytes())
        flag = static_cast<std::byte>(flag != std::byte{0});
    return array;
  };
  return stored;
}

} // namespace

std::optional<DType> Element::dtype() const { return info_of(*this).dtype; }
int Element::narrow_bits() const { return info_of(*this).narrow_bits; }
std::string Element::name() const { return info_of(*this).name; }

Stored stored_tensor(const proto::TensorProto& tensor, const fs::path& model_file,
                     const std::shared_ptr<const void>& owner) {
  return with_source(tensor, owner, [&](DType dtype, std::uint64_t bytes) {
    return source_of(tensor, model_file, dtype, bytes);
  });
}

Stored stored_tensor(const proto::TensorProto& tensor,
                     const std::shared_ptr<const ModelFile>& file) {
  const ModelFile::Range* range = file->raw_data(tensor);
  if (!range || tensor.data_location() == proto::TensorProto::EXTERNAL)
    return stored_tensor(tensor, file->path(), file);
  return with_source(tensor, file, [&](DType, std::uint64_t bytes) -> Source {
    expect_bytes(tensor, bytes, range->bytes);
    return [file, range](std::span<std::byte> to) { file->read(*range, to); };
  });
}

Stored stored_tensor(const proto::SparseTensorProto& tensor, const fs::path& model_file,
                     const std::shared_ptr<const void>& owner) {
  const std::string& name = tensor.values().name();
  Stored values = stored_tensor(tensor.values(), model_file, owner),
         indices = stored_tensor(tensor.indices(), model_file, owner);
  Stored dense = with_shape(values.element, tensor.dims(), name);
  // Unlike those of any other tensor, its elements are not bounded by the file's size.
  constexpr std::int64_t max_elements = 1 << 24;
  if (std::max(dense.size, values.size) > max_elements)
    fail(name, "is sparse, and has more than " + std::to_string(max_elements) + " elements");
  // Each value has one flat position, or one for each axis.
  Integers extents = indices.shape.size() == 1 ? Integers{dense.size} : dense.shape;
  if (indices.element.dtype() != i64 || indices.size != values.size * std::ssize(extents) ||
      values.size > dense.size)
    fail(name, "has indices that do not fit its values");
  Array coordinates = indices.read();
  Integers positions(values.size);
  for (std::int64_t i = 0; i < indices.size; ++i) {
    std::int64_t index = coordinates.values<std::int64_t>()[i],
                 extent = extents[i % extents.size()];
    if (index < 0 || index >= extent)
      fail(name, "has an index outside its shape");
    std::int64_t& position = positions[i / extents.size()];
    position = position * extent + index;
  }
  if (values.read)
    dense.read = [values, positions, shape = dense.shape] {
      Array given = values.read(), array(given.dtype(), shape);
      size_t width = element_bytes(given.dtype());
      for (size_t i = 0; i < positions.size(); ++i)
        std::memcpy(&array.bytes()[positions[i] * width], &given.bytes()[i * width], width);
      return array;
    };
  return dense;
}

Array read_tensor(const fs::path& file) {
  proto::TensorProto tensor;
  parse_file(file, tensor, "an ONNX tensor");
  Stored stored = stored_tensor(tensor, file, nullptr);
  if (!stored.read || stored.element.narrow_bits() != 0)
    fail(tensor.name(), "has the type " + stored.element.name() + ", which is not supported");
  return stored.read();
}

} // namespace ingot::onnx
