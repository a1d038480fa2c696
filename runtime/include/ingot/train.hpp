// A thin C++ wrapper of <ingot/train.h>, which documents the options.
#pragma once

#include <ingot/runtime.hpp>
#include <ingot/train.h>

#include <exception>
#include <functional>
#include <optional>

namespace ingot::runtime {

namespace detail {
inline const char* null_if_empty(const std::string& text) {
  return text.empty() ? nullptr : text.c_str();
}
} // namespace detail

class Dataset;

struct TokenOptions {
  std::int64_t window = 0;
  std::int64_t stride = 0;
  std::optional<DType> dtype = {};
};

struct CsvColumn {
  std::string name;                     ///< empty leaves the fields out
  std::vector<std::string> fields = {}; ///< none: all the others
  bool classes = false;
};

struct CsvOptions {
  char separator = 0;
  char decimal_mark = 0;
  bool no_header = false;
  const Dataset* like = nullptr;
};

struct SplitOptions {
  double fraction = 0;
  std::int32_t folds = 0;
  std::int32_t fold = 0;
  std::uint64_t seed = 0;
  std::string stratify = {};
};

struct ColumnInfo {
  std::string name;
  DType dtype = f32;
  std::vector<std::int64_t> shape; ///< the rows first
  std::vector<std::string> classes;
};

/// Copies share the columns.
class Dataset {
public:
  Dataset() {
    ingot_dataset* created = nullptr;
    check(ingot_dataset_create(&created));
    handle_.reset(created, ingot_dataset_destroy);
  }

  /// The data set keeps the array.
  void add(const std::string& name, Array array) {
    const ingot_tensor view = arrays_->emplace_back(std::move(array)).tensor();
    check(ingot_dataset_add_tensor(handle(), name.c_str(), &view));
  }

  void add_file(const std::string& name, const std::filesystem::path& path) {
    check(ingot_dataset_add_file(handle(), name.c_str(), path.c_str()));
  }

  /// `targets` may be empty.
  void add_tokens(const std::string& inputs, const std::string& targets,
                  const std::filesystem::path& path, const TokenOptions& options) {
    const ingot_token_options settings = {
        .struct_size = sizeof settings,
        .dtype = options.dtype ? static_cast<ingot_dtype>(*options.dtype) : 0,
        .window = options.window,
        .stride = options.stride};
    check(ingot_dataset_add_tokens(handle(), inputs.c_str(), detail::null_if_empty(targets),
                                   path.c_str(), &settings));
  }

  void add_csv(const std::filesystem::path& path, const std::vector<CsvColumn>& columns,
               const CsvOptions& options = {}) {
    std::vector<std::vector<const char*>> fields(columns.size());
    std::vector<ingot_csv_column> wanted;
    for (const CsvColumn& column : columns) {
      std::vector<const char*>& names = fields[wanted.size()];
      for (const std::string& field : column.fields)
        names.push_back(field.c_str());
      wanted.push_back({.struct_size = sizeof(ingot_csv_column),
                        .classes = column.classes,
                        .name = detail::null_if_empty(column.name),
                        .fields = names.data(),
                        .field_count = std::ssize(names)});
    }
    const ingot_csv_options settings = {.struct_size = sizeof settings,
                                        .separator = static_cast<unsigned char>(options.separator),
                                        .decimal_mark =
                                            static_cast<unsigned char>(options.decimal_mark),
                                        .no_header = options.no_header,
                                        .like = options.like ? options.like->handle() : nullptr};
    check(ingot_dataset_add_csv(handle(), path.c_str(), wanted.data(),
                                static_cast<std::int32_t>(wanted.size()), &settings));
  }

  void set_scale(const std::string& name, double scale) {
    check(ingot_dataset_set_scale(handle(), name.c_str(), scale));
  }

  std::int64_t rows() const { return ingot_dataset_rows(handle()); }

  std::vector<ColumnInfo> columns() const {
    std::vector<ColumnInfo> all;
    for (std::int32_t i = 0; i < ingot_dataset_columns(handle()); i++) {
      ingot_column_info info = INGOT_INIT(ingot_column_info);
      check(ingot_dataset_describe(handle(), i, &info));
      all.push_back({.name = info.name,
                     .dtype = static_cast<DType>(info.dtype),
                     .shape = {info.shape, info.shape + info.rank},
                     .classes = {info.classes, info.classes + info.class_count}});
    }
    return all;
  }

