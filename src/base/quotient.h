/* Division of 64-bit numbers that are usually small. */
#ifndef REDOUBT_BASE_QUOTIENT_H
#define REDOUBT_BASE_QUOTIENT_H

#include <stdint.h>

/*
 * `dividend / divisor`. Many processors take several times as long over 64 bits as over 32, however
 * small the numbers, so this uses 32 where both fit.
 */
static inline int64_t quotient(int64_t dividend, int64_t divisor)
{
    return ((uint64_t)dividend | (uint64_t)divisor) <= UINT32_MAX
               ? (int64_t)((uint32_t)dividend / (uint32_t)divisor)
               : dividend / divisor;
}

#endif
