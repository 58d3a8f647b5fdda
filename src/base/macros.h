/* Macros for two things that C11 lacks. */
#ifndef REDOUBT_BASE_MACROS_H
#define REDOUBT_BASE_MACROS_H

#include <stdint.h>

/* The number of elements of a true array (never of a pointer). */
#define COUNT_OF(array) ((int32_t)(sizeof(array) / sizeof((array)[0])))

/* Has the compiler check a printf-like function's arguments. Positions count from 1. */
#define PRINTF_LIKE(format_position, first_position) \
    __attribute__((format(printf, format_position, first_position)))

#endif
