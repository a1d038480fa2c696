// Streams, which run their work as late as they may, and the graphs captured from them.
#include "tests/cuda/emulator/driver/state.h"

#include <utility>

namespace ingot::emulator {
namespace {

[[noreturn]] void spoil(Capture& capture, CUresult code) {
  capture.is_valid = false;
  throw Error{code, {}};
}

/// The default stream and the blocking streams wait for each other.
void order_against_default(CUctx_st& context, CUstream_st& stream) {
  if (stream.is_blocking)
    drain(context, context.default_stream);
  if (&stream != &context.default_stream)
    return;
  for (const auto& [other, owner] : context.streams) {
    if (other->is_blocking && other->capture)
      spoil(*other->capture, CUDA_ERROR_STREAM_CAPTURE_IMPLICIT);
    if (other->is_blocking)
      drain(context, *other);
  }
}

} // namespace

CUstream_st& find_stream(CUstream handle) {
  CUctx_st& context = healthy_context();
  return handle ? context.streams.at(handle) : context.default_stream;
}

void enqueue(CUstream handle, Work work) {
  CUstream_st& stream = find_stream(handle);
  if (stream.capture) {
    require(stream.capture->is_valid, CUDA_ERROR_STREAM_CAPTURE_INVALIDATED);
    stream.capture->work.push_back(std::move(work));
    return;
  }
  order_against_default(current_context(), stream);
  stream.pending.push_back(std::move(work));
}

void drain(CUctx_st& context, CUstream_st& stream) try {
  for (const Work& work : std::exchange(stream.pending, {}))
    if (context.fault == CUDA_SUCCESS)
      work();
} catch (const Error& error) {
  context.fault = report(error);
}

void drain(CUctx_st& context) {
  drain(context, context.default_stream);
  for (const auto& [stream, owner] : context.streams)
    drain(context, *stream);
}

void require_no_capture() {
  for (auto& [device, context] : driver().contexts)
    for (const auto& [stream, owner] : context.streams) {
      if (!stream->capture)
        continue;
      Capture& capture = *stream->capture;
      bool is_own = capture.thread == std::this_thread::get_id();
      if (capture.mode == CU_STREAM_CAPTURE_MODE_GLOBAL ||
          (capture.mode == CU_STREAM_CAPTURE_MODE_THREAD_LOCAL && is_own))
        spoil(capture, CUDA_ERROR_STREAM_CAPTURE_UNSUPPORTED);
    }
}

} // namespace ingot::emulator

using namespace ingot::emulator;

CUresult cuStreamCreate(CUstream* handle, unsigned flags) {
  return entry([&] {
    require(handle && flags <= CU_STREAM_NON_BLOCKING);
    *handle = healthy_context().streams.add({.is_blocking = flags == CU_STREAM_DEFAULT});
  });
}

CUresult cuStreamDestroy_v2(CUstream handle) {
  return entry([&] {
    CUctx_st& context = current_context();
    drain(context, context.streams.at(handle));
    context.streams.remove(handle);
  });
}

CUresult cuStreamSynchronize(CUstream handle) {
  return entry([&] {
    CUstream_st& stream = find_stream(handle);
    if (stream.capture)
      spoil(*stream.capture, CUDA_ERROR_STREAM_CAPTURE_UNSUPPORTED);
    order_against_default(current_context(), stream);
    drain(current_context(), stream);
    healthy_context();
  });
}

CUresult cuStreamBeginCapture_v2(CUstream handle, CUstreamCaptureMode mode) {
  return entry([&] {
    CUstream_st& stream = find_stream(handle);
    require(mode <= CU_STREAM_CAPTURE_MODE_RELAXED);
    require(handle != nullptr, CUDA_ERROR_STREAM_CAPTURE_UNSUPPORTED);
    require(!stream.capture, CUDA_ERROR_ILLEGAL_STATE);
    stream.capture = Capture{mode, std::this_thread::get_id()};
  });
}

CUresult cuStreamEndCapture(CUstream handle, CUgraph* graph) {
  return entry([&] {
    CUstream_st& stream = find_stream(handle);
    output(graph) = nullptr;
    require(stream.capture.has_value(), CUDA_ERROR_ILLEGAL_STATE);
    Capture capture = *std::exchange(stream.capture, std::nullopt);
    require(capture.mode == CU_STREAM_CAPTURE_MODE_RELAXED ||
                capture.thread == std::this_thread::get_id(),
            CUDA_ERROR_STREAM_CAPTURE_WRONG_THREAD);
    require(capture.is_valid, CUDA_ERROR_STREAM_CAPTURE_INVALIDATED);
    *graph = driver().graphs.add({&current_context(), std::move(capture.work)});
    ++driver().control.captures;
  });
}

CUresult cuGraphInstantiateWithFlags(CUgraphExec* executable, CUgraph graph,
                                     unsigned long long flags) {
  return entry([&] {
    healthy_context();
    require(executable && flags == 0);
    *executable = driver().executables.add({driver().graphs.at(graph, CUDA_ERROR_INVALID_VALUE)});
  });
}

CUresult cuGraphLaunch(CUgraphExec handle, CUstream stream) {
  return entry([&] {
    const CUgraphExec_st& executable = driver().executables.at(handle, CUDA_ERROR_INVALID_VALUE);
    require(executable.context == &current_context());
    if (std::optional<Capture>& capture = find_stream(stream).capture)
      spoil(*capture, CUDA_ERROR_STREAM_CAPTURE_UNSUPPORTED);
    for (const Work& work : executable.work)
      enqueue(stream, work);
    ++driver().control.graph_launches;
  });
}

CUresult cuGraphExecDestroy(CUgraphExec executable) {
  return entry([&] { driver().executables.remove(executable, CUDA_ERROR_INVALID_VALUE); });
}

CUresult cuGraphDestroy(CUgraph graph) {
  return entry([&] { driver().graphs.remove(graph, CUDA_ERROR_INVALID_VALUE); });
}
