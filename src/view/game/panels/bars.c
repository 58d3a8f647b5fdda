/*
 * The top bar shows the wave, the purse and the pace. The bottom bar has three rows: a status line,
 * the latest message, and the keys that apply.
 */
#include "base/text.h"
#include "core/combat/weapon.h"
#include "core/game.h"
#include "core/waves/wave_source.h"
#include "core/waves/waves.h"
#include "view/common/display_text.h"
#include "view/common/seat_colour.h"
#include "view/game/live.h"
#include "view/game/panels/panels.h"
#include "view/game/party/news.h"
#include "view/game/state.h"
#include "view/game/unsaved.h"
#include "view/game/upcoming_waves.h"
#include "view/guide/describe.h"

enum {
    FEW_LIVES = 5,
    OWNER_COLUMNS = 10,
    GOLD_COLUMNS = 3, /* so that the figures after it are not sent again each time it passes 100 */
    FRESH_MESSAGE_TICKS = 10 * TICKS_PER_SECOND,
    CHAT_TICKS = 6 * TICKS_PER_SECOND, /* at normal speed */
};

/* Ways to write the figures, from the roomiest to the tightest. */
struct figure_format {
    const char *gap;
    const char *names[POINTS + 1]; /* each comes just before its amount */
};

static struct pen on_bar(const struct canvas *canvas, enum colour ink)
{
    return canvas->colours == 0 ? PEN(0, 0, PEN_REVERSE) : PEN(ink, COLOUR_BAR, PEN_BOLD);
}

static struct pen pen_of_loss(const struct canvas *canvas)
{
    return canvas->colours == 0 ? PEN(0, 0, PEN_BOLD | PEN_UNDERLINE)
                                : PEN(COLOUR_RED, 0, PEN_BOLD | PEN_REVERSE);
}

static struct pen pen_of_lives(const struct game_screen *screen, const struct canvas *canvas)
{
    if (screen->tick < screen->moments.latest[MOMENT_LEAK].end_tick) {
        return pen_of_loss(canvas);
    }
    bool is_in_danger = screen_purse(screen)->amounts[LIVES] <= FEW_LIVES &&
                        !screen_board(screen)->ruleset.has_harmless_leaks;
    return is_in_danger && canvas->colours > 0 ? PEN(COLOUR_WHITE, COLOUR_DARK_RED, PEN_BOLD)
                                               : on_bar(canvas, COLOUR_WHITE);
}

static void put_figures(const struct game_screen *screen, struct sheet *sheet,
                        const struct figure_format *format)
{
    const struct board *board = screen_board(screen);
    const int32_t *amounts = screen_purse(screen)->amounts;
    struct pen label = on_bar(sheet->canvas, COLOUR_WHITE);
    if (board->ruleset.horde > 0) {
        sheet_put(sheet, label, "Horde %d", board->enemies.pool.active);
    } else if (board->ruleset.last_wave < MAX_WAVE) {
        sheet_put(sheet, label, "Wave %d/%d", board->state.waves.number, board->ruleset.last_wave);
    } else {
        sheet_put(sheet, label, "Wave %d", board->state.waves.number);
    }
    sheet_put(sheet, label, "%s", format->gap);
    sheet_put(sheet, pen_of_lives(screen, sheet->canvas), "Lives %s",
              display_amount(amounts[LIVES]).text);
    if (board->ruleset.is_coop && screen->kind == GAME_WATCHED) {
        struct pen pen = on_bar(sheet->canvas, seat_colour(screen->seat).ink);
        sheet_put(sheet, pen, "%s", format->gap);
        sheet_field(sheet, pen, screen_seat_name(screen, screen->seat).text, 0, OWNER_COLUMNS);
        sheet_put(sheet, pen, "'s");
    }
    for (int32_t resource = GOLD; resource <= POINTS; resource++) {
        struct pen pen = on_bar(sheet->canvas, colour_of_resource(resource));
        bool is_robbed = resource == GOLD && screen->tick < screen->party.robbed_until_tick;
        sheet_put(sheet, pen, "%s", format->gap);
        sheet_put(sheet, is_robbed ? pen_of_loss(sheet->canvas) : pen, "%s%-*s",
                  format->names[resource], resource == GOLD ? GOLD_COLUMNS : 0,
                  display_amount(amounts[resource]).text);
    }
}

