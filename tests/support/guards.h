// Calls in which any access outside a buffer faults.
#pragma once

#include "tests/support/arrays.h"

namespace ingot::testing {

/// Each buffer has pages of its own, between two that cannot be touched. It lies against one.
enum class Placement {
  at_end,
  at_start,
  /// Inputs and outputs start one element after that, and so are aligned to nothing more.
  misaligned,
};

/// Guards each input, output and variable, the scratch memory, and a workspace that has no more
/// room than this call's sizes need. Outputs and the workspace start as garbage.
Arrays call_guarded(runtime::Context& context, const std::string& entry, const Arrays& inputs,
                    Placement placement = Placement::at_end);

} // namespace ingot::testing
