// Cuts Halide's loop nest into the calls of an ExternCode.
//
// Halide's own host code would allocate, copy and launch through Halide's runtime. Here its
// allocations become planned temporaries, its assertions are proved, and each parallel loop or
// kernel becomes a function that Ingot's runtime calls.
#pragma once

#include "frontend/halide/facts.h"

namespace ingot::halide {

/// On a CPU, these follow a function's other arguments.
inline constexpr const char *part_begin = "ingot_begin", *part_end = "ingot_end",
                            *part_scratch = "ingot_scratch";

/// Fills in all of `code` but its program, and gives the functions that the program needs. Without
/// `api`, they are for a CPU.
std::vector<gpu::DeviceFunction> cut_into_stages(Instance& instance, const Stmt& pipeline,
                                                 std::optional<gpu::Api> api,
                                                 const std::string& prefix,
                                                 graph::ExternCode& code);

/// The two ways to finish a stage. Each sets the call's blocks, threads and local bytes, and gives
/// the function's body. `work` is a parallel loop or a grid, or else runs in one thread.
Stmt prepare_for_cpu(const Stmt& work, const Facts& facts, graph::ExternCode::Call& call);
Stmt prepare_for_gpu(const Stmt& work, const Facts& facts, gpu::Api api,
                     graph::ExternCode::Call& call);

/// The bytes of an allocation.
Expr bytes_of(const ir::Allocate& allocation);

} // namespace ingot::halide
