/* A few narrow lines about one thing on the board: a building, an enemy, a cell or a tool. */
#include "base/integer.h"
#include "core/build/construction.h"
#include "core/combat/enemy.h"
#include "core/combat/removal.h"
#include "core/combat/status.h"
#include "core/combat/weapon.h"
#include "core/coop/captains.h"
#include "view/common/display_text.h"
#include "view/common/seat_colour.h"
#include "view/common/sprite.h"
#include "view/game/board/announced_moves.h"
#include "view/game/panels/panels.h"
#include "view/game/party/panel.h"
#include "view/guide/describe.h"

enum {
    HEALTH_COLUMNS = 26, /* at most, of a bar and its figure */
    AMOUNT_COLUMNS = 6,
};

/* A key, and what it does. The words go on in the part that is returned. */
static struct sheet put_action(const struct game_screen *screen, struct sheet *sheet,
                               enum game_action action, const char *words)
{
    sheet_put(sheet, BOLD(COLOUR_SILVER), "%s ", screen_key(screen, action).text);
    struct sheet part = sheet_indented(sheet, sheet->column);
    sheet_flow(&part, PLAIN, "%s ", words);
    return part;
}

static void draw_help_key(const struct game_screen *screen, struct sheet *sheet)
{
    sheet_line(sheet, FAINT, "%s tells more", screen_key(screen, GAME_HELP).text);
}

static const char *worker_state_text(const struct worker *worker)
{
    static const char *const names[WORKER_STATE_COUNT] = {
        [WORKER_RESTING] = "resting",       [WORKER_CUT_OFF] = "CUT OFF",
        [WORKER_OUTBOUND] = "going out",    [WORKER_HARVESTING] = "gathering",
        [WORKER_RETURNING] = "coming back", [WORKER_WAITING] = "queue full",
    };
    return names[worker->state];
}

/* A camp's processing queue, on the current line. */
static void draw_queue(struct sheet *sheet, const struct camp *camp)
{
    sheet_put(sheet, FAINT, "[");
    for (int32_t i = 0; i < MAX_QUEUED_LOADS; i++) {
        int32_t resource = WOOD + (int32_t)camp->queue[i].deposit;
        if (i < camp->queued) {
            sheet_put(sheet, BOLD(colour_of_resource(resource)), "#");
        } else {
            sheet_put(sheet, FAINT, ".");
        }
    }
    sheet_put(sheet, FAINT, "]");
}

static void draw_camp(struct sheet *sheet, const struct building *building)
{
    const struct worker *worker = &building->camp.worker;
    if (worker->state == WORKER_CUT_OFF) {
        sheet_paragraph(sheet, BOLD(COLOUR_RED), "Cut off: no node in its reach.");
        return;
    }
    sheet_line(sheet, PLAIN, "Worker: %s", worker_state_text(worker));
    sheet_put(sheet, PLAIN, "Queue ");
    draw_queue(sheet, &building->camp);
    sheet_end(sheet);
    sheet_line(sheet, FAINT, "Gathered %s", display_amount(building->tally.gathered).text);
}

/* A row for each of the first `most` camps, with its queue and what its worker is doing. */
void details_draw_camps(struct sheet *sheet, const struct board *board, int32_t most)
{
    if (board->camps.count == 0) {
        return;
    }
    sheet_put(sheet, BOLD(COLOUR_GOLD), "PROCESSING");
    if (board->camps.count > most) {
        sheet_right(sheet, FAINT, "%d of %d camps", most, board->camps.count);
    } else {
        sheet_end(sheet);
    }
    for (int32_t i = 0; i < int_min(board->camps.count, most); i++) {
        const struct building *camp = &board->buildings[board->camps.items[i].slot];
        sheet_sprite(sheet, sprite_of_building_in_text(board_kind_of(board, camp),
                                                       board_level_of(board, camp)));
        sheet_put(sheet, INK(COLOUR_GREY), "%3d,%-3d", camp->at.x, camp->at.y);
        draw_queue(sheet, &camp->camp);
        sheet_line(sheet,
                   INK(camp->camp.worker.state == WORKER_CUT_OFF ? COLOUR_RED : COLOUR_DEFAULT),
                   " %s", worker_state_text(&camp->camp.worker));
    }
    sheet_end(sheet);
}

