/* Files of the Moving AI benchmark, from the folder that $REDOUBT_MOVING_AI names. */
#ifndef REDOUBT_TESTS_MOVING_AI_H
#define REDOUBT_TESTS_MOVING_AI_H

#include "format/lab/query_file.h"
#include "model/lab_map.h"
#include "sys/folder.h"

/* Adds each map that has a file MAP.scen beside it. False, having said so, if there are none. */
bool moving_ai_list(struct file_list *maps);

/* These end the program on a bad file. */
void moving_ai_load(const char *map_path, struct lab_map *lab_map);
struct queries moving_ai_queries(const char *map_path, const struct lab_map *lab_map);

#endif
