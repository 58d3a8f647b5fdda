/* A manifest that is taken can be shown, and needs no path. A list of switches is read whole. */
#include <assert.h>
#include <string.h>

#include "base/text.h"
#include "format/mod_file.h"
#include "fuzz/fuzz.h"

static void count_name(void *context, const char *name)
{
    assert(text_is_safe(name));
    ++*(int32_t *)context;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
    struct error error;
    struct mod_manifest manifest;
    bool is_read = mod_manifest_read(fuzz_source(bytes, length), &manifest, &error);
    assert(is_read || manifest.need_count == 0);
    assert(text_is_safe(manifest.title) && text_is_safe(manifest.about));
    for (int32_t i = 0; i < manifest.need_count; i++) {
        assert(strchr(manifest.needs[i].name, '/') == NULL && manifest.needs[i].name[0] != '.');
    }

    int32_t name_count = 0;
    is_read = mod_switches_read(fuzz_source(bytes, length), count_name, &name_count, &error);
    assert(is_read || name_count == 0);
    return 0;
}
