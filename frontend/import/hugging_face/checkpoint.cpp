#include "frontend/import/hugging_face/checkpoint.h"

#include "frontend/import/hugging_face/config.h"
#include "runtime/files/safetensors.h"

#include <bit>
#include <cstring>
#include <set>
#include <utility>

namespace ingot::hugging_face {
namespace {

namespace fs = std::filesystem;

std::set<std::string> shard_names(const fs::path& folder) {
  fs::path index_path = folder / "model.safetensors.index.json";
  if (fs::exists(folder / "model.safetensors"))
    return {"model.safetensors"};
  if (!fs::exists(index_path))
    throw Error(folder.string() +
                " has neither model.safetensors nor model.safetensors.index.json" +
                (fs::exists(folder / "pytorch_model.bin")
                     ? "; pytorch_model.bin is a pickle, which is not read"
                     : ""));
  Config places = Config::read(index_path).section("weight_map");
  std::set<std::string> names;
  for (const std::string& tensor : places.keys()) {
    std::string name = places.text(tensor);
    if (fs::path(name).filename() != name)
      places.fail("the shard '" + name + "' is not in this folder");
    if (names.insert(name).second && !fs::exists(folder / name))
      places.fail("the shard '" + name + "' is missing");
  }
  return names;
}

struct Bfloat16 {
  Bfloat16() = default;
  explicit Bfloat16(double value) {
    auto wide = std::bit_cast<std::uint32_t>(static_cast<float>(value));
    bits = value != value ? 0x7FC0 : (wide + 0x7FFF + (wide >> 16 & 1)) >> 16;
  }
  explicit operator double() const { return std::bit_cast<float>(std::uint32_t{bits} << 16); }

  std::uint16_t bits;
};

/// Calls `visit` with a value of the C++ type for a type of floats.
void with_type(DType dtype, const auto& visit) {
  if (dtype == f16)
    visit(_Float16());
  else if (dtype == bf16)
    visit(Bfloat16());
  else if (dtype == f32)
    visit(float());
  else
    visit(double());
}

void convert(const char* from, DType stored, runtime::Array& to) {
  if (stored == to.dtype())
    return static_cast<void>(std::copy_n(reinterpret_cast<const std::byte*>(from),
                                         to.bytes().size(), to.bytes().begin()));
  with_type(stored, [&]<typename From>(From value) {
    with_type(to.dtype(), [&]<typename To>(To) {
      for (To& element : std::span(reinterpret_cast<To*>(to.bytes().data()), to.size())) {
        std::memcpy(&value, std::exchange(from, from + sizeof value), sizeof value);
        element = static_cast<To>(static_cast<double>(value));
      }
    });
  });
}

} // namespace

struct Checkpoint::Shard {
  ~Shard() {
    ingot_safetensors_free(&index);
    ingot_input_close(&file);
  }

  std::string path;
  ingot_input_file file = {};
  ingot_safetensors_index index = {};
};

struct Checkpoint::Stored {
  const Shard& shard;
  const ingot_stored_tensor& tensor;
};

Checkpoint::Checkpoint(const fs::path& folder, std::string prefix)
    : folder_(folder), prefix_(std::move(prefix)) {
  for (const std::string& name : shard_names(folder)) {
    Shard& shard = *shards_.emplace_back(std::make_unique<Shard>());
    shard.path = folder / name;
    runtime::check(ingot_input_open(shard.path.c_str(), &shard.file));
    runtime::check(ingot_safetensors_parse(&shard.file, &shard.index));
    for (const ingot_stored_tensor& tensor : std::span(shard.index.tensors, shard.index.count))
      if (!tensors_.emplace(tensor.name, std::make_unique<Stored>(shard, tensor)).second)
        throw Error(shard.path + ": the tensor '" + tensor.name + "' is in another shard too");
  }
}

Checkpoint::~Checkpoint() = default;

const Checkpoint::Stored* Checkpoint::find(const std::string& name) const {
  std::string bare = name.starts_with(prefix_) ? name.substr(prefix_.size()) : name;
  std::vector<std::string> spellings{name, bare, prefix_ + bare};
  // The first releases of BERT keep TensorFlow's names.
  for (auto [today, then] : {std::pair("LayerNorm.weight", "LayerNorm.gamma"),
                             std::pair("LayerNorm.bias", "LayerNorm.beta")})
    if (bare.ends_with(today))
      for (const std::string& start : {prefix_, std::string()})
        spellings.push_back(start + bare.substr(0, bare.rfind(today)) + then);
  for (const std::string& spelling : spellings)
    if (auto found = tensors_.find(spelling); found != tensors_.end())
      return found->second.get();
  return nullptr;
}

bool Checkpoint::contains(const std::string& name) const { return find(name) != nullptr; }

bool Checkpoint::differ(const std::string& first, const std::string& second) const {
  auto bytes = [](const Stored* stored) {
    return std::string_view(stored->shard.index.data + stored->tensor.begin,
                            stored->tensor.end - stored->tensor.begin);
  };
  return contains(first) && contains(second) && bytes(find(first)) != bytes(find(second));
}

void Checkpoint::check(const Variable& variable) const {
  const Stored* stored = find(variable.name());
  if (!stored)
    throw Error(folder_.string() + ": the tensor '" + variable.name() + "' is missing");
  const ingot_stored_tensor& tensor = stored->tensor;
  Shape shape(tensor.shape, tensor.shape + std::min<std::int64_t>(tensor.rank, INGOT_MAX_RANK));
  auto dtype = static_cast<DType>(tensor.dtype);
  bool converts =
      dtype == variable.dtype() || (is_floating(dtype) && is_floating(variable.dtype()));
  if (!converts || shape != variable.shape())
    throw Error(stored->shard.path + ": the tensor '" + tensor.name + "' is " + tensor.dtype_name +
                " " + to_string(shape) + ", but config.json makes it " +
                (is_floating(variable.dtype()) ? "floats " : "integers ") +
                to_string(variable.shape()));
}

runtime::Array Checkpoint::read(const Variable& variable) const {
  check(variable);
  const auto& [shard, tensor] = *find(variable.name());
  runtime::Array array(variable.dtype(), {tensor.shape, tensor.shape + tensor.rank});
  const char* bytes = shard.index.data + tensor.begin;
  convert(bytes, static_cast<DType>(tensor.dtype), array);
  ingot_input_release(&shard.file, bytes, tensor.end - tensor.begin);
  return array;
}

} // namespace ingot::hugging_face
