// What a profile learns about each step of a call.
#pragma once

#include "passes/cpu/emit/kernel.h"

namespace ingot::cpu {

/// The text that ingot_abi_observer describes.
std::string describe_step(mlir::Operation* step);

/// Tells the frame's observer, if there is one, that a step has run. Its text is in the frame.
void report_step(Program& program, Frame frame, mlir::Operation* step);

} // namespace ingot::cpu
