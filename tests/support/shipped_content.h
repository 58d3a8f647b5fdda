/* The content of data/, for tests and benchmarks. A failure to load it ends the process. */
#ifndef REDOUBT_TESTS_SHIPPED_CONTENT_H
#define REDOUBT_TESTS_SHIPPED_CONTENT_H

#include "format/content/loader.h"
#include "model/art.h"
#include "model/sound_bank.h"

/* Loaded on the first call, which must come before any thread starts, and never freed. */
const struct content_loader *shipped_loader(void);
const struct content *shipped_content(void);

/* Likewise, the content of revision 1, the pictures and the sounds. */
const struct content_loader *original_loader(void);
const struct art *shipped_art(void);
const struct sound_bank *shipped_sounds(void);

/*
 * `base` with some JSON laid over it, in which ' may stand for ". Release `loader` with
 * content_loader_free(), even after a failure.
 */
bool content_try(struct content_loader *loader, const struct content_loader *base,
                 const char *overlay, struct error *error);

/* The same over the shipped content. */
bool shipped_content_try(struct content_loader *loader, const char *overlay, struct error *error);

/* For an overlay that is known to be good. */
struct content_loader shipped_content_with(const char *overlay);

#endif
