#include "sim/stats/result.h"

const char *const result_ending_names[ENDING_COUNT] = {"won", "lost", "drawn", "quit"};
