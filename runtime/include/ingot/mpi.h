/* The MPI library: a group of the processes that `mpirun` has started. Give it to
 * ingot_weights_create(). */
#ifndef INGOT_MPI_H
#define INGOT_MPI_H

#include <ingot/runtime.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct ingot_mpi_options {
  uint32_t struct_size;
  /* How long to wait for another rank before a call fails; 0 is 30 minutes. */
  int32_t timeout_seconds;
  /* Points to an MPI_Comm, which is duplicated; null is MPI_COMM_WORLD. */
  const void* communicator;
} ingot_mpi_options;

/* Initialises MPI, unless the program has. All ranks have to call it. */
INGOT_API ingot_status ingot_mpi_open(const ingot_mpi_options* options, ingot_group** group);

/* Destroy the group's weights first. `outcome` says how this rank's work has gone. After a success
 * it waits for the others, and finalises MPI if ingot_mpi_open() initialised it. After a failure it
 * does neither: exit with an error then, and `mpirun` ends the others. */
INGOT_API void ingot_mpi_close(ingot_group* group, ingot_status outcome);

#ifdef __cplusplus
}
#endif

#endif
