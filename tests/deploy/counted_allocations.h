/* A program that links this replaces the C library's allocator, for that library's own calls too.
 */
#ifndef INGOT_TESTS_DEPLOY_COUNTED_ALLOCATIONS_H
#define INGOT_TESTS_DEPLOY_COUNTED_ALLOCATIONS_H

#include <stdatomic.h>

extern atomic_long allocations;

#endif
