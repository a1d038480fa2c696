#include "runtime/train/trainer/checkpoint.h"

#include "runtime/core/internal.h"
#include "runtime/files/internal.h"
#include "runtime/files/safetensors.h"
#include "runtime/support/files.h"
#include "runtime/train/wording.h"

#include <ingot/runtime.hpp>

#include <cstring>
#include <deque>

namespace ingot::train {
namespace {

constexpr std::int64_t checkpoint_version = 1;
constexpr std::string_view prefix = "ingot_trainer.";

template <typename T>
constexpr auto dtype_for = static_cast<ingot_dtype>(dtype_of<T>());

/// The log and the settings, as flat arrays.
struct Tables {
  std::vector<std::int64_t> log_epochs, log_steps;
  std::vector<double> log_values, setting_values;
  std::vector<std::string> setting_names;
};

/// Lists the fields once, for both the writer and the reader.
void visit_fields(auto& identity, auto& progress, auto& tables, auto& field) {
  field("seed", identity.seed);
  field("rows", identity.rows);
  field("validation_rows", identity.validation_rows);
  field("batch_size", identity.batch_size);
  field("selection", identity.selection);
  field("keep_order", identity.keep_order);
  field("drop_last", identity.drop_last);
  field("maximize", identity.maximize);
  field("monitor", identity.monitor);
  field("metrics", identity.metrics);
  field("epochs", progress.epochs);
  field("position", progress.position);
  field("steps", progress.steps);
  field("sums", progress.sums);
  field("non_finite_steps", progress.non_finite_steps);
  field("best_step", progress.best_step);
  field("best_value", progress.best_value);
  field("stale_rows", progress.stale_rows);
  field("log_epochs", tables.log_epochs);
  field("log_steps", tables.log_steps);
  field("log_values", tables.log_values);
  field("setting_names", tables.setting_names);
  field("setting_values", tables.setting_values);
}

/// Numbers must outlive it. Text is u8, and in a list a NUL ends each.
class Writer {
public:
  template <typename T>
  void operator()(const char* name, const T& value) {
    add(name, {.dtype = dtype_for<T>, .data = const_cast<T*>(&value)}, sizeof value);
  }
  template <typename T>
  void operator()(const char* name, const std::vector<T>& values) {
    add(name, {0, dtype_for<T>, 1, {std::ssize(values)}, const_cast<T*>(values.data())},
        values.size() * sizeof(T));
  }
  void operator()(const char* name, const std::string& text) {
    add(name, {0, INGOT_U8, 1, {std::ssize(text)}, kept_.emplace_back(text).data()}, text.size());
  }
  void operator()(const char* name, const std::vector<std::string>& texts) {
    std::string joined;
    for (const std::string& text : texts)
      joined += text + '\0';
    (*this)(name, joined);
  }

  const std::vector<ingot_tensor_to_store>& tensors() const { return tensors_; }

private:
  void add(const char* name, const ingot_tensor& tensor, std::size_t bytes) {
    tensors_.push_back({.name = kept_.emplace_back(prefix).append(name).c_str(),
                        .tensor = tensor,
                        .bytes = bytes});
  }

  std::deque<std::string> kept_;
  std::vector<ingot_tensor_to_store> tensors_;
};

[[noreturn]] void refuse_damaged(const std::string& part) {
  throw Failure(INGOT_BAD_FILE, "the checkpoint's " + part + " is missing or damaged");
}

class Reader {
public:
  explicit Reader(const ingot_safetensors_index& index) : index_(index) {}

  template <typename T>
  void operator()(const char* name, T& value) const {
    std::memcpy(&value, bytes(name, dtype_for<T>, 0).data(), sizeof value);
  }
  template <typename T>
  void operator()(const char* name, std::vector<T>& values) const {
    const std::string_view stored = bytes(name, dtype_for<T>, 1);
    values.resize(stored.size() / sizeof(T));
    std::ranges::copy(stored, reinterpret_cast<char*>(values.data()));
  }
  void operator()(const char* name, std::string& text) const { text = bytes(name, INGOT_U8, 1); }
  void operator()(const char* name, std::vector<std::string>& texts) const {
    std::string_view rest = bytes(name, INGOT_U8, 1);
    for (std::size_t end = 0; (end = rest.find('\0')) != rest.npos; rest.remove_prefix(end + 1))
      texts.emplace_back(rest.substr(0, end));
  }

  const ingot_stored_tensor* find(const char* name) const {
    return ingot_safetensors_find(&index_, std::string(prefix).append(name).c_str());
  }

private:
  std::string_view bytes(const char* name, ingot_dtype dtype, std::int64_t rank) const {
    const ingot_stored_tensor* stored = find(name);
    if (!stored || stored->dtype != dtype || stored->rank != rank)
      refuse_damaged(name);
    return {index_.data + stored->begin, index_.data + stored->end};
  }

