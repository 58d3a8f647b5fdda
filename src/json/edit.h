/* Changing the value in a text of JSON that a person wrote, without losing their comments. */
#ifndef REDOUBT_JSON_EDIT_H
#define REDOUBT_JSON_EDIT_H

#include "base/buffer.h"
#include "base/lines.h"

/*
 * Appends `old`, which must parse, with the text `fresh` in place of its value. What is around
 * the value stays, and the comments within it follow the new one.
 */
void json_edit_replace(struct buffer *out, struct source old, const char *fresh);

/*
 * Appends `old`, changed only where its values differ from those of `fresh`. Members keep their
 * order, and new ones go last. Those that `fresh` lacks are removed, unless they belong to the
 * outermost object. If `old` does not parse, it appends `fresh`.
 */
void json_edit_update(struct buffer *out, struct source old, const char *fresh);

/*
 * Appends `old`, which must parse as an object with a member, with the JSON text `fresh` as the
 * value of `key`; or without that member, if `fresh` is NULL. A new member goes last, and its
 * key must need no escape, nor be another's in other letter case. Comments within the old value
 * keep their places if it is a list that keeps its length, and otherwise go before the member.
 *
 * `former` is the old value as the caller would have spelt it, or empty. An item of a list that
 * `former` and `fresh` spell alike stays as `old` has it.
 */
void json_edit_set(struct buffer *out, struct source old, const char *key, const char *former,
                   const char *fresh);

#endif
