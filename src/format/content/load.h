/* One whole document of content to the structs that the rules read. */
#ifndef REDOUBT_FORMAT_CONTENT_LOAD_H
#define REDOUBT_FORMAT_CONTENT_LOAD_H

#include "core/content/content.h"
#include "format/json.h"

/* Whether a file or layer is an object of known sections, each of them an object or null. */
bool content_check_sections(const struct json *layer, struct error *error);

/* On success every range in core/content holds, and `content` borrows nothing. */
bool content_load(const struct json *document, struct content *content, struct error *error);

#endif
