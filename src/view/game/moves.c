#include "view/game/moves.h"

#include <string.h>

#include "base/text.h"
#include "core/build/construction.h"
#include "view/common/display_text.h"

static bool issue_here(struct game_screen *screen, enum command_kind kind, const char *what)
{
    struct command command = command_make(kind, what, screen->cursor.at);
    return screen_issue(screen, &command);
}

static const struct building *building_here(const struct game_screen *screen)
{
    return board_building_at(screen_board(screen), screen->cursor.at);
}

static void remember_line(struct game_screen *screen, struct undo_line line)
{
    if (screen->undo_line_count == MAX_UNDO_LINES) {
        screen->undo_line_count--;
        memmove(screen->undo_lines, screen->undo_lines + 1,
                sizeof screen->undo_lines - sizeof screen->undo_lines[0]);
    }
    screen->undo_lines[screen->undo_line_count++] = line;
}

static void place_line(struct game_screen *screen, const struct plan *plan)
{
    int32_t begin = screen_board(screen)->undo_count;
    int32_t built = 0;
    for (int32_t i = 0; i < plan->count; i++) {
        built += screen_issue(screen, &plan->commands[i]);
    }
    screen->cursor.anchored = false;
    if (built > 0) {
        remember_line(screen, (struct undo_line){begin, screen_board(screen)->undo_count});
        screen_reply(screen, COLOUR_GREEN, "Built %d wall%s. The route is %d steps.", built,
                     plural(built), route_figures_of(screen_board(screen)).shortest_steps);
    }
}

void move_place(struct game_screen *screen)
{
    struct cursor *cursor = &screen->cursor;
    struct plan plan;
    cursor_plan(cursor, screen_board(screen), &plan);
    if (cursor->anchored) {
        place_line(screen, &plan);
    } else if (plan.count > 0) {
        if (screen_issue(screen, &plan.commands[0]) && cursor->tool != TOOL_BUILDING) {
            *cursor = cursor->tool == TOOL_TILE ? cursor_near(screen_board(screen), cursor->at)
                                                : (struct cursor){.at = cursor->at};
        }
    } else if (screen_board(screen)->state.drafts.open) {
        move_draft(screen);
    } else {
        screen_open(screen, building_here(screen) != NULL ? PAGE_HELP : PAGE_BUILD);
    }
}

void move_line(struct game_screen *screen)
{
    int32_t wall = screen_kind_for_role(screen, ROLE_WALL);
    if (screen->cursor.anchored) {
        move_place(screen);
    } else if (wall != NONE) {
        cursor_take_tool(&screen->cursor, screen_board(screen), TOOL_BUILDING, wall);
        screen->cursor.anchored = true;
        screen->cursor.anchor = screen->cursor.at;
    }
}

void move_upgrade(struct game_screen *screen)
{
    struct command command = command_make(COMMAND_UPGRADE, NULL, screen->cursor.at);
    if (command_check(screen_board(screen), &command) == REFUSAL_NEEDS_CHOICE) {
        screen_open(screen, PAGE_SPECIALISE);
    } else {
        screen_issue(screen, &command);
    }
}

void move_sell(struct game_screen *screen)
{
    const struct building *building = building_here(screen);
    struct purse refund = {0};
    if (building != NULL) {
        refund = price_refund(screen_board(screen), building);
    }
    if (issue_here(screen, COMMAND_SELL, NULL)) {
        bool lingers = board_cell(screen_board(screen), screen->cursor.at)->rubble_until_id != 0;
        screen_reply(screen, COLOUR_GOLD, "Sold for %s.%s", display_purse(&refund).text,
                     lingers ? " Rubble blocks the cell until these enemies are gone." : "");
    }
}

void move_priority(struct game_screen *screen)
{
    static const char *const meanings[PRIORITY_COUNT] = {
        [PRIORITY_FIRST] = "the enemy nearest the base along the route",
        [PRIORITY_LAST] = "the enemy farthest from the base along the route",
        [PRIORITY_STRONG] = "the enemy with the most health",
        [PRIORITY_WEAK] = "the enemy with the least health",
        [PRIORITY_CLOSE] = "the enemy nearest the tower",
        [PRIORITY_CROWD] = "the thickest of the crowd",
    };
    const struct building *building = building_here(screen);
    int32_t next = building != NULL ? ((int32_t)building->tower.priority + 1) % PRIORITY_COUNT : 0;
    if (issue_here(screen, COMMAND_TARGET, priority_names[next])) {
        screen_reply(screen, COLOUR_SKY, "Targets %s: %s.", priority_names[next], meanings[next]);
    }
}

void move_undo(struct game_screen *screen)
{
    int32_t depth = screen_board(screen)->undo_count;
    int32_t count = 1;
    for (int32_t i = 0; i < screen->undo_line_count; i++) {
        if (screen->undo_lines[i].end == depth && screen->undo_lines[i].begin < depth) {
            count = depth - screen->undo_lines[i].begin;
        }
    }
    struct command command = command_make(COMMAND_UNDO, NULL, (struct point){0, 0});
    for (int32_t i = 0; i < count; i++) {
        if (screen_issue(screen, &command)) {
            screen_reply(screen, COLOUR_SKY, "Undone, at full price.");
        }
    }
}

