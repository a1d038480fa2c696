/* Each part of a job is posted to its own slot, one cache line that worker i watches for part i. So
 * a dispatch moves one line to each worker and back, and a kernel's part keeps meeting the same
 * core's cache. The caller runs part 0. Whoever finishes then claims the parts that have not begun,
 * so a job never waits for a worker that is asleep or has no core. */
#include "runtime/core/pool.h"

#include "runtime/core/cpu.h"
#include "runtime/core/internal.h"

#ifdef __wasm__

size_t ingot_pool_bytes(int32_t threads) { return 0; }
void ingot_pool_run(void* pool, ingot_abi_task task, void* argument, int32_t parts) {}
void ingot_pool_stop(ingot_pool* pool) {}

ingot_status ingot_pool_start(ingot_pool* pool, int32_t threads) {
  return INGOT_FAIL(INGOT_UNSUPPORTED, "the runtime cannot start threads in WebAssembly");
}

#else

#include <errno.h>
#include <inttypes.h>
#include <pthread.h>
#include <sched.h>
#include <semaphore.h>
#include <signal.h>
#include <stdatomic.h>
#include <string.h>
#include <time.h>

/* Long enough to outlast the serial kernels between two parallel ones, since waking a thread takes
 * as long as a whole kernel. */
enum { SPIN_NANOSECONDS = 400000, PAUSES_PER_CLOCK_READING = 64 };

/* A slot's state is a job's number, which is a multiple of PHASE_COUNT, plus a phase. */
enum { DONE, READY, RUNNING, PHASE_COUNT = 4 };
#define STOP_JOB (UINT64_MAX - PHASE_COUNT + 1)

typedef struct slot {
  _Alignas(INGOT_ABI_ALIGNMENT) _Atomic uint64_t state;
  /* Written by the caller while DONE, and read only by the thread that claims the part. */
  ingot_abi_task task;
  void* argument;
  uint64_t float_mode;

  /* The worker. It also pads the line above, since CPUs prefetch lines in pairs. */
  _Alignas(INGOT_ABI_ALIGNMENT) atomic_bool asleep;
  sem_t alarm;
  pthread_t thread;
  ingot_pool* pool;
} slot;

struct ingot_pool {
  int32_t threads;
  bool is_crowded; /* there are more threads than cores, so a spinning one holds up another */

  _Alignas(INGOT_ABI_ALIGNMENT) uint64_t job;
  atomic_int sleepers;

  slot slots[]; /* by part; the first is not used */
};

/* ---- Waiting ---- */

typedef struct spinner {
  uint64_t rounds;
  int64_t deadline;
} spinner;

static int64_t nanoseconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return ((int64_t)now.tv_sec * 1000000000) + now.tv_nsec;
}

/* Waits for a moment. False once the spinner has used up its time. */
static bool spin(spinner* spinner, const ingot_pool* pool) {
  if (pool->is_crowded) {
    sched_yield();
  } else {
    ingot_cpu_pause();
    if (++spinner->rounds % PAUSES_PER_CLOCK_READING != 0)
      return true;
  }
  const int64_t now = nanoseconds();
  if (spinner->deadline == 0)
    spinner->deadline = now + SPIN_NANOSECONDS;
  return now < spinner->deadline;
}

static uint64_t posted_job(slot* slot) {
  const uint64_t state = atomic_load_explicit(&slot->state, memory_order_relaxed);
  return state - (state % PHASE_COUNT);
}

/* Both this and wake_workers() modify `sleepers` between their own write and their look at the
 * other's. One of them comes second, and so sees the first: no wake-up is lost. */
static void sleep_until_posted(slot* own, uint64_t last_job) {
  atomic_store(&own->asleep, true);
  atomic_fetch_add(&own->pool->sleepers, 1);
  /* Whoever clears the flag decides: the caller, by ringing the alarm, or this thread. */
  if (posted_job(own) == last_job || !atomic_exchange(&own->asleep, false))
    while (sem_wait(&own->alarm) != 0 && errno == EINTR)
      continue;
  atomic_fetch_sub(&own->pool->sleepers, 1);
}

static void wake_workers(ingot_pool* pool, int32_t parts) {
  if (atomic_fetch_add(&pool->sleepers, 0) == 0)
    return;
  for (int32_t part = 1; part < parts; part++) {
    slot* slot = &pool->slots[part];
    if (atomic_load(&slot->asleep) && atomic_exchange(&slot->asleep, false))
      sem_post(&slot->alarm);
  }
}

static uint64_t await_job(slot* own, uint64_t last_job) {
  spinner spinner = {0};
  while (posted_job(own) == last_job)
    if (!spin(&spinner, own->pool))
      sleep_until_posted(own, last_job);
  return posted_job(own);
}

/* ---- Jobs ---- */

