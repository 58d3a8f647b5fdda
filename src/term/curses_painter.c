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
#include "term/pen_filter.h"
#include "term/sequence_filter.h"

enum {
    /* ncurses rewrites a gap this short instead of moving over it, even if that changes colour. */
    RETYPED_GAP_COLUMNS = 7,
};

struct curses {
    FILE *scratch;
    SCREEN *screen;
    struct buffer written;  /* by ncurses, for this frame */
    struct buffer portable; /* the same, after the sequence filter */
    struct pen_filter filter;
};

static FILE *open_scratch(void)
{
#ifdef HAVE_MEMFD_CREATE
    /* In memory where that can be had, so that a full disk does not blank the screen. */
    int descriptor = memfd_create("frame", MFD_CLOEXEC);
    if (descriptor >= 0) {
        return fdopen(descriptor, "w+");
    }
#endif
    return tmpfile();
}

/* Reads back what ncurses has written. The next frame overwrites it. */
static void collect(struct curses *curses)
{
    struct buffer *written = &curses->written;
    buffer_truncate(written, 0);
    int descriptor = fileno(curses->scratch);
    off_t length = lseek(descriptor, 0, SEEK_CUR);
    if (length > 0) {
        ssize_t taken =
            pread(descriptor, buffer_extend(written, (size_t)length), (size_t)length, 0);
        buffer_truncate(written, taken > 0 ? (size_t)taken : 0);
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

    if (has_colors()) {
        start_color();
        use_default_colors();
    }
    typeahead(-1);
    leaveok(stdscr, TRUE);

    /* Until it has been suspended once, ncurses makes a system call for each move of the cursor. */
    refresh();
    endwin();

    /* The modes are set and restored elsewhere, so ncurses's own opening is thrown away. */
    refresh();
    fflush(scratch);
    lseek(fileno(scratch), 0, SEEK_SET);

    struct curses *curses;
    MEMORY_NEW(curses, 1);
    *curses = (struct curses){.scratch = scratch, .screen = screen};
    return curses;
}

static void put(struct curses *curses, const struct frame_diff *diff, struct cell_change change)
{
    struct shade shade = change.shade;
    if (diff->depth.colours == SHADE_TRUE_COLOURS) {
        shade.ink = pen_filter_number_colour(&curses->filter, shade.ink);
        shade.paper = pen_filter_number_colour(&curses->filter, shade.paper);
    }
    attr_t style = ((shade.style & PEN_BOLD) != 0 ? A_BOLD : 0) |
                   ((shade.style & PEN_UNDERLINE) != 0 ? A_UNDERLINE : 0) |
                   ((shade.style & PEN_REVERSE) != 0 ? A_REVERSE : 0);
    int pair = shade.paper == SHADE_NO_COLOUR ? 0 : alloc_pair(shade.ink, shade.paper);
    wchar_t text[1 + GLYPH_MAX_MARKS + 1] = {(wchar_t)diff->grid[change.index].character};
    for (int32_t i = 0; i < diff->drawn.glyphs[change.index].mark_count; i++) {
        text[1 + i] = (wchar_t)diff->drawn.marks[change.index].characters[i];
    }
    cchar_t glyph;
    setcchar(&glyph, text, style, (short)(pair < 0 ? 0 : pair), NULL);
    mvadd_wch(change.index / diff->columns, change.index % diff->columns, &glyph);
}

/*
 * ncurses sends a refresh in reading order, so each group of one shade needs its own. So do two
 * changes with a short gap of another shade between them.
 */
static bool needs_own_refresh(const struct frame_diff *diff, struct cell_change before,
                              struct cell_change change)
{
    if (!diff->grouped) {
        return false;
    }
    bool is_near = change.index - before.index - 1 <= RETYPED_GAP_COLUMNS;
    for (int32_t i = before.index + 1; is_near && i < change.index; i++) {
        if (!shaded_glyph_matches_pen(&diff->grid[i], change.shade)) {
            return true;
        }
    }
    return !shade_equal(before.shade, change.shade);
}

/* The refreshes before the last of a frame leave the cursor wherever they end. */
static void refresh_and_place_cursor(struct point cursor)
{
    leaveok(stdscr, FALSE);
    move(cursor.y, cursor.x);
    refresh();
    leaveok(stdscr, TRUE);
}

static void paint(void *state, const struct frame_diff *diff, struct buffer *out)
{
    struct curses *curses = state;
    if (diff->from_scratch) {
        /* ncurses assumes that the pen is reset, but the filter may have dropped that reset. */
        buffer_append_text(out, "\033[m");
        curses->filter = pen_filter_start();
        resize_term(diff->rows, diff->columns);
        clear();
        refresh();
    }
    for (int32_t i = 0; i < diff->count; i++) {
        if (i > 0 && needs_own_refresh(diff, diff->changes[i - 1], diff->changes[i])) {
            refresh();
        }
        put(curses, diff, diff->changes[i]);
    }
    refresh_and_place_cursor(diff->cursor);
    collect(curses);
    if (diff->depth.colours < PEN_FILTER_COLOURS) {
        sequence_filter_run(buffer_text(&curses->written), out);
        return;
    }
    buffer_truncate(&curses->portable, 0);
    sequence_filter_run(buffer_text(&curses->written), &curses->portable);
    pen_filter_run(&curses->filter, buffer_text(&curses->portable), out);
}

static void close_curses(void *state)
{
    struct curses *curses = state;
    endwin();
    delscreen(curses->screen);
    fclose(curses->scratch);
    buffer_free(&curses->written);
    buffer_free(&curses->portable);
    free(curses);
}

const struct painter curses_painter = {"curses", open_curses, paint, close_curses};
