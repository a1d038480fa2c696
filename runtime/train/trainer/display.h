// All that the trainer prints, and its only use of the clock.
#pragma once

#include "runtime/train/data/dataset.h"
#include "runtime/train/trainer/progress.h"
#include "runtime/train/trainer/ranks.h"

#include <chrono>
#include <cstdio>
#include <optional>

namespace ingot::train {

class Display {
public:
  /// It prints nothing without a stream, or on any rank but the first.
  Display(std::FILE* stream, const Ranks& ranks);

  /// On a terminal, redraws a bar a few times a second. Allocates nothing.
  void bar(const char* activity, std::int64_t epoch, std::int64_t done, std::int64_t total,
           std::optional<double> loss = {});
  void erase_bar();

  /// Shows what was read from CSV files, where a stray field or a misspelt class can be seen.
  void columns(const Dataset& data);
  void row(const Identity& identity, const Progress& progress);
  void line(const std::string& text);

private:
  using Clock = std::chrono::steady_clock;

  std::FILE* stream_;
  bool is_terminal_, has_bar_ = false;
  Clock::time_point row_started_ = Clock::now(), drawn_;
  /// Where the bar was first seen, for its speed.
  const char* activity_ = nullptr;
  Clock::time_point first_time_;
  std::int64_t first_done_ = 0;
};

} // namespace ingot::train
