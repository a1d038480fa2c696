#include "runtime/rl/learner.h"

#include "runtime/rl/random.h"
#include "runtime/rl/replay.h"
#include "runtime/rl/rollout.h"

namespace ingot::rl {
namespace {

/// The value of the variable `agent.NAME`.
double read_setting(const Settings& settings, const char* name, double least, double most) {
  const std::string full = std::string("agent.") + name;
  const double value = settings(full);
  require_within(full.c_str(), value, least, most);
  return value;
}

std::int64_t read_count(const Settings& settings, const char* name, std::int64_t least = 1) {
  return std::llround(read_setting(settings, name, least, largest_count));
}

double read_share(const Settings& settings, const char* name) {
  return read_setting(settings, name, 0, 1);
}

/// A number of records whose words can be counted.
std::int64_t checked_records(std::int64_t count) {
  require_within("the number of steps to keep", count, 1, largest_count);
  return count;
}

const runtime::TensorInfo& learned_observations(const runtime::Model& model) {
  if (const runtime::EntryInfo* learn = find_entry(model, "learn"))
    for (const runtime::TensorInfo& input : learn->inputs)
      if (input.name == "observation" && input.shape.size() >= 2)
        return input;
  throw Failure(INGOT_INVALID_ARGUMENT,
                "the model is not an agent: it has no entry point 'learn' with an 'observation'");
}

/// The first extent of learn's inputs, or its bound.
std::int64_t batch_size(const runtime::Model& model) {
  const runtime::TensorInfo& input = learned_observations(model);
  const auto size = std::ranges::find(model.sizes(), input.shape_text[0], &runtime::SizeInfo::name);
  return checked_records(size == model.sizes().end() ? input.shape[0] : size->max);
}

std::vector<std::int64_t> first_indices(std::int64_t count) {
  std::vector<std::int64_t> indices(count);
  std::iota(indices.begin(), indices.end(), 0);
  return indices;
}

/// Calls of `learn`.
class Updates {
public:
  Updates(const Workings& s, const std::vector<std::int64_t>& leading,
          std::initializer_list<std::string_view> withheld)
      : call(s.context, s.model, "learn", s.layout, leading, withheld), loss_(call.output("loss")) {
  }

  void run(const float* records, std::span<const std::int64_t> indices, Counters& counters) {
    call.run(records, indices, next_random(counters.random), counters.progress.steps);
    counters.progress.updates++;
    counters.progress.loss = *loss_;
    if (!std::isfinite(*loss_))
      throw Failure(INGOT_CHECK_FAILED, "learning has diverged: the loss of update " +
                                            std::to_string(counters.progress.updates) +
                                            " is not finite");
  }

  Call call;

private:
  const float* loss_;
};

class FromReplay final : public Learner {
public:
  FromReplay(const Workings& s, const Settings& settings)
      : updates_(s, {batch_size(s.model)}, {"advantage", "return"}), envs_(s.envs),
        capacity_(read_count(settings, "capacity")),
        n_steps_(checked_records(read_count(settings, "n_steps") * s.envs) / s.envs),
        learning_starts_(read_count(settings, "learning_starts", 0)),
        train_freq_(read_count(settings, "train_freq")),
        gradient_steps_(read_count(settings, "gradient_steps")),
        beta_steps_(read_count(settings, "beta_steps")),
        alpha_(read_share(settings, "priority_alpha")),
        beta_(read_share(settings, "priority_beta")), replay_(s.layout.width(), capacity_, alpha_),
        windows_(s.layout, s.envs, n_steps_, read_share(settings, "gamma")),
        indices_(updates_.call.rows()), unused_weights_(indices_.size()),
        weights_(updates_.call.find("weight")),
        errors_(alpha_ > 0 ? updates_.call.output("error") : nullptr) {}

  void add(std::span<const float> records, Counters& counters) override {
    for (std::int64_t env = 0; env < envs_; env++)
      windows_.add(env, &records[env * records.size() / envs_], replay_);
    const std::int64_t steps = counters.progress.steps;
    if (steps <= learning_starts_ || steps / envs_ % train_freq_ != 0 || replay_.size() == 0)
      return;
    const double beta =
        std::lerp(beta_, 1, std::min(static_cast<double>(steps) / beta_steps_, 1.0));
    for (std::int64_t i = 0; i < gradient_steps_; i++) {
      replay_.sample(counters.random, beta, indices_, weights_ ? weights_ : unused_weights_.data());
      updates_.run(replay_.records(), indices_, counters);
      replay_.prioritise(indices_, errors_);
    }
  }

  void truncate(std::int64_t env) override { windows_.flush(env, replay_); }

