/* The rows of a Moving AI scenario that are taken lie on the map. */
#include <assert.h>
#include <stdlib.h>

#include "format/lab/query_file.h"
#include "fuzz/fuzz.h"

enum {
    SIDE = 8,
};

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
    struct error error;
    struct queries queries = {0};
    if (queries_read(fuzz_source(bytes, length), SIDE, SIDE, &queries, &error)) {
        for (int32_t i = 0; i < queries.count; i++) {
            const struct query *query = &queries.items[i];
            assert(point_inside(query->from, SIDE, SIDE) && point_inside(query->to, SIDE, SIDE));
            assert(query_accepts(query, query->expected));
        }
    }
    free(queries.items);
    return 0;
}
