#include "tools/run.h"

#include "runtime/files/internal.h"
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

} // namespace

void run(const RunOptions& options, std::ostream& out) {
  Invocation invocation(options.invocation);
  invocation.call();

  create_folder(options.output_dir);
  const std::vector<fs::path> paths = output_paths(invocation.entry(), options.output_dir);
  StagedFiles files;
  for (std::size_t i = 0; i < paths.size(); i++)
    files.add(paths[i], invocation.outputs()[i]);
  if (options.save_weights)
    files.add(*options.save_weights, invocation.weights());
  files.commit();

  for (std::size_t i = 0; i < paths.size(); i++)
    out << paths[i].string() << ": " << type_text(invocation.outputs()[i]) << '\n';
}

} // namespace ingot::tools
