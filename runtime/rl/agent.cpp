#include "runtime/rl/agent.h"

#include "runtime/core/internal.h"
#include "runtime/rl/random.h"

namespace ingot::rl {
namespace {

constexpr std::int64_t agent_version = 1;
constexpr support::FieldFormat format{"ingot_agent.", "saved agent", "a saved agent",
                                      agent_version};

const runtime::TensorInfo& tensor_of(const runtime::Model& model, const char* entry,
                                     std::vector<runtime::TensorInfo> runtime::EntryInfo::* side,
                                     const std::string& name) {
  if (const runtime::EntryInfo* info = find_entry(model, entry))
    for (const runtime::TensorInfo& tensor : info->*side)
      if (tensor.name == name)
        return tensor;
  throw Failure(INGOT_INVALID_ARGUMENT,
                std::string("the model is not an agent: it has no entry point '") + entry +
                    "' with an '" + name + "'");
}

Spaces spaces_of(const runtime::Model& model) {
  const auto& observation = tensor_of(model, "act", &runtime::EntryInfo::inputs, "observation");
  const auto& action = tensor_of(model, "act", &runtime::EntryInfo::outputs, "action");
  const runtime::EntryInfo& act = *find_entry(model, "act");
  return {row_width(act, observation), row_width(act, action), action.dtype == f32};
}

Settings settings_in(ingot_context* context) {
  return [weights = ingot_internal_context_weights(context)](const std::string& name) {
    double value = 0;
    const ingot_tensor scalar{.struct_size = sizeof scalar, .dtype = INGOT_F64, .data = &value};
    check(ingot_weights_get(weights, name.c_str(), &scalar));
    return value;
  };
}

/// With the choices or the range of the actions, if the model states them.
Spaces stated_spaces(const Workings& workings) {
  auto stated = [&](const std::string& name) {
    const bool is_there =
        std::ranges::count(workings.model.variables(), name, &runtime::TensorInfo::name) > 0;
    return is_there ? settings_in(workings.context)(name) : 0;
  };
  Spaces spaces = spaces_of(workings.model);
  spaces.choices = spaces.continuous ? 0 : std::llround(stated("agent.actions"));
  spaces.low = stated("agent.low");
  spaces.high = stated("agent.high");
  return spaces;
}

/// Checks all of the file's variables, so that loading them cannot be refused later.
Settings settings_in(const support::FieldReader& file, const runtime::Model& model) {
  for (const runtime::TensorInfo& variable : model.variables()) {
    const ingot_stored_tensor* stored = file.tensor(variable.name);
    if (!stored || stored->dtype != static_cast<ingot_dtype>(variable.dtype) ||
        stored->rank != std::ssize(variable.shape) ||
        !std::ranges::equal(variable.shape, std::span(stored->shape, variable.shape.size())))
      throw Failure(INGOT_INVALID_ARGUMENT,
                    "that agent had no variable '" + variable.name + "' of this type and shape");
  }
  return [&file](const std::string& name) {
    double value = 0;
    std::memcpy(&value, file.data_of(*file.tensor(name)), sizeof value);
    return value;
  };
}

/// Records keep all that `explore` gives.
Workings workings_of(ingot_context* context, std::int64_t envs) {
  require_within("the number of environments", envs, 1, largest_count);
  const runtime::Model model(ingot_weights_artifact(ingot_internal_context_weights(context)));
  Layout layout(spaces_of(model).observation_size);
  tensor_of(model, "explore", &runtime::EntryInfo::outputs, "action");
  const runtime::EntryInfo& explore = *find_entry(model, "explore");
  for (const runtime::TensorInfo& output : explore.outputs) {
    layout.add(output.name, row_width(explore, output));
    if (output.name == "next_memory")
      layout.add("memory", row_width(explore, output));
  }
  require_within("the numbers in a step", layout.width(), 1, largest_count);
  return {context, model, layout, envs};
}

void visit_fields(auto& state, auto& field) {
  auto& progress = state.counters.progress;
  field("steps", progress.steps);
  field("updates", progress.updates);
  field("episodes", progress.episodes);
  field("returns", progress.returns);
  field("loss", progress.loss);
  field("random", state.counters.random);
  field("records", state.records);
  field("has_explored", state.has_explored);
  field("open_returns", state.returns);
}

} // namespace

Agent::Agent(ingot_context* context, std::int64_t envs, std::uint64_t seed)
    : workings_(workings_of(context, envs)), spaces_(stated_spaces(workings_)),
      act_(context, workings_.model, "act", workings_.layout, {envs},
           {"key", "advantage", "discount", "ended", "next_observation", "return", "reward",
            "terminated", "weight"}),
      explore_(context, workings_.model, "explore", workings_.layout, {envs},
               {"advantage", "discount", "ended", "next_observation", "return", "reward",
                "terminated", "weight"}),
      observation_(workings_.layout.find("observation")), memory_(workings_.layout.find("memory")),
      next_memory_(workings_.layout.find("next_memory")), each_env_(envs),
      acting_(envs * workings_.layout.width()), draft_(acting_.size()),
      state_(new_state(seed, settings_in(context))) {
  std::iota(each_env_.begin(), each_env_.end(), 0);
  if (find_entry(workings_.model, "bonus"))
    bonus_ = Call(context, workings_.model, "bonus", workings_.layout, {envs},
                  {"advantage", "discount", "return", "weight"});
  if (bonus_)
    bonus_->output("bonus");
}

Agent::State Agent::new_state(std::uint64_t seed, const Settings& settings) const {
  return {.counters = {.random = next_random(seed)},
          .records = std::vector<float>(acting_.size()),
          .returns = std::vector<double>(envs()),
          .learner = Learner::create(workings_, settings)};
}

ingot_weights* Agent::weights() const { return ingot_internal_context_weights(workings_.context); }

void Agent::remember(float* record, bool forgets) const {
  if (!memory_ || !next_memory_)
    return;
  if (forgets)
    std::fill_n(record + memory_->offset, memory_->width, 0);
  else
    std::memcpy(record + memory_->offset, record + next_memory_->offset,
                memory_->width * sizeof(float));
}

void Agent::choose(Call& call, std::vector<float>& records, const float* observations,
                   void* actions, std::uint64_t key) {
  for (std::int64_t env = 0; env < envs(); env++)
    std::copy_n(observations + env * observation_->width, observation_->width,
                &records[env * workings_.layout.width() + observation_->offset]);
  call.run(records.data(), each_env_, key, progress().steps);
  call.store(records.data(), envs());
  std::memcpy(actions, call.output("action"), envs() * spaces_.action_size * sizeof(float));
}

void Agent::act(const float* observations, const std::uint8_t* starts, void* actions) {
  for (std::int64_t env = 0; env < envs(); env++)
    remember(&acting_[env * workings_.layout.width()], starts && starts[env]);
  choose(act_, acting_, observations, actions, 0);
}

void Agent::explore(const float* observations, void* actions) {
  std::uint64_t random = state_.counters.random;
  draft_ = state_.records;
  choose(explore_, draft_, observations, actions, next_random(random));
  state_.records.swap(draft_);
  state_.counters.random = random;
  state_.has_explored = 1;
}

void Agent::truncate(std::int64_t env) {
  state_.learner->truncate(env);
  state_.returns[env] = 0;
  state_.has_explored = 0;
  remember(&state_.records[env * workings_.layout.width()], true);
}

bool Agent::expects(std::int64_t env, const float* observation) const {
  const float* record = &state_.records[env * workings_.layout.width()];
  return record[Layout::ended] != 0 ||
         std::equal(observation, observation + spaces_.observation_size,
                    record + Layout::next_observation);
}

void Agent::observe(const ingot_step_result& step) {
  auto record_of = [&](std::int64_t env) { return &draft_[env * workings_.layout.width()]; };
  draft_ = state_.records;
  for (std::int64_t env = 0; env < envs(); env++) {
    float* record = record_of(env);
    record[Layout::reward] = step.rewards[env];
    record[Layout::terminated] = step.terminated[env] != 0;
    record[Layout::ended] = step.terminated[env] || step.truncated[env];
    std::copy_n(step.next_observations + env * step.observation_size, step.observation_size,
                record + Layout::next_observation);
  }
  ingot_agent_progress& progress = state_.counters.progress;
  if (bonus_) {
    std::uint64_t random = state_.counters.random;
    bonus_->run(draft_.data(), each_env_, next_random(random), progress.steps);
    state_.counters.random = random;
  }

  for (std::int64_t env = 0; env < envs(); env++) {
    record_of(env)[Layout::reward] += bonus_ ? bonus_->output("bonus")[env] : 0;
    state_.returns[env] += step.rewards[env];
    if (record_of(env)[Layout::ended] != 0) {
      progress.episodes++;
      progress.returns += std::exchange(state_.returns[env], 0);
    }
  }
  progress.steps += envs();
  state_.has_explored = 0;
  state_.records = draft_;
  for (std::int64_t env = 0; env < envs(); env++)
    remember(&state_.records[env * workings_.layout.width()], record_of(env)[Layout::ended] != 0);
  state_.learner->add(draft_, state_.counters);
}

std::string Agent::describe(const State& state) const {
  std::string text =
      std::to_string(envs()) + " environments and " + state.learner->describe() + ", of";
  for (const Column& column :
       std::span(workings_.layout.columns()).subspan(Layout::next_observation + 1))
    text += " " + column.name + "[" + std::to_string(column.width) + "]";
  return text;
}

void Agent::save(const std::string& path) const {
  support::FieldWriter writer(format);
  writer("kind", describe(state_));
  visit_fields(state_, writer);
  state_.learner->write(writer);
  writer.save(weights(), path);
}

Agent::State Agent::read(const std::string& path) const {
  const support::FieldReader reader(format, path);
  State state;
  support::concerning(path, [&] {
    state = new_state(0, settings_in(reader, workings_.model));
    std::string kind;
    reader("kind", kind);
    if (kind != describe(state))
      throw Failure(INGOT_INVALID_ARGUMENT,
                    "that agent had " + kind + ", but this one has " + describe(state));
    visit_fields(state, reader);
    const ingot_agent_progress& progress = state.counters.progress;
    for (const std::int64_t count : {progress.steps, progress.updates, progress.episodes})
      if (count < 0 || count > largest_count * largest_count)
        format.refuse_damaged("progress");
    if (state.records.size() != acting_.size() || std::ssize(state.returns) != envs() ||
        !state.learner->read(reader))
      format.refuse_damaged("experience");
  });
  return state;
}

void Agent::resume(const std::string& path, State state) {
  check(ingot_weights_load(weights(), path.c_str()));
  state_ = std::move(state);
}

} // namespace ingot::rl
