// The log as an SVG picture.
#pragma once

#include "runtime/train/trainer/progress.h"

namespace ingot::train {

/// A panel for each metric, which its validation shares.
std::string plot_curves(const Identity& identity, const Progress& progress);

} // namespace ingot::train
