/* The core runtime: loads compiled models and calls their entry points.
 *
 * An artifact is compiled code. Weights hold its parameters and state, and may be shared between
 * threads. A context holds the workspace and worker threads of one caller.
 *
 * No function aborts. Each one that can fail returns a status and leaves a message for
 * ingot_error_message(). Structs begin with their own size, which INGOT_INIT sets, and a zero field
 * asks for the default. A null options pointer asks for all defaults. */
#ifndef INGOT_RUNTIME_H
#define INGOT_RUNTIME_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define INGOT_API __attribute__((visibility("default")))

/* Starts a struct with every field at its default:
 *   ingot_context_options options = INGOT_INIT(ingot_context_options); */
#ifdef __cplusplus
#define INGOT_INIT(type) ingot_detail_init<type>()
extern "C++" template <typename T>
constexpr T ingot_detail_init() {
  T value{};
  value.struct_size = sizeof(T);
  return value;
}
#else
#define INGOT_INIT(type) {.struct_size = sizeof(type)}
#endif

/* ---- Statuses ---- */

typedef int32_t ingot_status;
enum {
  INGOT_OK = 0,
  INGOT_INVALID_ARGUMENT = 1, /* a null pointer, or the wrong type, shape or count */
  INGOT_OUT_OF_RANGE = 2,     /* a size outside its bounds or the context's limits */
  INGOT_CHECK_FAILED = 3,     /* a check in the model, such as an index's range */
  INGOT_NOT_FOUND = 4,        /* no such file, entry point or tensor */
  INGOT_OUT_OF_MEMORY = 5,
  INGOT_UNSUPPORTED = 6,   /* a newer ABI or format, a missing CPU feature, driver or device */
  INGOT_INVALID_STATE = 7, /* weights that were never set, or were left half updated */
  INGOT_BUSY = 8,          /* the weights or the context are in use by another thread */
  INGOT_IO_ERROR = 9,
  INGOT_BAD_FILE = 10,     /* a file that is truncated or not in its format */
  INGOT_DEVICE_ERROR = 11, /* a GPU or its driver failed */
  INGOT_GROUP_ERROR = 12   /* another rank failed, or cannot be reached */
};

/* Describes this thread's latest failure. Valid until the thread's next failing call.
 *
 * In a library opened with dlopen(), libc allocates a thread's message when it is first used,
 * unless the thread has called a real-time context before. */
INGOT_API const char* ingot_error_message(void);

/* ---- Tensors ---- */

typedef int32_t ingot_dtype;
enum {
  INGOT_BOOL = 1, /* one byte; any value but 0 is true */
  INGOT_I8 = 2,
  INGOT_I16 = 3,
  INGOT_I32 = 4,
  INGOT_I64 = 5,
  INGOT_U8 = 6,
  INGOT_U16 = 7,
  INGOT_U32 = 8,
  INGOT_U64 = 9,
  INGOT_F16 = 10,
  INGOT_BF16 = 11,
  INGOT_F32 = 12,
  INGOT_F64 = 13
};

/* "f32", "bool" and so on; "unknown" for any other value. */
INGOT_API const char* ingot_dtype_name(ingot_dtype dtype);
/* The bytes in one element; 0 for an unknown type. */
INGOT_API size_t ingot_dtype_bytes(ingot_dtype dtype);

#define INGOT_MAX_RANK 8

/* The caller's memory, dense and in row-major order, aligned to its element. */
typedef struct ingot_tensor {
  uint32_t struct_size;
  ingot_dtype dtype;
  int64_t rank;
  int64_t shape[INGOT_MAX_RANK];
  void* data; /* may be null when there are no elements */
} ingot_tensor;

/* ---- Artifacts ---- */

/* A compiled model: `&NAME_artifact` from its generated header, or from a library. */
typedef struct ingot_artifact ingot_artifact;

/* An artifact's shared library, opened at run time. */
typedef struct ingot_library ingot_library;

/* `path` is NAME.so, or a folder that holds exactly one. The file must keep its name. */
INGOT_API ingot_status ingot_library_open(const char* path, ingot_library** library);
INGOT_API const ingot_artifact* ingot_library_artifact(const ingot_library* library);
/* Destroy the artifact's contexts and weights first. */
INGOT_API void ingot_library_close(ingot_library* library);

