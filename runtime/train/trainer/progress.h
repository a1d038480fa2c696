// How far a run has come: with the weights, all that it needs to go on.
#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <vector>

namespace ingot::train {

/// What a resumed run must share with the one that it continues.
struct Identity {
  std::uint64_t seed = 0;
  std::int64_t rows = 0, validation_rows = 0, batch_size = 0;
  std::uint64_t selection = 0; ///< see Dataset::selection()
  std::int64_t keep_order = 0, drop_last = 0, maximize = 0;
  std::string monitor;              ///< empty if there is none
  std::vector<std::string> metrics; ///< the log's columns after the epoch and the step
};

struct LogRow {
  std::int64_t epoch = 0; ///< from 1
  std::int64_t step = 0;
  std::vector<double> values;
};

struct Progress {
  std::int64_t epochs = 0, position = 0, steps = 0;
  /// Since the log's last row: the training pass's sums, and the steps that they leave out.
  std::vector<double> sums;
  std::int64_t non_finite_steps = 0;

  std::int64_t best_step = 0, stale_rows = 0;
  double best_value = 0;

  std::vector<LogRow> log;
  std::map<std::string, double> settings; ///< those that have been applied

  std::int64_t logged_step() const { return log.empty() ? 0 : log.back().step; }
};

} // namespace ingot::train
