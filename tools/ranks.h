// Joins the other processes of a command that `mpirun` has started.
#pragma once

#include <ingot/runtime.h>

#include <memory>

namespace ingot::tools {

/// Null for a process by itself. If an exception ends the group's life, the others are not awaited.
std::shared_ptr<ingot_group> join_ranks();

/// This process's share of the machine's cores.
std::int32_t cores_per_rank();

} // namespace ingot::tools
