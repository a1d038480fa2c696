/* Collectives as MPI's non-blocking ones. Open MPI moves data only while it is being called, which
 * is why generated code polls between kernels. A thread for that would take a core from them. */
#include "runtime/core/group.h"

#include "runtime/core/internal.h"
#include "runtime/core/structs.h"

#include <ingot/mpi.h>

#include <inttypes.h>
#include <limits.h>
#include <mpi.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>

enum { DEFAULT_TIMEOUT = 30 * 60 };

typedef struct exchange {
  MPI_Request request;
  void* to;
} exchange;

typedef struct mpi_group {
  ingot_group base;
  MPI_Comm communicator;
  bool finalises;
  int32_t timeout;
  exchange* pending; /* oldest first */
  size_t count;
  size_t capacity;
} mpi_group;

#define FAIL(group, ...)                                                                           \
  (void)snprintf((group)->base.failure, sizeof(group)->base.failure, __VA_ARGS__)

static bool has_failed(const mpi_group* group) { return group->base.failure[0] != '\0'; }

static void note(mpi_group* group, int code) {
  char text[MPI_MAX_ERROR_STRING] = "";
  int length = 0;
  if (code == MPI_SUCCESS)
    return;
  MPI_Error_string(code, text, &length);
  FAIL(group, "%.200s", text);
}

/* Generated code sums no type of under 4 bytes. Sums wrap, so signed types add like unsigned ones.
 */
static MPI_Datatype type_of(ingot_dtype dtype) {
  if (dtype == INGOT_F32 || dtype == INGOT_F64)
    return dtype == INGOT_F32 ? MPI_FLOAT : MPI_DOUBLE;
  switch (ingot_dtype_bytes(dtype)) {
  case 1:
    return MPI_UINT8_T;
  case 2:
    return MPI_UINT16_T;
  case 4:
    return MPI_UINT32_T;
  default:
    return MPI_UINT64_T;
  }
}

static bool is_done(mpi_group* group, MPI_Request* request) {
  int done = 0;
  if (!has_failed(group))
    note(group, MPI_Test(request, &done, MPI_STATUS_IGNORE));
  return done || has_failed(group);
}

static void finish(mpi_group* group, MPI_Request* request) {
  const double start = MPI_Wtime();
  while (!is_done(group, request)) {
    if (MPI_Wtime() - start > group->timeout)
      FAIL(group, "another rank has not answered for %" PRId32 " seconds", group->timeout);
    sched_yield(); /* the rank that is late may want this core */
  }
}

/* MPI would write past the end of the shorter buffer, or wait for ever. */
static void compare_counts(mpi_group* group, int64_t count) {
  /* MPI still owns these if it fails. */
  static _Thread_local int64_t extremes[2];
  extremes[0] = count;
  extremes[1] = -count;
  MPI_Request request = MPI_REQUEST_NULL;
  note(group, MPI_Iallreduce(MPI_IN_PLACE, extremes, 2, MPI_INT64_T, MPI_MAX, group->communicator,
                             &request));
  finish(group, &request);
  if (!has_failed(group) && extremes[0] != -extremes[1])
    FAIL(group,
         "a collective needs one shape on all ranks, but got from %" PRId64 " to %" PRId64
         " elements",
         -extremes[1], extremes[0]);
}

static exchange* add_exchange(mpi_group* group, void* to) {
  if (group->count == group->capacity) {
    const size_t capacity = (2 * group->capacity) + 16;
    exchange* grown = realloc(group->pending, capacity * sizeof *grown);
    if (!grown)
      return NULL;
    group->pending = grown;
    group->capacity = capacity;
  }
  group->pending[group->count] = (exchange){MPI_REQUEST_NULL, to};
  return &group->pending[group->count++];
}

static void start(ingot_abi_group* self, int64_t kind, int64_t dtype, int64_t count,
                  int64_t may_differ, const void* from, void* to) {
  mpi_group* group = (mpi_group*)self;
  if (may_differ && !has_failed(group))
    compare_counts(group, count);
  if (count == 0 || has_failed(group))
    return;
  if (count > INT_MAX / (kind == INGOT_ABI_ALL_REDUCE ? 1 : group->base.size)) {
    FAIL(group, "a collective can have at most %d elements", INT_MAX);
    return;
  }
  exchange* added = add_exchange(group, to);
  if (!added) {
    FAIL(group, "out of memory");
    return;
  }
  MPI_Datatype type = type_of((ingot_dtype)dtype);
  MPI_Comm ranks = group->communicator;
  if (kind == INGOT_ABI_ALL_REDUCE)
    note(group, MPI_Iallreduce(from, to, (int)count, type, MPI_SUM, ranks, &added->request));
  else if (kind == INGOT_ABI_REDUCE_SCATTER)
    note(group,
         MPI_Ireduce_scatter_block(from, to, (int)count, type, MPI_SUM, ranks, &added->request));
  else
    note(group,
         MPI_Iallgather(from, (int)count, type, to, (int)count, type, ranks, &added->request));
}

