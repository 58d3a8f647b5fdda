#include "store/tables/name_requests.h"

#include <stdlib.h>

#include "base/memory.h"
#include "base/text.h"
#include "store/people/people.h"

void name_requests_add(struct name_requests *requests, const char *account,
                       char name[ROSTER_NAME_BYTES])
{
    if (account[0] != '\0') {
        MEMORY_RESERVE(requests->items, requests->capacity, requests->count + 1);
        requests->items[requests->count].account = account;
        requests->items[requests->count++].name = name;
    }
}

void name_requests_answer(struct name_requests *requests, const char *root)
{
    if (requests->count == 0) {
        return;
    }
    const char **accounts;
    char(*names)[ROSTER_NAME_BYTES];
    MEMORY_NEW(accounts, requests->count);
    MEMORY_NEW(names, requests->count);
    for (int32_t i = 0; i < requests->count; i++) {
        accounts[i] = requests->items[i].account;
    }
    struct error ignored;
    people_names(root, accounts, requests->count, names, &ignored);
    for (int32_t i = 0; i < requests->count; i++) {
        text_copy(requests->items[i].name, ROSTER_NAME_BYTES, names[i]);
    }
    free(names);
    free(accounts);
    free(requests->items);
    *requests = (struct name_requests){0};
}