static struct display_text badge_of(const struct game_screen *screen)
{
    struct display_text badge = {""};
    enum outcome outcome = screen->frame->board->state.outcome;
    const struct ranking *ranking = &screen->frame->notes.ranking;
    int32_t speed_pct = screen->pace.speed_pct;
    if (screen->overrides.badge != NULL) {
        text_copy(badge.text, sizeof badge.text, screen->overrides.badge);
    } else if (ranking->is_decided && screen->frame->board->setup->seats.count > 1) {
        const char *first = ranking->is_draw ? "DRAW" : "VICTORY";
        text_copy(badge.text, sizeof badge.text,
                  ranking->leaders >> screen->seat & 1 ? first : "DEFEAT");
    } else if (outcome == OUTCOME_LOST && seats_have_teams(&screen->frame->board->setup->seats)) {
        text_copy(badge.text, sizeof badge.text, "FALLEN"); /* its team may still win */
    } else if (outcome != OUTCOME_PLAYING) {
        text_copy(badge.text, sizeof badge.text, outcome == OUTCOME_WON ? "VICTORY" : "DEFEAT");
    } else if (speed_pct != 100) {
        text_format(badge.text, sizeof badge.text, "%s%sx",
                    screen->sent_pace.paused ? "PAUSED " : "", display_tenths(speed_pct / 10).text);
    } else if (screen->sent_pace.paused) {
        text_copy(badge.text, sizeof badge.text, "PAUSED");
    }
    return badge;
}

static struct display_text badge_with_watchers(const struct game_screen *screen)
{
    struct display_text badge = badge_of(screen);
    struct display_text whole = badge;
    if (screen->overrides.watcher_count > 0) {
        text_format(whole.text, sizeof whole.text, "%s%s%d watching", badge.text,
                    badge.text[0] != '\0' ? "  " : "", screen->overrides.watcher_count);
    }
    return whole;
}

void top_bar_draw(const struct game_screen *screen, struct canvas *canvas)
{
    static const struct figure_format formats[] = {
        {"  ", {"Gold ", "Wood ", "Stone ", "Crystal ", "Points "}},
        {" ", {"Gold ", "Wood ", "Stone ", "Crystal ", "Points "}},
        {" ", {"$", "Wood ", "Stone ", "Crystal ", "Points "}},
        {" ", {"$", "Wd ", "St ", "Cr ", "Pts "}},
    };
    canvas_fill(canvas, screen->layout.top_bar, ' ', on_bar(canvas, COLOUR_WHITE));
    struct display_text badge = badge_with_watchers(screen);
    struct box box = {screen->layout.top_bar.x + 1, screen->layout.top_bar.y,
                      screen->layout.top_bar.width - 2, 0};
    const char *mark = screen->overrides.save_failure != NULL ? " " UNSAVED_MARK " " : "";
    int32_t marks_width = canvas_measure(canvas, badge.text) + canvas_measure(canvas, mark);
    int32_t room = box.width - marks_width - 1;
    const struct figure_format *format = formats;
    for (; format < &formats[COUNT_OF(formats) - 1]; format++) {
        struct sheet trial = {.canvas = canvas, .box = box};
        put_figures(screen, &trial, format);
        if (trial.column <= room) {
            break;
        }
    }
    box.height = 1;
    struct sheet sheet = {.canvas = canvas, .box = box};
    put_figures(screen, &sheet, format);
    sheet_right(&sheet, on_bar(canvas, COLOUR_WHITE), "%s", badge.text);
    canvas_text(canvas, box.x + box.width - marks_width - (badge.text[0] != '\0'), box.y,
                PEN(COLOUR_WHITE, COLOUR_DARK_RED, PEN_BOLD), mark);
}

/* "Route 74 -> 80 steps (+6). " */
static void put_route_change(struct sheet *sheet, const struct preview *preview, struct pen pen)
{
    int32_t before = preview->before.shortest_steps;
    int32_t after = preview->after.shortest_steps;
    if (before == after && preview->before.longest_steps != preview->after.longest_steps) {
        before = preview->before.longest_steps;
        after = preview->after.longest_steps;
        sheet_put(sheet, pen, "Longest route %d -> %d steps. ", before, after);
    } else if (before == after) {
        sheet_put(sheet, pen, "Route stays %d steps. ", before);
    } else {
        sheet_put(sheet, after < before ? INK(COLOUR_ORANGE) : pen, "Route %d -> %d steps (%+d). ",
                  before, after, after - before);
    }
}