/* One test moves every collective on. */
static void poll(ingot_abi_group* self) {
  mpi_group* group = (mpi_group*)self;
  for (size_t i = 0; i < group->count && is_done(group, &group->pending[i].request);)
    i++;
}

static void wait_for(ingot_abi_group* self, void* to) {
  mpi_group* group = (mpi_group*)self;
  size_t kept = 0;
  for (size_t i = 0; i < group->count; i++) {
    if (group->pending[i].to == to)
      finish(group, &group->pending[i].request);
    else
      group->pending[kept++] = group->pending[i];
  }
  group->count = kept;
}

static ingot_status initialise(mpi_group* group) {
  int has_begun = 0;
  int has_ended = 0;
  int level = 0;
  MPI_Initialized(&has_begun);
  MPI_Finalized(&has_ended);
  if (has_ended)
    return INGOT_FAIL(INGOT_INVALID_STATE, "MPI has been finalised, and cannot start again");
  group->finalises = !has_begun;
  if (!has_begun && MPI_Init_thread(NULL, NULL, MPI_THREAD_SERIALIZED, &level) != MPI_SUCCESS)
    return INGOT_FAIL(INGOT_GROUP_ERROR, "cannot initialise MPI");
  return INGOT_OK;
}

static ingot_status join(mpi_group* group, const ingot_mpi_options* options) {
  INGOT_TRY(initialise(group));
  MPI_Comm given = options->communicator ? *(const MPI_Comm*)options->communicator : MPI_COMM_WORLD;
  if (given == MPI_COMM_NULL)
    return INGOT_FAIL(INGOT_INVALID_ARGUMENT, "the communicator is MPI_COMM_NULL");
  MPI_Comm_rank(given, &group->base.rank);
  MPI_Comm_size(given, &group->base.size);
  if (group->base.size > INGOT_MAX_RANKS)
    return INGOT_FAIL(INGOT_UNSUPPORTED, "there are %" PRId32 " ranks; the limit is %d",
                      group->base.size, INGOT_MAX_RANKS);
  if (MPI_Comm_dup(given, &group->communicator) != MPI_SUCCESS)
    return INGOT_FAIL(INGOT_GROUP_ERROR, "cannot duplicate the communicator");
  MPI_Comm_set_errhandler(group->communicator, MPI_ERRORS_RETURN);
  return INGOT_OK;
}

ingot_status ingot_mpi_open(const ingot_mpi_options* options, ingot_group** group) {
  INGOT_REQUIRE(group);
  *group = NULL;
  ingot_mpi_options settings;
  INGOT_TRY(ingot_read_struct(INGOT_OPTIONAL_FIELDS(ingot_mpi_options), options, &settings));
  if (settings.timeout_seconds < 0)
    return INGOT_FAIL(INGOT_INVALID_ARGUMENT, "the timeout is negative");
  mpi_group* opened = calloc(1, sizeof *opened);
  if (!opened)
    return INGOT_FAIL(INGOT_OUT_OF_MEMORY, "there is no memory for a group");
  opened->base.calls = (ingot_abi_group){start, poll, wait_for};
  opened->timeout = settings.timeout_seconds != 0 ? settings.timeout_seconds : DEFAULT_TIMEOUT;
  const ingot_status status = join(opened, &settings);
  if (status == INGOT_OK)
    *group = &opened->base;
  else
    free(opened);
  return status;
}

void ingot_mpi_close(ingot_group* group, ingot_status outcome) {
  mpi_group* opened = (mpi_group*)group;
  if (!opened)
    return;
  if (outcome == INGOT_OK && !has_failed(opened)) {
    MPI_Comm_free(&opened->communicator);
    if (opened->finalises)
      MPI_Finalize();
  }
  free(opened->pending);
  free(opened);
}
