#include "runtime/rl/replay.h"

#include "runtime/rl/random.h"

#include <cmath>
#include <cstring>

namespace ingot::rl {

Replay::Replay(std::int64_t width, std::int64_t capacity, double alpha)
    : width_(width), capacity_(capacity), alpha_(alpha), sums_(alpha > 0 ? 2 * capacity : 0) {
  records_.reserve(width * capacity);
}

void Replay::add(const float* record) {
  if (next_ == size())
    records_.resize(records_.size() + width_);
  std::memcpy(&records_[next_ * width_], record, width_ * sizeof(float));
  set_priority(next_, highest_);
  next_ = (next_ + 1) % capacity_;
}

void Replay::set_priority(std::int64_t index, double priority) {
  if (sums_.empty())
    return;
  std::int64_t node = capacity_ + index;
  sums_[node] = priority;
  // Adding differences instead would let rounding errors pile up.
  while ((node /= 2) > 0)
    sums_[node] = sums_[2 * node] + sums_[2 * node + 1];
}

void Replay::sample(std::uint64_t& random, double beta, std::span<std::int64_t> indices,
                    float* weights) const {
  if (sums_.empty()) {
    for (std::int64_t& index : indices)
      index = static_cast<std::int64_t>(next_random(random) % size());
    std::fill_n(weights, indices.size(), 1);
    return;
  }
  double least = INFINITY;
  for (std::int64_t& index : indices) {
    std::int64_t node = 1;
    for (double mark = next_uniform(random) * sums_[1]; node < capacity_;) {
      node *= 2;
      if (mark >= sums_[node] && sums_[node + 1] > 0)
        mark -= sums_[node++];
    }
    index = std::min(node - capacity_, size() - 1);
    least = std::min(least, sums_[capacity_ + index]);
  }
  for (const std::int64_t index : indices)
    *weights++ = static_cast<float>(std::pow(least / sums_[capacity_ + index], beta));
}

void Replay::prioritise(std::span<const std::int64_t> indices, const float* errors) {
  if (sums_.empty())
    return;
  for (const std::int64_t index : indices) {
    // No record's chance may fall to 0.
    const double priority = std::pow(std::abs(*errors++) + 1e-6, alpha_);
    highest_ = std::max(highest_, priority);
    set_priority(index, priority);
  }
}

bool Replay::is_sound() const {
  return std::ssize(records_) % width_ == 0 && size() <= capacity_ && next_ >= 0 &&
         (size() < capacity_ ? next_ == size() : next_ < capacity_) &&
         std::ssize(sums_) == (alpha_ > 0 ? 2 * capacity_ : 0);
}

NSteps::NSteps(const Layout& layout, std::int64_t envs, std::int64_t n, double gamma)
    : width_(layout.width()), observation_size_(layout.observation_size()), envs_(envs), n_(n),
      gamma_(static_cast<float>(gamma)), waiting_(envs * n * width_), counts_(envs) {}

void NSteps::add(std::int64_t env, const float* record, Replay& replay) {
  float* first = &waiting_[env * n_ * width_];
  std::int64_t& count = counts_[env];
  float* newest = first + count++ * width_;
  std::memcpy(newest, record, width_ * sizeof(float));
  newest[Layout::reward] = 0;
  newest[Layout::discount] = 1;
  for (float* open = first; open <= newest; open += width_) {
    open[Layout::reward] += open[Layout::discount] * record[Layout::reward];
    open[Layout::discount] *= gamma_ * (1 - record[Layout::terminated]);
    open[Layout::terminated] = record[Layout::terminated];
    open[Layout::ended] = record[Layout::ended];
    std::copy_n(record + Layout::next_observation, observation_size_,
                open + Layout::next_observation);
  }
  if (record[Layout::ended] != 0) {
    flush(env, replay);
  } else if (count == n_) {
    replay.add(first);
    std::memmove(first, first + width_, --count * width_ * sizeof(float));
  }
}

void NSteps::flush(std::int64_t env, Replay& replay) {
  for (std::int64_t i = 0; i < counts_[env]; i++) {
    float* record = &waiting_[(env * n_ + i) * width_];
    record[Layout::ended] = 1;
    replay.add(record);
  }
  counts_[env] = 0;
}

bool NSteps::is_sound() const {
  return std::ssize(waiting_) == envs_ * n_ * width_ && std::ssize(counts_) == envs_ &&
         std::ranges::all_of(counts_, [&](std::int64_t count) { return count >= 0 && count < n_; });
}

} // namespace ingot::rl