  /// The rows that are kept, and those that are held out.
  std::pair<Dataset, Dataset> split(const SplitOptions& options) const {
    const ingot_split_options settings = {.struct_size = sizeof settings,
                                          .fraction = options.fraction,
                                          .folds = options.folds,
                                          .fold = options.fold,
                                          .seed = options.seed,
                                          .stratify = detail::null_if_empty(options.stratify)};
    ingot_dataset *kept = nullptr, *held_out = nullptr;
    check(ingot_dataset_split(handle(), &settings, &kept, &held_out));
    std::pair<Dataset, Dataset> parts(*this, *this);
    parts.first.handle_.reset(kept, ingot_dataset_destroy);
    parts.second.handle_.reset(held_out, ingot_dataset_destroy);
    return parts;
  }

  ingot_dataset* handle() const { return handle_.get(); }

private:
  std::shared_ptr<std::vector<Array>> arrays_ = std::make_shared<std::vector<Array>>();
  std::shared_ptr<ingot_dataset> handle_;
};

struct LoaderOptions {
  std::int64_t batch_size = 0;
  std::uint64_t seed = 0;
  bool keep_order = false;
  bool drop_last = false;
  std::int32_t part = 0;
  std::int32_t parts = 1;
};

struct Batch {
  std::span<const ingot_tensor> tensors; ///< valid until the loader's next call
  std::int64_t rows = 0;
  std::int64_t total_rows = 0;
};

/// Keeps its data set alive. It can be moved but not copied.
class Loader {
public:
  /// `inputs` are an entry point's. With none, the batches hold every column as it is stored.
  explicit Loader(Dataset data, const std::vector<TensorInfo>& inputs = {},
                  const LoaderOptions& options = {})
      : handle_(nullptr, Destroyer{std::move(data)}) {
    std::vector<ingot_tensor_info> wanted;
    for (const TensorInfo& input : inputs) {
      ingot_tensor_info& info = wanted.emplace_back(INGOT_INIT(ingot_tensor_info));
      info.name = input.name.c_str();
      info.dtype = static_cast<ingot_dtype>(input.dtype);
      info.rank = static_cast<std::int32_t>(input.shape.size());
      std::copy_n(input.shape.begin(), std::min(info.rank, INGOT_MAX_RANK), info.shape);
    }
    const ingot_loader_options settings = {.struct_size = sizeof settings,
                                           .keep_order = options.keep_order,
                                           .batch_size = options.batch_size,
                                           .seed = options.seed,
                                           .part = options.part,
                                           .parts = options.parts,
                                           .drop_last = options.drop_last};
    ingot_loader* created = nullptr;
    check(ingot_loader_create(handle_.get_deleter().data.handle(), wanted.data(),
                              static_cast<std::int32_t>(wanted.size()), &settings, &created));
    handle_.reset(created);
  }

  void start(std::int64_t epoch, std::int64_t position = 0) {
    check(ingot_loader_start(handle(), epoch, position));
  }

  /// Nothing once the epoch is over.
  std::optional<Batch> next() {
    ingot_batch batch = INGOT_INIT(ingot_batch);
    check(ingot_loader_next(handle(), &batch));
    if (batch.total_rows == 0)
      return std::nullopt;
    return Batch{{batch.tensors, batch.tensors + batch.tensor_count}, batch.rows, batch.total_rows};
  }

  ingot_loader* handle() const { return handle_.get(); }

private:
  /// With the data in here, it outlives the loader's thread in an assignment too.
  struct Destroyer {
    Dataset data;
    void operator()(ingot_loader* loader) const { ingot_loader_destroy(loader); }
  };

  std::unique_ptr<ingot_loader, Destroyer> handle_;
};

class Trainer;

/// One that a callback is given borrows its metrics until that returns. Any other owns them.
class TrainReport : public ingot_train_report {
public:
  TrainReport() : ingot_train_report(INGOT_INIT(ingot_train_report)) {}

  /// Throws if there is none of that name.
  double metric(std::string_view name) const {
    for (std::int64_t i = 0; i < metric_count; i++)
      if (metric_names[i] == name)
        return metric_values[i];
    throw StatusError(INGOT_NOT_FOUND, "the report has no metric '" + std::string(name) + "'");
  }

private:
  friend class Trainer;
  explicit TrainReport(const ingot_train_report& borrowed) : ingot_train_report(borrowed) {}

