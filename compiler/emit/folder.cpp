#include "compiler/artifact.h"
#include "compiler/emit/link.h"
#include "compiler/support/process.h"
#include "runtime/files/safetensors.h"

namespace ingot::compiler {
namespace {

namespace fs = std::filesystem;

/// Only one value is in memory at a time.
void write_weights(const FirstValues& weights, const fs::path& path) {
  std::vector<ingot_tensor_to_store> tensors;
  for (const auto& [name, value] : weights) {
    ingot_tensor_to_store stored{name.c_str(), INGOT_INIT(ingot_tensor), 0, 0,
                                 value.storage.empty() ? nullptr : value.storage.c_str()};
    stored.tensor.dtype = static_cast<ingot_dtype>(value.dtype);
    stored.bytes = value.bytes();
    for (int64_t extent : value.shape)
      stored.tensor.shape[stored.tensor.rank++] = extent;
    tensors.push_back(stored);
  }
  ingot_output_file* file = nullptr;
  ingot_status status = ingot_output_open(path.c_str(), &file);
  std::unique_ptr<ingot_output_file, void (*)(ingot_output_file*)> owner(file, ingot_output_close);
  runtime::check(status);
  runtime::check(
      ingot_safetensors_write_header(file, path.c_str(), tensors.data(), tensors.size()));
  for (const ingot_tensor_to_store& stored : tensors)
    ingot_output_write(file, weights.at(stored.name).read().bytes().data(), stored.bytes);
  runtime::check(ingot_output_finish(file));
  runtime::check(ingot_output_commit(file));
}

void fill(const Artifact& artifact, const std::map<std::string, std::optional<std::string>>& others,
          const fs::path& folder) {
  TemporaryFolder staging(folder);
  for (const auto& [name, contents] : others) {
    if (fs::path(name).filename() != name)
      throw Error("'" + name + "' is not the plain name of a file");
    if (contents)
      write_file(staging / name, *contents);
  }
  write_file(staging / (artifact.name + ".o"), artifact.object);
  write_file(staging / (artifact.name + ".h"), artifact.header);
  if (!artifact.target.is_wasm())
    link_library(artifact.target, staging / (artifact.name + ".o"),
                 staging / (artifact.name + ".so"));
  if (!artifact.weights.empty())
    write_weights(artifact.weights, staging / "weights.safetensors");

  std::vector<fs::path> files(fs::directory_iterator(staging.path()), {});
  for (const fs::path& file : files)
    if (fs::is_directory(folder / file.filename()))
      throw Error("cannot write " + (folder / file.filename()).string() +
                  ": a folder has that name");
  for (const fs::path& file : files)
    fs::rename(file, folder / file.filename());
  for (const auto& [name, contents] : others)
    if (!contents)
      fs::remove(folder / name);
  if (artifact.target.is_wasm())
    fs::remove(folder / (artifact.name + ".so")); // that of an earlier target
}

} // namespace

void write_folder(const Artifact& artifact,
                  const std::map<std::string, std::optional<std::string>>& files,
                  const fs::path& folder) {
  std::error_code error;
  bool is_new = fs::create_directories(folder, error);
  if (error)
    throw Error("cannot create the folder " + folder.string() + ": " + error.message());
  try {
    fill(artifact, files, folder);
  } catch (...) {
    if (is_new)
      fs::remove(folder, error);
    throw;
  }
}

} // namespace ingot::compiler
