// Shows a terminal what a long compile is doing.
#pragma once

#include <condition_variable>
#include <string>
#include <thread>

namespace ingot::tools {

/// From the second second on, keeps one line of standard error up to date, and clears it at the
/// end. Unless that is a terminal, it writes nothing.
class Progress {
public:
  explicit Progress(std::string phase);
  ~Progress();
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;

  void begin(const std::string& phase);

private:
  void draw_until_done();

  std::mutex mutex_;
  std::condition_variable ended_;
  std::string phase_;
  bool is_done_ = false;
  std::thread painter_;
};

} // namespace ingot::tools
