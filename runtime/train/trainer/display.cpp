#include "runtime/train/trainer/display.h"

#include "runtime/train/trainer/variables.h"
#include "runtime/train/wording.h"

#include <array>
#include <cinttypes>
#include <sys/ioctl.h>
#include <unistd.h>

namespace ingot::train {
namespace {

using Seconds = std::chrono::duration<double>;

constexpr Seconds redraw_interval(0.1);
constexpr const char* erase_line = "\r\x1B[K";

int terminal_width(std::FILE* stream) {
  winsize size{};
  return ioctl(fileno(stream), TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

} // namespace

// mpirun gives each rank a terminal, wherever its own output goes.
Display::Display(std::FILE* stream, const Ranks& ranks)
    : stream_(ranks.index() == 0 ? stream : nullptr),
      is_terminal_(stream && ranks.count() == 1 && isatty(fileno(stream))) {}

void Display::bar(const char* activity, std::int64_t epoch, std::int64_t done, std::int64_t total,
                  std::optional<double> loss) {
  if (!is_terminal_)
    return;
  const Clock::time_point now = Clock::now();
  if (activity != activity_) {
    activity_ = activity;
    first_time_ = now;
    first_done_ = done;
  }
  if (now - drawn_ < redraw_interval)
    return;
  drawn_ = now;

  constexpr std::string_view full = "========================";
  const double share = static_cast<double>(done) / static_cast<double>(total);
  std::array<char, 160> text{};
  int length = std::snprintf(text.data(), text.size(), "%s %" PRId64 " [%-*.*s] %3.0f%%", activity,
                             epoch, static_cast<int>(full.size()),
                             static_cast<int>(share * full.size()), full.data(), 100 * share);
  if (loss)
    length += std::snprintf(&text[length], text.size() - length, "  loss %.4g", *loss);
  if (done > first_done_) {
    const auto left = static_cast<std::int64_t>(Seconds(now - first_time_).count() *
                                                static_cast<double>(total - done) /
                                                static_cast<double>(done - first_done_));
    std::snprintf(&text[length], text.size() - length, "  %" PRId64 ":%02" PRId64 " left",
                  left / 60, left % 60);
  }
  std::fprintf(stream_, "%s%.*s", erase_line, terminal_width(stream_) - 1, text.data());
  std::fflush(stream_);
  has_bar_ = true;
}

void Display::erase_bar() {
  activity_ = nullptr;
  if (std::exchange(has_bar_, false)) {
    std::fputs(erase_line, stream_);
    std::fflush(stream_);
  }
}

void Display::columns(const Dataset& data) {
  for (const Column& column : data.columns())
    if (column.csv)
      line(column.name + ": " + shown(column.csv->fields) +
           (column.classes().empty() ? "" : ", with the classes " + shown(column.classes())));
}

void Display::row(const Identity& identity, const Progress& progress) {
  const LogRow& row = progress.log.back();
  std::string text = "epoch " + std::to_string(row.epoch) + "  step " + std::to_string(row.step);
  for (std::size_t i = 0; i < row.values.size(); i++) {
    const std::string& name = identity.metrics[i];
    if (!has_last_part(name, "skipped_steps"))
      text += "  " + name + " " + number_text(row.values[i], 4);
    else if (row.values[i] != 0)
      text += "  " + name + " " + number_text(row.values[i]);
  }
  const Clock::time_point now = Clock::now();
  const double seconds = Seconds(now - std::exchange(row_started_, now)).count();
  text += "  " + number_text(static_cast<double>(static_cast<std::int64_t>(seconds * 10)) / 10) +
          (progress.best_step == row.step ? " s  best" : " s");
  line(text);
  if (progress.non_finite_steps > 0)
    line("the loss was not finite in " + std::to_string(progress.non_finite_steps) +
         " of these steps, which the means leave out");
}

void Display::line(const std::string& text) {
  if (!stream_)
    return;
  erase_bar();
  std::fprintf(stream_, "%s\n", printable(text).c_str());
  std::fflush(stream_);
}

} // namespace ingot::train
