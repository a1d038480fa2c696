/* Replays a repeated call as a CUDA graph, which takes one launch instead of hundreds.
 *
 * A call runs plainly the first time, since most shapes never come again, and because the driver
 * and cuBLASLt load kernels when they are first used. The second time it is captured. */
#include "runtime/gpu/cuda/cuda.h"

#include <stdlib.h>
#include <string.h>

static size_t key_length(const ingot_device* device) {
  return 1 + (size_t)device->artifact->size_count + (size_t)device->most_tensors;
}

ingot_status ingot_cuda_start_graphs(ingot_session* session) {
  ingot_cuda_session* own = session->native;
  const size_t length = key_length(session->device);
  own->keys = ingot_host_array((int64_t)length * (1 + INGOT_CUDA_GRAPHS), sizeof(uint64_t));
  if (!own->keys)
    return INGOT_FAIL_HOST_MEMORY();
  for (size_t i = 0; i < INGOT_CUDA_GRAPHS; i++)
    own->graphs[i].key = own->keys + ((1 + i) * length);
  return INGOT_OK;
}

static void forget(ingot_cuda_graph* graph) {
  if (graph->exec)
    ingot_cuda.cuGraphExecDestroy(graph->exec);
  *graph = (ingot_cuda_graph){.key = graph->key};
}

void ingot_cuda_stop_graphs(ingot_session* session) {
  ingot_cuda_session* own = session->native;
  for (size_t i = 0; i < INGOT_CUDA_GRAPHS; i++)
    forget(&own->graphs[i]);
  free(own->keys);
}

static void write_key(const ingot_session* session, int32_t entry, uint64_t* key) {
  const ingot_artifact* artifact = session->device->artifact;
  const int32_t tensors =
      artifact->entries[entry].input_count + artifact->entries[entry].output_count;
  *key++ = (uint64_t)entry;
  for (int32_t i = 0; i < artifact->size_count; i++)
    *key++ = (uint64_t)session->sizes[i];
  for (int32_t i = 0; i < session->device->most_tensors; i++)
    *key++ = i < tensors ? ingot_cuda_pointer(session->tensors[i]) : 0;
}

/* On the context's own stream, since the caller's may be the default one, which cannot be captured.
 * If it fails, the call goes on running plainly. */
static CUgraphExec capture(ingot_session* session, ingot_status (*enqueue)(void*), void* argument) {
  if (ingot_cuda.cuStreamBeginCapture_v2(session->own_queue, CU_STREAM_CAPTURE_MODE_THREAD_LOCAL) !=
      CUDA_SUCCESS)
    return NULL;
  void* queue = session->queue;
  session->queue = session->own_queue;
  const ingot_status status = enqueue(argument);
  session->queue = queue;

  CUgraph graph = NULL;
  CUgraphExec exec = NULL;
  if (ingot_cuda.cuStreamEndCapture(session->own_queue, &graph) != CUDA_SUCCESS)
    return NULL;
  if (status != INGOT_OK || ingot_cuda.cuGraphInstantiateWithFlags(&exec, graph, 0) != CUDA_SUCCESS)
    exec = NULL;
  ingot_cuda.cuGraphDestroy(graph);
  return exec;
}

ingot_status ingot_cuda_replay(ingot_session* session, int32_t entry,
                               ingot_status (*enqueue)(void* argument), void* argument) {
  ingot_cuda_session* own = session->native;
  const size_t key_bytes = key_length(session->device) * sizeof(uint64_t);
  write_key(session, entry, own->keys);

  ingot_cuda_graph* oldest = own->graphs;
  for (ingot_cuda_graph* graph = own->graphs; graph != own->graphs + INGOT_CUDA_GRAPHS; graph++) {
    if (graph->last_use == 0 || memcmp(graph->key, own->keys, key_bytes) != 0) {
      oldest = graph->last_use < oldest->last_use ? graph : oldest;
      continue;
    }
    graph->last_use = ++own->calls;
    if (!graph->was_captured)
      graph->exec = capture(session, enqueue, argument);
    graph->was_captured = true;
    if (!graph->exec)
      return enqueue(argument);
    session->device->graph_launches++;
    return ingot_cuda_outcome(ingot_cuda.cuGraphLaunch(graph->exec, session->queue),
                              "launch a graph");
  }

  INGOT_TRY(enqueue(argument));
  forget(oldest);
  memcpy(oldest->key, own->keys, key_bytes);
  oldest->last_use = ++own->calls;
  return INGOT_OK;
}