void move_wave(struct game_screen *screen)
{
    struct command command = command_make(COMMAND_WAVE, NULL, (struct point){0, 0});
    if (screen_issue(screen, &command) && screen->pace.paused) {
        screen_reply(screen, COLOUR_GOLD, "The wave is called. It comes when %s ends the pause.",
                     screen_key(screen, GAME_PAUSE).text);
    }
}

static int32_t place_in_offer(const struct offer *offer, int32_t index)
{
    for (int32_t i = 0; i < offer->count; i++) {
        if (offer->choices[i] == index) {
            return i;
        }
    }
    return 0;
}

int32_t picked_choice(const struct board *board)
{
    return place_in_offer(&board->state.drafts.offer, board->state.drafts.picked);
}

void move_draft(struct game_screen *screen)
{
    if (screen_board(screen)->state.drafts.open) {
        screen_open(screen, PAGE_DRAFT);
        screen->list.selected = picked_choice(screen_board(screen));
    } else {
        screen_reply(screen, COLOUR_DEFAULT,
                     "No draft is waiting. They come as waves are cleared.");
    }
}

void move_pick(struct game_screen *screen, int32_t choice)
{
    const struct board *board = screen_board(screen);
    enum section section = board->state.drafts.offer.section;
    int32_t index = board->state.drafts.offer.choices[choice];
    struct command command = command_make(
        COMMAND_PICK, content_label(board->content, section, index)->id, (struct point){0, 0});
    if (board->state.drafts.picked != index && !screen_issue(screen, &command)) {
        return;
    }
    screen->page = PAGE_NONE;
    if (section != SECTION_RELICS) {
        cursor_take_tool(&screen->cursor, screen_board(screen),
                         section == SECTION_TILES ? TOOL_TILE : TOOL_BLOCK, index);
    }
}

/* If a command is made on a page, opens that with the thing that it names selected. */
static bool open_at_choice(struct game_screen *screen, const struct command *command)
{
    const struct board *board = screen_board(screen);
    const struct content *content = board->content;
    const struct offer *offer = &board->state.drafts.offer;
    if (command->kind == COMMAND_PICK || command->kind == COMMAND_SKIP) {
        screen_open(screen, PAGE_DRAFT);
        screen->list.selected =
            place_in_offer(offer, content_find(content, offer->section, command->what));
    } else if (command->kind == COMMAND_UNLOCK) {
        screen_open(screen, PAGE_BUILD);
        for (int32_t kind = content_find(content, SECTION_BUILDINGS, command->what) - 1; kind >= 0;
             kind--) {
            screen->list.selected += !content->buildings[kind].block_only;
        }
    } else if (command->kind == COMMAND_UPGRADE && command->what[0] != '\0') {
        const struct building_kind *kind =
            board_kind_of(board, board_building_at(board, command->at));
        screen_open(screen, PAGE_SPECIALISE);
        screen->list.selected = !text_same(kind->tiers[kind->level_count].label.id, command->what);
    }
    return screen->page != PAGE_NONE;
}

void move_suggest(struct game_screen *screen, const struct command *command, const char *reason)
{
    static const enum game_action keys[COMMAND_KIND_COUNT] = {
        [COMMAND_BUILD] = GAME_PLACE,     [COMMAND_NODE] = GAME_PLACE,
        [COMMAND_SELL] = GAME_SELL,       [COMMAND_UPGRADE] = GAME_UPGRADE,
        [COMMAND_TARGET] = GAME_PRIORITY, [COMMAND_WAVE] = GAME_WAVE,
        [COMMAND_UNDO] = GAME_UNDO,       [COMMAND_SKIP] = GAME_SELL,
        [COMMAND_UNLOCK] = GAME_PLACE,    [COMMAND_PICK] = GAME_PLACE,
        [COMMAND_SEND] = GAME_SEND,       [COMMAND_PLACE] = GAME_PLACE,
    };
    enum refusal refusal =
        command != NULL ? command_check(screen_board(screen), command) : REFUSAL_UNKNOWN;
    if (refusal != REFUSAL_NONE && refusal != REFUSAL_TOO_POOR) {
        screen_reply(screen, COLOUR_CYAN, "There is nothing worth buying yet. Save up.");
        return;
    }
    if (command->kind <= COMMAND_TARGET || command->kind == COMMAND_PLACE) {
        cursor_from_command(&screen->cursor, screen_board(screen), command);
    }
    bool is_on_page = open_at_choice(screen, command) && command->kind != COMMAND_SKIP;
    struct display_text key = {""};
    if (refusal == REFUSAL_NONE) {
        text_format(key.text, sizeof key.text, "[%s] ",
                    screen_key(screen, is_on_page ? GAME_PLACE : keys[command->kind]).text);
    }
    /* In the row of the news it leaves the ghost its line; but a coach covers that row. */
    if (screen->overrides.instructions == NULL) {
        text_format(screen->advice, sizeof screen->advice, "%s%s", key.text, reason);
    } else {
        screen_reply(screen, COLOUR_CYAN, "%s%s", key.text, reason);
    }
}
