#include "runtime/core/cpu.h"

#include "runtime/core/abi.h"
#include "runtime/core/internal.h"

#include <fcntl.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#ifdef __x86_64__
#include <cpuid.h>
#elif defined(__aarch64__)
#include <sys/auxv.h>
#endif

/* ---- Features ---- */

/* Where a feature is reported. Each word reads as zero on the other architectures. */
typedef enum feature_word {
  X86_LEAF_1,
  X86_LEAF_7,
  X86_LEAF_7_ECX,
  X86_LEAF_7_1,
  X86_EXTENDED,
  ARM,
  WASM,
  WORD_COUNT
} feature_word;

/* The registers that the system must save for a feature to be usable, as bits of x86's XCR0. */
enum { SAVES_YMM = 0x06, SAVES_ZMM = 0xE6 };

static const struct feature {
  char name[11];
  uint8_t word;
  uint8_t bit;
  uint8_t saved;
} features[] = {
    {"sse3", X86_LEAF_1, 0, 0},
    {"ssse3", X86_LEAF_1, 9, 0},
    {"fma", X86_LEAF_1, 12, SAVES_YMM},
    {"cx16", X86_LEAF_1, 13, 0},
    {"sse4.1", X86_LEAF_1, 19, 0},
    {"sse4.2", X86_LEAF_1, 20, 0},
    {"movbe", X86_LEAF_1, 22, 0},
    {"popcnt", X86_LEAF_1, 23, 0},
    {"avx", X86_LEAF_1, 28, SAVES_YMM},
    {"f16c", X86_LEAF_1, 29, SAVES_YMM},
    {"bmi", X86_LEAF_7, 3, 0},
    {"avx2", X86_LEAF_7, 5, SAVES_YMM},
    {"bmi2", X86_LEAF_7, 8, 0},
    {"avx512f", X86_LEAF_7, 16, SAVES_ZMM},
    {"avx512dq", X86_LEAF_7, 17, SAVES_ZMM},
    {"avx512cd", X86_LEAF_7, 28, SAVES_ZMM},
    {"avx512bw", X86_LEAF_7, 30, SAVES_ZMM},
    {"avx512vl", X86_LEAF_7, 31, SAVES_ZMM},
    {"avx512vnni", X86_LEAF_7_ECX, 11, SAVES_ZMM},
    {"avxvnni", X86_LEAF_7_1, 4, SAVES_YMM},
    {"lzcnt", X86_EXTENDED, 5, 0},
    {"neon", ARM, 0, 0},
    {"dotprod", ARM, 20, 0},
    {"simd128", WASM, 0, 0},
};

enum { FEATURE_COUNT = sizeof features / sizeof features[0] };

typedef struct cpu_report {
  uint32_t words[WORD_COUNT];
  uint32_t saved;
} cpu_report;

static cpu_report query_cpu(void) {
  cpu_report report = {0};
#ifdef __x86_64__
  uint32_t eax = 0;
  uint32_t ebx = 0;
  uint32_t ecx = 0;
  uint32_t edx = 0;
  if (__get_cpuid(1, &eax, &ebx, &ecx, &edx))
    report.words[X86_LEAF_1] = ecx;
  if (__get_cpuid_count(7, 0, &eax, &ebx, &ecx, &edx)) {
    report.words[X86_LEAF_7] = ebx;
    report.words[X86_LEAF_7_ECX] = ecx;
    if (eax >= 1 && __get_cpuid_count(7, 1, &eax, &ebx, &ecx, &edx))
      report.words[X86_LEAF_7_1] = eax;
  }
  if (__get_cpuid(0x80000001, &eax, &ebx, &ecx, &edx))
    report.words[X86_EXTENDED] = ecx;
  if (report.words[X86_LEAF_1] & bit_OSXSAVE)
    __asm__ volatile("xgetbv" : "=a"(report.saved), "=d"(edx) : "c"(0));
#elif defined(__aarch64__)
  /* The calling convention itself needs NEON. */
  report.words[ARM] = (uint32_t)getauxval(AT_HWCAP) | 1;
#elif defined(__wasm__)
  /* An engine that lacks an instruction refuses the whole module. */
  report.words[WASM] = 1;
#endif
  return report;
}

