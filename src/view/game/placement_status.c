#include "view/game/placement_status.h"

#include "core/combat/weapon.h"
#include "view/game/ghost.h"
#include "view/game/refusal_text.h"

/* "Route 74 -> 80 steps (+6). " */
static void placement_status_route(struct sheet *sheet, const struct preview *preview,
                                   struct pen pen)
{
    int32_t before = preview->before.shortest_steps;
    int32_t after = preview->after.shortest_steps;
    if (before == after && preview->before.longest_steps != preview->after.longest_steps) {
        before = preview->before.longest_steps;
        after = preview->after.longest_steps;
        sheet_put(sheet, pen, "Longest route %d -> %d (%+d). ", before, after, after - before);
    } else if (before == after) {
        sheet_put(sheet, pen, "Route stays %d steps. ", before);
    } else {
        sheet_put(sheet, after < before ? INK(COLOUR_ORANGE) : pen, "Route %d -> %d steps (%+d). ",
                  before, after, after - before);
    }
}

static int32_t route_cells_reached(const struct board *board, const struct weapon *weapon,
                                   struct point from)
{
    int32_t reach = weapon->range_tenths / TENTHS_PER_CELL;
    int32_t count = 0;
    for (int32_t y = -reach; y <= reach; y++) {
        for (int32_t x = -reach; x <= reach; x++) {
            struct point at = point_add(from, (struct point){x, y});
            count += board_contains(board, at) &&
                     board->on_route[grid_index(&board->grid, at)] != 0 &&
                     weapon_reaches(board, weapon, from, at);
        }
    }
    return count;
}

static void placement_status_tile(const struct game_screen *screen, struct sheet *sheet,
                                  const struct preview *preview)
{
    const struct board *board = screen_board(screen);
    if (preview->seals) {
        bool loses = board->content->rules.difficulties[board->setup->difficulty].sealing_loses;
        sheet_put(sheet, BOLD(COLOUR_RED), "This SEALS the map: no tile will ever fit again%s",
                  loses ? ", and the run is lost!" : ".");
        return;
    }
    placement_status_route(sheet, preview, INK(COLOUR_MINT));
    sheet_put(sheet, INK(COLOUR_MINT), "Enemy speed %d%% -> %d%%, health %d%% -> %d%%.",
              preview->before.speed_pct, preview->after.speed_pct, preview->before.hp_pct,
              preview->after.hp_pct);
}

static void placement_status_line(const struct game_screen *screen, struct sheet *sheet,
                                  const struct preview *preview)
{
    struct pen pen = INK(COLOUR_MINT);
    placement_status_route(sheet, preview, pen);
    enum refusal reason = REFUSAL_NONE;
    for (int32_t i = 0; i < preview->plan.count; i++) {
        reason = preview->refusals[i] > reason ? preview->refusals[i] : reason;
    }
    if (reason == REFUSAL_NONE) {
        sheet_put(sheet, pen, "%s builds %d wall%s for %s.", screen_key(screen, GAME_PLACE).text,
                  preview->accepted, plural(preview->accepted),
                  display_purse(&preview->price).text);
        return;
    }
    sheet_put(sheet, pen, "%s builds %d of %d; ", screen_key(screen, GAME_PLACE).text,
              preview->accepted, preview->plan.count);
    sheet_put(sheet, INK(COLOUR_ORANGE), "%s.",
              reason == REFUSAL_TOO_POOR      ? "you cannot afford more"
              : reason == REFUSAL_BLOCKS_PATH ? "a gap must stay open"
                                              : "the rest is taken");
}

void placement_status_draw(const struct game_screen *screen, struct sheet *sheet)
{
    const struct preview *preview = ghost_preview(screen);
    if (preview == NULL) {
        return;
    }
    const struct board *board = screen_board(screen);
    enum refusal refusal = preview->accepted > 0 ? REFUSAL_NONE : preview->refusals[0];
    struct pen pen = INK(refusal == REFUSAL_NONE ? COLOUR_MINT : COLOUR_GOLD);
    struct weapon weapon;
    if (refusal != REFUSAL_NONE && refusal != REFUSAL_TOO_POOR) {
        sheet_put(sheet, INK(COLOUR_RED), "%s",
                  refusal_text(board, &preview->plan.commands[0], refusal).text);
    } else if (screen->cursor.tool == TOOL_TILE) {
        placement_status_tile(screen, sheet, preview);
    } else if (screen->cursor.anchored && refusal == REFUSAL_NONE) {
        placement_status_line(screen, sheet, preview);
    } else {
        placement_status_route(sheet, preview, pen);
        if (ghost_weapon(screen, &weapon) && weapon.attack != ATTACK_NONE) {
            int32_t count = route_cells_reached(preview->board, &weapon, screen->cursor.at);
            sheet_put(sheet, count > 0 ? pen : INK(COLOUR_ORANGE), "Covers %d of them. ", count);
        }
        if (refusal == REFUSAL_NONE) {
            sheet_put(sheet, pen, "%s places %s.", screen_key(screen, GAME_PLACE).text,
                      screen->cursor.tool == TOOL_BLOCK ? "the Block" : "it");
        } else {
            sheet_put(sheet, pen, "%s",
                      refusal_text(board, &preview->plan.commands[0], refusal).text);
        }
    }
}
