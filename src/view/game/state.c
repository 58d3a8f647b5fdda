#include "view/game/state.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "core/build/construction.h"
#include "core/build/placement.h"
#include "core/combat/weapon.h"
#include "core/coop/party.h"
#include "core/drafts/blocks.h"
#include "core/economy/effects.h"
#include "core/game.h"

void predicted_board_free(struct predicted_board *predicted)
{
    if (predicted->copy != NULL) {
        board_free(predicted->copy);
    }
    free(predicted->pending);
    *predicted = (struct predicted_board){0};
}

static void apply(struct predicted_board *predicted, const struct command *command)
{
    if (predicted->board != predicted->copy) {
        predicted->copy = board_copy(predicted->copy, predicted->board);
        predicted->board = predicted->copy;
    }
    command_apply(predicted->copy, command);
}

void predicted_board_rebase(struct predicted_board *predicted, const struct board *board,
                            uint32_t done_count)
{
    uint32_t newly_done = done_count - predicted->done_count;
    predicted->done_count = done_count;
    predicted->board = board;
    if (newly_done >= (uint32_t)predicted->pending_count) {
        predicted->pending_count = 0;
        return;
    }
    predicted->pending_count -= (int32_t)newly_done;
    memmove(predicted->pending, predicted->pending + newly_done,
            (size_t)predicted->pending_count * sizeof *predicted->pending);
    for (int32_t i = 0; i < predicted->pending_count; i++) {
        apply(predicted, &predicted->pending[i]);
    }
}

static void predicted_board_add(struct predicted_board *predicted, const struct command *command)
{
    apply(predicted, command);
    MEMORY_RESERVE(predicted->pending, predicted->pending_capacity, predicted->pending_count + 1);
    predicted->pending[predicted->pending_count++] = *command;
}

/* Gives a command the seat of the screen. Nothing else in the view sets one. */
static struct command with_seat(const struct game_screen *screen, struct command command)
{
    command.seat = screen->seat;
    return command;
}

struct display_text screen_seat_name(const struct game_screen *screen, int32_t seat)
{
    const struct game_screen_overrides *overrides = &screen->overrides;
    const char *given = overrides->status != NULL   ? overrides->status->lobby.seats[seat].name
                        : overrides->roster != NULL ? overrides->roster->names[seat]
                                                    : "";
    struct display_text name;
    if (given[0] != '\0') {
        text_copy(name.text, sizeof name.text, given);
    } else if (!screen_board(screen)->ruleset.is_coop) {
        text_format(name.text, sizeof name.text, "seat %d", seat);
    } else {
        text_format(name.text, sizeof name.text, "P%d", seat + 1);
    }
    return name;
}

struct captain_look screen_captain_look(const struct game_screen *screen, int32_t seat)
{
    const struct captain *captain = &board_member(screen_board(screen), seat)->captain;
    return (struct captain_look){
        .seat = seat,
        .is_own = screen_is_own_seat(screen, seat),
        .is_down = captain->is_down,
        .is_safe = screen->tick < captain->safe_until_tick,
        .is_striding =
            !point_equal(captain->at, captain->goal) && (captain->at.x + captain->at.y) % 2 == 0,
    };
}

enum refusal screen_check_commander(const struct game_screen *screen)
{
    struct purse price;
    return party_check_commander(screen_board(screen), screen->seat, &price);
}

/* The seat of a friend who owns the building at a cell; or NONE. */
static int32_t friend_at(const struct game_screen *screen, struct point at)
{
    const struct board *board = screen_board(screen);
    const struct building *building = board_building_at(board, at);
    return board->ruleset.is_coop && building != NULL && building->owner != screen->seat
               ? building->owner
               : NONE;
}

static const char *obstacle_at(const struct board *board, struct point at)
{
    const struct building *building = board_building_at(board, at);
    if (building != NULL) {
        return board_kind_of(board, building)->label.name;
    }
    enum terrain terrain = board_cell(board, at)->terrain;
    return terrain != TERRAIN_GROUND ? display_terrain_name(terrain) : "An enemy";
}