/* Bit i stands for features[i]. The answer is kept, since cpuid traps in a virtual machine. */
static uint64_t present_features(void) {
  static _Atomic uint64_t cache;
  uint64_t present = atomic_load_explicit(&cache, memory_order_relaxed);
  if (present != 0)
    return present;

  const cpu_report report = query_cpu();
  present = UINT64_C(1) << FEATURE_COUNT; /* never zero, even without any feature */
  for (int i = 0; i < FEATURE_COUNT; i++) {
    const struct feature* feature = &features[i];
    if (((report.words[feature->word] >> feature->bit) & 1) &&
        (report.saved & feature->saved) == feature->saved)
      present |= UINT64_C(1) << i;
  }
  atomic_store_explicit(&cache, present, memory_order_relaxed);
  return present;
}

static int find_feature(const char* name, size_t length) {
  for (int i = 0; i < FEATURE_COUNT; i++)
    if (strlen(features[i].name) == length && memcmp(features[i].name, name, length) == 0)
      return i;
  return -1;
}

/* Where the list has its first feature that the CPU lacks or the runtime does not know, or null. */
static const char* missing_feature(const char* list) {
  while (*list != '\0') {
    const size_t length = strcspn(list, ",");
    const int feature = find_feature(list, length);
    if (feature < 0 || !((present_features() >> feature) & 1))
      return list;
    list += length + (list[length] == ',');
  }
  return NULL;
}

const ingot_artifact* ingot_best_variant(const ingot_artifact* artifact) {
  const ingot_artifact* best = artifact;
  for (const ingot_artifact* next = artifact->next_variant; next; next = next->next_variant)
    if (!missing_feature(next->cpu_features))
      best = next;
  return best;
}

ingot_status ingot_check_cpu(const ingot_artifact* variant) {
  const char* name = missing_feature(variant->cpu_features);
  if (!name)
    return INGOT_OK;
  const size_t length = strcspn(name, ",");
  if (find_feature(name, length) < 0)
    return INGOT_FAIL(INGOT_UNSUPPORTED,
                      "model '%s' needs the CPU feature '%.*s', which this runtime does not know",
                      variant->name, (int)length, name);
  return INGOT_FAIL(INGOT_UNSUPPORTED,
                    "model '%s' was compiled for %s, but this CPU lacks '%.*s'; "
                    "compile it for another target",
                    variant->name, variant->target, (int)length, name);
}

/* ---- Cores ---- */

#ifdef __wasm__

int32_t ingot_available_cores(void) { return 1; }

#else

static long schedulable_cores(void) {
#ifdef CPU_COUNT
  cpu_set_t set;
  if (sched_getaffinity(0, sizeof set, &set) == 0)
    return CPU_COUNT(&set);
#endif
  return sysconf(_SC_NPROCESSORS_ONLN);
}

/* A container often sees every core of its host but may use only a few. 0 if there is no quota. */
static long container_quota(void) {
  const int file = open("/sys/fs/cgroup/cpu.max", O_RDONLY | O_CLOEXEC);
  if (file < 0)
    return 0;
  char text[64] = {0}; /* "QUOTA PERIOD", or "max PERIOD" */
  const ssize_t length = read(file, text, sizeof text - 1);
  close(file);
  if (length <= 0)
    return 0;
  char* rest = NULL;
  const long quota = strtol(text, &rest, 10);
  const long period = strtol(rest, NULL, 10);
  return quota > 0 && period > 0 ? ((quota - 1) / period) + 1 : 0;
}

int32_t ingot_available_cores(void) {
  long cores = schedulable_cores();
  const long quota = container_quota();
  if (quota > 0 && quota < cores)
    cores = quota;
  if (cores > INGOT_MAX_THREADS)
    return INGOT_MAX_THREADS;
  return cores < 1 ? 1 : (int32_t)cores;
}

#endif
