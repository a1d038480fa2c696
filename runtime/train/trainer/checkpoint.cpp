#include "runtime/train/trainer/checkpoint.h"

#include "runtime/core/internal.h"
#include "runtime/support/fields.h"
#include "runtime/train/wording.h"

#include <ingot/runtime.hpp>

namespace ingot::train {
namespace {

constexpr std::int64_t checkpoint_version = 1;
constexpr support::FieldFormat format{"ingot_trainer.", "checkpoint", "a trainer's checkpoint",
                                      checkpoint_version};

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
void require_all_state(const support::FieldReader& file, ingot_weights* weights) {
  const runtime::Model model(ingot_weights_artifact(weights));
  for (std::int32_t i = 0; i < std::ssize(model.variables()); i++)
    if (const std::string& name = model.variables()[i].name;
        ingot_internal_was_set(weights, i) && !file.tensor(name))
      throw Failure(INGOT_INVALID_ARGUMENT,
                    "cannot resume: that run's model had no variable " + shown(name));
}

void unpack(const Tables& tables, const Identity& identity, Progress& progress) {
  const std::size_t rows = tables.log_steps.size(), width = identity.metrics.size();
  if (tables.log_epochs.size() != rows || tables.log_values.size() != rows * width)
    format.refuse_damaged("log");
  for (std::size_t row = 0; row < rows; row++) {
    const double* values = tables.log_values.data() + (row * width);
    progress.log.push_back(
        {tables.log_epochs[row], tables.log_steps[row], {values, values + width}});
  }
  if (tables.setting_names.size() != tables.setting_values.size())
    format.refuse_damaged("list of settings");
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
  support::FieldWriter writer(format);
  visit_fields(identity, progress, tables, writer);
  writer.save(weights, path);
}

Progress load_checkpoint(const std::string& path, ingot_weights* weights, const Identity& identity,
                         std::size_t sum_count) {
  const support::FieldReader reader(format, path);
  Progress progress;
  support::concerning(path, [&] {
    Identity saved;
    Tables tables;
    visit_fields(saved, progress, tables, reader);
    require_same_run(saved, identity);
    require_all_state(reader, weights);
    unpack(tables, identity, progress);
    constexpr std::int64_t endless = std::int64_t{1} << 62;
    for (const std::int64_t count : {progress.epochs, progress.position, progress.steps,
                                     progress.non_finite_steps, progress.stale_rows})
      if (count < 0 || count > endless)
        format.refuse_damaged("position");
    if (progress.position > identity.rows || progress.sums.size() != sum_count)
      format.refuse_damaged("position");
  });
  check(ingot_weights_load(weights, path.c_str()));
  return progress;
}

} // namespace ingot::train
