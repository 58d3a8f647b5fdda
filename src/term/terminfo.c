#include "term/terminfo.h"

#include <string.h>
#include <unistd.h>

#include <curses.h>
#include <term.h>

#include "base/text.h"

/* A capability as bytes to send: "" if it is missing or asks for delays. */
static const char *plain(const char *capability)
{
    return capability == NULL || strstr(capability, "$<") != NULL ? "" : capability;
}

bool terminfo_read(const char *type, struct terminfo *terminfo)
{
    *terminfo = (struct terminfo){0};
    int found = 0;
    if (setupterm(type, STDOUT_FILENO, &found) != OK) {
        return found == 1; /* a printing terminal: known, and of no use */
    }
    terminfo->addresses_cursor = cursor_address != NULL;
    terminfo->speaks_ansi = cursor_address != NULL && strncmp(cursor_address, "\033[", 2) == 0;
    terminfo->colours = max_colors > 0 ? max_colors : 0;
    text_format(terminfo->enter, sizeof terminfo->enter, "%s%s", plain(enter_ca_mode),
                plain(cursor_invisible));

    /*
     * The cursor comes last. Some terminals restore it with the screen, from the one slot in which
     * ncurses also saves it, hidden, whenever it scrolls.
     */
    text_format(terminfo->leave, sizeof terminfo->leave, "%s%s", plain(exit_ca_mode),
                plain(cursor_normal));
    del_curterm(cur_term);
    return true;
}
