// Past steps for off-policy agents.
#pragma once

#include "runtime/rl/records.h"

#include <span>

namespace ingot::rl {

/// The latest records, up to a capacity. With `alpha` above 0 it is the proportional prioritised
/// replay of Schaul et al. (2015), and otherwise uniform.
class Replay {
public:
  Replay(std::int64_t width, std::int64_t capacity, double alpha);

  /// A new record has the highest priority so far.
  void add(const float* record);
  /// Draws with replacement. A weight is the probability to the power of -beta, over the largest.
  void sample(std::uint64_t& random, double beta, std::span<std::int64_t> indices,
              float* weights) const;
  void prioritise(std::span<const std::int64_t> indices, const float* errors);

  std::int64_t size() const { return std::ssize(records_) / width_; }
  const float* records() const { return records_.data(); }

  static void visit(auto& self, auto& field) {
    field("replay", self.records_);
    field("replay_next", self.next_);
    field("priorities", self.sums_);
    field("highest_priority", self.highest_);
  }
  /// Whether what was read from a file fits together.
  bool is_sound() const;

private:
  void set_priority(std::int64_t index, double priority);

  std::int64_t width_, capacity_;
  double alpha_;
  std::vector<float> records_;
  std::int64_t next_ = 0;
  /// A binary tree from index 1, in which each node is the sum of its two. Its second half has the
  /// priorities.
  std::vector<double> sums_;
  double highest_ = 1;
};

/// Turns each environment's steps into records of n steps, or of fewer at the end of an episode:
/// the discounted sum of their rewards, the observation after them, and the discount for that.
class NSteps {
public:
  NSteps(const Layout& layout, std::int64_t envs, std::int64_t n, double gamma);

  /// Adds the records that this step completes to `replay`.
  void add(std::int64_t env, const float* record, Replay& replay);
  /// Completes all that wait, as at the end of an episode.
  void flush(std::int64_t env, Replay& replay);

  static void visit(auto& self, auto& field) {
    field("waiting", self.waiting_);
    field("waiting_counts", self.counts_);
  }
  bool is_sound() const;

private:
  std::int64_t width_, observation_size_, envs_, n_;
  float gamma_;
  std::vector<float> waiting_; ///< [envs, n, width], the oldest first
  std::vector<std::int64_t> counts_;
};

} // namespace ingot::rl