/* The cell at which a command is refused as occupied: for a Block, the first that is. */
static struct point occupied_cell(const struct board *board, const struct command *command)
{
    const struct drafts *drafts = &board->state.drafts;
    if (command->kind != COMMAND_PLACE || drafts->offer.section != SECTION_BLOCKS ||
        drafts->picked == NONE) {
        return command->at;
    }
    const struct block *block = &board->content->blocks[drafts->picked];
    if (block->building == NONE) {
        return command->at; /* the refusal is of another Block, whose preview is still shown */
    }
    enum role role = board->content->buildings[block->building].role;
    struct point cells[MAX_BLOCK_CELLS];
    block_cells(block, command->turn, command->at, cells);
    for (int32_t i = 0; i < block->cell_count; i++) {
        if (block_cell_check(board, cells[i], role) == REFUSAL_OCCUPIED) {
            return cells[i];
        }
    }
    return command->at;
}

struct display_text screen_refusal_text(const struct game_screen *screen,
                                        const struct command *command, enum refusal refusal)
{
    const struct board *board = screen_board(screen);
    struct display_text sentence;
    if (refusal == REFUSAL_TOO_POOR) {
        struct command own = with_seat(screen, *command);
        struct purse price = command_price(board, &own);
        text_format(sentence.text, sizeof sentence.text, "You are %s short.",
                    display_shortfall(&price, screen_purse(screen)).text);
    } else if (refusal == REFUSAL_OCCUPIED && command->kind == COMMAND_PLACE &&
               board->state.drafts.offer.section == SECTION_TILES) {
        text_copy(sentence.text, sizeof sentence.text, "Another tile is in the way.");
    } else if (refusal == REFUSAL_NOT_YOURS) {
        text_format(sentence.text, sizeof sentence.text,
                    "That is %s's, who can let friends sell and aim it with %s.",
                    screen_seat_name(screen, friend_at(screen, command->at)).text,
                    screen_key(screen, GAME_ALLOW).text);
    } else if (refusal == REFUSAL_NOT_YOUR_TURN) {
        text_format(sentence.text, sizeof sentence.text,
                    "This draft is %s's. Drafts go round in turn.",
                    screen_seat_name(screen, board->state.drafts.seat).text);
    } else if (refusal == REFUSAL_OCCUPIED && command->kind == COMMAND_BUILD &&
               friend_at(screen, command->at) != NONE) {
        text_format(sentence.text, sizeof sentence.text, "%s's %s is in the way.",
                    screen_seat_name(screen, friend_at(screen, command->at)).text,
                    obstacle_at(board, command->at));
    } else if (refusal == REFUSAL_OCCUPIED) {
        text_format(sentence.text, sizeof sentence.text, "%s in the way.",
                    obstacle_at(board, occupied_cell(board, command)));
    } else if (refusal == REFUSAL_LOCKED && command_is_forbidden(board, command->kind)) {
        text_copy(sentence.text, sizeof sentence.text,
                  board->ruleset.forbidden_commands >> command->kind & 1
                      ? "This level does not allow that."
                      : "In this level nothing can be changed while a wave is on.");
    } else if (refusal == REFUSAL_TOWER_LIMIT) {
        text_format(sentence.text, sizeof sentence.text,
                    "You have %d of %d towers. Upgrade one, or sell one to make room.",
                    construction_count_towers(board, screen->seat, NONE),
                    effects_tower_limit(board, screen->seat));
    } else if (refusal == REFUSAL_NOTHING_TO_UNDO) {
        text_copy(sentence.text, sizeof sentence.text,
                  "There is nothing to undo. A Block or tile cannot be taken back.");
    } else if (refusal == REFUSAL_BLOCKS_PATH) {
        text_format(sentence.text, sizeof sentence.text, "That blocks the path: %s.",
                    refusal_explain(refusal));
    } else {
        text_format(sentence.text, sizeof sentence.text, "%s.", refusal_explain(refusal));
        sentence.text[0] = text_upper(sentence.text[0]);
    }
    return sentence;
}

void screen_explain_late_refusal(struct game_screen *screen, const struct frame *frame)
{
    const struct predicted_board *predicted = &screen->predicted;
    uint32_t newly_done = frame->notes.commands_done - predicted->done_count;
    for (int32_t i = 0; i < predicted->pending_count && (uint32_t)i < newly_done; i++) {
        const struct command *command = &predicted->pending[i];
        const struct building *building = board_building_at(frame->board, command->at);
        if (frame->board->ruleset.is_coop && command->kind == COMMAND_BUILD && building != NULL &&
            building->owner != screen->seat) {
            screen_reply(screen, COLOUR_RED, "Too late: %s built there first. You paid nothing.",
                         screen_seat_name(screen, building->owner).text);
            return;
        }
    }
    enum refusal refusal = frame->notes.last_refusal;
    bool was_claim = refusal == REFUSAL_TOO_LATE && !frame->board->ruleset.is_coop;
    screen_reply(screen, COLOUR_RED, "Too late: %s.",
                 was_claim ? "a rival is back, and the match goes on" : refusal_explain(refusal));
}

