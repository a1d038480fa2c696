// The data sets that the flags of `train` and `run` describe.
#pragma once

#include <ingot/train.hpp>

namespace ingot::tools {

struct DataArguments {
  std::vector<std::string> files, validation_files; ///< each NAME=FILE
  std::vector<std::string> scales;                  ///< each NAME=FACTOR

  std::string csv, validation_csv;
  std::vector<std::string> columns, classes; ///< each NAME=FIELD,...
  std::vector<std::string> ignored;
  std::string separator, decimal_mark;
  bool no_header = false;

  std::string tokens; ///< INPUTS,TARGETS=FILE
  std::string validation_tokens, token_type;
  std::int64_t window = 0, stride = 0;

  runtime::SplitOptions split; ///< its seed is the run's
};

struct TrainingData {
  runtime::Dataset training;
  std::optional<runtime::Dataset> validation;
};

TrainingData read_training_data(const runtime::Model& model, const DataArguments& arguments,
                                std::uint64_t seed);

struct Table {
  runtime::Arrays inputs = {};
  std::vector<runtime::ColumnInfo> columns = {};
};

/// All rows of the CSV file, as the entry point's inputs.
Table read_table(const runtime::EntryInfo& entry, const DataArguments& arguments);

/// The NAME=VALUE arguments of `flag`. A value may be a fraction, such as 1/255.
std::map<std::string, double> parse_numbers(const std::string& flag,
                                            const std::vector<std::string>& arguments);

} // namespace ingot::tools