/* What a tier does. `weapon` is its own, with the boosts of its place applied. */
static void draw_tier(const struct game_screen *screen, struct sheet *sheet,
                      const struct tier *tier, const struct weapon *weapon,
                      enum details_format format)
{
    const struct content *content = screen_board(screen)->content;
    if (weapon->attack == ATTACK_NONE) {
        describe_tier(sheet, content, tier, weapon);
        return;
    }
    sheet_flow(sheet, BOLD(COLOUR_WHITE), "%d ", weapon->damage);
    sheet_flow(sheet, PLAIN, "damage per %s", display_ticks(weapon->cooldown_ticks).text);
    sheet_end(sheet);
    sheet_put(sheet, PLAIN, "Range %s", display_range(weapon).text);
    sheet_flow_right(
        sheet, FAINT, "%s",
        weapon->damage_kind != NONE ? content->damage_kinds[weapon->damage_kind].label.name : "");
    if (format == DETAILS_BRIEF) {
        draw_help_key(screen, sheet);
    } else {
        describe_tier_extras(sheet, content, tier, weapon);
    }
}

static void draw_about(const struct game_screen *screen, struct sheet *sheet, const char *about,
                       enum details_format format)
{
    if (format == DETAILS_WHOLE) {
        sheet_paragraph(sheet, FAINT, about);
    } else if (format == DETAILS_FACTS) {
        draw_help_key(screen, sheet);
    }
}

static void draw_upgrade(const struct game_screen *screen, struct sheet *sheet,
                         const struct building *building, enum details_format format)
{
    const struct board *board = screen_board(screen);
    const struct building_kind *kind = board_kind_of(board, building);
    int32_t next = building->tier + 1;
    if (next < kind->level_count) {
        struct purse price = price_of_tier(board, screen->seat, building->kind, next);
        struct sheet words = put_action(screen, sheet, GAME_UPGRADE, "upgrade");
        sheet_price(&words, &price, screen_purse(screen));
        if (format != DETAILS_BRIEF && kind->role == ROLE_TOWER &&
            kind->tiers[next].weapon.damage > 0) {
            struct weapon weapon =
                weapon_at(board, building->owner, building->kind, next, building->at);
            sheet_put(&words, PLAIN, " ");
            sheet_phrase(&words, INK(COLOUR_MINT), "(%d damage)", weapon.damage);
        }
        sheet_end_indented(sheet, &words);
    } else if (next == kind->level_count && kind->specialisation_count > 0) {
        struct sheet words = put_action(screen, sheet, GAME_UPGRADE, "specialise");
        sheet_end_indented(sheet, &words);
    }
}

static void draw_sale(const struct game_screen *screen, struct sheet *sheet,
                      const struct building *building)
{
    struct purse refund = price_refund(screen_board(screen), building);
    struct sheet words =
        put_action(screen, sheet, GAME_SELL, purse_is_empty(&refund) ? "sell for nothing" : "sell");
    if (!purse_is_empty(&refund)) {
        sheet_put(&words, INK(COLOUR_GOLD), "+");
        sheet_price(&words, &refund, NULL);
    }
    sheet_end_indented(sheet, &words);
}

/*
 * Ends a building's title with why it does not fire, or else its level. The board keeps one timer
 * for a jam and for build time, so with build time both are a wait.
 */
static void draw_state(const struct game_screen *screen, struct sheet *sheet,
                       const struct building *building)
{
    const struct board *board = screen_board(screen);
    const struct building_kind *kind = board_kind_of(board, building);
    bool fires = kind->role == ROLE_TOWER && building->tower.weapon.attack != ATTACK_NONE;
    int32_t ticks = fires ? building->tower.jammed_until_tick - board->state.tick : 0;
    if (ticks > 0 && board->effect_totals[EFFECT_BUILD_TIME] > 0) {
        sheet_flow_right(sheet, INK(COLOUR_ORANGE), "wait %ds", display_seconds_left(ticks));
    } else if (ticks > 0) {
        sheet_flow_right(sheet, INK(COLOUR_RED), "JAMMED");
    } else if (fires && wave_report_finds_idle(&screen->frame->history.report, board, building)) {
        sheet_flow_right(sheet, INK(COLOUR_ORANGE), "idle");
    } else if (kind->level_count > 1 && building->tier < kind->level_count) {
        sheet_flow_right(sheet, FAINT, "level %d", building->tier + 1);
    } else {
        sheet_end(sheet);
    }
}

