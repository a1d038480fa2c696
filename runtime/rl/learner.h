// When and from what an agent learns. The model's entry points and settings tell which way.
#pragma once

#include "runtime/rl/call.h"
#include "runtime/support/fields.h"

#include <ingot/rl.h>

#include <functional>

namespace ingot::rl {

/// What all parts of one agent use.
struct Workings {
  ingot_context* context;
  runtime::Model model;
  Layout layout;
  std::int64_t envs;
};

struct Counters {
  ingot_agent_progress progress = INGOT_INIT(ingot_agent_progress);
  std::uint64_t random = 0;
};

/// Gives the value of an f64 variable by name.
using Settings = std::function<double(const std::string&)>;

class Learner {
public:
  static std::unique_ptr<Learner> create(const Workings& workings, const Settings& settings);
  virtual ~Learner() = default;

  /// Takes a record for each environment, which `counters` already count.
  virtual void add(std::span<const float> records, Counters& counters) = 0;
  /// Ends an episode after its latest record.
  virtual void truncate(std::int64_t env) = 0;

  virtual void write(support::FieldWriter& writer) const = 0;
  /// Gives whether the fields fit together.
  virtual bool read(const support::FieldReader& reader) = 0;
  /// The settings that its memory depends on, as text.
  virtual std::string describe() const = 0;
};

} // namespace ingot::rl
