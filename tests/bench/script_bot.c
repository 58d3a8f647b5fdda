/*
 * The trivial bot of bot_bench.c, which builds it with nothing but the C library. It reads every
 * line whole, and answers each turn with the next line of a file; the last line is repeated.
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    LINE_BYTES = 1 << 20,
    PIPE_BYTES = 1 << 16,
};

int main(int count, char *arguments[])
{
    static const char turn[] = "{\"event\":\"turn\"";
    static char input[PIPE_BYTES];
    static char line[LINE_BYTES];
    static char answer[LINE_BYTES];
    FILE *script = count == 2 ? fopen(arguments[1], "r") : NULL;
    if (script == NULL) {
        fputs("usage: script_bot ANSWERS\n", stderr);
        return EXIT_FAILURE;
    }
    setvbuf(stdin, input, _IOFBF, sizeof input);
    while (fgets(line, sizeof line, stdin) != NULL) {
        if (strncmp(line, turn, strlen(turn)) == 0) {
            if (fgets(answer, sizeof answer, script) == NULL && ferror(script)) {
                break;
            }
            fputs(answer, stdout);
            fflush(stdout);
        }
    }
    fclose(script);
    return EXIT_SUCCESS;
}