/* A spawn is not counted, so that a whole route has as many cells as steps. */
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
                     board_cell(board, at)->terrain != TERRAIN_SPAWN &&
                     weapon_reaches(board, weapon, from, at);
        }
    }
    return count;
}

static void put_tile_status(const struct game_screen *screen, struct sheet *sheet,
                            const struct preview *preview)
{
    const struct board *board = screen_board(screen);
    if (preview->seals) {
        bool loses = board->content->rules.difficulties[board->setup->difficulty].sealing_loses;
        sheet_put(sheet, BOLD(COLOUR_RED), "This SEALS the map: no tile will ever fit again%s",
                  loses ? ", and the run is lost!" : ".");
        return;
    }
    put_route_change(sheet, preview, INK(COLOUR_MINT));
    sheet_put(sheet, INK(colour_of_enemy_change(&preview->before, &preview->after)), "%s",
              display_enemy_change(&preview->before, &preview->after).text);
}

static void put_line_status(const struct game_screen *screen, struct sheet *sheet,
                            const struct preview *preview)
{
    struct pen pen = INK(COLOUR_MINT);
    put_route_change(sheet, preview, pen);
    enum refusal reason = REFUSAL_NONE;
    for (int32_t i = 0; i < preview->plan.count; i++) {
        reason = preview->refusals[i] > reason ? preview->refusals[i] : reason;
    }
    if (reason == REFUSAL_NONE) {
        sheet_put(sheet, pen, "%s builds %d wall%s for %s.", screen_place_key(screen).text,
                  preview->accepted, plural(preview->accepted),
                  display_purse(&preview->price).text);
        return;
    }
    sheet_put(sheet, pen, "%s builds %d of %d; ", screen_place_key(screen).text, preview->accepted,
              preview->plan.count);
    sheet_put(sheet, INK(COLOUR_ORANGE), "%s.",
              reason == REFUSAL_TOO_POOR      ? "you cannot afford more"
              : reason == REFUSAL_BLOCKS_PATH ? "a gap must stay open"
                                              : "the rest is taken");
}

/* Shortened or left out if the row is full, since the key is in the hints too. */
static void put_place_key(const struct game_screen *screen, struct sheet *sheet, struct pen pen)
{
    const char *objects[] = {screen->cursor.tool == TOOL_BLOCK ? " the Block" : " it", ""};
    for (int32_t i = 0; i < COUNT_OF(objects); i++) {
        struct display_text words;
        text_format(words.text, sizeof words.text, "%s places%s.", screen_place_key(screen).text,
                    objects[i]);
        if (sheet_fits(sheet, words.text)) {
            sheet_put(sheet, pen, "%s", words.text);
            return;
        }
    }
}

/* What Enter would do with the ghost, or why it would be refused. It needs a preview. */
static void draw_placement_status(const struct game_screen *screen, struct sheet *sheet)
{
    const struct preview *preview = screen_preview(screen);
    if (preview == NULL) {
        return;
    }
    enum refusal refusal = preview->accepted > 0 ? REFUSAL_NONE : preview->refusals[0];
    struct pen pen = INK(refusal == REFUSAL_NONE ? COLOUR_MINT : COLOUR_GOLD);
    struct weapon weapon;
    if (refusal != REFUSAL_NONE && refusal != REFUSAL_TOO_POOR) {
        sheet_put(sheet, INK(COLOUR_RED), "%s",
                  screen_refusal_text(screen, &preview->plan.commands[0], refusal).text);
    } else if (screen->cursor.tool == TOOL_TILE) {
        put_tile_status(screen, sheet, preview);
    } else if (screen->cursor.anchored && refusal == REFUSAL_NONE) {
        put_line_status(screen, sheet, preview);
    } else {
        put_route_change(sheet, preview, pen);
        bool fires = screen_shown_weapon(screen, &weapon) && weapon.attack != ATTACK_NONE;
        if (fires) {
            int32_t count = route_cells_reached(preview->board, &weapon, screen->cursor.at);
            sheet_put(sheet, count > 0 ? pen : INK(COLOUR_ORANGE), "%d route cell%s in range. ",
                      count, plural(count));
        }
        if (refusal == REFUSAL_NONE) {
            if (fires && screen->cursor.tool == TOOL_BUILDING) {
                struct tower_site site = {screen->cursor.index, 0, screen->cursor.at, screen->seat};
                describe_site_briefly(sheet, screen_board(screen), &site);
            }
            put_place_key(screen, sheet, pen);
        } else {
            sheet_put(sheet, pen, "%s",
                      screen_refusal_text(screen, &preview->plan.commands[0], refusal).text);
        }
    }
}

