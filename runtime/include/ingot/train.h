/* The training library: data sets, a loader of batches, and a trainer with checkpoints. It needs no
 * compiler. docs/trainer.md describes the files that it reads and writes.
 *
 * One thread uses an object at a time. Each destroy function does nothing with null. */
#ifndef INGOT_TRAIN_H
#define INGOT_TRAIN_H

#include <ingot/runtime.h>

#include <stdio.h>

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Data sets ---- */

/* Named columns with equally many rows. Splits, loaders and trainers share its data, so it may be
 * destroyed before them. A failed call leaves it as it was. */
typedef struct ingot_dataset ingot_dataset;

INGOT_API ingot_status ingot_dataset_create(ingot_dataset** dataset);
INGOT_API void ingot_dataset_destroy(ingot_dataset* dataset);

/* Axis 0 is the rows. The data is not copied, and must outlive all that uses the data set. */
INGOT_API ingot_status ingot_dataset_add_tensor(ingot_dataset* dataset, const char* name,
                                                const ingot_tensor* tensor);

/* An .npy or IDX file, gzipped or not, whatever its name. Axis 0 is the rows. */
INGOT_API ingot_status ingot_dataset_add_file(ingot_dataset* dataset, const char* name,
                                              const char* path);

typedef struct ingot_token_options {
  uint32_t struct_size;
  ingot_dtype dtype; /* of a raw file: INGOT_U16 or INGOT_U32. An .npy file states its own */
  int64_t window;    /* the tokens in a row; it has no default */
  int64_t stride;    /* from one row's start to the next one's; by default, the window */
} ingot_token_options;

/* Cuts a file of tokens into windows, the column `inputs`. The column `targets` holds the token
 * after each of those; its name may be null. Tokens after the last whole window are left out. */
INGOT_API ingot_status ingot_dataset_add_tokens(ingot_dataset* dataset, const char* inputs,
                                                const char* targets, const char* path,
                                                const ingot_token_options* options);

/* One column of a data set, from one or more of a CSV file's. */
typedef struct ingot_csv_column {
  uint32_t struct_size;
  int32_t classes;           /* nonzero: the one field is text, numbered from 0 in sorted order */
  const char* name;          /* null leaves the fields out of "all the others" */
  const char* const* fields; /* names in the file's header */
  int64_t field_count;       /* 0: all the others */
} ingot_csv_column;

typedef struct ingot_csv_options {
  uint32_t struct_size;
  int32_t separator;    /* an ASCII character; by default a tab, ';', '|' or ',', as the file has */
  int32_t decimal_mark; /* '.' or ','; by default, as the file's numbers show */
  int32_t no_header;    /* nonzero: the fields are named column1, column2 and so on */
  /* For validation data, the training data: its columns of the same names give the classes' numbers
   * and the meaning of "all the others". */
  const ingot_dataset* like;
} ingot_csv_options;

INGOT_API ingot_status ingot_dataset_add_csv(ingot_dataset* dataset, const char* path,
                                             const ingot_csv_column* columns, int32_t count,
                                             const ingot_csv_options* options);

/* Loaders that are created from now on multiply the column's elements by `scale`. */
INGOT_API ingot_status ingot_dataset_set_scale(ingot_dataset* dataset, const char* name,
                                               double scale);

/* Both give 0 for null. */
INGOT_API int64_t ingot_dataset_rows(const ingot_dataset* dataset);
INGOT_API int32_t ingot_dataset_columns(const ingot_dataset* dataset);

/* The strings live as long as the data set. */
typedef struct ingot_column_info {
  uint32_t struct_size;
  ingot_dtype dtype; /* as it is stored */
  const char* name;
  int64_t rank;
  int64_t shape[INGOT_MAX_RANK]; /* the rows first */
  const char* const* classes;    /* their names, by number */
  int64_t class_count;
} ingot_column_info;

INGOT_API ingot_status ingot_dataset_describe(const ingot_dataset* dataset, int32_t column,
                                              ingot_column_info* info);

/* Give either a fraction or folds. */
typedef struct ingot_split_options {
  uint32_t struct_size;
  double fraction; /* of the rows, to hold out */
  int32_t folds;   /* with one seed, the folds hold out each row exactly once */
  int32_t fold;    /* counted from 0 */
  uint64_t seed;
  const char* stratify; /* a column of labels, each of which keeps its share to within a row */
} ingot_split_options;

/* Two new data sets that share the data, and keep its order. Neither is empty. */
INGOT_API ingot_status ingot_dataset_split(const ingot_dataset* dataset,
                                           const ingot_split_options* options, ingot_dataset** kept,
                                           ingot_dataset** held_out);

/* ---- Loaders ---- */

/* Gathers batches on a thread of its own, into buffers that it allocates once. */
typedef struct ingot_loader ingot_loader;

typedef struct ingot_loader_options {
  uint32_t struct_size;
  int32_t keep_order; /* nonzero: does not shuffle */
  int64_t batch_size; /* by default, 32 */
  uint64_t seed;      /* the order depends only on it, the epoch and the number of rows */
  int32_t part;       /* this loader gives a contiguous share of each batch, */
  int32_t parts;      /* and this many loaders together give all of it */
  int64_t drop_last;  /* nonzero: leaves out a last batch that is short */
} ingot_loader_options;

