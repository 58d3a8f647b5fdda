#include "base/redact.h"

#include <string.h>

#include "base/text.h"

static const char *hidden_root;

void redact_set_root(const char *root)
{
    hidden_root = root;
}

/* How many bytes of folders begin this word. The root itself may have spaces in it. */
static size_t span_folders(const char *word)
{
    size_t start = 0;
    if (text_has_prefix(word, hidden_root) && word[strlen(hidden_root)] == '/') {
        start = strlen(hidden_root);
    } else if (word[0] != '/' || word[1] == ' ') {
        return 0;
    }
    size_t end = start + strcspn(word + start, " ");
    while (word[end - 1] != '/') {
        end--;
    }
    return end > 1 ? end : 0;
}

void redact_paths(char *text)
{
    for (char *word = text; hidden_root != NULL && *word != '\0'; word++) {
        if (word == text || strchr(" \"'(", word[-1]) != NULL) {
            size_t folders = span_folders(word);
            memmove(word, word + folders, strlen(word + folders) + 1);
            if (*word == '\0') {
                return;
            }
        }
    }
}
