/* Randomness that nobody can guess, for fresh seeds and for tokens. */
#ifndef REDOUBT_SYS_ENTROPY_H
#define REDOUBT_SYS_ENTROPY_H

#include <stddef.h>
#include <stdint.h>

/* At most 256 bytes. */
void entropy_fill(void *bytes, size_t count);

uint64_t entropy_u64(void);

#endif