  const ingot_safetensors_index& index_;
};

void check_version(const Reader& reader) {
  if (!reader.find("version"))
    throw Failure(INGOT_BAD_FILE, "the file holds weights, but is not a trainer's checkpoint");
  std::int64_t version = 0;
  reader("version", version);
  if (version > checkpoint_version)
    throw Failure(INGOT_UNSUPPORTED, "the checkpoint has version " + std::to_string(version) +
                                         ", but this runtime reads only up to version " +
                                         std::to_string(checkpoint_version) +
                                         "; update the runtime");
}

std::vector<std::string> describe(const Identity& run) {
  return {"the seed " + std::to_string(run.seed),
          std::to_string(run.rows) + " rows of training data",
          std::to_string(run.validation_rows) + " rows of validation data",
          "a batch size of " + std::to_string(run.batch_size),
          run.keep_order ? "its rows in order" : "its rows shuffled",
          run.drop_last ? "short batches dropped" : "short batches kept",
          "the metrics " + shown(run.metrics),
          std::to_string(run.metrics.size()) + " metrics",
          run.monitor.empty() ? "no metric to monitor"
                              : shown(run.monitor) + (run.maximize ? " maximized" : " minimized")};
}

void require_same_run(const Identity& saved, const Identity& now) {
  const std::vector<std::string> before = describe(saved), after = describe(now);
  if (const auto [was, is] = std::ranges::mismatch(before, after); was != before.end())
    throw Failure(INGOT_INVALID_ARGUMENT,
                  "cannot resume: that run had " + *was + ", but this one has " + *is);
  if (saved.selection != now.selection)
    throw Failure(
        INGOT_INVALID_ARGUMENT,
        "cannot resume: that run had another split of the rows, or other fields or classes");
}

/// Loading would let missing state keep its initial value.
void require_all_state(const ingot_safetensors_index& index, ingot_weights* weights) {
  const runtime::Model model(ingot_weights_artifact(weights));
  for (std::int32_t i = 0; i < std::ssize(model.variables()); i++)
    if (const std::string& name = model.variables()[i].name;
        ingot_internal_was_set(weights, i) && !ingot_safetensors_find(&index, name.c_str()))
      throw Failure(INGOT_INVALID_ARGUMENT,
                    "cannot resume: that run's model had no variable " + shown(name));
}

void unpack(const Tables& tables, const Identity& identity, Progress& progress) {
  const std::size_t rows = tables.log_steps.size(), width = identity.metrics.size();
  if (tables.log_epochs.size() != rows || tables.log_values.size() != rows * width)
    refuse_damaged("log");
  for (std::size_t row = 0; row < rows; row++) {
    const double* values = tables.log_values.data() + (row * width);
    progress.log.push_back(
        {tables.log_epochs[row], tables.log_steps[row], {values, values + width}});
  }
  if (tables.setting_names.size() != tables.setting_values.size())
    refuse_damaged("list of settings");
  for (std::size_t i = 0; i < tables.setting_names.size(); i++)
    progress.settings[tables.setting_names[i]] = tables.setting_values[i];
}

} // namespace

void save_checkpoint(const std::string& path, ingot_weights* weights, const Identity& identity,
                     const Progress& progress) {
  Tables tables;
  for (const LogRow& row : progress.log) {
    tables.log_epochs.push_back(row.epoch);
    tables.log_steps.push_back(row.step);
    tables.log_values.insert(tables.log_values.end(), row.values.begin(), row.values.end());
  }
  for (const auto& [name, value] : progress.settings) {
    tables.setting_names.push_back(name);
    tables.setting_values.push_back(value);
  }
  Writer writer;
  writer("version", checkpoint_version);
  visit_fields(identity, progress, tables, writer);
  check(ingot_weights_save_with(weights, path.c_str(), writer.tensors().data(),
                                writer.tensors().size()));
}

Progress load_checkpoint(const std::string& path, ingot_weights* weights, const Identity& identity,
                         std::size_t sum_count) {
  const support::MappedFile file(path);
  ingot_safetensors_index index{};
  const std::unique_ptr<ingot_safetensors_index, void (*)(ingot_safetensors_index*)> owner(
      &index, ingot_safetensors_free);
  check(ingot_safetensors_parse(file.get(), &index));
  Progress progress;
  support::concerning(path, [&] {
    const Reader reader(index);
    check_version(reader);
    Identity saved;
    Tables tables;
    visit_fields(saved, progress, tables, reader);
    require_same_run(saved, identity);
    require_all_state(index, weights);
    unpack(tables, identity, progress);
    constexpr std::int64_t endless = std::int64_t{1} << 62;
    for (const std::int64_t count : {progress.epochs, progress.position, progress.steps,
                                     progress.non_finite_steps, progress.stale_rows})
      if (count < 0 || count > endless)
        refuse_damaged("position");
    if (progress.position > identity.rows || progress.sums.size() != sum_count)
      refuse_damaged("position");
  });
  check(ingot_weights_load(weights, path.c_str()));
  return progress;
}

} // namespace ingot::train