static void draw_wave_state(const struct game_screen *screen, struct sheet *sheet)
{
    const struct board *board = screen_board(screen);
    const struct waves *waves = &board->state.waves;
    int32_t left = 0;
    for (int32_t i = 0; i < waves->open_count; i++) {
        left += waves->open[i].enemies_left;
    }
    if (left > 0) {
        sheet_put(sheet, INK(COLOUR_SILVER), "%d %s to go.", left, left == 1 ? "enemy" : "enemies");
    }
    if (board->ruleset.is_coop) {
        sheet->column += left > 0;
        news_put_wave_votes(screen, sheet);
    } else if (left == 0 && screen->kind == GAME_PLAYED &&
               waves_check_call(board) == REFUSAL_NONE) {
        sheet_put(sheet, INK(COLOUR_SILVER), "%s calls wave %d", screen_key(screen, GAME_WAVE).text,
                  waves->number + 1);
        if (waves_early_gold(board) > 0) {
            sheet_put(sheet, INK(COLOUR_GOLD), ": +$%d", waves_early_gold(board));
        }
        sheet_put(sheet, INK(COLOUR_SILVER), ".");
    }
    const char *flyers = " Flyers next, along the \"\".";
    if (board->ruleset.ground != GROUND_ROAD && upcoming_wave_flies(board) &&
        sheet_fits(sheet, flyers)) {
        sheet_put(sheet, INK(COLOUR_SKY), "%s", flyers);
    }
}

/* The status row when there is nothing more urgent: what to do next, or how the wave stands. */
static void draw_guidance(const struct game_screen *screen, struct sheet *sheet)
{
    const struct board *board = screen_board(screen);
    const struct drafts *drafts = &board->state.drafts;
    struct route_figures routes = route_figures_of(board);
    struct pen pen = INK(COLOUR_SILVER);
    bool plays = screen->kind != GAME_WATCHED;
    struct display_text result = news_of_result(screen);
    if (result.text[0] != '\0') {
        sheet_put(sheet, BOLD(COLOUR_GOLD), "%s. ", result.text);
        sheet_put(sheet, pen, "%s shows the report.", screen_key(screen, GAME_REPORT).text);
    } else if (game_is_over(board)) {
        sheet_put(sheet, pen, "The game is over. %s shows the report, and %s leaves.",
                  screen_key(screen, GAME_REPORT).text, screen_key(screen, GAME_QUIT).text);
    } else if (board->ruleset.is_coop) {
        if (!news_put_advice(screen, sheet)) {
            sheet_put(sheet, pen, "Route %d steps. ", routes.shortest_steps);
            draw_wave_state(screen, sheet);
        }
    } else if (plays && drafts->open) {
        sheet_put(sheet, PEN(COLOUR_GOLD, 0, PEN_REVERSE), " Press %s to choose a %s ",
                  screen_key(screen, GAME_DRAFT).text,
                  display_offer_noun(board->content, &drafts->offer));
        sheet_put(sheet, pen, "%s",
                  board->ruleset.wave_trigger == TRIGGER_PULSE || board->state.waves.open_count > 0
                      ? ""
                      : " The next wave waits for you.");
    } else if (plays && board->building_pool.active == 0 && screen->tower_key_count > 0 &&
               !screen->overrides.gives_tasks) {
        sheet_put(sheet, INK(COLOUR_GOLD),
                  "Press %s to take a tower, then %s to build it by the route.",
                  screen_key(screen, GAME_TOWER_1).text, screen_key(screen, GAME_PLACE).text);
    } else if (plays && board->ruleset.ground == GROUND_ROAD && board->ruleset.piece_every > 0 &&
               board->state.waves.number == 0 && screen->kind == GAME_PLAYED) {
        sheet_put(sheet, pen,
                  "%s calls the first wave. Beating waves earns tiles, which grow the road.",
                  screen_key(screen, GAME_WAVE).text);
    } else if (board->ruleset.ground == GROUND_ROAD) {
        sheet_put(sheet, pen, "Route %d", routes.shortest_steps);
        if (routes.longest_steps > routes.shortest_steps) {
            sheet_put(sheet, pen, "-%d", routes.longest_steps);
        }
        sheet_put(sheet, pen, " steps. Enemy speed %d%%, health %d%%. ", routes.speed_pct,
                  routes.hp_pct);
        draw_wave_state(screen, sheet);
    } else {
        sheet_put(sheet, pen, "Route %d steps. ", routes.shortest_steps);
        draw_wave_state(screen, sheet);
    }
}

