// One schedule for each kind of kernel, shared by CUDA and OpenCL.
#pragma once

#include "compiler/halide/body.h"

namespace ingot::gpu {

/// The size of a block, unless a schedule has a reason for another.
inline constexpr int usual_threads = 256;

/// The least power of two that is at least `wanted`, but at most `limit`.
inline int power_of_two(int64_t wanted, int64_t limit) {
  return static_cast<int>(llvm::PowerOf2Ceil(std::max<int64_t>(std::min(wanted, limit), 1)));
}

/// Runs `visit` for each index below `count`, each in a thread of its own.
void launch_each(const Nest& nest, const Size& count,
                 llvm::function_ref<void(Body&, const Expr&)> visit);

void schedule_map(const Nest& nest);
/// Also for the contractions that are too thin for tiles.
void schedule_rows(const Nest& nest);
void schedule_contraction(const Nest& nest);
void schedule_attention(const Nest& nest);
void schedule_scatter(const Nest& nest);
void schedule_scan(const Nest& nest);
void schedule_sort(const Nest& nest);

} // namespace ingot::gpu
