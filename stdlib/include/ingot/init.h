// Initial values for variables.
#pragma once

#include <ingot/module.h>

namespace ingot::init {

Initializer constant(double value);
/// The key itself, for a u64 scalar from which random numbers are drawn.
Initializer key();
Initializer uniform(double low, double high);
Initializer normal(double mean = 0, double stddev = 1);

// These scale by the fans of a weight [out, in, window...]: its variance is gain^2 times 2 / (in +
// out) for Xavier's, 2 / in for He's, and 1 / in for LeCun's.
Initializer xavier_uniform(double gain = 1);
Initializer xavier_normal(double gain = 1);
Initializer he_uniform(double gain = 1);
Initializer he_normal(double gain = 1);
Initializer lecun_uniform(double gain = 1);
Initializer lecun_normal(double gain = 1);

} // namespace ingot::init
