/*
 * ncurses writes straight to a descriptor and spins if that would block. It is therefore given
 * a scratch file, which is read back after each frame.
 */
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include <curses.h>

#include "base/memory.h"
#include "term/painter.h"
#include "term/terminfo.h"

struct curses {
    FILE *scratch;
    SCREEN *screen;
};

static FILE *open_scratch(void)
{
#ifdef MFD_CLOEXEC
    /* In memory where that can be had, so that a full disk does not blank the screen. */
    int descriptor = memfd_create("frame", MFD_CLOEXEC);
    if (descriptor >= 0) {
        return fdopen(descriptor, "w+");
    }
#endif
    return tmpfile();
}

/* Moves what ncurses has written to `out`. The next frame overwrites it. */
static void collect(struct curses *curses, struct buffer *out)
{
    int descriptor = fileno(curses->scratch);
    off_t length = lseek(descriptor, 0, SEEK_CUR);
    if (length > 0) {
        size_t start = out->length;
        ssize_t taken = pread(descriptor, buffer_extend(out, (size_t)length), (size_t)length, 0);
        buffer_truncate(out, start + (taken > 0 ? (size_t)taken : 0));
        lseek(descriptor, 0, SEEK_SET);
    }
}

static void *open_curses(const char *type, struct error *error)
{
    FILE *scratch = open_scratch();
    if (scratch == NULL) {
        error_format(error, "cannot make a scratch file for ncurses: %s", strerror(errno));
        return NULL;
    }
    SCREEN *screen = newterm(type, scratch, scratch);
    if (screen == NULL) {
        fclose(scratch);
        error_format(error, "ncurses cannot drive a \"%s\" terminal; try --painter tickit", type);
        return NULL;
    }
    terminfo_trim();
    if (has_colors()) {
        start_color();
        use_default_colors();
    }
    typeahead(-1);
    leaveok(stdscr, TRUE);

    /* The modes are set and restored elsewhere, so ncurses's own opening is thrown away. */
    refresh();
    fflush(scratch);
    lseek(fileno(scratch), 0, SEEK_SET);

    struct curses *curses;
    MEMORY_NEW(curses, 1);
    *curses = (struct curses){scratch, screen};
    return curses;
}

static void put(const struct changes *changes, struct change change)
{
    struct shade shade = change.shade;
    attr_t style = ((shade.style & PEN_BOLD) != 0 ? A_BOLD : 0) |
                   ((shade.style & PEN_UNDERLINE) != 0 ? A_UNDERLINE : 0) |
                   ((shade.style & PEN_REVERSE) != 0 ? A_REVERSE : 0);
    int pair = shade.paper == SHADE_NO_COLOUR ? 0 : alloc_pair(shade.ink, shade.paper);
    wchar_t text[] = {(wchar_t)changes->grid[change.index].character, L'\0'};
    cchar_t glyph;
    setcchar(&glyph, text, style, (short)(pair < 0 ? 0 : pair), NULL);
    mvadd_wch(change.index / changes->columns, change.index % changes->columns, &glyph);
}

static void paint(void *state, const struct changes *changes, struct buffer *out)
{
    if (changes->from_scratch) {
        resize_term(changes->rows, changes->columns);
        clear();
    }
    for (int32_t i = 0; i < changes->count; i++) {
        /* ncurses sends each refresh in reading order, so one refresh a group keeps the groups. */
        if (i > 0 && changes->grouped && !changes->from_scratch &&
            !shade_equal(changes->list[i].shade, changes->list[i - 1].shade)) {
            refresh();
        }
        put(changes, changes->list[i]);
    }
    refresh();
    collect(state, out);
}

static void close_curses(void *state)
{
    struct curses *curses = state;
    endwin();
    delscreen(curses->screen);
    fclose(curses->scratch);
    free(curses);
}

const struct painter curses_painter = {"curses", 256, open_curses, paint, close_curses};
