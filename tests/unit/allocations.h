/* Counts allocations. This program is linked with --wrap, so every one of ours passes here. */
#ifndef REDOUBT_TESTS_ALLOCATIONS_H
#define REDOUBT_TESTS_ALLOCATIONS_H

/* By the calling thread. */
long allocations_so_far(void);

#endif
