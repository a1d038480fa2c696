// One call of an entry point as a command line describes it: what `run` and `bench` share.
#pragma once

#include "tools/model_folder.h"
#include "tools/train_data.h"

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace ingot::tools {

struct InvocationOptions {
  ModelOptions model;
  std::optional<std::string> entry;
  std::vector<std::string> inputs; ///< each NAME=FILE
  DataArguments table;             ///< its CSV file, if it has one, gives the other inputs
};

/// Values of named sizes.
using Sizes = std::map<std::string, std::int64_t>;

/// Makes up an input of the given type and shape.
using InputGenerator = runtime::Array (*)(const ingot_tensor& type);

/// A loaded model with its inputs and outputs, ready to be called any number of times.
class Invocation {
public:
  /// Without a generator every input must have a file. `chosen` sets the sizes that no file does.
  explicit Invocation(const InvocationOptions& options, InputGenerator generator = nullptr,
                      const Sizes& chosen = {});

  void call() { context_.call(entry_index_, input_views_, output_views_); }

  const runtime::EntryInfo& entry() const { return model_.entries()[entry_index_]; }
  const runtime::Weights& weights() const { return weights_; }
  const runtime::Context& context() const { return context_; }
  /// Those that the entry point uses.
  const Sizes& sizes() const { return sizes_; }
  std::int32_t threads() const { return threads_; }
  /// Those of the CSV file.
  const std::vector<runtime::ColumnInfo>& columns() const { return columns_; }
  /// In the order of entry().outputs.
  const std::vector<runtime::Array>& outputs() const { return outputs_; }

private:
  runtime::Arrays read_inputs(const DataArguments& table, bool requires_all);
  Sizes bind_sizes(const Sizes& chosen) const;
  runtime::ContextOptions context_options() const;
  void generate_missing_inputs(InputGenerator generator);
  void allocate_outputs();
  [[noreturn]] void fail_naming_files(const std::string& message) const;

  // Each is computed from those above it.
  runtime::Model model_;
  std::int32_t entry_index_;
  std::int32_t threads_;
  std::map<std::string, std::string> files_; ///< by input
  std::vector<runtime::ColumnInfo> columns_;
  runtime::Arrays inputs_;
  Sizes sizes_;
  runtime::Weights weights_;
  runtime::Context context_;
  std::vector<runtime::Array> outputs_;
  std::vector<ingot_tensor> input_views_;
  std::vector<ingot_tensor> output_views_;
};

} // namespace ingot::tools
