/* A few narrow lines about one thing on the board: a building, an enemy, a cell or a tool. */
#include <string.h>

#include "base/integer.h"
#include "core/build/construction.h"
#include "core/combat/enemy.h"
#include "core/combat/weapon.h"
#include "view/common/display_text.h"
#include "view/common/sprite.h"
#include "view/game/panels/panels.h"
#include "view/guide/describe.h"

enum {
    JOB_BAR_COLUMNS = 5,
    BOSS_NAME_COLUMNS = 17,
};

/* Writes as many whole sentences as fit. A sheet that only measures takes them all. */
static void draw_about(struct sheet *sheet, const char *about)
{
    int32_t length = (int32_t)strlen(about);
    for (int32_t end = length; end > 0 && sheet->box.height > 0; end--) {
        if (about[end] != '\0' && (about[end] != ' ' || about[end - 1] != '.')) {
            continue;
        }
        struct sheet trial = {.canvas = sheet->canvas, .box.width = sheet->box.width};
        length = end;
        sheet_flow(&trial, PLAIN, "%.*s", length, about);
        if (trial.row < sheet_rows_left(sheet)) {
            break;
        }
    }
    sheet_flow(sheet, PLAIN, "%.*s", length, about);
    sheet_paragraph(sheet, PLAIN, "");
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
            sheet_put(sheet, BOLD(colour_of_resource(resource)), "%c", resource_names[resource][0]);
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
    sheet_put(sheet, PLAIN, "%-12s", worker_state_text(worker));
    if (worker->state == WORKER_OUTBOUND || worker->state == WORKER_RETURNING) {
        sheet_bar(sheet, COLOUR_TAN, JOB_BAR_COLUMNS, worker->walked_units, worker->route_units);
    }
    sheet_end(sheet);
    sheet_put(sheet, PLAIN, "Queue ");
    draw_queue(sheet, &building->camp);
    sheet_right(sheet, FAINT, "%d in", building->tally.gathered);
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
        sheet_sprite(sheet,
                     sprite_of_building(board_kind_of(board, camp), board_level_of(board, camp)));
        sheet_put(sheet, INK(COLOUR_GREY), "%3d,%-3d", camp->at.x, camp->at.y);
        draw_queue(sheet, &camp->camp);
        sheet_line(sheet,
                   INK(camp->camp.worker.state == WORKER_CUT_OFF ? COLOUR_RED : COLOUR_DEFAULT),
                   " %s", worker_state_text(&camp->camp.worker));
    }
    sheet_end(sheet);
}

static void draw_weapon(struct sheet *sheet, const struct weapon *weapon)
{
    sheet_put(sheet, PLAIN, "Hit %s/%s", display_amount(weapon->damage).text,
              display_ticks(weapon->cooldown_ticks).text);
    struct display_text range = display_tenths(weapon->range_tenths);
    bool is_roomy =
        sheet->column + (int32_t)(sizeof "rng " + strlen(range.text)) <= sheet->box.width;
    sheet_right(sheet, PLAIN, "%s%s", is_roomy ? "rng " : "r", range.text);
}

static void draw_upgrade(const struct game_screen *screen, struct sheet *sheet,
                         const struct building *building)
{
    const struct board *board = screen_board(screen);
    const struct building_kind *kind = board_kind_of(board, building);
    int32_t next = building->tier + 1;
    if (next < kind->level_count) {
        struct purse price = price_of_tier(board, building->kind, next);
        sheet_put(sheet, BOLD(COLOUR_SILVER), "%s ", screen_key(screen, GAME_UPGRADE).text);
        if (kind->role == ROLE_TOWER && kind->tiers[next].weapon.damage > 0) {
            struct weapon weapon = weapon_at(board, building->kind, next, building->at);
            sheet_put(sheet, PLAIN, "hit %-4s", display_amount(weapon.damage).text);
        } else {
            sheet_put(sheet, PLAIN, "upgrade ");
        }
        sheet_price(sheet, &price, screen_purse(screen));
        sheet_end(sheet);
    } else if (next == kind->level_count && kind->specialisation_count > 0) {
        sheet_put(sheet, BOLD(COLOUR_SILVER), "%s ", screen_key(screen, GAME_UPGRADE).text);
        sheet_line(sheet, PLAIN, "specialise");
    }
}