static void draw_targeting(const struct game_screen *screen, struct sheet *sheet,
                           const struct building *tower, enum details_format format)
{
    static const char *const aims[PRIORITY_COUNT] = {
        [PRIORITY_FIRST] = "aims at the first",  [PRIORITY_LAST] = "aims at the last",
        [PRIORITY_STRONG] = "aims at strongest", [PRIORITY_WEAK] = "aims at weakest",
        [PRIORITY_CLOSE] = "aims at closest",    [PRIORITY_CROWD] = "aims at crowds",
    };
    if (format == DETAILS_WHOLE) {
        sheet_put(sheet, FAINT, "Dealt %s", display_amount(tower->tally.damage).text);
        sheet_flow_right(sheet, FAINT, "%s slain", display_amount(tower->tally.kills).text);
    }
    if (screen->kind == GAME_WATCHED ||
        construction_check_owner(screen_board(screen), screen->seat, tower) != REFUSAL_NONE ||
        command_is_forbidden(screen_board(screen), COMMAND_TARGET)) {
        sheet_paragraph(sheet, PLAIN, aims[tower->tower.priority]);
    } else {
        struct sheet words = put_action(screen, sheet, GAME_PRIORITY, aims[tower->tower.priority]);
        sheet_end_indented(sheet, &words);
    }
}

/* In co-op: whose it is, and whether a captain strengthens it. */
static void draw_owner(const struct game_screen *screen, struct sheet *sheet,
                       const struct building *building, bool fires)
{
    const struct board *board = screen_board(screen);
    struct pen pen = INK(seat_colour(building->owner).ink);
    if (screen_is_own_seat(screen, building->owner)) {
        sheet_put(sheet, pen, "Yours");
    } else {
        sheet_field(sheet, pen, screen_seat_name(screen, building->owner).text, 0,
                    MAX_NAME_CHARACTERS);
        sheet_put(sheet, pen, "'s");
    }
    if (fires && captains_are_near(board, building->at)) {
        sheet_flow_right(sheet, INK(COLOUR_CYAN), "captain +%d%%",
                         board->content->rules.coop.captain.damage_pct);
    } else {
        sheet_end(sheet);
    }
}

static void draw_building(const struct game_screen *screen, struct sheet *sheet,
                          const struct building *building, enum details_format format)
{
    const struct board *board = screen_board(screen);
    const struct building_kind *kind = board_kind_of(board, building);
    const struct tier *tier = board_tier_of(board, building);
    const struct weapon *weapon =
        kind->role == ROLE_TOWER ? &building->tower.weapon : &tier->weapon;
    describe_building_title(sheet, kind, building->tier);
    draw_state(screen, sheet, building);
    if (board->ruleset.is_coop && !building_is_square(kind)) {
        draw_owner(screen, sheet, building, kind->role == ROLE_TOWER && weapon->damage > 0);
    }
    draw_tier(screen, sheet, tier, weapon, format);
    if (kind->role == ROLE_CAMP) {
        draw_camp(sheet, building);
    } else if (kind->role == ROLE_TOWER && weapon->attack != ATTACK_NONE) {
        draw_targeting(screen, sheet, building, format);
    } else {
        draw_about(screen, sheet, kind->label.about, format);
    }
    bool can_change = screen->kind != GAME_WATCHED && !building_is_square(kind);
    if (can_change && !command_is_forbidden(screen_board(screen), COMMAND_UPGRADE)) {
        draw_upgrade(screen, sheet, building, format);
    }
    if (can_change && !command_is_forbidden(screen_board(screen), COMMAND_SELL) &&
        construction_check_owner(board, screen->seat, building) == REFUSAL_NONE) {
        draw_sale(screen, sheet, building);
    }
}

static void draw_health(struct sheet *sheet, const struct enemy *enemy)
{
    sheet_bar(sheet, enemy->shield > 0 ? COLOUR_CYAN : COLOUR_RED,
              int_min(sheet->box.width, HEALTH_COLUMNS) - AMOUNT_COLUMNS, enemy->hp, enemy->max_hp);
    sheet_line(sheet, PLAIN, "%*s", AMOUNT_COLUMNS, display_amount(enemy->hp).text);
}

static void put_stake(struct sheet *sheet, const struct board *board, const struct enemy *enemy)
{
    int32_t lives = removal_leak_lives(board, enemy->kind, enemy->wave);
    if (board->content->enemies[enemy->kind].boss &&
        enemy->wave == board->ruleset.fatal_boss_wave) {
        sheet_phrase(sheet, INK(COLOUR_CORAL), "all lives at stake");
    } else if (lives > 0) {
        sheet_phrase(sheet, INK(COLOUR_CORAL), "%s at stake", display_resource(LIVES, lives).text);
    }
}

