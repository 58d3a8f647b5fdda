/* The tables of scores.db. */
#ifndef REDOUBT_STORE_TABLES_SCHEMA_H
#define REDOUBT_STORE_TABLES_SCHEMA_H

#include "database/database.h"

extern const struct database_schema results_schema;

#endif
