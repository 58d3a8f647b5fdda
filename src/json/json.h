/*
 * A JSON value that knows where it was written, so that an error about it can name the file, the
 * line and the field. parse.h makes one from text, and write.h writes text.
 */
#ifndef REDOUBT_JSON_JSON_H
#define REDOUBT_JSON_JSON_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/error.h"
#include "base/macros.h"
#include "base/point.h"

enum json_kind {
    JSON_NULL,
    JSON_BOOL,
    JSON_NUMBER,
    JSON_STRING,
    JSON_ARRAY,
    JSON_OBJECT,
};

/* The largest whole number that no reader of JSON confuses with its neighbour: 2^53 - 1. */
#define JSON_MAX_WHOLE INT64_C(9007199254740991)

/* Read the fields freely. Keys and strings are valid UTF-8 and pass text_is_safe(). */
struct json {
    enum json_kind kind;
    bool truth;
    double number;
    char *text; /* NULL unless a string */
    char *key;  /* NULL unless a member of an object */

    const char *file; /* borrowed */
    int32_t line;

    int32_t count; /* of items or members */
    struct json *first;
    struct json *last;
    struct json *next;
    struct json *parent;
};

/* Declares `item` and visits the items or members of `list`, which may be NULL. */
#define JSON_FOR_EACH(item, list) \
    for (const struct json *(item) = json_first(list); (item) != NULL; (item) = (item)->next)

static inline const struct json *json_first(const struct json *list)
{
    return list != NULL ? list->first : NULL;
}

static inline bool json_is(const struct json *value, enum json_kind kind)
{
    return value != NULL && value->kind == kind;
}

/* Frees a value that has no parent, with all that it holds. NULL is allowed. */
void json_free(struct json *value);

/* A deep copy with no parent. It keeps its key, and borrows the same file names. */
struct json *json_copy(const struct json *value);

/* Gives `item`, which has no parent, to an array or object as its last. */
void json_append(struct json *list, struct json *item);

/* The member with exactly that key. NULL if there is none, or if `object` is NULL or no object. */
const struct json *json_get(const struct json *object, const char *key);

/* Fills `error` with "file:line: path.to[2].field: message". json_fail() is also false. */
PRINTF_LIKE(3, 4)
void json_format_error(const struct json *value, struct error *error, const char *format, ...);
#define json_fail(...) (json_format_error(__VA_ARGS__), error_false())

/* Fails with "found <the value>; expected <the words>". */
bool json_mismatch(const struct json *value, const char *expected, struct error *error);

/* Fails unless `object` is an object that has `key`. */
bool json_require(const struct json *object, const char *key, struct error *error);

/*
 * Checks and getters. Each takes NULL for a value that was left out, succeeds, and leaves `*out`
 * as it was: set the default first, and use json_require() for what must be there.
 */

bool json_expect(const struct json *value, enum json_kind kind, struct error *error);

/* An object with no key but these. Another is refused, with the nearest suggested. */
bool json_expect_keys(const struct json *object, const char *const keys[], int32_t count,
                      struct error *error);

/* An array of `fewest` to `most` items. */
bool json_expect_array(const struct json *value, int32_t fewest, int32_t most, struct error *error);

bool json_to_bool(const struct json *value, bool *out, struct error *error);
bool json_to_i32(const struct json *value, int32_t low, int32_t high, int32_t *out,
                 struct error *error);
bool json_to_i64(const struct json *value, int64_t low, int64_t high, int64_t *out,
                 struct error *error);

/* A seed: a string of digits, or a number up to JSON_MAX_WHOLE. */
bool json_to_u64(const struct json *value, uint64_t *out, struct error *error);

/* A string that fits `out` whole. */
bool json_to_text(const struct json *value, char *out, size_t out_bytes, struct error *error);

/* The same for the key of a member. It is never truncated, or two keys could become equal. */
bool json_key_to_text(const struct json *member, char *out, size_t out_bytes, struct error *error);

/* The index of a string among `names`, in any letter case. */
bool json_to_choice(const struct json *value, const char *const names[], int32_t count,
                    int32_t *out, struct error *error);

/* [x, y], each from `low` to `high`. */
bool json_to_point(const struct json *value, int32_t low, int32_t high, struct point *out,
                   struct error *error);

#endif
