// The `train` command.
#pragma once

#include "tools/model_folder.h"
#include "tools/train_data.h"

namespace ingot::tools {

struct TrainArguments {
  ModelOptions model;
  DataArguments data;
  runtime::TrainOptions options; ///< those that flags give as they are
  std::string output;
  std::optional<double> lr;
  std::vector<std::string> settings; ///< each NAME=VALUE
  std::string minimize, maximize;
};

/// Prints on standard output. SIGINT and SIGTERM end the process once it has saved a checkpoint.
void train_model(const TrainArguments& arguments);

} // namespace ingot::tools
