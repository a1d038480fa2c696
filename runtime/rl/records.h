// A record holds all about one step of one environment, as a run of four-byte words. They are typed
// as floats, and integers among them are only ever copied as bytes.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

namespace ingot::rl {

struct Column {
  std::string name;
  std::int64_t offset = 0, width = 0;
};

class Layout {
public:
  /// Every record starts with these, and then the next observation.
  enum Word { reward, terminated, ended, discount, advantage, returns, next_observation };

  explicit Layout(std::int64_t observation_size) : observation_size_(observation_size) {
    for (const char* name : {"reward", "terminated", "ended", "discount", "advantage", "return"})
      add(name, 1);
    add("next_observation", observation_size);
    add("observation", observation_size);
  }

  void add(const std::string& name, std::int64_t width) {
    columns_.push_back({name, width_, width});
    width_ += width;
  }
  const Column* find(const std::string& name) const {
    const auto found = std::ranges::find(columns_, name, &Column::name);
    return found == columns_.end() ? nullptr : &*found;
  }

  const std::vector<Column>& columns() const { return columns_; }
  std::int64_t width() const { return width_; }
  std::int64_t observation_size() const { return observation_size_; }

private:
  std::vector<Column> columns_;
  std::int64_t observation_size_, width_ = 0;
};

} // namespace ingot::rl
