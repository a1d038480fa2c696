// First values from a weights file, such as the one that a training has saved.
#include "compiler/driver.h"
#include "compiler/first_values.h"
#include "dialects/graph/storage.h"
#include "frontend/dsl/body.h"
#include "runtime/files/safetensors.h"

namespace ingot::compiler {
namespace {

class WeightsFile {
public:
  explicit WeightsFile(const std::filesystem::path& path) : path_(path) {}
  ~WeightsFile() {
    ingot_safetensors_free(&index_);
    ingot_input_close(&file_);
  }
  WeightsFile(const WeightsFile&) = delete;
  WeightsFile& operator=(const WeightsFile&) = delete;

  void open() {
    runtime::check(ingot_input_open(path_.c_str(), &file_));
    runtime::check(ingot_safetensors_parse(&file_, &index_));
  }

  void check(graph::VariableOp variable) const {
    const std::string name = variable.getName().str();
    const ingot_stored_tensor* stored = ingot_safetensors_find(&index_, name.c_str());
    if (!stored && variable.getRole() == graph::Role::parameter)
      throw Error(path_ + ": the file lacks the parameter '" + name + "'");
    if (!stored)
      return;
    if (stored->dtype == 0 || stored->rank > INGOT_MAX_RANK)
      throw Error(path_ + ": '" + name + "' has a type or a rank that no variable can have");
    if (stored->storage && stored->storage != block_label(variable))
      throw Error(path_ + ": '" + name + "' is stored as " + stored->storage +
                  ", but the variable is not");
    try {
      check_first_value(variable, static_cast<DType>(stored->dtype), shape_of(*stored));
    } catch (const Error& error) {
      throw Error(path_ + ": " + error.what());
    }
  }

  std::optional<runtime::Array> read(const std::string& name) const {
    const ingot_stored_tensor* stored = ingot_safetensors_find(&index_, name.c_str());
    if (!stored)
      return std::nullopt;
    runtime::Array array(static_cast<DType>(stored->dtype), shape_of(*stored));
    const char* data = index_.data + stored->begin;
    std::ranges::copy(std::as_bytes(std::span(data, array.bytes().size())), array.bytes().begin());
    ingot_input_release(&file_, data, array.bytes().size());
    return array;
  }

private:
  static std::vector<int64_t> shape_of(const ingot_stored_tensor& stored) {
    return {stored.shape, stored.shape + stored.rank};
  }

  std::string path_;
  ingot_input_file file_ = {};
  ingot_safetensors_index index_ = {};
};

} // namespace

void start_from_file(ImportedModel& model, const std::filesystem::path& path) {
  auto file = std::make_shared<WeightsFile>(path);
  file->open();
  for (auto variable : detail::Access::state(model.module)->model.getOps<graph::VariableOp>())
    file->check(variable);
  model.weights = [file, earlier = model.weights](const std::string& name) {
    std::optional<runtime::Array> value = file->read(name);
    return value || !earlier ? value : earlier(name);
  };
}

} // namespace ingot::compiler
