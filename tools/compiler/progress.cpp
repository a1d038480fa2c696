#include "tools/compiler/progress.h"

#include <algorithm>
#include <cstdlib>
#include <iostream>
#include <mutex>
#include <sys/ioctl.h>
#include <unistd.h>

namespace ingot::tools {
namespace {

using namespace std::chrono_literals;

constexpr std::string_view erase_line = "\033[K";

bool can_redraw() {
  const char* terminal = std::getenv("TERM");
  return isatty(STDERR_FILENO) && terminal && std::string_view(terminal) != "dumb";
}

/// A line that wrapped could not be drawn over, and a weight's name may hold any bytes.
std::string fitted(std::string line) {
  winsize size = {};
  const bool is_known = ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0;
  line.resize(std::min<std::size_t>(line.size(), (is_known ? size.ws_col : 80) - 1));
  std::ranges::replace_if(line, [](unsigned char c) { return c < ' ' || c > '~'; }, '?');
  return line;
}

} // namespace

Progress::Progress(std::string phase) : phase_(std::move(phase)) {
  if (can_redraw())
    painter_ = std::thread(&Progress::draw_until_done, this);
}

Progress::~Progress() {
  if (!painter_.joinable())
    return;
  {
    const std::scoped_lock lock(mutex_);
    is_done_ = true;
  }
  ended_.notify_one();
  painter_.join();
}

void Progress::begin(const std::string& phase) {
  const std::scoped_lock lock(mutex_);
  phase_ = phase;
}

/// The cursor rests at the start of the line, so that a child's messages begin there.
void Progress::draw_until_done() {
  const auto start = std::chrono::steady_clock::now();
  std::unique_lock lock(mutex_);
  if (ended_.wait_for(lock, 1s, [&] { return is_done_; }))
    return;
  do {
    const auto seconds = (std::chrono::steady_clock::now() - start) / 1s;
    std::cerr << std::string(erase_line) + fitted(std::to_string(seconds) + " s: " + phase_) + '\r';
  } while (!ended_.wait_for(lock, 100ms, [&] { return is_done_; }));
  std::cerr << erase_line;
}

} // namespace ingot::tools