/* The strings in these descriptions live as long as the artifact. */
typedef struct ingot_artifact_info {
  uint32_t struct_size;
  uint32_t abi_version;
  const char* name;
  const char* target;       /* of several variants, the one that this CPU would run */
  const char* cpu_features; /* what the CPU must have, separated by commas */
  int32_t size_count;
  int32_t variable_count;
  int32_t entry_count;
  int32_t embeds_weights; /* if not 0, new weights have their values already */
} ingot_artifact_info;

/* A named size and its inclusive bounds. */
typedef struct ingot_size_info {
  uint32_t struct_size;
  const char* name;
  int64_t min;
  int64_t max;
  int64_t per_context; /* if not 0, its value is the context's limit: a cache's capacity, say */
} ingot_size_info;

typedef struct ingot_entry_info {
  uint32_t struct_size;
  int32_t input_count;
  int32_t output_count;
  int32_t writes_weights; /* if not 0, a call needs the weights to itself */
  const char* name;
} ingot_entry_info;

enum { INGOT_INPUT = 1, INGOT_OUTPUT = 2, INGOT_PARAMETER = 3, INGOT_STATE = 4 };

typedef struct ingot_tensor_info {
  uint32_t struct_size;
  ingot_dtype dtype;
  int32_t rank;
  int32_t role; /* INGOT_INPUT and so on */
  const char* name;
  int64_t shape[INGOT_MAX_RANK];          /* -1 where the extent depends on a named size */
  const char* shape_text[INGOT_MAX_RANK]; /* "784", "batch", "2*batch + 1" */
  /* A quantised variable is u8 blocks, in a format such as "q4_0". For any other tensor, null. */
  const char* storage;
  int64_t values; /* how many numbers a variable stands for; 0 for an input or an output */
} ingot_tensor_info;

INGOT_API ingot_status ingot_describe_artifact(const ingot_artifact* artifact,
                                               ingot_artifact_info* info);
INGOT_API ingot_status ingot_describe_size(const ingot_artifact* artifact, int32_t size,
                                           ingot_size_info* info);
INGOT_API ingot_status ingot_describe_variable(const ingot_artifact* artifact, int32_t variable,
                                               ingot_tensor_info* info);
INGOT_API ingot_status ingot_describe_entry(const ingot_artifact* artifact, int32_t entry,
                                            ingot_entry_info* info);
INGOT_API ingot_status ingot_describe_input(const ingot_artifact* artifact, int32_t entry,
                                            int32_t input, ingot_tensor_info* info);
INGOT_API ingot_status ingot_describe_output(const ingot_artifact* artifact, int32_t entry,
                                             int32_t output, ingot_tensor_info* info);
INGOT_API ingot_status ingot_find_entry(const ingot_artifact* artifact, const char* name,
                                        int32_t* entry);

/* ---- Groups ---- */

/* Processes that run one artifact together; see <ingot/mpi.h>. Null is a group of one. Use a group
 * from one thread at a time. */
typedef struct ingot_group ingot_group;

#define INGOT_MAX_RANKS 1024

INGOT_API int32_t ingot_group_rank(const ingot_group* group);
INGOT_API int32_t ingot_group_size(const ingot_group* group);
/* Replaces each value by its sum over the ranks, all of which have to call this. */
INGOT_API ingot_status ingot_group_sum(ingot_group* group, double* values, int64_t count);

/* ---- Weights ---- */

/* An artifact's variables: its parameters and its state. */
typedef struct ingot_weights ingot_weights;

typedef struct ingot_weights_options {
  uint32_t struct_size;
  /* The caller's memory, of any alignment and at least ingot_weights_bytes() long. With it, the
   * runtime allocates nothing. */
  void* memory;
  uint64_t memory_bytes;
  /* For an artifact for a GPU; see <ingot/gpu.h>. */
  int64_t device_index;
  void* device_context;
  /* The ranks that the artifact's collectives run among. It must outlive the weights. */
  ingot_group* group;
} ingot_weights_options;

INGOT_API ingot_status ingot_weights_bytes(const ingot_artifact* artifact, uint64_t* bytes);

/* Fails if this machine cannot run the artifact. Unless it embeds their values, variables start
 * without one: load a file (<ingot/files.h>) or set each. */
INGOT_API ingot_status ingot_weights_create(const ingot_artifact* artifact,
                                            const ingot_weights_options* options,
                                            ingot_weights** weights);