/* The board keeps one timer for a jam and for build time, so with build time both are a wait. */
static void draw_readiness(struct sheet *sheet, const struct board *board,
                           const struct tower *tower)
{
    int32_t ticks = tower->jammed_until_tick - board->state.tick;
    if (ticks <= 0) {
        sheet_right(sheet, INK(COLOUR_SKY), "%s", priority_names[tower->priority]);
    } else if (board->effect_totals[EFFECT_BUILD_TIME] > 0) {
        sheet_right(sheet, INK(COLOUR_ORANGE), "wait %ds",
                    (ticks + TICKS_PER_SECOND - 1) / TICKS_PER_SECOND);
    } else {
        sheet_right(sheet, INK(COLOUR_RED), "JAMMED");
    }
}

static void draw_building(const struct game_screen *screen, struct sheet *sheet,
                          const struct building *building)
{
    const struct board *board = screen_board(screen);
    const struct building_kind *kind = board_kind_of(board, building);
    describe_building_title(sheet, kind, building->tier);
    if (kind->role == ROLE_TOWER && building->tower.weapon.attack != ATTACK_NONE) {
        draw_readiness(sheet, board, &building->tower);
        draw_weapon(sheet, &building->tower.weapon);
        const struct wave_report *report = &screen->frame->history.report;
        sheet_put(sheet, FAINT, "Dealt %s", display_amount(building->tally.damage).text);
        if (wave_report_finds_idle(report, board, building)) {
            sheet_right(sheet, INK(COLOUR_ORANGE), "idle");
        } else {
            sheet_right(sheet, FAINT, "%s slain", display_amount(building->tally.kills).text);
        }
    } else if (kind->role == ROLE_CAMP) {
        sheet_end(sheet);
        draw_camp(sheet, building);
    } else {
        sheet_end(sheet);
    }
    if (screen->kind != GAME_WATCHED && !building_is_square(kind)) {
        struct purse refund = price_refund(board, building);
        draw_upgrade(screen, sheet, building);
        sheet_put(sheet, BOLD(COLOUR_SILVER), "%s ", screen_key(screen, GAME_SELL).text);
        sheet_put(sheet, PLAIN, "sell    ");
        sheet_price(sheet, &refund, NULL);
        sheet_line(sheet, FAINT, "%s", purse_covers(&(struct purse){0}, &refund) ? "nothing" : "");
    }
    if (kind->role != ROLE_CAMP && building->tower.weapon.attack == ATTACK_NONE) {
        draw_about(sheet, kind->label.about);
    }
}

static void draw_health(struct sheet *sheet, const struct enemy *enemy)
{
    struct display_text hp = display_amount(enemy->hp);
    sheet_bar(sheet, enemy->shield > 0 ? COLOUR_CYAN : COLOUR_RED,
              int_min(sheet->box.width, 26) - 6, enemy->hp, enemy->max_hp);
    sheet_put(sheet, PLAIN, " %5s", hp.text);
    sheet_end(sheet);
}

void details_draw_enemy(struct sheet *sheet, const struct board *board, int32_t slot)
{
    const struct enemy *enemy = &board->enemies.records[slot];
    const struct content *content = board->content;
    int32_t others = enemies_in_cell(board, board_enemy_at(board, slot)) - 1;
    describe_enemy_title(sheet, content, enemy->kind, enemy->trait);
    if (others > 0) {
        sheet_put(sheet, FAINT, " +%d", others);
    }
    sheet_end(sheet);
    draw_health(sheet, enemy);
    if (enemy->shield > 0) {
        sheet_flow(sheet, INK(COLOUR_CYAN), "Shield %s ", display_amount(enemy->shield).text);
    }
    sheet_flow(sheet, INK(COLOUR_SKY), "%s%s", enemy_is_armoured(board, slot) ? "Armoured " : "",
               enemy_is_visible(board, slot) ? "" : "Hidden ");
    for (int32_t i = 0; i < content->counts[SECTION_STATUSES]; i++) {
        if (enemy_has_status(enemy, i)) {
            sheet_flow(sheet, INK(colour_of_hue(content->statuses[i].look.colour)), "%s ",
                       content->statuses[i].label.name);
        }
    }
    if (enemy->fatigue > 0) {
        sheet_flow(sheet, FAINT, "Hardened x%d", enemy->fatigue);
    }
    sheet_paragraph(sheet, PLAIN, "");
}

