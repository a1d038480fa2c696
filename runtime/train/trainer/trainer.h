// The training loop.
#pragma once

#include "runtime/train/data/loader.h"
#include "runtime/train/trainer/display.h"
#include "runtime/train/trainer/pass.h"
#include "runtime/train/trainer/run_folder.h"

#include <atomic>
#include <functional>

namespace ingot::train {

class Trainer {
public:
  using Callback = std::function<void(const ingot_train_report&)>;

  /// It keeps none of the options' pointers but the stream.
  Trainer(ingot_context* context, const Dataset& data, const ingot_train_options& options,
          const std::map<std::string, double>& settings);

  void run();
  void stop() { is_asked_to_stop_ = true; }
  void set(std::string_view name, double value);
  ingot_train_report report() const;

  Callback after_step, after_log;

private:
  void prepare_validation(ingot_context* context, const Dataset& data);
  void list_metrics();
  void choose_monitor();
  void resume();

  void train();
  void step();
  std::string checkpoint_clause() const;
  std::span<const double> call(Pass& pass, const ingot_batch& batch, std::int64_t first_row);
  [[noreturn]] void fail_as_spoiled(const std::string& what) const;
  void require_sound_weights();
  bool is_countable(std::span<const double> metrics);
  void add_row();
  std::vector<double> validate();
  std::vector<runtime::Array> summary_inputs() const;
  void save();
  std::string ending_text() const;

  // The decisions. They depend only on the progress, the metrics and a call of stop(), so all ranks
  // make the same.
  bool is_at_step_limit() const;
  bool is_row_due() const;
  bool judge(const LogRow& row);
  std::int32_t reason_to_end() const;

  ingot_weights* weights_;
  Ranks ranks_;
  runtime::Model model_;
  ingot_train_options options_;
  Dataset data_;
  Pass training_;
  Loader loader_;
  std::optional<Pass> evaluation_, summary_;
  std::optional<Loader> validation_loader_;
  std::vector<runtime::TensorInfo> logged_variables_;
  std::optional<std::size_t> loss_, monitored_; ///< among the metrics
  bool skips_bad_steps_ = false;

  Identity identity_;
  std::vector<const char*> metric_names_;
  Progress progress_;
  std::optional<RunFolder> folder_;
  Display display_;

  std::int64_t saved_step_ = 0, sound_step_ = 0;
  std::int32_t ended_ = 0;
  bool is_unfit_to_run_ = false; ///< while it runs, and after a failure
  std::atomic<bool> is_asked_to_stop_ = false;
};

} // namespace ingot::train
