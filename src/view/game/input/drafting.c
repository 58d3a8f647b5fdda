#include "view/game/input/drafting.h"

#include "base/text.h"
#include "core/drafts/drafts.h"
#include "core/game.h"

/* The position in the open draft of the piece that was picked, or 0. */
static int32_t picked_choice(const struct board *board)
{
    const struct drafts *drafts = &board->state.drafts;
    return list_position(drafts->picked, drafts->offer.choices, drafts->offer.count);
}

/* A level's listed offer may hold tiles that fit nowhere, and Enter should not take one. */
static int32_t first_choice(const struct board *board)
{
    const struct drafts *drafts = &board->state.drafts;
    for (int32_t i = 0; drafts->picked == NONE && drafts->offer.section == SECTION_TILES &&
                        i < drafts->offer.count;
         i++) {
        if (best_places_of_tile(board, drafts->offer.choices[i]).count > 0) {
            return i;
        }
    }
    return picked_choice(board);
}

void drafting_open(struct game_screen *screen)
{
    if (game_is_over(screen_board(screen))) {
        screen_reply(screen, COLOUR_DEFAULT, "The game is over.");
    } else if (screen_board(screen)->state.drafts.open) {
        screen_open_window(screen, WINDOW_DRAFT);
        screen->list.selected = first_choice(screen_board(screen));
    } else {
        screen_reply(screen, COLOUR_DEFAULT,
                     "No draft is waiting. They come as waves are cleared.");
    }
}

static struct display_text describe_place(const struct piece_place *place, enum place_merit merit)
{
    struct display_text words;
    if (place->gain_steps != 0) {
        text_format(words.text, sizeof words.text, "route %+d", place->gain_steps);
    } else if (merit == MERIT_LONGEST_ROUTE && place->merit > 0) {
        text_format(words.text, sizeof words.text, "longest route %+d", place->merit);
    } else if (merit == MERIT_ROUTE_COVERED) {
        text_format(words.text, sizeof words.text, "on %d cell%s of the route", place->merit,
                    plural(place->merit));
    } else if (merit == MERIT_NEW_LAND) {
        text_format(words.text, sizeof words.text, "%d cell%s of new land", place->merit,
                    plural(place->merit));
    } else {
        text_copy(words.text, sizeof words.text, "the route gets no longer");
    }
    return words;
}

void drafting_step_through_places(struct game_screen *screen, int32_t step)
{
    const struct board *board = screen_board(screen);
    struct best_places places = cursor_best_places(&screen->cursor, board);
    if (places.count == 0) {
        screen_reply(screen, COLOUR_RED, "It fits nowhere now. %s opens the draft again.",
                     screen_key(screen, GAME_DRAFT).text);
        return;
    }
    int32_t rank = cursor_place_rank(&screen->cursor, board, &places);
    rank = rank == NONE ? 0 : (rank + step + places.count) % places.count;
    cursor_move_to_place(&screen->cursor, board, &places.items[rank]);
    char advice[LOG_LINE_BYTES];
    text_format(advice, sizeof advice, "Place %d of %d: %s.", rank + 1, places.count,
                describe_place(&places.items[rank], places.merit).text);
    screen_advise(screen, advice);
}

void drafting_pick(struct game_screen *screen, int32_t choice)
{
    const struct board *board = screen_board(screen);
    enum section section = board->state.drafts.offer.section;
    int32_t index = board->state.drafts.offer.choices[choice];
    struct command command = command_make(
        COMMAND_PICK, content_label(board->content, section, index)->id, (struct point){0, 0});
    bool is_in_hand = drafts_await(board, screen->seat) && board->state.drafts.picked == index;
    if (!is_in_hand && !screen_issue(screen, &command)) {
        return;
    }
    screen->window = WINDOW_NONE;
    if (section == SECTION_BUILDINGS) {
        bool gets_digit = screen->tower_key_count < TOWER_KEY_COUNT;
        int32_t action = gets_digit ? GAME_TOWER_1 + screen->tower_key_count : GAME_BUILD_LIST;
        screen_reply(screen, COLOUR_SKY, "Press %s to build your new tower.",
                     screen_key(screen, (enum game_action)action).text);
    } else if (section != SECTION_RELICS) {
        cursor_take_tool(&screen->cursor, screen_board(screen),
                         section == SECTION_TILES ? TOOL_TILE : TOOL_BLOCK, index);
        drafting_step_through_places(screen, 0);
    }
}

void drafting_pick_next(struct game_screen *screen)
{
    const struct board *board = screen_board(screen);
    drafting_pick(screen, (picked_choice(board) + 1) % board->state.drafts.offer.count);
}
