#include "stats/result.h"

const char *const ending_names[ENDING_COUNT] = {"won", "lost", "drawn", "quit"};
