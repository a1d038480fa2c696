// The latest steps, for on-policy agents.
#pragma once

#include "runtime/rl/records.h"

#include <span>

namespace ingot::rl {

/// Records [steps, envs].
class Rollout {
public:
  Rollout(std::int64_t width, std::int64_t steps, std::int64_t envs)
      : width_(width), envs_(envs), capacity_(steps * envs) {
    records_.reserve(width * capacity_);
  }

  /// A record for each environment.
  void add(std::span<const float> step) {
    records_.insert(records_.end(), step.begin(), step.end());
  }
  void truncate(std::int64_t env) {
    if (size() > 0)
      records_[(size() - envs_ + env) * width_ + Layout::ended] = 1;
  }
  void clear() { records_.clear(); }

  /// Fills in each record's λ-return, and its advantage over the value: GAE, of Schulman et al.
  /// (2015). The value after a truncation counts, and that after a termination does not.
  void estimate(const float* values, const float* next_values, double gamma, double lambda) {
    for (std::int64_t env = 0; env < envs_; env++) {
      double advantage = 0;
      for (std::int64_t i = size() - envs_ + env; i >= 0; i -= envs_) {
        float* record = &records_[i * width_];
        const double future = record[Layout::terminated] != 0 ? 0 : next_values[i];
        const double later = record[Layout::ended] != 0 ? 0 : advantage;
        advantage = record[Layout::reward] + gamma * (future + lambda * later) - values[i];
        record[Layout::advantage] = static_cast<float>(advantage);
        record[Layout::returns] = static_cast<float>(advantage + values[i]);
      }
    }
  }

  std::int64_t size() const { return std::ssize(records_) / width_; }
  bool is_full() const { return size() == capacity_; }
  const float* records() const { return records_.data(); }

  static void visit(auto& self, auto& field) { field("rollout", self.records_); }
  bool is_sound() const {
    return std::ssize(records_) % (width_ * envs_) == 0 && size() < capacity_;
  }

private:
  std::int64_t width_, envs_, capacity_;
  std::vector<float> records_;
};

} // namespace ingot::rl
