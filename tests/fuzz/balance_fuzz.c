/*
 * No number that the loader takes may harm the rules. Each two bytes pick a key of the shipped
 * content, and push it everywhere in its section to one end of its range.
 */
#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "base/hash.h"
#include "base/memory.h"
#include "format/content/overlay.h"
#include "fuzz/fuzz.h"
#include "support/random_game.h"
#include "support/shipped_content.h"

struct knob {
    const char *section;
    const char *key;
    long ends[2];
};

struct knobs {
    struct knob *items;
    int32_t count;
    int32_t capacity;
};

/* The items of a list go by the list's key. */
static void set_numbers(struct json *value, const char *key, const char *wanted, long number)
{
    if (value->kind == JSON_NUMBER && strcmp(key, wanted) == 0) {
        value->number = (double)number;
    }
    for (struct json *item = value->first; item != NULL; item = item->next) {
        set_numbers(item, item->key != NULL ? item->key : key, wanted, number);
    }
}

static void turn(struct json *document, const struct knob *knob, long number)
{
    set_numbers(overlay_find(document, knob->section), "", knob->key, number);
}

/* The loader's complaint tells the range. */
static void measure(struct knob *knob)
{
    static const char lead[] = "a whole number from ";
    struct error error;
    struct content_loader loader = content_loader_branch(shipped_loader());
    turn(loader.document, knob, INT32_MAX);
    char *range = content_loader_resolve(&loader, &error) ? NULL : strstr(error.text, lead);
    if (range == NULL) {
        abort();
    }
    knob->ends[0] = strtol(range + strlen(lead), &range, 10);
    knob->ends[1] = strtol(range + strlen(" to "), NULL, 10);
    content_loader_free(&loader);
}

static void find_knobs(struct knobs *knobs, const char *section, const struct json *value,
                       const char *key)
{
    JSON_FOR_EACH (item, value) {
        find_knobs(knobs, section, item, item->key != NULL ? item->key : key);
    }
    bool is_new = value->kind == JSON_NUMBER;
    for (int32_t i = 0; is_new && i < knobs->count; i++) {
        is_new = knobs->items[i].section != section || strcmp(knobs->items[i].key, key) != 0;
    }
    if (is_new) {
        MEMORY_RESERVE(knobs->items, knobs->capacity, knobs->count + 1);
        knobs->items[knobs->count] = (struct knob){section, key, {0, 0}};
        measure(&knobs->items[knobs->count++]);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
    static struct knobs knobs;
    if (knobs.count == 0) {
        JSON_FOR_EACH (section, shipped_loader()->document) {
            find_knobs(&knobs, section->key, section, section->key);
        }
    }
    assert(knobs.count > 0);
    struct error error;
    struct content_loader loader = content_loader_branch(shipped_loader());
    for (size_t i = 0; i + 1 < length; i += 2) {
        const struct knob *knob = &knobs.items[(bytes[i] | bytes[i + 1] >> 1 << 8) % knobs.count];
        turn(loader.document, knob, knob->ends[bytes[i + 1] & 1]);
    }
    if (content_loader_resolve(&loader, &error)) {
        random_game_try_content(&loader.content, hash_bytes(bytes, length, 0));
    }
    content_loader_free(&loader);
    return 0;
}
