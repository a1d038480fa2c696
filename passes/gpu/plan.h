// A model for a GPU as the tables of runtime/core/abi_gpu.h.
#pragma once

#include "dialects/graph/graph.h"
#include "passes/gpu/machine.h"
#include "runtime/core/abi_gpu.h"

namespace ingot::gpu {

struct Plan {
  struct Step {
    int32_t kind, subject = 0;
    std::vector<ingot_abi_place> places;
    std::vector<int32_t> values;
    int32_t inside = 0, split = 0;
  };
  struct Entry {
    std::vector<Step> steps;
    Sizes values;
  };
  struct Kernel {
    std::string name;
    graph::Axes threads;
    int64_t shared_bytes;
  };

  std::vector<Entry> entries;
  std::vector<Kernel> kernels;
  std::string constants;
  int32_t size_count = 0;
};

/// Every kernel of the model has become a call, and its memory is planned.
Plan make_plan(graph::ModelOp model, const Machine& machine);

} // namespace ingot::gpu
