// What tests can set in the emulated driver, and what they can read from it.
#pragma once

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/// Not guarded by the driver's lock: use it while no other thread is in the driver.
typedef struct ingot_emulator {
  // Settings.
  int device_count;        ///< 1. With 0, cuInit fails.
  int driver_version;      ///< 13000
  int compute_major;       ///< 9. PTX for a newer device does not load.
  int compute_minor;       ///< 0
  uint64_t memory_limit;   ///< 4 GiB, of all devices together.
  int allow_races;         ///< Turns off the search for races in shared memory.
  int no_algorithm;        ///< Makes cuBLASLt's heuristic find nothing...
  int no_algorithm_status; ///< ...and return this cublasStatus_t, at first success.

  // Counters. What the caller did not free stays live after its context ends, so that leaks show.
  uint64_t allocations;      ///< Of device memory.
  uint64_t live_allocations; ///< Of device memory.
  uint64_t live_bytes;       ///< Of device memory.
  uint64_t live_host_allocations;
  uint64_t kernel_launches; ///< Outside graphs.
  uint64_t captures;        ///< That ended in a graph.
  uint64_t graph_launches;

  // Counted when the work runs, in a graph or not.
  uint64_t bytes_to_device;
  uint64_t bytes_from_device;
  uint64_t products;
  int last_compute_type; ///< A cublasComputeType_t.
  int last_input_type;   ///< The cudaDataType of A and B.
  int last_output_type;  ///< The cudaDataType of C and D.
} ingot_emulator;

/// Exported by the emulated libcuda.so.1.
ingot_emulator* ingot_emulator_state(void);

#ifdef __cplusplus
}
#endif