/* Destroy the weights' contexts first. */
INGOT_API void ingot_weights_destroy(ingot_weights* weights);
INGOT_API const ingot_artifact* ingot_weights_artifact(const ingot_weights* weights);
INGOT_API ingot_group* ingot_weights_group(const ingot_weights* weights);

/* Copy one variable in or out. The tensor has the variable's type and shape. All ranks have to get
 * a sharded variable together, and that allocates. */
INGOT_API ingot_status ingot_weights_set(ingot_weights* weights, const char* name,
                                         const ingot_tensor* value);
INGOT_API ingot_status ingot_weights_get(ingot_weights* weights, const char* name,
                                         const ingot_tensor* value);

/* ---- Contexts ---- */

typedef struct ingot_context ingot_context;

/* Lowers a named size's upper bound for one context, which then needs less memory. A `max` of 0
 * keeps the compiled bound. */
typedef struct ingot_limit {
  uint32_t struct_size;
  const char* name;
  int64_t max;
} ingot_limit;

/* The caller's thread pool. It runs task(argument, i) once for each i in [0, count), on any threads
 * and in any order, and returns when all have finished. Tasks never wait for each other. */
typedef void (*ingot_parallel_for)(void* pool, void (*task)(void* argument, int32_t index),
                                   void* argument, int32_t count);

#define INGOT_MAX_THREADS 256

typedef struct ingot_context_options {
  uint32_t struct_size;
  int32_t threads; /* counting the caller's; 0 is one for each core that the process may use */
  const ingot_limit* limits;
  int32_t limit_count;
  /* The caller's memory, of any alignment and at least ingot_context_bytes() long. */
  void* memory;
  uint64_t memory_bytes;
  /* With this the runtime starts no thread, and asks for at most `threads` tasks at a time. */
  ingot_parallel_for parallel_for;
  void* pool;
  /* For ingot_context_bytes(): the group that the weights will have. */
  const ingot_group* group;
  /* If not 0, calls run on the caller's thread alone, in memory that is already resident. None of
   * them allocates, waits for a lock or makes a system call: not the first, nor one that fails. */
  int64_t real_time;
} ingot_context_options;

INGOT_API ingot_status ingot_context_bytes(const ingot_artifact* artifact,
                                           const ingot_context_options* options, uint64_t* bytes);
INGOT_API ingot_status ingot_context_create(ingot_weights* weights,
                                            const ingot_context_options* options,
                                            ingot_context** context);
INGOT_API void ingot_context_destroy(ingot_context* context);

/* ---- Calls: none of these allocates ---- */

enum { INGOT_DEVICE_HOST = 0, INGOT_DEVICE_OPENCL = 1, INGOT_DEVICE_CUDA = 2 };

typedef struct ingot_call_options {
  uint32_t struct_size;
  int32_t device; /* where the tensors' data lives */
  void* stream;   /* for an artifact for a GPU; see <ingot/gpu.h> */
} ingot_call_options;

/* Fills in each output's type, rank and shape for these inputs. The outputs start as
 * INGOT_INIT(ingot_tensor). No data is read or written. */
INGOT_API ingot_status ingot_output_shapes(ingot_context* context, int32_t entry,
                                           const ingot_tensor* inputs, int32_t input_count,
                                           ingot_tensor* outputs, int32_t output_count);

/* Runs an entry point. Named sizes come from the inputs' shapes. An output may not overlap an input
 * or another output, and holds nothing useful after a failure. */
INGOT_API ingot_status ingot_call(ingot_context* context, int32_t entry, const ingot_tensor* inputs,
                                  int32_t input_count, const ingot_tensor* outputs,
                                  int32_t output_count, const ingot_call_options* options);

/* What the typed functions of a generated header call. `sizes` holds the named sizes that the entry
 * point uses, in the artifact's order; the tensors are taken to have the shapes those give.
 * `signature` refuses a header that was generated for another version of the entry point. */
INGOT_API ingot_status ingot_call_sized(ingot_context* context, const ingot_artifact* artifact,
                                        int32_t entry, uint64_t signature, const int64_t* sizes,
                                        const void* const* inputs, void* const* outputs,
                                        const ingot_call_options* options);

#ifdef __cplusplus
}
#endif

#endif
