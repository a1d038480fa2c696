#include "tests/cuda/emulator/memory.h"

#include <sstream>

namespace ingot::emulator {

void fill_with_garbage(std::span<std::uint8_t> bytes) {
  for (std::size_t i = 0; i < bytes.size(); ++i)
    bytes[i] = i % 2 ? 0x7f : 0xfb;
}

void fault(CUresult code, const char* space, std::uint64_t address, std::uint64_t size) {
  std::ostringstream message;
  message << (code == CUDA_ERROR_MISALIGNED_ADDRESS ? "misaligned" : "illegal") << " access of "
          << size << " bytes at " << space << " address 0x" << std::hex << address;
  throw Error{code, message.str()};
}

Memory::Allocation& Memory::allocate(CUdevice device, std::size_t size) {
  require(size <= slot_size / 2, CUDA_ERROR_OUT_OF_MEMORY);
  allocations.push_back(
      {first_address + allocations.size() * slot_size, device, std::vector<std::uint8_t>(size)});
  return allocations.back();
}

void Memory::free_all(CUdevice device) {
  for (Allocation& allocation : allocations)
    if (allocation.device == device && !allocation.bytes.empty())
      free(allocation.address);
}

} // namespace ingot::emulator
