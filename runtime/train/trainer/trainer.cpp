#include "runtime/train/trainer/trainer.h"

#include "runtime/core/internal.h"
#include "runtime/train/trainer/checkpoint.h"
#include "runtime/train/trainer/variables.h"

#include <cmath>

namespace ingot::train {
namespace {

using support::concerning;

ingot_train_options checked(ingot_train_options options) {
  for (const auto& [name, count] : {std::pair("epochs", options.epochs),
                                    {"steps", options.steps},
                                    {"log_every", options.log_every},
                                    {"patience", options.patience},
                                    {"checkpoint_every", options.checkpoint_every}})
    if (count < 0)
      throw Failure(INGOT_INVALID_ARGUMENT, std::string(name) + " is negative");
  if (!(options.min_delta >= 0))
    throw Failure(INGOT_INVALID_ARGUMENT, "min_delta must be 0 or more");
  if (!options.folder && (options.resume || options.checkpoint_every))
    throw Failure(INGOT_INVALID_ARGUMENT, "checkpoints need a folder");
  if (options.epochs == 0 && options.steps == 0 && options.patience == 0)
    options.epochs = 1;
  return options;
}

std::optional<std::size_t> index_of(const std::vector<std::string>& names, std::string_view name) {
  const auto found = std::ranges::find(names, name);
  return found == names.end() ? std::nullopt : std::optional<std::size_t>(found - names.begin());
}

bool has_entry(const runtime::Model& model, std::string_view name) {
  return std::ranges::count(model.entries(), name, &runtime::EntryInfo::name) > 0;
}

/// A last batch that the model refuses is better found now than after an epoch.
void prepare_batches(Pass& pass, const Loader& loader) {
  pass.prepare(loader.shapes(std::min(loader.batch_size(), loader.epoch_rows())));
  if (const std::int64_t last = loader.epoch_rows() % loader.batch_size(); last != 0)
    concerning("the last batch has only " + std::to_string(last) + " rows",
               [&] { pass.prepare(loader.shapes(last)); });
}

std::vector<ingot_tensor> views_of(const std::vector<runtime::Array>& arrays) {
  std::vector<ingot_tensor> views(arrays.size());
  std::ranges::transform(arrays, views.begin(), &runtime::Array::tensor);
  return views;
}

std::span<const ingot_tensor> tensors_of(const ingot_batch& batch) {
  return {batch.tensors, batch.tensors + batch.tensor_count};
}

bool is_multiple(std::int64_t count, std::int64_t period) {
  return period > 0 && count % period == 0;
}

} // namespace

// ---- Setting up ----

Trainer::Trainer(ingot_context* context, const Dataset& data, const ingot_train_options& options,
                 const std::map<std::string, double>& settings)
    : weights_(ingot_internal_context_weights(context)), ranks_(ingot_weights_group(weights_)),
      model_(ingot_weights_artifact(weights_)), options_(checked(options)), data_(data),
      training_(context, model_, "train", false), loader_(data, training_.entry().inputs,
                                                          {.keep_order = options.keep_order,
                                                           .batch_size = options.batch_size,
                                                           .seed = options.seed,
                                                           .part = ranks_.index(),
                                                           .parts = ranks_.count(),
                                                           .drop_last = options.drop_last}),
      logged_variables_(logged_variables(model_)),
      loss_(index_of(training_.metric_names(), "loss")),
      identity_{.seed = options.seed,
                .rows = data.rows(),
                .validation_rows = options.validation ? options.validation->rows() : 0,
                .batch_size = loader_.batch_size(),
                .selection = data.selection() +
                             (options.validation ? 3 * options.validation->selection() : 0),
                .keep_order = options.keep_order != 0,
                .drop_last = options.drop_last != 0,
                .maximize = options.maximize != 0},
      display_(options.progress, ranks_) {
  prepare_batches(training_, loader_);
  if (options.validation)
    concerning("validation", [&] { prepare_validation(context, *options.validation); });
  list_metrics();
  choose_monitor();
  if (options.folder)
    folder_.emplace(options.folder, options.resume != 0, ranks_);
  if (options.resume)
    resume();
  ranks_.require_same(identity_.seed, "their seed");
  ranks_.require_same(identity_.batch_size, "their batch size");
  ranks_.require_same(identity_.rows, "the rows of their training data");
  ranks_.require_same(identity_.validation_rows, "the rows of their validation data");
  ranks_.require_same(identity_.selection, "which rows and fields they read");
  ranks_.require_same(progress_.steps, "the step of their checkpoint");
  // The same command then resumes a run without undoing, say, a rate that was cut on a plateau.
  for (const auto& [name, value] : settings) {
    if (!progress_.settings.contains(name) || progress_.settings[name] != value)
      set(name, value);
    progress_.settings[name] = value;
  }
  loader_.start(progress_.epochs, progress_.position);
}

void Trainer::prepare_validation(ingot_context* context, const Dataset& data) {
  evaluation_.emplace(context, model_, "evaluate", true);
  for (const Column& column : data.columns())
    if (const Column* twin = data_.find(column.name); twin && !twin->classes().empty() &&
                                                      !column.classes().empty() &&
                                                      twin->classes() != column.classes())
      throw Failure(INGOT_INVALID_ARGUMENT,
                    column.title() + " numbers its classes differently from the training data; "
                                     "read it with the option `like`");
  validation_loader_.emplace(data, evaluation_->entry().inputs,
                             ingot_loader_options{.keep_order = 1,
                                                  .batch_size = loader_.batch_size(),
                                                  .part = ranks_.index(),
                                                  .parts = ranks_.count()});
  prepare_batches(*evaluation_, *validation_loader_);
  if (has_entry(model_, "summarize")) {
    summary_.emplace(context, model_, "summarize", false);
    summary_->prepare(views_of(summary_inputs()));
  }
}

void Trainer::list_metrics() {
  std::vector<std::string>& names = identity_.metrics = training_.metric_names();
  for (const std::optional<Pass>* pass : {&evaluation_, &summary_})
    if (*pass)
      for (const std::string& name : (*pass)->metric_names())
        names.push_back("val_" + name);
  for (const runtime::TensorInfo& variable : logged_variables_) {
    names.push_back(variable.name);
    skips_bad_steps_ = skips_bad_steps_ || has_last_part(variable.name, "skipped_steps");
  }
  for (const std::string& name : names) {
    if (index_of(names, name) != metric_names_.size())
      throw Failure(INGOT_INVALID_ARGUMENT, "two of the model's metrics are named " + shown(name));
    metric_names_.push_back(name.c_str());
  }
}

void Trainer::choose_monitor() {
  if (options_.monitor)
    identity_.monitor = options_.monitor;
  else if (index_of(identity_.metrics, "val_loss"))
    identity_.monitor = "val_loss";
  else if (options_.patience > 0)
    identity_.monitor = "loss";
  else
    return;
  monitored_ = index_of(identity_.metrics, identity_.monitor);
  if (!monitored_)
    throw Failure(INGOT_NOT_FOUND, "there is no metric " + shown(identity_.monitor) +
                                       " to monitor; the run has " + shown(identity_.metrics));
}

void Trainer::resume() {
  if (!folder_->has_checkpoint())
    return display_.line("there is no checkpoint yet, so the run starts from the beginning");
  progress_ =
      load_checkpoint(folder_->checkpoint_path(), weights_, identity_, training_.sums().size());
  if (progress_.position > loader_.epoch_rows() ||
      (progress_.position < loader_.epoch_rows() && progress_.position % loader_.batch_size() != 0))
    throw Failure(INGOT_BAD_FILE, folder_->checkpoint_path() + ": the position starts no batch");
  training_.sums() = progress_.sums;
  saved_step_ = progress_.steps;
  display_.line("resuming after step " + std::to_string(progress_.steps));
  folder_->write_log(identity_, progress_); // the run may have been killed before it did
}

// ---- Deciding ----

bool Trainer::is_at_step_limit() const {
  return options_.steps > 0 && progress_.steps >= options_.steps;
}

bool Trainer::is_row_due() const {
  return progress_.position == loader_.epoch_rows() || is_at_step_limit() ||
         is_multiple(progress_.steps, options_.log_every);
}

/// Whether the row is the best so far.
bool Trainer::judge(const LogRow& row) {
  if (!monitored_)
    return false;
  const double value = row.values[*monitored_],
               gain = (value - progress_.best_value) * (options_.maximize ? 1 : -1);
  const bool is_best =
      std::isfinite(value) && (progress_.best_step == 0 || gain > options_.min_delta);
  progress_.stale_rows = is_best ? 0 : progress_.stale_rows + 1;
  if (is_best) {
    progress_.best_step = row.step;
    progress_.best_value = value;
  }
  return is_best;
}

std::int32_t Trainer::reason_to_end() const {
  if (options_.patience > 0 && progress_.stale_rows >= options_.patience)
    return INGOT_TRAINING_STOPPED_EARLY;
  if (is_at_step_limit() || (options_.epochs > 0 && progress_.epochs >= options_.epochs))
    return INGOT_TRAINING_FINISHED;
  return ranks_.any(is_asked_to_stop_) ? INGOT_TRAINING_INTERRUPTED : 0;
}

// ---- Running ----

void Trainer::run() {
  if (std::exchange(is_unfit_to_run_, true))
    throw Failure(INGOT_INVALID_STATE, "the trainer is running, or has failed");
  try {
    train();
  } catch (...) {
    display_.erase_bar();
    throw;
  }
  is_asked_to_stop_ = is_unfit_to_run_ = false;
}

void Trainer::train() {
  if (progress_.steps == 0)
    display_.columns(data_);
  if (folder_)
    folder_->write_classes(data_);
  if (progress_.steps > progress_.logged_step() && is_row_due())
    add_row(); // its validation failed in the run that this resumes
  while ((ended_ = reason_to_end()) == 0) {
    step();
    if (is_row_due())
      add_row();
    else if (is_multiple(progress_.steps, options_.checkpoint_every))
      save();
  }
  if (saved_step_ != progress_.steps)
    save();
  display_.line(ending_text());
}

/// Tells the reader of a failure's message what was kept.
std::string Trainer::checkpoint_clause() const {
  return saved_step_ > 0 ? "; the checkpoint is from step " + std::to_string(saved_step_) : "";
}

/// A batch that the model refuses has changed nothing, so the steps before it are kept.
std::span<const double> Trainer::call(Pass& pass, const ingot_batch& batch,
                                      std::int64_t first_row) {
  try {
    return pass.call(tensors_of(batch));
  } catch (const Failure& failure) {
    std::string message = failure.what();
    message +=
        "; that was in the batch of rows " + std::to_string(first_row + 1) + " to " +
        std::to_string(first_row + batch.total_rows) +
        (&pass == &training_ ? " in the order of epoch " + std::to_string(progress_.epochs + 1)
                             : "");
    if (&pass == &training_ && batch.total_rows < loader_.batch_size())
      message += ", which is short and which drop_last would leave out";
    // Other ranks would not take part.
    if (ranks_.count() == 1 && saved_step_ != progress_.steps)
      (void)support::guarded([&] { save(); });
    throw Failure(failure.status(), message + checkpoint_clause());
  }
}

void Trainer::step() {
  const ingot_batch batch = loader_.next();
  const std::span<const double> metrics = call(training_, batch, progress_.position);
  const double weight = training_.pool(ranks_, batch.rows);
  progress_.steps++;
  progress_.position += batch.total_rows;
  if (weight > 0 && is_countable(metrics))
    training_.accumulate();

  // The bar ends with the epoch or with the run, whichever is nearer.
  std::int64_t total = loader_.epoch_rows();
  if (const std::int64_t steps_left = options_.steps - progress_.steps;
      options_.steps > 0 && steps_left <= (total - progress_.position) / loader_.batch_size())
    total = progress_.position + (steps_left * loader_.batch_size());
  display_.bar("epoch", progress_.epochs + 1, progress_.position, total,
               loss_ ? std::optional(training_.mean(*loss_)) : std::nullopt);
  if (after_step) {
    ingot_train_report now = report();
    now.metric_count = std::ssize(metrics);
    now.metric_values = metrics.data();
    after_step(now);
  }
}

void Trainer::fail_as_spoiled(const std::string& what) const {
  throw Failure(
      INGOT_CHECK_FAILED,
      what + " at step " + std::to_string(progress_.steps) + ", in epoch " +
          std::to_string(progress_.epochs + 1) + checkpoint_clause() +
          ". Check the data, or lower the learning rate; `ingot compile --check-nan` finds where "
          "a NaN begins");
}

/// A step's loss comes before its update, so it does not show what that did.
void Trainer::require_sound_weights() {
  if (sound_step_ == progress_.steps)
    return;
  if (const std::optional<std::string> name =
          find_nan(weights_, model_, model_.find_entry("train")))
    fail_as_spoiled("the parameter " + shown(*name) + " holds a NaN");
  sound_step_ = progress_.steps;
}

/// A loss that is not finite has spoiled the weights, unless the optimizer skips such steps.
bool Trainer::is_countable(std::span<const double> metrics) {
  if (!loss_ || std::isfinite(metrics[*loss_]))
    return true;
  if (!skips_bad_steps_)
    fail_as_spoiled("the loss is " + number_text(metrics[*loss_]));
  progress_.non_finite_steps++;
  return false;
}

void Trainer::add_row() {
  // A loss scale takes some steps to come down.
  constexpr std::int64_t hopeless_steps = 20;
  if (training_.weight() == 0 && progress_.non_finite_steps >= hopeless_steps)
    throw Failure(INGOT_CHECK_FAILED, "the loss was not finite in any step from " +
                                          std::to_string(progress_.logged_step() + 1) + " to " +
                                          std::to_string(progress_.steps));
  require_sound_weights();
  LogRow row = {progress_.epochs + 1, progress_.steps, training_.means()};
  if (evaluation_)
    std::ranges::copy(concerning("validation", [&] { return validate(); }),
                      std::back_inserter(row.values));
  for (const runtime::TensorInfo& variable : logged_variables_)
    row.values.push_back(get_scalar(weights_, variable));
  const bool is_best = judge(progress_.log.emplace_back(std::move(row)));
  display_.row(identity_, progress_);
  if (monitored_ && !std::isfinite(progress_.log.back().values[*monitored_]))
    display_.line(identity_.monitor + " is not finite, which counts as no improvement");

  training_.reset();
  progress_.non_finite_steps = 0;
  if (progress_.position == loader_.epoch_rows()) {
    progress_.position = 0;
    loader_.start(++progress_.epochs, 0);
  }
  // A run that is killed between these files writes them all again when it resumes. The callback
  // comes before the checkpoint, which must hold what it sets.
  if (folder_ && is_best)
    folder_->write_best(weights_);
  if (after_log)
    after_log(report());
  save();
  if (folder_)
    folder_->write_log(identity_, progress_);
}

std::vector<double> Trainer::validate() {
  evaluation_->reset();
  validation_loader_->start(0, 0);
  for (std::int64_t done = 0; done < validation_loader_->epoch_rows();) {
    const ingot_batch batch = validation_loader_->next();
    call(*evaluation_, batch, done);
    evaluation_->pool(ranks_, batch.rows);
    evaluation_->accumulate();
    done += batch.total_rows;
    display_.bar("validating epoch", progress_.epochs + 1, done, validation_loader_->epoch_rows());
  }
  std::vector<double> metrics = evaluation_->means();
  if (summary_)
    std::ranges::copy(summary_->call(views_of(summary_inputs())), std::back_inserter(metrics));
  return metrics;
}

std::vector<runtime::Array> Trainer::summary_inputs() const {
  std::vector<runtime::Array> arrays;
  for (const runtime::TensorInfo& input : summary_->entry().inputs)
    arrays.push_back(concerning("summarize", [&] { return evaluation_->result_for(input); }));
  return arrays;
}

void Trainer::save() {
  if (!folder_)
    return;
  require_sound_weights();
  progress_.sums = training_.sums();
  folder_->write_checkpoint(weights_, identity_, progress_);
  saved_step_ = progress_.steps;
}

std::string Trainer::ending_text() const {
  std::string text = ended_ == INGOT_TRAINING_FINISHED        ? "finished"
                     : ended_ == INGOT_TRAINING_STOPPED_EARLY ? "stopped early"
                                                              : "interrupted";
  text += " after step " + std::to_string(progress_.steps);
  if (progress_.best_step > 0)
    text += "; the best " + identity_.monitor + " was " + number_text(progress_.best_value, 4) +
            ", at step " + std::to_string(progress_.best_step);
  return saved_step_ > 0 ? text + "; the checkpoint is " + folder_->checkpoint_path() : text;
}

void Trainer::set(std::string_view name, double value) {
  set_scalar(weights_, model_, name, value);
}

ingot_train_report Trainer::report() const {
  const bool has_row = !progress_.log.empty();
  const bool is_epoch_over = progress_.position == loader_.epoch_rows();
  return {.struct_size = sizeof(ingot_train_report),
          .ended = ended_,
          .epochs = progress_.epochs + is_epoch_over,
          .position = is_epoch_over ? 0 : progress_.position,
          .steps = progress_.steps,
          .best_step = progress_.best_step,
          .best_value = progress_.best_value,
          .metric_count = has_row ? std::ssize(metric_names_) : 0,
          .metric_names = metric_names_.data(),
          .metric_values = has_row ? progress_.log.back().values.data() : nullptr};
}

} // namespace ingot::train
