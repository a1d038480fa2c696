#include "tools/train.h"

#include "runtime/train/trainer/variables.h"
#include "tools/ranks.h"
#include "tools/text.h"

#include <atomic>
#include <csignal>

namespace ingot::tools {
namespace {

std::atomic<ingot_trainer*> running_trainer;
std::atomic<int> caught_signal;

/// While it lives, the first SIGINT or SIGTERM stops the trainer, and a second one the process.
class StopOnSignals {
public:
  explicit StopOnSignals(const runtime::Trainer& trainer) {
    running_trainer = trainer.handle();
    struct sigaction action{};
    action.sa_handler = [](int number) {
      caught_signal = number;
      std::signal(SIGPIPE, SIG_IGN); // Ctrl-C ends the rest of a pipeline too
      ingot_trainer_stop(running_trainer);
    };
    action.sa_flags = SA_RESETHAND | SA_RESTART;
    for (const int number : {SIGINT, SIGTERM})
      sigaction(number, &action, nullptr);
  }
  StopOnSignals(const StopOnSignals&) = delete;
  StopOnSignals& operator=(const StopOnSignals&) = delete;
  ~StopOnSignals() { running_trainer = nullptr; }
};

std::string learning_rate_name(const runtime::Model& model) {
  std::vector<runtime::TensorInfo> rates = train::logged_variables(model);
  std::erase_if(rates, [](const auto& state) { return !train::has_last_part(state.name, "lr"); });
  if (rates.size() != 1)
    throw Error("--lr needs a model with one learning rate, but this one has " +
                quoted_names(rates) + "; use --set NAME=VALUE");
  return rates[0].name;
}

std::map<std::string, double> read_settings(const runtime::Model& model,
                                            const TrainArguments& arguments) {
  std::map<std::string, double> settings = parse_numbers("--set", arguments.settings);
  if (arguments.lr && !settings.emplace(learning_rate_name(model), *arguments.lr).second)
    throw Error("--lr and --set both give the learning rate");
  return settings;
}

/// As near to 32 as the model allows.
std::int64_t default_batch_size(const runtime::Model& model, const runtime::EntryInfo& entry) {
  constexpr std::int64_t usual = 32;
  if (entry.inputs.empty() || entry.inputs[0].shape.empty())
    return usual;
  for (const runtime::SizeInfo& size : model.sizes())
    if (size.name == entry.inputs[0].shape_text[0])
      return std::clamp(usual, size.min, size.max);
  return entry.inputs[0].shape[0] > 0 ? entry.inputs[0].shape[0] : usual;
}

/// The workspace need only serve this batch size and this window.
std::map<std::string, std::int64_t> size_limits(const runtime::EntryInfo& entry,
                                                const TrainArguments& arguments,
                                                std::int64_t batch_size) {
  std::map<std::string, std::int64_t> limits;
  for (const runtime::TensorInfo& input : entry.inputs) {
    if (!input.shape.empty())
      limits[input.shape_text[0]] = batch_size;
    if (input.shape.size() == 2 && arguments.data.window > 0 && arguments.data.files.empty() &&
        arguments.data.csv.empty())
      limits[input.shape_text[1]] = arguments.data.window;
  }
  return limits;
}

} // namespace

void train_model(const TrainArguments& arguments) {
  const runtime::Model model = runtime::Model::open(arguments.model.path);
  const runtime::EntryInfo& entry = model.entries()[model.find_entry("train")];
  if (arguments.output.empty())
    throw Error("--output is empty");

  const std::shared_ptr<ingot_group> group = join_ranks();
  const std::int64_t ranks = ingot_group_size(group.get());
  runtime::TrainOptions options = arguments.options;
  options.folder = arguments.output;
  options.settings = read_settings(model, arguments);
  options.maximize = !arguments.maximize.empty();
  options.monitor = options.maximize ? arguments.maximize : arguments.minimize;
  options.progress = stdout;
  if (options.batch_size == 0)
    options.batch_size = default_batch_size(model, entry);
  const TrainingData data = read_training_data(model, arguments.data, options.seed);
  options.validation = data.validation;

  runtime::Weights weights = create_weights(model, arguments.model, group);
  load_weights(weights, arguments.model);
  runtime::Trainer trainer(
      runtime::Context(
          weights,
          context_options(model, arguments.model,
                          size_limits(entry, arguments, (options.batch_size + ranks - 1) / ranks))),
      data.training, options);
  const StopOnSignals signals(trainer);
  trainer.run();
  // So that a shell sees the interruption, and leaves its loop.
  if (caught_signal != 0)
    std::raise(caught_signal);
}

} // namespace ingot::tools
