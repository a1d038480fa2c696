#include "tools/run.h"

#include "runtime/files/internal.h"
#include "runtime/train/wording.h"
#include "tools/text.h"

#include <filesystem>
#include <memory>
#include <vector>

namespace ingot::tools {
namespace {

namespace fs = std::filesystem;

/// Files that replace their destinations only once all of them are on the disk.
class StagedFiles {
public:
  void add(const fs::path& path, const runtime::Array& array) {
    const ingot_tensor view = array.tensor();
    stage([&](ingot_output_file** file) { return ingot_npy_stage(path.c_str(), &view, file); });
  }

  void add(const fs::path& path, const std::vector<runtime::TensorInfo>& infos,
           const std::vector<runtime::Array>& arrays) {
    std::vector<const char*> names;
    std::vector<ingot_tensor> views;
    for (std::size_t i = 0; i < arrays.size(); i++) {
      names.push_back(infos[i].name.c_str());
      views.push_back(arrays[i].tensor());
    }
    stage([&](ingot_output_file** file) {
      return ingot_safetensors_stage(path.c_str(), names.data(), views.data(),
                                     static_cast<std::int32_t>(views.size()), file);
    });
  }

  void add(const fs::path& path, const runtime::Weights& weights) {
    stage([&](ingot_output_file** file) {
      return ingot_weights_stage(weights.handle(), path.c_str(), file);
    });
  }

  void commit() {
    for (const File& file : files_)
      runtime::check(ingot_output_commit(file.get()));
  }

private:
  using File = std::unique_ptr<ingot_output_file, void (*)(ingot_output_file*)>;

  void stage(const auto& write) {
    ingot_output_file* opened = nullptr;
    const ingot_status status = write(&opened);
    File file(opened, ingot_output_close);
    runtime::check(status);
    files_.push_back(std::move(file));
  }

  std::vector<File> files_;
};

std::vector<fs::path> output_paths(const runtime::EntryInfo& entry, const fs::path& folder) {
  std::vector<std::string> names;
  names.reserve(entry.outputs.size());
  for (const runtime::TensorInfo& output : entry.outputs)
    names.push_back(output.name);
  std::vector<fs::path> paths;
  for (const std::string& name : safe_file_names(names))
    paths.push_back(folder / (name + ".npy"));
  return paths;
}

void create_folder(const fs::path& folder) {
  std::error_code error;
  fs::create_directories(folder, error);
  if (error)
    throw Error("cannot create the output folder '" + folder.string() + "': " + error.message());
}

/// Each of these two gives a line for each file that it has staged.
std::string stage_folder(const Invocation& invocation, const fs::path& folder, StagedFiles& files) {
  create_folder(folder);
  const std::vector<fs::path> paths = output_paths(invocation.entry(), folder);
  std::string lines;
  for (std::size_t i = 0; i < paths.size(); i++) {
    files.add(paths[i], invocation.outputs()[i]);
    lines += paths[i].string() + ": " + type_text(invocation.outputs()[i]) + '\n';
  }
  return lines;
}

std::string stage_file(const Invocation& invocation, const fs::path& path, StagedFiles& files) {
  if (path.has_parent_path())
    create_folder(path.parent_path());
  files.add(path, invocation.entry().outputs, invocation.outputs());
  std::uint64_t bytes = 0;
  for (const runtime::Array& output : invocation.outputs())
    bytes += output.bytes().size();
  const std::size_t count = invocation.outputs().size();
  return path.string() + ": " + std::to_string(count) + (count == 1 ? " tensor, " : " tensors, ") +
         bytes_text(bytes) + '\n';
}

/// The number that each text of a CSV file's classes has become.
std::string list_classes(const Invocation& invocation) {
  std::string lines;
  for (const runtime::ColumnInfo& column : invocation.columns())
    for (std::size_t i = 0; i < column.classes.size(); i++)
      lines +=
          column.name + " " + std::to_string(i) + ": " + train::printable(column.classes[i]) + '\n';
  return lines;
}

} // namespace

void run(const RunOptions& options, std::ostream& out) {
  if (!options.output_dir && !options.output_file && !options.save_weights)
    throw Error("--output-dir is required, or else --output-file or --save-weights");
  if (options.output_file && options.save_weights &&
      fs::weakly_canonical(fs::absolute(*options.output_file)) ==
          fs::weakly_canonical(fs::absolute(*options.save_weights)))
    throw Error("--output-file and --save-weights name the same file");
  Invocation invocation(options.invocation);
  invocation.call();

  StagedFiles files;
  std::string listing = list_classes(invocation);
  if (options.output_file)
    listing += stage_file(invocation, *options.output_file, files);
  if (options.output_dir)
    listing += stage_folder(invocation, *options.output_dir, files);
  if (options.save_weights)
    files.add(*options.save_weights, invocation.weights());
  files.commit();
  out << listing;
}

} // namespace ingot::tools