void screen_request(struct game_screen *screen, struct game_request request)
{
    MEMORY_RESERVE(screen->requests, screen->request_capacity, screen->request_count + 1);
    screen->requests[screen->request_count++] = request;
}

enum refusal screen_check(const struct game_screen *screen, const struct command *command)
{
    struct command own = with_seat(screen, *command);
    return command_check(screen_board(screen), &own);
}

bool screen_issue(struct game_screen *screen, const struct command *command)
{
    /* Forget lines of walls that have left the undo stack, or later builds would undo as one. */
    while (screen->undo_line_count > 0 &&
           screen->undo_lines[screen->undo_line_count - 1].end > screen_board(screen)->undo_count) {
        screen->undo_line_count--;
    }
    enum refusal refusal = screen_check(screen, command);
    if (refusal != REFUSAL_NONE) {
        screen_reply(screen, COLOUR_RED, "%s", screen_refusal_text(screen, command, refusal).text);
        screen->has_refused = true;
        return false;
    }
    struct command own = with_seat(screen, *command);
    predicted_board_add(&screen->predicted, &own);
    screen->previews.is_stale = true;
    screen_request(screen, (struct game_request){.kind = GAME_REQUEST_COMMAND,
                                                 .command = own,
                                                 .wave = screen_board(screen)->state.waves.number});
    return true;
}

void screen_prepare_preview(const struct game_screen *screen, struct preview *preview,
                            const struct plan *plan)
{
    preview_prepare(preview, screen_board(screen), plan);
    for (int32_t i = 0; i < plan->count; i++) {
        preview->plan.commands[i] = with_seat(screen, plan->commands[i]);
    }
}

void screen_reply(struct game_screen *screen, enum colour ink, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    vsnprintf(screen->reply.text, sizeof screen->reply.text, format, values);
    va_end(values);
    screen->reply.ink = ink;
    screen->reply.tick = screen->tick;
}

void screen_clear_reply(struct game_screen *screen)
{
    screen->reply.text[0] = '\0';
    screen->hint[0] = '\0';
}

void screen_advise(struct game_screen *screen, const char *text)
{
    /* The message row leaves the status row to the ghost, but a tutorial's text covers it. */
    if (screen->overrides.instructions == NULL) {
        text_copy(screen->hint, sizeof screen->hint, text);
    } else {
        screen_reply(screen, COLOUR_CYAN, "%s", text);
    }
}

void screen_open_window(struct game_screen *screen, enum game_window window)
{
    screen->window = window;
    screen->is_hinted = false;
    screen->list = (struct list){0};
    screen->scroll_rows = 0;
}

bool screen_allows(const struct game_screen *screen, enum game_action action)
{
    const struct board *board = screen_board(screen);
    if (action == GAME_FIND) {
        return board->ruleset.is_coop;
    }
    if (screen->overrides.is_live &&
        (action == GAME_DRAFT || (action >= GAME_PAUSE && action <= GAME_SLOWER))) {
        return action == GAME_DRAFT;
    }
    if (screen->kind == GAME_WATCHED) {
        return action < GAME_TOWER_1 || action >= GAME_DROP;
    }
    if (action == GAME_AGAIN) {
        return screen->overrides.can_try_again && game_is_over(screen->frame->board);
    }
    if (action == GAME_MARKET) {
        return screen_board(screen)->content->counts[SECTION_MARKET] > 0 &&
               !command_is_forbidden(screen_board(screen), COMMAND_TRADE);
    }
    if (action == GAME_GIVE) {
        return seats_have_friends(&board->setup->seats);
    }
    if (action >= GAME_WALK && action <= GAME_COMMANDER) {
        return board->ruleset.is_coop;
    }
    if (board->ruleset.is_coop && (action == GAME_WAVE || action == GAME_PAUSE ||
                                   action == GAME_HINT || action == GAME_SEND)) {
        return action != GAME_SEND;
    }
    if (screen->kind == GAME_VERSUS) {
        return action != GAME_UNDO && action != GAME_WAVE && action != GAME_LAB &&
               action != GAME_HINT && (action < GAME_PAUSE || action > GAME_SLOWER);
    }
    return action != GAME_SEND || screen_board(screen)->ruleset.can_spawn;
}

