#include "runtime/train/trainer/run_folder.h"

#include "runtime/files/internal.h"
#include "runtime/files/json.h"
#include "runtime/support/files.h"
#include "runtime/train/trainer/checkpoint.h"
#include "runtime/train/trainer/plot.h"

#include <ingot/files.h>

#include <array>
#include <dirent.h>
#include <filesystem>
#include <sys/file.h>

namespace ingot::train {
namespace {

constexpr const char *checkpoint_name = "checkpoint.safetensors", *best_name = "best.safetensors",
                     *log_name = "log.csv", *plot_name = "curves.svg",
                     *classes_name = "classes.json";

/// As many as an f32 has.
constexpr int log_digits = 7;

std::string csv_cell(const std::string& text) {
  // A spreadsheet would run it as a formula.
  std::string cell = text.find_first_of("=+-@\t\r") == 0 ? "'" : "";
  for (const char c : text)
    cell.append(c == '"' ? 2 : 1, c);
  return text.find_first_of(",;\"\t\r\n") == std::string::npos ? cell : '"' + cell + '"';
}

std::string log_text(const Identity& identity, const Progress& progress) {
  std::string text = "epoch,step";
  for (const std::string& name : identity.metrics)
    text += ',' + csv_cell(name);
  for (const LogRow& row : progress.log) {
    text += '\n' + std::to_string(row.epoch) + ',' + std::to_string(row.step);
    for (const double value : row.values)
      text += ',' + number_text(value, log_digits);
  }
  return text + '\n';
}

std::string json_string(const std::string& text) {
  std::string quoted = "\"";
  std::array<char, 8> spelling;
  for (const char c : text)
    quoted += ingot_json_escape(c, spelling.data());
  return quoted + '"';
}

} // namespace

RunFolder::RunFolder(const std::string& path, bool resumes, Ranks ranks)
    : ranks_(ranks), prefix_(path.ends_with('/') ? path : path + '/') {
  ranks_.on_first([&] { claim(path, resumes); });
  if (resumes)
    ranks_.require_same(has_checkpoint(), "whether they see " + checkpoint_path());
}

void RunFolder::claim(const std::string& path, bool resumes) {
  std::error_code error;
  std::filesystem::create_directories(path, error);
  DIR* folder = error ? nullptr : opendir(path.c_str());
  if (!folder && !error)
    error.assign(errno, std::generic_category());
  if (!folder)
    throw Failure(error == std::errc::not_enough_memory ? INGOT_OUT_OF_MEMORY : INGOT_IO_ERROR,
                  "cannot use the folder '" + path + "': " + error.message());
  lock_ = std::shared_ptr<DIR>(folder, closedir);
  // Not every file system has locks.
  if (flock(dirfd(folder), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
    throw Failure(INGOT_BUSY, "another run is training in '" + path + "'");

  // Only the best weights are ever written before the first checkpoint.
  const bool has_log = support::exists(prefix_ + log_name) || support::exists(prefix_ + plot_name);
  if (!resumes && (has_log || has_checkpoint() || support::exists(prefix_ + best_name)))
    throw Failure(INGOT_INVALID_ARGUMENT,
                  "'" + path + "' holds an earlier run; resume it, or choose another folder");
  if (has_log && !has_checkpoint())
    throw Failure(INGOT_NOT_FOUND, "cannot resume: " + checkpoint_path() + " is missing");
  ingot_remove_abandoned_files(path.c_str());
}

std::string RunFolder::checkpoint_path() const { return prefix_ + checkpoint_name; }

bool RunFolder::has_checkpoint() const { return support::exists(checkpoint_path()); }

void RunFolder::write_checkpoint(ingot_weights* weights, const Identity& identity,
                                 const Progress& progress) const {
  save_checkpoint(checkpoint_path(), weights, identity, progress);
}

void RunFolder::write_best(ingot_weights* weights) const {
  check(ingot_weights_save(weights, (prefix_ + best_name).c_str()));
}

void RunFolder::write_log(const Identity& identity, const Progress& progress) const {
  ranks_.on_first([&] {
    support::write_file_atomically(prefix_ + log_name, log_text(identity, progress));
    support::write_file_atomically(prefix_ + plot_name, plot_curves(identity, progress));
  });
}

void RunFolder::write_classes(const Dataset& data) const {
  std::string members;
  for (const Column& column : data.columns()) {
    std::string names;
    for (const std::string& name : column.classes())
      names += (names.empty() ? "" : ", ") + json_string(name);
    if (!names.empty())
      members += (members.empty() ? "" : ",\n ") + json_string(column.name) + ": [" + names + "]";
  }
  if (!members.empty())
    ranks_.on_first(
        [&] { support::write_file_atomically(prefix_ + classes_name, "{" + members + "}\n"); });
}

} // namespace ingot::train
