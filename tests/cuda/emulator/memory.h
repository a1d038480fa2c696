// The devices' memory, at addresses that the host cannot dereference.
#pragma once

#include "tests/cuda/emulator/error.h"

#include <cstdint>
#include <span>
#include <vector>

namespace ingot::emulator {

/// From sm_90 on, what lies below this address of shared memory is reserved.
constexpr CUdeviceptr shared_start = 0x400;

/// Bytes that are huge as integers and NaN in every floating-point format, without being -1.
void fill_with_garbage(std::span<std::uint8_t> bytes);

/// Throws the fault of an access that is out of bounds or misaligned.
[[noreturn]] void fault(CUresult code, const char* space, std::uint64_t address,
                        std::uint64_t size);

/// Addresses are never reused, so a stale one always faults.
class Memory {
public:
  struct Allocation {
    CUdeviceptr address;
    CUdevice device;
    std::vector<std::uint8_t> bytes; ///< Empty once freed.
  };

  Allocation& allocate(CUdevice device, std::size_t size);
  void free(CUdeviceptr address) { find(address, 1)->bytes = std::vector<std::uint8_t>(); }
  void free_all(CUdevice device);

  /// The allocation that holds the whole range, or null.
  Allocation* find(CUdeviceptr address, std::uint64_t size) {
    std::uint64_t slot = (address - first_address) / slot_size;
    std::uint64_t offset = (address - first_address) % slot_size;
    if (slot >= allocations.size())
      return nullptr;
    Allocation& allocation = allocations[slot];
    std::size_t limit = allocation.bytes.size();
    return offset < limit && size <= limit - offset ? &allocation : nullptr;
  }

  /// Where the host keeps a range that `device` touches. Faults if the device does not own it.
  std::uint8_t* access(CUdevice device, CUdeviceptr address, std::uint64_t size) {
    Allocation* allocation = find(address, size);
    if (!allocation || allocation->device != device)
      fault(CUDA_ERROR_ILLEGAL_ADDRESS, "global", address, size);
    return allocation->bytes.data() + (address - allocation->address);
  }

private:
  // Outside any host's address space, and no better aligned than the driver promises.
  static constexpr CUdeviceptr first_address = 0x40de'0000'0000'0100;
  static constexpr std::uint64_t slot_size = 1ULL << 36;

  std::vector<Allocation> allocations;
};

} // namespace ingot::emulator