void details_draw_enemy(struct sheet *sheet, const struct board *board, int32_t slot)
{
    const struct enemy *enemy = &board->enemies.records[slot];
    const struct content *content = board->content;
    int32_t others = enemies_in_cell(board, board_enemy_at(board, slot)) - 1;
    describe_enemy_title(sheet, content, enemy->kind, enemy->trait);
    if (others > 0) {
        sheet_put(sheet, FAINT, " ");
        sheet_phrase(sheet, FAINT, "and %d more", others);
    }
    sheet_end(sheet);
    draw_health(sheet, enemy);
    if (enemy->shield > 0) {
        sheet_phrase(sheet, INK(COLOUR_CYAN), "Shield %s. ", display_amount(enemy->shield).text);
    }
    sheet_flow(sheet, INK(COLOUR_SKY), "%s%s", enemy_is_armoured(board, slot) ? "Armoured. " : "",
               enemy_is_visible(board, slot) ? "" : "Hidden. ");
    for (int32_t i = 0; i < content->counts[SECTION_STATUSES]; i++) {
        if (enemy_has_status(enemy, i)) {
            sheet_flow(sheet, INK(colour_of_hue(content->statuses[i].look.colour)), "%s. ",
                       content->statuses[i].label.name);
        }
    }
    if (enemy->fatigue > 0) {
        sheet_flow(sheet, FAINT, "Stuns and pulls are %d%% shorter. ",
                   100 - status_after_fatigue(board, slot, 100));
    }
    put_stake(sheet, board, enemy);
    sheet_paragraph(sheet, PLAIN, "");
}

/* It keeps its height when a move is announced, so that the rest of the panel stays put. */
void details_draw_boss(struct sheet *sheet, const struct board *board, int32_t slot)
{
    const struct enemy *enemy = &board->enemies.records[slot];
    const struct brain *brain = enemy->brain != NONE ? &board->brains.records[enemy->brain] : NULL;
    struct pen banner =
        PEN(COLOUR_WHITE, COLOUR_DARK_VIOLET, sheet->canvas->colours == 0 ? PEN_REVERSE : PEN_BOLD);
    sheet_flow(sheet, banner, "%c %s", enemy_kind_of(board, slot)->look.glyph[0],
               display_enemy_name(board->content, enemy->kind, enemy->trait).text);
    sheet_line(sheet, banner, "%*s", int_max(0, sheet->box.width - sheet->column), "");
    draw_health(sheet, enemy);
    if (brain != NULL && brain->move != NONE) {
        int32_t ticks = int_max(0, brain->move_tick - board->state.tick);
        sheet_flow(sheet, BOLD(COLOUR_PINK), "%s",
                   board->content->abilities[brain->move].label.name);
        sheet_flow_right(sheet, BOLD(COLOUR_WHITE), "%s%ds",
                         sheet->column + (int32_t)sizeof "in 9s" <= sheet->box.width ? "in " : "",
                         display_seconds_left(ticks));
    } else if (enemy->shield > 0) {
        sheet_line(sheet, INK(COLOUR_CYAN), "Shield %s", display_amount(enemy->shield).text);
    } else {
        put_stake(sheet, board, enemy);
        sheet_end(sheet);
    }
}

/* What the move that an enemy has announced will do; nothing if there is none. */
void details_draw_move(struct sheet *sheet, const struct board *board, int32_t slot)
{
    const struct ability *move = announced_move(board, slot);
    if (move != NULL) {
        sheet_paragraph(sheet, INK(COLOUR_PINK), move->label.about);
    }
}