static void draw_status(const struct game_screen *screen, struct sheet *sheet, const char *caption)
{
    if (screen->window != WINDOW_NONE && screen->reply.text[0] == '\0') {
        return;
    }
    if (screen->reply.text[0] != '\0') {
        sheet_put(sheet, INK(screen->reply.ink), "%s", screen->reply.text);
    } else if (screen_shows_ghost(screen)) {
        draw_placement_status(screen, sheet);
    } else if (caption[0] != '\0') {
        sheet_put(sheet, INK(COLOUR_SKY), "%s", caption);
    } else if (!screen->overrides.is_live || !live_put_draft(screen, sheet)) {
        draw_guidance(screen, sheet);
    }
}

/* A message that is too long for its row ends at a word, with the key that shows all of it. */
static void put_message(const struct game_screen *screen, struct sheet *sheet, struct pen pen,
                        const char *text)
{
    if (canvas_measure(sheet->canvas, text) <= sheet->box.width) {
        sheet_put(sheet, pen, "%s", text);
        return;
    }
    struct display_text more;
    text_format(more.text, sizeof more.text, " ... %s reads on", screen_key(screen, GAME_LOG).text);
    const char *limit = canvas_after_head(
        sheet->canvas, text, sheet->box.width - canvas_measure(sheet->canvas, more.text));
    const char *end = limit;
    while (end > text && *end != ' ') {
        end--;
    }
    sheet_put(sheet, pen, "%.*s", (int)((end > text ? end : limit) - text), text);
    sheet_put(sheet, FAINT, "%s", more.text);
}

/* The latest; but a line of chat gives way only to a loss, a failure or a boss while it is new. */
static const struct log_line *shown_message(const struct game_screen *screen)
{
    const struct log_line *latest = message_log_latest(&screen->log);
    bool is_urgent = latest != NULL && (latest->ink == COLOUR_RED || latest->ink == COLOUR_PINK);
    bool has_new_chat =
        screen->chat.text[0] != '\0' &&
        screen->tick - screen->chat.tick < CHAT_TICKS * screen->pace.speed_pct / 100;
    return has_new_chat && !is_urgent && !screen->sent_pace.paused ? &screen->chat : latest;
}

void bottom_bar_draw(struct game_screen *screen, struct canvas *canvas, const char *overlay_caption)
{
    struct box box = screen->layout.bottom_bar;
    struct sheet sheet = {.canvas = canvas, .box = box};
    draw_status(screen, &sheet, overlay_caption);
    sheet_end(&sheet);
    if (screen->overrides.instructions != NULL) {
        struct pen pen = PEN(COLOUR_WHITE, COLOUR_DARK_VIOLET, PEN_BOLD);
        int32_t width = screen->layout.window.width;
        canvas_fill(canvas, (struct box){box.x - 1, box.y + 1, width, 2}, ' ', pen);
        canvas_paragraph(canvas, (struct box){box.x, box.y + 1, width - 2, 2}, pen,
                         screen->overrides.instructions);
        return;
    }
    const struct log_line *message = shown_message(screen);
    if (screen->hint[0] != '\0') {
        sheet_put(&sheet, INK(COLOUR_CYAN), "%s", screen->hint);
    } else if (overlay_caption[0] != '\0' && screen_shows_ghost(screen) &&
               screen->window == WINDOW_NONE) {
        sheet_put(&sheet, INK(COLOUR_SKY), "%s", overlay_caption);
    } else if (message != NULL) {
        bool is_fresh = screen->tick - message->tick < FRESH_MESSAGE_TICKS;
        put_message(screen, &sheet, INK(is_fresh ? message->ink : COLOUR_GREY), message->text);
    }
    sheet_end(&sheet);
    if (screen->window != WINDOW_NONE) {
        return;
    }
    if (screen->overrides.hints != NULL) {
        sheet_put(&sheet, INK(COLOUR_GREY), "%s", screen->overrides.hints);
    } else {
        key_hints_draw(screen, canvas, (struct point){box.x, box.y + 2});
    }
}
