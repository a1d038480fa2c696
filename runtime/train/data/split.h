// Random and stratified splits, and folds.
#pragma once

#include "runtime/train/data/dataset.h"

namespace ingot::train {

/// The rows that are kept, and those that are held out.
std::pair<Dataset, Dataset> split(const Dataset& data, const ingot_split_options& options);

} // namespace ingot::train