/* Naming the job keeps a worker that is still looking through the last one from taking another
 * worker's part of the next. */
static void run_if_unclaimed(ingot_pool* pool, int32_t part, uint64_t job) {
  slot* slot = &pool->slots[part];
  uint64_t expected = job + READY;
  if (atomic_load_explicit(&slot->state, memory_order_relaxed) != expected ||
      !atomic_compare_exchange_strong_explicit(&slot->state, &expected, job + RUNNING,
                                               memory_order_acquire, memory_order_relaxed))
    return;
  /* An audio host flushes subnormals on its own thread, and results may not depend on which thread
   * runs a part. */
  if (ingot_cpu_float_mode() != slot->float_mode)
    ingot_cpu_set_float_mode(slot->float_mode);
  slot->task(slot->argument, part);
  atomic_store_explicit(&slot->state, job + DONE, memory_order_release);
}

static void* work(void* argument) {
  slot* own = argument;
  ingot_pool* pool = own->pool;
  const int32_t own_part = (int32_t)(own - pool->slots);
  for (uint64_t job = await_job(own, 0); job != STOP_JOB; job = await_job(own, job)) {
    for (int32_t part = own_part; part < pool->threads; part++)
      run_if_unclaimed(pool, part, job);
    for (int32_t part = own_part - 1; part > 0; part--)
      run_if_unclaimed(pool, part, job);
  }
  return NULL;
}

void ingot_pool_run(void* pool, ingot_abi_task task, void* argument, int32_t parts) {
  ingot_pool* self = pool;
  const uint64_t job = self->job += PHASE_COUNT;
  const uint64_t float_mode = ingot_cpu_float_mode();
  for (int32_t part = 1; part < parts; part++) {
    slot* slot = &self->slots[part];
    slot->task = task;
    slot->argument = argument;
    slot->float_mode = float_mode;
    atomic_store_explicit(&slot->state, job + READY, memory_order_release);
  }
  wake_workers(self, parts);

  task(argument, 0);
  for (int32_t part = 1; part < parts; part++)
    run_if_unclaimed(self, part, job);

  spinner spinner = {0};
  for (int32_t part = 1; part < parts; part++)
    while (atomic_load_explicit(&self->slots[part].state, memory_order_acquire) != job + DONE)
      if (!spin(&spinner, self))
        sched_yield(); /* the worker may have lost its core, and be waiting for this one */
}

/* ---- Starting and stopping ---- */

size_t ingot_pool_bytes(int32_t threads) {
  return sizeof(ingot_pool) + ((size_t)threads * sizeof(slot));
}

/* Stops the workers of the parts below `end`. */
static void stop_workers(ingot_pool* pool, int32_t end) {
  for (int32_t part = 1; part < end; part++)
    atomic_store_explicit(&pool->slots[part].state, STOP_JOB, memory_order_relaxed);
  wake_workers(pool, end);
  for (int32_t part = 1; part < end; part++) {
    pthread_join(pool->slots[part].thread, NULL);
    sem_destroy(&pool->slots[part].alarm);
  }
}

/* Returns 0 or an errno value. */
static int start_worker(ingot_pool* pool, slot* slot) {
  slot->pool = pool;
  if (sem_init(&slot->alarm, 0, 0) != 0)
    return errno;
  /* A thread inherits its signal mask, and the program's handlers do not expect to run on ours.
   * Faults stay open, since blocking one would bypass the program's crash reporter. */
  sigset_t blocked;
  sigset_t previous;
  sigfillset(&blocked);
  sigdelset(&blocked, SIGSEGV);
  sigdelset(&blocked, SIGBUS);
  sigdelset(&blocked, SIGFPE);
  sigdelset(&blocked, SIGILL);
  pthread_sigmask(SIG_SETMASK, &blocked, &previous);
  const int error = pthread_create(&slot->thread, NULL, work, slot);
  pthread_sigmask(SIG_SETMASK, &previous, NULL);
  if (error != 0)
    sem_destroy(&slot->alarm);
  return error;
}

ingot_status ingot_pool_start(ingot_pool* pool, int32_t threads) {
  memset(pool, 0, ingot_pool_bytes(threads));
  pool->threads = threads;
  pool->is_crowded = threads > ingot_available_cores();
  for (int32_t part = 1; part < threads; part++) {
    const int error = start_worker(pool, &pool->slots[part]);
    if (error != 0) {
      stop_workers(pool, part);
      return INGOT_FAIL(INGOT_OUT_OF_MEMORY, "cannot start thread %" PRId32 " of %" PRId32 ": %s",
                        part + 1, threads, strerror(error));
    }
  }
  return INGOT_OK;
}

void ingot_pool_stop(ingot_pool* pool) { stop_workers(pool, pool->threads); }

#endif