void details_draw_boss(struct sheet *sheet, const struct board *board, int32_t slot)
{
    const struct enemy *enemy = &board->enemies.records[slot];
    struct pen banner = PEN(COLOUR_WHITE, COLOUR_DARK_VIOLET, PEN_BOLD);
    sheet_put(sheet, banner, "& ");
    sheet_field(sheet, banner, enemy_kind_of(board, slot)->label.name, BOSS_NAME_COLUMNS,
                sheet->box.width);
    sheet_end(sheet);
    draw_health(sheet, enemy);
    const struct brain *brain = enemy->brain != NONE ? &board->brains.records[enemy->brain] : NULL;
    if (brain != NULL && brain->move != NONE) {
        int32_t ticks = int_max(0, brain->move_tick - board->state.tick);
        sheet_line(sheet, BOLD(COLOUR_PINK), "%ds: %s",
                   (ticks + TICKS_PER_SECOND - 1) / TICKS_PER_SECOND,
                   board->content->abilities[brain->move].label.name);
        return;
    }
    sheet_put(sheet, FAINT, "Stage %d", brain != NULL ? brain->stage : 1);
    if (enemy->shield > 0) {
        sheet_put(sheet, INK(COLOUR_CYAN), " shield %s", display_amount(enemy->shield).text);
    }
    sheet_end(sheet);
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
        const struct deposit_rules *rules =
            &board->content->rules.economy.deposits[cell->terrain - TERRAIN_TREES];
        sheet_flow(sheet, PLAIN, "A camp nearby fetches %s, up to %d a wave.",
                   display_purse(&rules->yield).text,
                   int_max(0, rules->quota + board->effect_totals[EFFECT_QUOTA]));
        sheet_end(sheet);
    } else {
        sheet_paragraph(sheet, PLAIN, abouts[cell->terrain]);
    }
    for (int32_t i = 0; i < board->route_count; i++) {
        const struct route *route = &board->routes[i];
        if (point_equal(route->spawn, at)) {
            sheet_line(sheet, INK(COLOUR_SKY), "%d steps, hp %d%%", route->length_steps,
                       route->hp_pct);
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

static void draw_tool(const struct game_screen *screen, struct sheet *sheet)
{
    const struct board *board = screen_board(screen);
    const struct content *content = board->content;
    const struct cursor *cursor = &screen->cursor;
    struct weapon weapon;
    if (cursor->tool == TOOL_BUILDING) {
        struct purse price = price_of_tier(board, cursor->index, 0);
        describe_building_title(sheet, &content->buildings[cursor->index], 0);
        sheet->column++;
        sheet_price(sheet, &price, screen_purse(screen));
        sheet_end(sheet);
        if (screen_shown_weapon(screen, &weapon) && weapon.attack != ATTACK_NONE) {
            draw_weapon(sheet, &weapon);
            draw_build_time(sheet, board);
        }
        draw_about(sheet, content->buildings[cursor->index].label.about);
    } else if (cursor->tool == TOOL_NODE) {
        sheet_line(sheet, BOLD(COLOUR_GOLD), "NODE  %s", deposit_names[cursor->index]);
        sheet_paragraph(sheet, PLAIN, "Blocks like a wall. Put it near a camp.");
    } else {
        bool is_tile = cursor->tool == TOOL_TILE;
        const struct label *label =
            content_label(content, cursor_piece_section(cursor), cursor->index);
        sheet_flow(sheet, BOLD(COLOUR_GOLD), "%s %s", is_tile ? "TILE" : "BLOCK", label->name);
        sheet_end(sheet);
        const struct tile *tile = is_tile ? &content->tiles[cursor->index] : NULL;
        if (is_tile) {
            describe_squares(sheet, content, tile, true);
        }
        if (is_tile && tile->relic != NONE) {
            describe_effects(sheet, content, &content->relics[tile->relic].effects, 1);
        } else {
            sheet_paragraph(sheet, PLAIN, label->about);
        }
        sheet_line(sheet, FAINT, "%s turns it", screen_key(screen, GAME_TURN).text);
    }
}

void details_draw(const struct game_screen *screen, struct sheet *sheet)
{
    const struct board *board = screen_board(screen);
    struct point at = screen->cursor.at;
    const struct cell *cell = board_cell(board, at);
    if (screen_shows_ghost(screen)) {
        draw_tool(screen, sheet);
    } else if (cell->building != NONE) {
        draw_building(screen, sheet, &board->buildings[cell->building]);
    } else if (screen->sent_pace.paused && enemies_in_cell(board, at) > 0) {
        /* Only while paused: enemies passing under the cursor would make the panel flicker. */
        details_draw_enemy(sheet, board, enemy_shown_in_cell(board, at));
    } else if (cell->terrain != TERRAIN_GROUND || cell->rubble_until_id != 0) {
        details_draw_terrain(sheet, board, at);
    }
}