  void write(support::FieldWriter& writer) const override {
    Replay::visit(replay_, writer);
    NSteps::visit(windows_, writer);
  }
  bool read(const support::FieldReader& reader) override {
    Replay::visit(replay_, reader);
    NSteps::visit(windows_, reader);
    return replay_.is_sound() && windows_.is_sound();
  }
  std::string describe() const override {
    return std::string(alpha_ > 0 ? "prioritised" : "uniform") + " replay of " +
           std::to_string(capacity_) + " steps in runs of " + std::to_string(n_steps_);
  }

private:
  Updates updates_;
  std::int64_t envs_, capacity_, n_steps_;
  std::int64_t learning_starts_, train_freq_, gradient_steps_, beta_steps_;
  double alpha_, beta_;
  Replay replay_;
  NSteps windows_;
  std::vector<std::int64_t> indices_;
  std::vector<float> unused_weights_;
  float* weights_;
  const float* errors_;
};

/// Learns from each full rollout, and then forgets it.
class OnPolicy : public Learner {
public:
  OnPolicy(const Workings& s, std::int64_t steps)
      : rollout_(s.layout.width(), checked_records(steps * s.envs) / s.envs, s.envs),
        in_order_(first_indices(steps * s.envs)), steps_(steps) {}

  void add(std::span<const float> records, Counters& counters) override {
    rollout_.add(records);
    if (!rollout_.is_full())
      return;
    try {
      learn(counters);
    } catch (...) {
      rollout_.clear();
      throw;
    }
    rollout_.clear();
  }

  void truncate(std::int64_t env) override { rollout_.truncate(env); }

  void write(support::FieldWriter& writer) const override { Rollout::visit(rollout_, writer); }
  bool read(const support::FieldReader& reader) override {
    Rollout::visit(rollout_, reader);
    return rollout_.is_sound();
  }
  std::string describe() const override {
    return "rollouts of " + std::to_string(steps_) + " steps";
  }

protected:
  virtual void learn(Counters& counters) = 0;

  Rollout rollout_;
  std::vector<std::int64_t> in_order_;

private:
  std::int64_t steps_;
};

/// `learn` takes the whole rollout, in order.
class FromSequences final : public OnPolicy {
public:
  explicit FromSequences(const Workings& s)
      : OnPolicy(s, batch_size(s.model)),
        updates_(s, {batch_size(s.model), s.envs}, {"advantage", "discount", "return", "weight"}) {}

private:
  void learn(Counters& counters) override { updates_.run(rollout_.records(), in_order_, counters); }

  Updates updates_;
};

/// `learn` takes shuffled batches, with advantages from the entry point `value`.
class FromAdvantages final : public OnPolicy {
public:
  FromAdvantages(const Workings& s, const Settings& settings)
      : OnPolicy(s, read_count(settings, "rollout_steps")),
        batch_(std::min(batch_size(s.model), std::ssize(in_order_))),
        updates_(s, {batch_}, {"discount", "weight"}),
        value_(s.context, s.model, "value", s.layout, {batch_},
               {"advantage", "discount", "key", "return", "steps", "weight"}),
        value_now_(value_.output("value")), value_next_(value_.output("next_value")),
        epochs_(read_count(settings, "epochs")), gamma_(read_share(settings, "gamma")),
        lambda_(read_share(settings, "gae_lambda")), shuffled_(in_order_),
        values_(in_order_.size()), next_values_(in_order_.size()) {}

private:
  void for_batches(std::span<const std::int64_t> order, const auto& use) const {
    for (std::size_t start = 0; start < order.size(); start += batch_)
      use(order.subspan(start, std::min<std::size_t>(batch_, order.size() - start)));
  }

  void learn(Counters& counters) override {
    for_batches(in_order_, [&](std::span<const std::int64_t> rows) {
      value_.run(rollout_.records(), rows);
      std::copy_n(value_now_, rows.size(), &values_[rows.front()]);
      std::copy_n(value_next_, rows.size(), &next_values_[rows.front()]);
    });
    rollout_.estimate(values_.data(), next_values_.data(), gamma_, lambda_);
    for (std::int64_t epoch = 0; epoch < epochs_; epoch++) {
      support::permute(shuffled_, next_random(counters.random), 0);
      for_batches(shuffled_, [&](std::span<const std::int64_t> rows) {
        updates_.run(rollout_.records(), rows, counters);
      });
    }
  }

  std::int64_t batch_;
  Updates updates_;
  Call value_;
  const float *value_now_, *value_next_;
  std::int64_t epochs_;
  double gamma_, lambda_;
  std::vector<std::int64_t> shuffled_;
  std::vector<float> values_, next_values_;
};

} // namespace

std::unique_ptr<Learner> Learner::create(const Workings& workings, const Settings& settings) {
  if (learned_observations(workings.model).shape.size() > 2)
    return std::make_unique<FromSequences>(workings);
  if (find_entry(workings.model, "value"))
    return std::make_unique<FromAdvantages>(workings, settings);
  return std::make_unique<FromReplay>(workings, settings);
}

} // namespace ingot::rl