struct key_label screen_key(const struct game_screen *screen, enum game_action action)
{
    return keymap_label(&game_keymap, screen->settings, (int32_t)action);
}

void screen_send_pace(struct game_screen *screen)
{
    struct game_pace pace = screen->pace;
    if (screen->overrides.is_live) {
        screen->sent_pace = pace;
        return;
    }
    pace.paused = pace.paused || (screen->window != WINDOW_NONE && screen->window != WINDOW_ENDING);
    if (screen->kind != GAME_VERSUS && (pace.paused != screen->sent_pace.paused ||
                                        pace.speed_pct != screen->sent_pace.speed_pct)) {
        screen->sent_pace = pace;
        screen_request(screen, (struct game_request){.kind = GAME_REQUEST_PACE, .pace = pace});
    }
}

void screen_add_button(struct game_screen *screen, struct box box, enum game_action action)
{
    if (screen->button_count < MAX_BUTTONS) {
        screen->buttons[screen->button_count++] = (struct button){box, (int32_t)action};
    }
}

struct focus screen_board_focus(const struct game_screen *screen)
{
    return (struct focus){
        .keymaps = {&game_keymap},
        .buttons = screen->buttons,
        .button_count = screen->button_count,
        .button_keymap = &game_keymap,
        /* With nothing in hand one click selects, and the next opens. */
        .double_click_area =
            screen->cursor.tool == TOOL_NONE ? screen->layout.board : (struct box){0},
        .tracks_pointer = true,
    };
}

bool screen_follows_pointer(const struct game_screen *screen)
{
    const struct mouse *mouse = &screen->mouse;
    return (mouse->state == MOUSE_POINTING || mouse->state == MOUSE_DRAGGING) &&
           point_equal(mouse->cell, screen->cursor.at);
}

struct key_label screen_place_key(const struct game_screen *screen)
{
    struct key_label label = screen_key(screen, GAME_PLACE);
    if (screen_follows_pointer(screen)) {
        key_to_text(screen->mouse.state == MOUSE_DRAGGING ? INPUT_RELEASE : INPUT_CLICK, label.text,
                    sizeof label.text);
    }
    return label;
}

bool screen_shows_ghost(const struct game_screen *screen)
{
    const struct board *board = screen_board(screen);
    const struct cursor *cursor = &screen->cursor;
    if (cursor->tool != TOOL_BUILDING || cursor->anchored) {
        return cursor->tool != TOOL_NONE;
    }
    enum role role = board->content->buildings[cursor->index].role;
    return board_building_at(board, cursor->at) == NULL ||
           placement_check_site(board, cursor->at, role) == REFUSAL_NONE;
}

const struct preview *screen_preview(const struct game_screen *screen)
{
    const struct preview *preview = screen->previews.shown;
    bool is_current =
        preview != NULL && preview->layout_revision == screen_board(screen)->layout_revision;
    return is_current && screen_shows_ghost(screen) ? preview : NULL;
}

bool screen_shown_weapon(const struct game_screen *screen, struct weapon *weapon)
{
    const struct board *board = screen_board(screen);
    const struct building *building = board_building_at(board, screen->cursor.at);
    int32_t kind = building != NULL ? building->kind : NONE;
    int32_t tier = building != NULL ? building->tier : 0;
    if (screen_shows_ghost(screen)) {
        kind = screen->cursor.tool == TOOL_BUILDING ? screen->cursor.index : NONE;
        tier = 0;
    }
    if (kind == NONE) {
        return false;
    }
    const struct building_kind *building_kind = &board->content->buildings[kind];
    if (building_kind->role == ROLE_TOWER &&
        building_kind->tiers[tier].weapon.attack != ATTACK_NONE) {
        *weapon = weapon_at(board, screen->seat, kind, tier, screen->cursor.at);
    } else {
        int32_t radius_tenths = building_kind->tiers[tier].boost.radius_tenths;
        *weapon = (struct weapon){.range_tenths = radius_tenths, .lobs = true};
    }
    return weapon->range_tenths > 0;
}