/* `inputs`, as ingot_describe_input() gives them, name the columns and say which type and shape
 * each becomes. With none, the batches hold every column as it is stored. It starts at epoch 0. */
INGOT_API ingot_status ingot_loader_create(const ingot_dataset* dataset,
                                           const ingot_tensor_info* inputs, int32_t input_count,
                                           const ingot_loader_options* options,
                                           ingot_loader** loader);
INGOT_API void ingot_loader_destroy(ingot_loader* loader);

/* The next batch starts `position` rows into this epoch's order. */
INGOT_API ingot_status ingot_loader_start(ingot_loader* loader, int64_t epoch, int64_t position);

typedef struct ingot_batch {
  uint32_t struct_size;
  int32_t tensor_count;
  const ingot_tensor* tensors; /* for ingot_call(); valid until the loader's next call */
  int64_t rows;                /* in this part, which may have none */
  int64_t total_rows;          /* in all parts; 0 once the epoch is over */
} ingot_batch;

INGOT_API ingot_status ingot_loader_next(ingot_loader* loader, ingot_batch* batch);

/* ---- Trainers ---- */

/* Calls a model's entry points `train`, `evaluate` and `summarize`. */
typedef struct ingot_trainer ingot_trainer;

enum {
  INGOT_TRAINING_FINISHED = 1,      /* at the limit on epochs or steps */
  INGOT_TRAINING_STOPPED_EARLY = 2, /* out of patience */
  INGOT_TRAINING_INTERRUPTED = 3    /* by ingot_trainer_stop() */
};

/* The arrays are valid until the trainer goes on. */
typedef struct ingot_train_report {
  uint32_t struct_size;
  int32_t ended;     /* 0, or why the run has ended */
  int64_t epochs;    /* that are complete */
  int64_t position;  /* the rows done in the next one */
  int64_t steps;     /* in all */
  int64_t best_step; /* where the monitored metric was best, or 0 */
  double best_value;
  /* After a step, that batch's metrics. Otherwise the log's latest row, if there is one. */
  int64_t metric_count;
  const char* const* metric_names;
  const double* metric_values;
} ingot_train_report;

/* It may call ingot_trainer_stop() and ingot_trainer_set(), and use the weights and the context. */
typedef void (*ingot_train_callback)(ingot_trainer* trainer, const ingot_train_report* report,
                                     void* user_data);

/* A value for a scalar variable, such as "adam.lr". */
typedef struct ingot_setting {
  uint32_t struct_size;
  const char* name;
  double value;
} ingot_setting;

typedef struct ingot_train_options {
  uint32_t struct_size;
  /* As for a loader. Validation keeps the order, and every row. */
  int32_t keep_order;
  int64_t batch_size;
  uint64_t seed;
  int64_t drop_last;

  /* The limits count from the run's first start. With neither, and no patience, one epoch. */
  int64_t epochs;
  int64_t steps;

  /* The log gains a row after each epoch, at the limit on steps, and every `log_every` steps. Each
   * row brings a validation, `after_log` and a checkpoint. */
  const ingot_dataset* validation;
  int64_t log_every;

  const char* monitor; /* a column of the log; by default val_loss, or with patience, loss */
  int64_t maximize;    /* nonzero: larger is better */
  int64_t patience;    /* stops after this many rows without an improvement */
  double min_delta;    /* an improvement is larger than this */

  const char* folder;       /* for the checkpoint, the best weights, the log and the plot */
  int64_t checkpoint_every; /* in steps, between those that the log's rows bring */
  int64_t resume;           /* nonzero: goes on from the folder's checkpoint, if it has one */

  /* Set at the start. A resumed run sets only those whose values are new. */
  const ingot_setting* settings;
  int64_t setting_count;

  FILE* progress; /* gets a line for each row of the log, and a bar too if it is a terminal */
  ingot_train_callback after_step;
  ingot_train_callback after_log;
  void* user_data;
} ingot_train_options;

/* Checks that the data fits the model, and loads the checkpoint if it resumes. Otherwise it refuses
 * a folder that holds a run. Destroy the trainer before the context. */
INGOT_API ingot_status ingot_trainer_create(ingot_context* context, const ingot_dataset* data,
                                            const ingot_train_options* options,
                                            ingot_trainer** trainer);
INGOT_API void ingot_trainer_destroy(ingot_trainer* trainer);

/* Trains until the run ends, and saves a checkpoint. After an interruption it can be called again.
 * A loss that is not finite, or a parameter with a NaN, gives INGOT_CHECK_FAILED. A failure keeps
 * the last checkpoint, and needs a new trainer. */
INGOT_API ingot_status ingot_trainer_run(ingot_trainer* trainer);

/* Ends the run after the current step, and its validation if one is due. Any thread may call it,
 * and so may a signal handler. */
INGOT_API void ingot_trainer_stop(ingot_trainer* trainer);

/* Sets a scalar variable of any type. */
INGOT_API ingot_status ingot_trainer_set(ingot_trainer* trainer, const char* name, double value);

INGOT_API ingot_status ingot_trainer_report(const ingot_trainer* trainer,
                                            ingot_train_report* report);

#ifdef __cplusplus
}
#endif

#endif
