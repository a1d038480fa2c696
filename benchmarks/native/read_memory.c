/* Reads memory as fast as some threads can, to measure the bandwidth that decoding is bound by. */
#include <pthread.h>
#include <stddef.h>
#include <stdint.h>

enum { STREAMS = 8, LINES_AHEAD = 16, MAX_THREADS = 256 };

typedef uint64_t line __attribute__((vector_size(64), aligned(64)));

typedef struct share {
  const line* start;
  size_t lines; /* in each stream */
  int passes;
  line sum;
} share;

static void* read_share(void* argument) {
  share* own = argument;
  line sum = {0};
  for (int pass = 0; pass < own->passes; pass++) {
    for (size_t i = 0; i < own->lines; i++) {
      for (size_t stream = 0; stream < STREAMS; stream++) {
        const line* next = own->start + (stream * own->lines) + i;
        __builtin_prefetch(next + LINES_AHEAD);
        sum += *next;
      }
    }
  }
  own->sum = sum;
  return NULL;
}

/* Gives 0 unless a thread could not start. */
int read_memory(const void* memory, size_t bytes, int passes, int threads) {
  static share shares[MAX_THREADS];
  pthread_t workers[MAX_THREADS];
  const size_t lines = (bytes / sizeof(line) / STREAMS / (size_t)threads - 1) | 1;
  int started = 0;
  for (; started < threads && started < MAX_THREADS; started++) {
    shares[started] = (share){(const line*)memory + (lines * STREAMS * started), lines, passes};
    if (started > 0 && pthread_create(&workers[started], NULL, read_share, &shares[started]) != 0)
      break;
  }
  read_share(&shares[0]);
  for (int i = 1; i < started; i++)
    pthread_join(workers[i], NULL);
  return threads - started;
}
