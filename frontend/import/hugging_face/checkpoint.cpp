#include "frontend/import/hugging_face/checkpoint.h"

#include "frontend/import/floats.h"
#include "frontend/import/hugging_face/config.h"
#include "frontend/import/inputs.h"
#include "runtime/files/safetensors.h"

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
  InputLog::note(folder);
  bool is_file = !fs::is_directory(folder);
  for (const std::string& name :
       is_file ? std::set{folder.filename().string()} : shard_names(folder)) {
    Shard& shard = *shards_.emplace_back(std::make_unique<Shard>());
    shard.path = (is_file ? folder.parent_path() : folder) / name;
    InputLog::note(shard.path);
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

void Checkpoint::check(const std::string& name, const Variable& variable) const {
  const Stored* stored = find(name);
  if (!stored)
    throw Error(folder_.string() + ": the tensor '" + name + "' is missing");
  const ingot_stored_tensor& tensor = stored->tensor;
  Shape shape(tensor.shape, tensor.shape + std::min<std::int64_t>(tensor.rank, INGOT_MAX_RANK));
  auto dtype = static_cast<DType>(tensor.dtype);
  bool converts =
      dtype == variable.dtype() || (is_floating(dtype) && is_floating(variable.dtype()));
  if (!converts || shape != variable.shape())
    throw Error(stored->shard.path + ": the tensor '" + tensor.name + "' is " + tensor.dtype_name +
                " " + to_string(shape) + ", but " +
                (fs::is_directory(folder_) ? "config.json" : "the model") + " makes it " +
                (is_floating(variable.dtype()) ? "floats " : "integers ") +
                to_string(variable.shape()));
}

runtime::Array Checkpoint::read(const std::string& name, DType dtype) const {
  const auto& [shard, tensor] = *find(name);
  runtime::Array array(dtype, {tensor.shape, tensor.shape + tensor.rank});
  const char* bytes = shard.index.data + tensor.begin;
  convert_floats(bytes, static_cast<DType>(tensor.dtype), array);
  ingot_input_release(&shard.file, bytes, tensor.end - tensor.begin);
  return array;
}

} // namespace ingot::hugging_face
