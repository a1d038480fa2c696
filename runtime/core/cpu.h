/* What the runtime needs to know about the processor. */
#ifndef INGOT_RUNTIME_CORE_CPU_H
#define INGOT_RUNTIME_CORE_CPU_H

#include <ingot/runtime.h>

#ifdef __x86_64__
#include <xmmintrin.h>
#endif

/* The last of the artifact's variants that this CPU can run, or else the first. */
const ingot_artifact* ingot_best_variant(const ingot_artifact* artifact);

/* Fails unless this CPU can run the variant's code. */
ingot_status ingot_check_cpu(const ingot_artifact* variant);

/* Tells the core that this thread is spinning. */
static inline void ingot_cpu_pause(void) {
#ifdef __x86_64__
  _mm_pause();
#elif defined(__aarch64__)
  __asm__ volatile("isb"); /* `yield` takes no time on most cores */
#endif
}

/* This thread's rounding mode and treatment of subnormal numbers. */
static inline uint64_t ingot_cpu_float_mode(void) {
  uint64_t mode = 0;
#ifdef __x86_64__
  mode = _mm_getcsr() & ~(uint32_t)_MM_EXCEPT_MASK;
#elif defined(__aarch64__)
  __asm__ volatile("mrs %0, fpcr" : "=r"(mode));
#endif
  return mode;
}

static inline void ingot_cpu_set_float_mode(uint64_t mode) {
#ifdef __x86_64__
  _mm_setcsr((uint32_t)mode);
#elif defined(__aarch64__)
  __asm__ volatile("msr fpcr, %0" : : "r"(mode));
#endif
}

#endif
