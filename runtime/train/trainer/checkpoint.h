// A checkpoint is a weights file with a few more tensors, named `ingot_trainer.*`.
#pragma once

#include "runtime/train/trainer/progress.h"

#include <ingot/runtime.h>

namespace ingot::train {

void save_checkpoint(const std::string& path, ingot_weights* weights, const Identity& identity,
                     const Progress& progress);

/// Loads the weights too, unless the run was another or the file is bad. `sum_count` is the length
/// that the progress's sums must have.
Progress load_checkpoint(const std::string& path, ingot_weights* weights, const Identity& identity,
                         std::size_t sum_count);

} // namespace ingot::train
