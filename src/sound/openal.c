#include "sound/openal.h"

#include <dlfcn.h>
#include <stddef.h>
#include <string.h>

/* Homebrew keeps it off the loader's path, since macOS has an OpenAL of its own. */
#ifdef __APPLE__
#define OPENAL_LIBRARY OPENAL_FOLDER "/libopenal.1.dylib"
#else
#define OPENAL_LIBRARY "libopenal.so.1"
#endif

bool openal_load(struct openal *al, struct error *error)
{
    static const struct {
        const char *name;
        size_t offset;
    } functions[] = {
#define OPENAL_ROW(name) {#name, offsetof(struct openal, name)},
        OPENAL_FUNCTIONS(OPENAL_ROW)
#undef OPENAL_ROW
    };
    void *library = dlopen(OPENAL_LIBRARY, RTLD_NOW | RTLD_LOCAL);
    if (library == NULL) {
        return error_set(error, "OpenAL Soft is not installed: %s", dlerror());
    }
    for (int32_t i = 0; i < COUNT_OF(functions); i++) {
        void *address = dlsym(library, functions[i].name);
        if (address == NULL) {
            return error_set(error, "%s is not OpenAL Soft: it lacks %s", OPENAL_LIBRARY,
                             functions[i].name);
        }
        /* ISO C has no cast from this to a pointer to a function, but POSIX makes them alike. */
        memcpy((char *)al + functions[i].offset, &address, sizeof address);
    }
    return true;
}
