#include "export/headless_screen.h"

#include "export/utf8_locale.h"
#include "view/game/notes.h"

static void notice(void *context, int32_t seat, const struct board *board)
{
    struct headless_screen *headless = context;
    if (seat == headless->match->setup.seats.items[headless->seat].board) {
        frame_observe(&headless->observed, board);
    }
}

void headless_screen_open(struct headless_screen *headless, const struct playback *playback,
                          int32_t seat)
{
    struct match *match = playback->match;
    *headless = (struct headless_screen){.match = match,
                                         .seat = seat,
                                         .notes = &playback->replay->notes,
                                         .observer = {.notice = notice, .context = headless}};
    settings_init(&headless->settings);
    headless->screen = game_screen_new(GAME_WATCHED, &headless->settings);
    game_screen_set_seat(headless->screen, seat);
    /* The final report would cover the board, and there is no player to close it. */
    game_screen_overrides(headless->screen)->hides_ending = true;
    game_screen_overrides(headless->screen)->roster = &playback->replay->roster;
    match_observe(match, &headless->observer);
}

void headless_screen_close(struct headless_screen *headless)
{
    match_forget(headless->match, &headless->observer);
    game_screen_free(headless->screen);
    frame_free(&headless->observed);
    frame_free(&headless->shown);
}

void headless_screen_draw(struct headless_screen *headless, struct canvas *canvas)
{
    headless->observed.notes.ranking = match_ranking(headless->match);
    frame_publish(&headless->shown, &headless->observed,
                  match_board(headless->match, headless->seat));
    game_screen_show(headless->screen, &headless->shown);
    notes_follow(headless->screen, headless->notes);
    locale_t users_locale = utf8_locale_enter(canvas);
    game_screen_draw(headless->screen, canvas);
    uselocale(users_locale);
}
