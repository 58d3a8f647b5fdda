/*
 * Writes compact JSON onto a buffer. There is no state: a comma goes before a value unless the
 * buffer is empty or ends in '{', '[', ':' or a newline. `key` is NULL outside an object.
 *
 *     json_begin_object(out, NULL);
 *     json_write_int(out, "tick", 5);
 *     json_end_object(out);
 *     buffer_append_byte(out, '\n');
 */
#ifndef REDOUBT_JSON_WRITE_H
#define REDOUBT_JSON_WRITE_H

#include <stdbool.h>
#include <stdint.h>

#include "base/buffer.h"
#include "base/point.h"
#include "json/json.h"

void json_begin_object(struct buffer *out, const char *key);
void json_end_object(struct buffer *out);
void json_begin_array(struct buffer *out, const char *key);
void json_end_array(struct buffer *out);

void json_write_null(struct buffer *out, const char *key);
void json_write_bool(struct buffer *out, const char *key, bool truth);
void json_write_int(struct buffer *out, const char *key, int64_t number);

/* Rounded to `decimals` places, without trailing zeros. What is not finite is written as null. */
void json_write_real(struct buffer *out, const char *key, double number, int32_t decimals);

/* Unsafe characters are escaped, a byte that is not UTF-8 becomes U+FFFD, and NULL is null. */
void json_write_text(struct buffer *out, const char *key, const char *text);

/* As a string of digits, which no reader rounds. */
void json_write_u64(struct buffer *out, const char *key, uint64_t number);

/* As a string of sixteen hexadecimal digits. */
void json_write_hash(struct buffer *out, const char *key, uint64_t hash);

void json_write_point(struct buffer *out, const char *key, struct point at);
void json_write_value(struct buffer *out, const char *key, const struct json *value);

/* Whether the two would be written alike. */
bool json_values_equal(const struct json *a, const struct json *b);

#endif
