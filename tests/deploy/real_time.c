/* A thread's very first calls of a real-time context, in a plug-in, make no allocation, take no
 * lock, make no system call and find their memory resident. Each count is also shown to see
 * something. */
#define _GNU_SOURCE
#include "counted_allocations.h"
#include "real_time_plugin.h"

#include <dlfcn.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <pthread.h>
#include <signal.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

enum { SKIPPED = 77 };

static atomic_long system_calls, locks;
static int (*real_lock)(pthread_mutex_t*);

/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): glibc's are reserved */
int pthread_mutex_lock(pthread_mutex_t* mutex) { return locks++, real_lock(mutex); }

static void count_system_call(int signal) { system_calls++; }

/* From here on, this thread's system calls are counted instead of being made. */
static void trap_system_calls(void) {
  struct sock_filter rules[] = {
      BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_rt_sigreturn, 1, 0),
      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_TRAP),
      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
  };
  const struct sock_fprog filter = {sizeof rules / sizeof *rules, rules};
  if (signal(SIGSYS, count_system_call) == SIG_ERR || prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) != 0 ||
      prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter) != 0) {
    (void)fputs("skipped: this system has no seccomp filters\n", stderr);
    _exit(SKIPPED);
  }
}

static long page_faults(void) {
  struct rusage usage;
  return getrusage(RUSAGE_SELF, &usage) == 0 ? usage.ru_minflt + usage.ru_majflt : -1;
}

typedef struct trial {
  const plugin* loaded;
  int real_time;
  int is_right;
  long allocations, locks, system_calls;
  atomic_int is_done;
} trial;

/* It cannot end, since that takes a system call. */
static void* call_once(void* argument) {
  static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
  trial* own = argument;
  if (own->real_time)
    trap_system_calls();
  allocations = locks = 0;
  own->is_right = own->loaded->process();
  if (!own->real_time) {
    trap_system_calls();
    (void)getppid();
    pthread_mutex_lock(&mutex);
  }
  own->allocations = allocations;
  own->locks = locks;
  own->system_calls = system_calls;
  for (own->is_done = 1; own->is_done;)
    continue;
  return NULL;
}

static int holds_in_this_process(int real_time) {
  void* library = dlopen(PLUGIN, RTLD_LAZY);
  static trial run;
  run.real_time = real_time;
  run.loaded = library ? dlsym(library, "real_time_plugin") : NULL;
  if (!run.loaded)
    return fprintf(stderr, "%s\n", dlerror()), 0;
  (void)prctl(PR_SET_THP_DISABLE, 1, 0, 0, 0); /* so that faults count the memory */
  run.loaded->prepare(real_time);

  long faults = page_faults();
  pthread_t thread;
  if (pthread_create(&thread, NULL, call_once, &run) != 0)
    return 0;
  while (!run.is_done)
    usleep(1000);
  faults = page_faults() - faults;
  (void)fprintf(stderr,
                "real_time = %d: %ld allocations, %ld locks, %ld system calls, %ld page faults\n",
                real_time, run.allocations, run.locks, run.system_calls, faults);
  /* The new thread's stack and the pages of code take a few faults, and a workspace hundreds. */
  const long few = 25 * 4096L / sysconf(_SC_PAGESIZE) + 15;
  if (real_time)
    return run.is_right && run.allocations == 0 && run.locks == 0 && run.system_calls == 0 &&
           faults < few;
  return run.is_right && run.allocations > 0 && run.locks > 0 && run.system_calls > 0 &&
         faults > few;
}

int main(void) {
  *(void**)&real_lock = dlsym(RTLD_NEXT, "pthread_mutex_lock");
  for (int real_time = 0; real_time <= 1; real_time++) {
    int status = 0;
    const pid_t child = fork();
    if (child == 0)
      _exit(holds_in_this_process(real_time) ? EXIT_SUCCESS : EXIT_FAILURE);
    if (child < 0 || waitpid(child, &status, 0) != child || status != 0)
      return WIFEXITED(status) && WEXITSTATUS(status) == SKIPPED ? SKIPPED : EXIT_FAILURE;
  }
  return EXIT_SUCCESS;
}