  struct Metrics {
    std::vector<std::string> names;
    std::vector<const char*> pointers;
    std::vector<double> values;
  };

  void own_metrics() {
    auto own = std::make_shared<Metrics>();
    own->names.assign(metric_names, metric_names + metric_count);
    own->values.assign(metric_values, metric_values + metric_count);
    for (const std::string& name : own->names)
      own->pointers.push_back(name.c_str());
    metric_names = own->pointers.data();
    metric_values = own->values.data();
    metrics_ = std::move(own);
  }

  std::shared_ptr<const Metrics> metrics_;
};

/// An exception interrupts the run, and then leaves Trainer::run().
using TrainCallback = std::function<void(Trainer&, const TrainReport&)>;

struct TrainOptions {
  std::int64_t epochs = 0;
  std::int64_t steps = 0;
  std::int64_t batch_size = 0;
  std::uint64_t seed = 0;
  bool keep_order = false;
  bool drop_last = false;
  std::optional<Dataset> validation = {};
  std::int64_t log_every = 0;
  std::string monitor = {};
  bool maximize = false;
  std::int64_t patience = 0;
  double min_delta = 0;
  std::filesystem::path folder = {};
  std::int64_t checkpoint_every = 0;
  bool resume = false;
  std::map<std::string, double> settings = {};
  std::FILE* progress = nullptr;
  TrainCallback after_step = {};
  TrainCallback after_log = {};
};

/// Keeps its context and data alive. It can be neither moved nor copied.
class Trainer {
public:
  Trainer(Context context, Dataset data, TrainOptions options = {})
      : context_(std::move(context)), data_(std::move(data)), options_(std::move(options)) {
    std::vector<ingot_setting> values;
    for (const auto& [name, value] : options_.settings)
      values.push_back({sizeof(ingot_setting), name.c_str(), value});
    const ingot_train_options settings = {
        .struct_size = sizeof settings,
        .keep_order = options_.keep_order,
        .batch_size = options_.batch_size,
        .seed = options_.seed,
        .drop_last = options_.drop_last,
        .epochs = options_.epochs,
        .steps = options_.steps,
        .validation = options_.validation ? options_.validation->handle() : nullptr,
        .log_every = options_.log_every,
        .monitor = detail::null_if_empty(options_.monitor),
        .maximize = options_.maximize,
        .patience = options_.patience,
        .min_delta = options_.min_delta,
        .folder = detail::null_if_empty(options_.folder.native()),
        .checkpoint_every = options_.checkpoint_every,
        .resume = options_.resume,
        .settings = values.data(),
        .setting_count = std::ssize(values),
        .progress = options_.progress,
        .after_step = call_back<&TrainOptions::after_step>,
        .after_log = call_back<&TrainOptions::after_log>,
        .user_data = this};
    ingot_trainer* created = nullptr;
    check(ingot_trainer_create(context_.handle(), data_.handle(), &settings, &created));
    handle_.reset(created);
  }
  Trainer(const Trainer&) = delete;
  Trainer& operator=(const Trainer&) = delete;

  TrainReport run() {
    const ingot_status status = ingot_trainer_run(handle());
    if (thrown_)
      std::rethrow_exception(std::exchange(thrown_, nullptr));
    check(status);
    return report();
  }

  void stop() { ingot_trainer_stop(handle()); }

  void set(const std::string& name, double value) {
    check(ingot_trainer_set(handle(), name.c_str(), value));
  }

  TrainReport report() const {
    TrainReport now;
    check(ingot_trainer_report(handle(), &now));
    now.own_metrics();
    return now;
  }

  Context& context() { return context_; }
  ingot_trainer* handle() const { return handle_.get(); }

private:
  template <TrainCallback TrainOptions::* Callback>
  static void call_back(ingot_trainer* /*handle*/, const ingot_train_report* now, void* user_data) {
    Trainer& trainer = *static_cast<Trainer*>(user_data);
    try {
      if (trainer.options_.*Callback && !trainer.thrown_)
        (trainer.options_.*Callback)(trainer, TrainReport{*now});
    } catch (...) {
      trainer.thrown_ = std::current_exception();
      trainer.stop();
    }
  }

  Context context_;
  Dataset data_;
  TrainOptions options_;
  std::exception_ptr thrown_;
  std::unique_ptr<ingot_trainer, void (*)(ingot_trainer*)> handle_{nullptr, ingot_trainer_destroy};
};

} // namespace ingot::runtime
