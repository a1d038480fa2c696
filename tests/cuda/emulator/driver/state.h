// The objects behind the driver's handles, and the checks that its entry points share.
#pragma once

#include "tests/cuda/emulator/control.h"
#include "tests/cuda/emulator/ptx/module.h"

#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <thread>

namespace ingot::emulator {

constexpr unsigned max_threads = 1024, max_shared_bytes = 48 * 1024;

/// A step on a stream. It throws an Error to fault its context.
using Work = std::function<void()>;

/// Owns objects whose addresses are handles.
template <class T>
class Handles {
public:
  T* add(T object) {
    auto owner = std::make_shared<T>(std::move(object));
    return objects.emplace(owner.get(), owner).first->first;
  }
  T& at(T* handle, CUresult code = CUDA_ERROR_INVALID_HANDLE) const {
    require(objects.contains(handle), code);
    return *handle;
  }
  void remove(T* handle, CUresult code = CUDA_ERROR_INVALID_HANDLE) {
    require(objects.erase(handle), code);
  }
  auto begin() const { return objects.begin(); }
  auto end() const { return objects.end(); }

private:
  std::map<T*, std::shared_ptr<T>> objects;
};

struct Capture {
  CUstreamCaptureMode mode;
  std::thread::id thread;
  std::vector<Work> work;
  bool is_valid = true;
};

} // namespace ingot::emulator

// cuda.h declares these, and leaves their contents to the driver.

struct CUstream_st {
  bool is_blocking = false; ///< Ordered against the default stream.
  std::vector<ingot::emulator::Work> pending;
  std::optional<ingot::emulator::Capture> capture;
};

struct CUfunc_st {
  CUmodule module;
  std::string name;
  std::shared_ptr<const ingot::emulator::Program> program; ///< Null before the first launch.
};

struct CUmod_st {
  std::shared_ptr<const ingot::emulator::Module> ptx;
  std::map<std::string, CUfunction> kernels;
};

struct CUgraph_st {
  CUcontext context;
  std::vector<ingot::emulator::Work> work;
};

struct CUgraphExec_st : CUgraph_st {};

struct CUctx_st {
  CUdevice device = 0;
  int references = 0;
  CUresult fault = CUDA_SUCCESS; ///< Every later call returns it, until the last release.
  CUstream_st default_stream;
  ingot::emulator::Handles<CUstream_st> streams;
  ingot::emulator::Handles<CUmod_st> modules;
  ingot::emulator::Handles<CUfunc_st> functions;
};

namespace ingot::emulator {

struct Pinned {
  CUdevice device;
  std::vector<std::uint8_t> storage;
  std::size_t size;
};

struct Driver {
  std::mutex lock;
  ingot_emulator control{
      .device_count = 1, .driver_version = 13000, .compute_major = 9, .memory_limit = 4ULL << 30};
  bool is_initialized = false;
  Memory memory;
  std::map<std::uintptr_t, Pinned> pinned; ///< By address.
  std::map<CUdevice, CUctx_st> contexts;   ///< The primary ones, which are all there are.
  Handles<CUgraph_st> graphs;
  Handles<CUgraphExec_st> executables;
};

Driver& driver();

/// Prints the message, if there is one, and returns the code.
CUresult report(const Error& error);

/// Runs the body of an entry point under the lock, and turns what it throws into a result.
CUresult entry(const std::function<void()>& body);

/// Where an entry point puts a result.
template <class T>
T& output(T* pointer) {
  require(pointer != nullptr);
  return *pointer;
}

/// The calling thread's context. Cleaning up needs one, but goes on after a fault.
CUctx_st& current_context();
/// The same, but throws the context's fault.
CUctx_st& healthy_context();

CUstream_st& find_stream(CUstream handle);
/// Records the work if the stream is capturing, and defers it otherwise.
void enqueue(CUstream handle, Work work);
/// Runs what is pending. A fault stays in the context.
void drain(CUctx_st& context, CUstream_st& stream);
void drain(CUctx_st& context);
/// For calls that a capture forbids: fails, and spoils the capture, if one applies to this thread.
void require_no_capture();

} // namespace ingot::emulator
