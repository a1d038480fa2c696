// Allocating memory and copying it.
#include "tests/cuda/emulator/driver/state.h"

#include <cstring>

using namespace ingot::emulator;

namespace {

constexpr std::size_t host_alignment = 256;

/// The pinned allocation that `address` is in, or null. The range must not run past its end.
const Pinned* find_pinned(std::uintptr_t address, std::size_t size) {
  auto found = driver().pinned.upper_bound(address);
  if (found == driver().pinned.begin())
    return nullptr;
  const auto& [start, pinned] = *--found;
  if (address - start >= pinned.size)
    return nullptr;
  require(size <= pinned.size - (address - start));
  return &pinned;
}

bool is_pinned(const void* pointer, std::size_t size) {
  auto address = reinterpret_cast<std::uintptr_t>(pointer);
  require(pointer && !driver().memory.find(address, 1));
  return find_pinned(address, size) != nullptr;
}

/// Checked when a copy is enqueued and again when it runs, since a graph can outlive the memory.
class DeviceRange {
public:
  DeviceRange(CUdeviceptr address, std::size_t size) : address(address), size(size) {
    const Memory::Allocation* allocation = driver().memory.find(address, size);
    require(allocation != nullptr);
    device = allocation->device;
  }
  std::uint8_t* bytes() const { return driver().memory.access(device, address, size); }

private:
  CUdeviceptr address;
  std::size_t size;
  CUdevice device;
};

void require_still_pinned(const void* pointer, std::size_t size) {
  if (!is_pinned(pointer, size))
    fault(CUDA_ERROR_ILLEGAL_ADDRESS, "host", reinterpret_cast<std::uintptr_t>(pointer), size);
}

/// An entry point that acts on `size` bytes, and does nothing for none.
CUresult transfer(CUstream stream, std::size_t size, const std::function<void()>& body) {
  return entry([&] {
    find_stream(stream);
    if (size > 0)
      body();
  });
}

/// Freeing waits for the device, as it does in the real driver.
void before_free() {
  CUctx_st& context = current_context();
  require_no_capture();
  drain(context);
}

} // namespace

CUresult cuMemAlloc_v2(CUdeviceptr* address, size_t size) {
  return entry([&] {
    CUdevice device = healthy_context().device;
    require(address && size > 0);
    require_no_capture();
    ingot_emulator& control = driver().control;
    require(size <= control.memory_limit && control.live_bytes <= control.memory_limit - size,
            CUDA_ERROR_OUT_OF_MEMORY);
    Memory::Allocation& allocation = driver().memory.allocate(device, size);
    fill_with_garbage(allocation.bytes);
    *address = allocation.address;
    ++control.allocations;
    ++control.live_allocations;
    control.live_bytes += size;
  });
}

CUresult cuMemFree_v2(CUdeviceptr address) {
  return entry([&] {
    before_free();
    const Memory::Allocation* allocation = driver().memory.find(address, 1);
    require(allocation && allocation->address == address);
    --driver().control.live_allocations;
    driver().control.live_bytes -= allocation->bytes.size();
    driver().memory.free(address);
    healthy_context();
  });
}

CUresult cuMemAllocHost_v2(void** pointer, size_t size) {
  return entry([&] {
    CUdevice device = healthy_context().device;
    require(pointer && size > 0);
    require_no_capture();
    require(size < 1ULL << 40, CUDA_ERROR_OUT_OF_MEMORY);
    std::vector<std::uint8_t> storage(size + host_alignment);
    fill_with_garbage(storage);
    *pointer = storage.data() + -reinterpret_cast<std::uintptr_t>(storage.data()) % host_alignment;
    driver().pinned[reinterpret_cast<std::uintptr_t>(*pointer)] = {device, std::move(storage),
                                                                   size};
    ++driver().control.live_host_allocations;
  });
}

CUresult cuMemFreeHost(void* pointer) {
  return entry([&] {
    before_free();
    require(driver().pinned.erase(reinterpret_cast<std::uintptr_t>(pointer)));
    --driver().control.live_host_allocations;
    healthy_context();
  });
}

CUresult cuMemcpyHtoDAsync_v2(CUdeviceptr to, const void* from, size_t size, CUstream stream) {
  return transfer(stream, size, [&] {
    DeviceRange target(to, size);
    bool pinned = is_pinned(from, size);
    // A graph keeps the address even of pageable memory, and reads it at each launch.
    std::string staged;
    if (!pinned && !find_stream(stream).capture)
      staged.assign(static_cast<const char*>(from), size);
    enqueue(stream, [=, staged = std::move(staged)] {
      if (pinned)
        require_still_pinned(from, size);
      std::memcpy(target.bytes(), staged.empty() ? from : staged.data(), size);
      driver().control.bytes_to_device += size;
    });
  });
}

CUresult cuMemcpyDtoHAsync_v2(void* to, CUdeviceptr from, size_t size, CUstream stream) {
  return transfer(stream, size, [&] {
    DeviceRange source(from, size);
    bool pinned = is_pinned(to, size);
    enqueue(stream, [=] {
      if (pinned)
        require_still_pinned(to, size);
      std::memcpy(to, source.bytes(), size);
      driver().control.bytes_from_device += size;
    });
    if (!pinned && !find_stream(stream).capture) {
      drain(current_context(), find_stream(stream));
      healthy_context();
    }
  });
}

CUresult cuMemcpyDtoDAsync_v2(CUdeviceptr to, CUdeviceptr from, size_t size, CUstream stream) {
  return transfer(stream, size, [&] {
    DeviceRange target(to, size), source(from, size);
    if (to != from && to < from + size && from < to + size)
      throw Error{CUDA_ERROR_INVALID_VALUE, "a copy between overlapping ranges is undefined"};
    enqueue(stream, [=] { std::memmove(target.bytes(), source.bytes(), size); });
  });
}

CUresult cuMemsetD8Async(CUdeviceptr to, unsigned char value, size_t size, CUstream stream) {
  return transfer(stream, size, [&] {
    DeviceRange target(to, size);
    enqueue(stream, [=] { std::memset(target.bytes(), value, size); });
  });
}

CUresult cuPointerGetAttribute(void* data, CUpointer_attribute attribute, CUdeviceptr address) {
  return entry([&] {
    const Memory::Allocation* allocation = driver().memory.find(address, 1);
    const Pinned* pinned = find_pinned(address, 1);
    require(allocation || pinned);
    if (attribute == CU_POINTER_ATTRIBUTE_MEMORY_TYPE) {
      output(static_cast<unsigned*>(data)) = allocation ? CU_MEMORYTYPE_DEVICE : CU_MEMORYTYPE_HOST;
    } else {
      require(attribute == CU_POINTER_ATTRIBUTE_DEVICE_ORDINAL);
      output(static_cast<int*>(data)) = allocation ? allocation->device : pinned->device;
    }
  });
}
