/* The contract between generated code and the runtime. It is not installed: users see an artifact
 * only through <ingot/runtime.h>, which lets a runtime read the layouts of older versions.
 *
 * compiler/emit/descriptor.cpp writes these structs field by field. Once a version is released, any
 * change to them takes a new INGOT_ABI_VERSION. */
#ifndef INGOT_RUNTIME_CORE_ABI_H
#define INGOT_RUNTIME_CORE_ABI_H

#include <stdint.h>

#define INGOT_ABI_MAGIC 0x544F474EU
#define INGOT_ABI_VERSION 1U
/* The descriptor of the model NAME is the symbol NAME followed by this. */
#define INGOT_ABI_SYMBOL_SUFFIX "_artifact"
/* The alignment of variables, the workspace and scratch memory. */
#define INGOT_ABI_ALIGNMENT 64
#define INGOT_ABI_CHECK_VALUES 4

/* Where a named size gets its value. No axis binds any but the first kind. */
enum { INGOT_ABI_FROM_INPUT, INGOT_ABI_FROM_LIMIT, INGOT_ABI_FROM_RANK_COUNT, INGOT_ABI_FROM_RANK };

typedef struct ingot_abi_size {
  const char* name;
  int64_t min;
  int64_t max;
  int64_t source;
} ingot_abi_size;

typedef struct ingot_abi_axis {
  const char* text;
  int64_t extent; /* -1 if symbolic */
  int64_t size;   /* the named size that the extent is exactly, or -1 */
} ingot_abi_axis;

typedef struct ingot_abi_tensor {
  const char* name;
  const ingot_abi_axis* axes;
  int32_t dtype;
  int32_t rank;
} ingot_abi_tensor;

/* Copies a variable between its row-major and its resident layout. */
typedef void (*ingot_abi_relayout)(void* to, const void* from);

typedef struct ingot_abi_variable {
  ingot_abi_tensor tensor; /* every extent is constant */
  int64_t resident_bytes;
  ingot_abi_relayout pack; /* both are null when the resident layout is row-major */
  ingot_abi_relayout unpack;
  const char* storage;  /* the format of the blocks that the tensor's bytes are, or null */
  int64_t values;       /* how many numbers it stands for */
  int32_t role;         /* INGOT_PARAMETER or INGOT_STATE */
  int32_t is_sharded;   /* each rank holds values / ranks of them, rounded up, in row-major order */
  const void* embedded; /* its first value, or null */
  /* That value is in the resident layout, for calls to read where it lies. Otherwise it is
   * row-major, and is copied. */
  int64_t is_prepared;
} ingot_abi_variable;

typedef struct ingot_abi_use {
  int32_t variable;
  int16_t reads; /* the entry needs the value it had before the call */
  int16_t writes;
} ingot_abi_use;

typedef struct ingot_abi_check {
  const char* location; /* "model.cpp:12", or empty */
  const char* message;  /* the first value_count "{}" stand for the call's check_values */
  int32_t value_count;
  int32_t after_write; /* a failure leaves the variables that the entry writes half updated */
} ingot_abi_check;

/* One part of a kernel. Parts are independent, and part i has the i-th block of scratch memory. */
typedef void (*ingot_abi_task)(void* argument, int32_t part);

/* Is told when each kernel or copy has run. `step` has a line each for its kind, its loops, the ops
 * that it computes and their places in the source. `flops` and `bytes` are what it has to do. */
typedef struct ingot_abi_observer {
  void (*after_step)(struct ingot_abi_observer* self, const char* step, int64_t flops,
                     int64_t bytes);
} ingot_abi_observer;

enum { INGOT_ABI_ALL_REDUCE, INGOT_ABI_REDUCE_SCATTER, INGOT_ABI_ALL_GATHER };

/* The ranks that run collectives together. It keeps any failure for the runtime to find. */
typedef struct ingot_abi_group {
  /* `count` is the number of elements in the smaller buffer. With `may_differ`, it is not known to
   * be the same on every rank. */
  void (*start)(struct ingot_abi_group* self, int64_t kind, int64_t dtype, int64_t count,
                int64_t may_differ, const void* from, void* to);
  /* Is called between kernels while a collective is under way. */
  void (*poll)(struct ingot_abi_group* self);
  void (*wait)(struct ingot_abi_group* self, void* to);
} ingot_abi_group;

typedef struct ingot_abi_call {
  const int64_t* sizes; /* by the artifact's index; one that nothing binds is at its min */
  const void* const* inputs;
  void* const* outputs;
  void* const* variables; /* by the artifact's index, in their resident layouts */
  void* workspace;
  void* scratch; /* `threads` blocks of the artifact's scratch_bytes */
  /* Called only with 2 <= parts <= threads. */
  void (*parallel_for)(void* pool, ingot_abi_task task, void* argument, int32_t parts);
  void* pool;
  int64_t threads;
  int64_t check_values[INGOT_ABI_CHECK_VALUES];
  ingot_abi_observer* observer; /* null unless the call is profiled */
  ingot_abi_group* group;
} ingot_abi_call;

typedef struct ingot_abi_entry {
  const char* name;
  const ingot_abi_tensor* inputs;
  const ingot_abi_tensor* outputs;
  const int32_t* sizes; /* those it uses, ascending; each is exactly some axis of some input */
  const ingot_abi_use* uses;
  const ingot_abi_check* checks;
  /* Returns 0, or 1 plus the index of the check that failed. Null in an artifact for a GPU. */
  int32_t (*run)(ingot_abi_call* call);
  /* Writes the extent of every axis of every input and then of every output, in order. */
  void (*extents)(const int64_t* sizes, int64_t* extents);
  /* The workspace that serves every call whose sizes are at most these. */
  int64_t (*workspace_bytes)(const int64_t* limits);
  /* A hash of the entry's name and of its parameters' names and types, as in the C header. */
  uint64_t signature;
  int32_t input_count;
  int32_t output_count;
  int32_t size_count;
  int32_t use_count;
  int32_t check_count;
  int32_t exchanges; /* whether it may call the group */
} ingot_abi_entry;

typedef struct ingot_abi_gpu ingot_abi_gpu;

/* No function that this points to may run before `cpu_features` has been checked. */
struct ingot_artifact {
  uint32_t magic;
  uint32_t abi_version;
  const char* name;
  const char* target;
  const char* cpu_features; /* LLVM's names, separated by commas */
  const ingot_abi_size* sizes;
  const ingot_abi_variable* variables;
  const ingot_abi_entry* entries;
  /* This many bytes at the start of the workspace last from call to call, and start as zeros. May
   * be null. */
  int64_t (*cache_bytes)(const int64_t* limits);
  int64_t scratch_bytes;    /* for each thread; a multiple of the alignment */
  const ingot_abi_gpu* gpu; /* null in an artifact for a CPU */
  /* The same model for a more capable CPU, or null. It differs only in its code and its variables'
   * layouts, and takes their embedded values from the first variant. */
  const struct ingot_artifact* next_variant;
  int32_t size_count;
  int32_t variable_count;
  int32_t entry_count;
  int32_t embeds_weights;
};

#endif