void details_draw_terrain(struct sheet *sheet, const struct board *board, struct point at)
{
    static const char *const abouts[TERRAIN_TREES] = {
        [TERRAIN_WATER] = "Nothing walks or stands on it.",
        [TERRAIN_GROUND] = "Free to build on.",
        [TERRAIN_ROCK] = "Stops walking, building and sight.",
        [TERRAIN_ROAD] = "Enemies keep to it. Build beside it.",
        [TERRAIN_SPAWN] = "Enemies come from here.",
        [TERRAIN_BASE] = "Each enemy that gets here costs lives.",
    };
    const struct cell *cell = board_cell(board, at);
    bool is_rubble = cell->rubble_until_id != 0;
    sheet_sprite(sheet,
                 is_rubble ? sprite_of_rubble()
                           : sprite_of_terrain(sheet->canvas, cell->terrain, (struct point){0, 0}));
    sheet_line(sheet, BOLD(COLOUR_WHITE), " %s",
               is_rubble ? "Rubble" : display_terrain_name(cell->terrain));
    if (is_rubble) {
        sheet_paragraph(sheet, PLAIN, "Blocks until these enemies are gone. You may build on it.");
    } else if (terrain_is_node(cell->terrain)) {
        sheet_flow(sheet, PLAIN, "A camp nearby fetches %s.",
                   display_yield(board, (int32_t)cell->terrain - TERRAIN_TREES).text);
        sheet_end(sheet);
    } else {
        sheet_paragraph(sheet, PLAIN, abouts[cell->terrain]);
    }
    for (int32_t i = 0; i < board->route_count; i++) {
        const struct route *route = &board->routes[i];
        if (point_equal(route->spawn, at)) {
            sheet_flow(sheet, INK(COLOUR_SKY), "%d steps to go. ", route->length_steps);
            if (route->hp_pct != 100) {
                sheet_flow(sheet, INK(COLOUR_SKY), "Health %+d%% for the longer way.",
                           route->hp_pct - 100);
            }
            sheet_end(sheet);
        }
    }
}

static void draw_build_time(struct sheet *sheet, const struct board *board)
{
    int32_t ticks = board->effect_totals[EFFECT_BUILD_TIME];
    if (ticks > 0 && board->enemies.pool.active > 0) {
        sheet_line(sheet, INK(COLOUR_ORANGE), "Fires after %s", display_ticks(ticks).text);
    }
}

static void draw_held_building(const struct game_screen *screen, struct sheet *sheet,
                               enum details_format format)
{
    const struct board *board = screen_board(screen);
    const struct building_kind *kind = &board->content->buildings[screen->cursor.index];
    struct purse price = price_of_tier(board, screen->seat, screen->cursor.index, 0);
    struct weapon weapon;
    if (!screen_shown_weapon(screen, &weapon)) {
        weapon = kind->tiers[0].weapon;
    }
    describe_building_title(sheet, kind, 0);
    sheet->column++;
    sheet_price(sheet, &price, screen_purse(screen));
    sheet_end(sheet);
    draw_tier(screen, sheet, &kind->tiers[0], &weapon, format);
    if (weapon.attack != ATTACK_NONE) {
        draw_build_time(sheet, board);
    }
    draw_about(screen, sheet, kind->label.about, format);
}

static void draw_held_piece(const struct game_screen *screen, struct sheet *sheet,
                            enum details_format format)
{
    const struct content *content = screen_board(screen)->content;
    const struct cursor *cursor = &screen->cursor;
    enum section section = cursor_piece_section(cursor);
    const struct label *label = content_label(content, section, cursor->index);
    sheet_flow(sheet, BOLD(COLOUR_GOLD), "%s %s", cursor->tool == TOOL_TILE ? "TILE" : "BLOCK",
               label->name);
    sheet_end(sheet);
    if (format == DETAILS_BRIEF) {
        draw_help_key(screen, sheet);
    } else {
        describe_choice_facts(sheet, content, section, cursor->index);
    }
    draw_about(screen, sheet, label->about, format);
}

static void draw_tool(const struct game_screen *screen, struct sheet *sheet,
                      enum details_format format)
{
    if (screen->cursor.tool == TOOL_BUILDING) {
        draw_held_building(screen, sheet, format);
    } else if (screen->cursor.tool == TOOL_NODE) {
        sheet_line(sheet, BOLD(COLOUR_GOLD), "NODE  %s", deposit_names[screen->cursor.index]);
        sheet_paragraph(sheet, PLAIN, "Blocks like a wall. Put it near a camp.");
    } else {
        draw_held_piece(screen, sheet, format);
    }
}

void details_draw(const struct game_screen *screen, struct sheet *sheet, enum details_format format)
{
    const struct board *board = screen_board(screen);
    struct point at = screen->cursor.at;
    const struct cell *cell = board_cell(board, at);
    if (screen_shows_ghost(screen)) {
        draw_tool(screen, sheet, format);
    } else if (party_details_draw(screen, sheet)) {
        return;
    } else if (cell->building != NONE) {
        draw_building(screen, sheet, &board->buildings[cell->building], format);
    } else if (screen->sent_pace.paused && enemies_in_cell(board, at) > 0) {
        /* Only while paused: enemies passing under the cursor would make the panel flicker. */
        details_draw_enemy(sheet, board, enemy_shown_in_cell(board, at));
    } else if (cell->terrain != TERRAIN_GROUND || cell->rubble_until_id != 0) {
        details_draw_terrain(sheet, board, at);
    }
}
