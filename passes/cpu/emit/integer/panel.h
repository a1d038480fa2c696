// The innermost loops of an integer product: a few panels of weights, times some quantised rows.
#pragma once

#include "passes/cpu/emit/integer/activations.h"

namespace ingot::cpu {

struct PanelOperands {
  V first_panel, panels, stride; // the last in bytes
  V codes, records, rows;
  V result; // f32 [panels][rows][a panel's width]
};

/// Calls a function that all products with such rows of blocks share. A row's result does not
/// depend on how many there are.
void multiply_panels(Program& program, const BlockLayout& weights, const PanelOperands& operands);

} // namespace ingot::cpu
