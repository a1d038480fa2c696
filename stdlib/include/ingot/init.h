// Initial values for variables.
#pragma once

#include <ingot/module.h>

namespace ingot::init {

Initializer constant(double value);
Initializer uniform(double low, double high);

} // namespace ingot::init
