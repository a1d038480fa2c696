// What the files that define the runtime's commands share.
#pragma once

#include "tools/model_folder.h"

#include <CLI/CLI.hpp>

namespace ingot::tools {

/// DIR, --weights, --threads and --device.
void add_model_flags(CLI::App& command, ModelOptions& options);

/// Unlike CLI11's own ranges, this refuses NaN and says what it wants in words.
CLI::Validator number_within(double least, double most, const std::string& description);

struct DataArguments;
void add_csv_flags(CLI::App& command, DataArguments& data);

void add_train(CLI::App& app);

} // namespace ingot::tools
