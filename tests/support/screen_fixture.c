#include "support/screen_fixture.h"

#include <assert.h>
#include <stdlib.h>

#include "base/memory.h"
#include "bot/bot.h"
#include "core/game.h"
#include "view/game/state.h"

struct desk *desk_open(struct board *board, enum game_form form)
{
    struct desk *desk;
    MEMORY_NEW(desk, 1);
    desk->board = board;
    desk->pace.speed_pct = 100;
    settings_init(&desk->settings);
    desk->screen = game_screen_new(form, &desk->settings);
    canvas_resize(&desk->canvas, CANVAS_MIN_COLUMNS, CANVAS_MIN_ROWS);
    desk_catch_up(desk);
    return desk;
}

void desk_close(struct desk *desk)
{
    game_screen_free(desk->screen);
    canvas_free(&desk->canvas);
    frame_free(&desk->observer);
    frame_free(&desk->frame);
    buffer_free(&desk->text);
    free(desk);
}

static void step(struct desk *desk)
{
    game_step(desk->board);
    frame_observe(&desk->observer, desk->board);
}

static void obey(struct desk *desk, const struct command *command)
{
    enum refusal refusal = command_apply(desk->board, command);
    desk->observer.notes.commands_done++;
    if (refusal == REFUSAL_NONE) {
        frame_observe(&desk->observer, desk->board);
    } else {
        desk->observer.notes.commands_refused++;
        desk->observer.notes.last_refusal = refusal;
    }
}

static void serve(struct desk *desk, const struct game_request *request)
{
    struct hint hint;
    if (request->kind == GAME_REQUEST_COMMAND) {
        obey(desk, &request->command);
    } else if (request->kind == GAME_REQUEST_PACE) {
        desk->pace = request->pace;
    } else if (request->kind == GAME_REQUEST_STEP) {
        step(desk);
    } else if (request->kind == GAME_REQUEST_HINT) {
        bool has_hint = bot_hint(game_screen_board(desk->screen), &hint);
        game_screen_hint(desk->screen, has_hint ? &hint.command : NULL, hint.reason);
    } else if (request->kind == GAME_REQUEST_LEAVE) {
        desk->has_left = true;
    }
}

static void refresh(struct desk *desk)
{
    if (desk->coach != NULL) {
        coach_refresh(desk->coach, desk->screen);
    }
    struct preview *preview = game_screen_take_preview(desk->screen);
    if (preview != NULL) {
        preview_compute(preview);
        game_screen_give_preview(desk->screen, preview);
    }
}

void desk_catch_up(struct desk *desk)
{
    struct game_request request;
    while (game_screen_next_request(desk->screen, &request)) {
        serve(desk, &request);
    }
    frame_publish(&desk->frame, &desk->observer, desk->board);
    game_screen_show(desk->screen, &desk->frame);
    refresh(desk);
}

void desk_press(struct desk *desk, struct key key)
{
    if (desk->coach == NULL || game_screen_is_busy(desk->screen) ||
        !coach_press(desk->coach, desk->screen, key)) {
        game_screen_press(desk->screen, key);
    }
    if (desk->lags) {
        refresh(desk);
    } else {
        desk_catch_up(desk);
    }
}

void desk_type(struct desk *desk, const char *keys)
{
    for (; *keys != '\0'; keys++) {
        uint32_t code = *keys == '\n'     ? INPUT_ENTER
                        : *keys == '\t'   ? INPUT_TAB
                        : *keys == '\033' ? INPUT_ESCAPE
                                          : (uint32_t)*keys;
        desk_press(desk, (struct key){.code = code});
    }
}

void desk_go_to(struct desk *desk, int x, int y)
{
    struct point at = desk->screen->hand.cursor;
    for (int i = 0; i < abs(x - at.x); i++) {
        desk_type(desk, x > at.x ? "l" : "h");
    }
    for (int i = 0; i < abs(y - at.y); i++) {
        desk_type(desk, y > at.y ? "j" : "k");
    }
}

void desk_run(struct desk *desk, int ticks)
{
    for (int i = 0; i < ticks; i++) {
        step(desk);
    }
    desk_catch_up(desk);
}

const char *desk_look(struct desk *desk)
{
    canvas_clear(&desk->canvas);
    desk->canvas.bell = false;
    game_screen_draw(desk->screen, &desk->canvas);
    buffer_truncate(&desk->text, 0);
    canvas_to_text(&desk->canvas, &desk->text);
    return buffer_text(&desk->text);
}

const struct glyph *desk_glyphs(struct desk *desk, int x, int y)
{
    desk_look(desk);
    const struct glyph *glyphs =
        viewport_glyphs(&desk->screen->viewport, &desk->canvas, (struct point){x, y});
    assert(glyphs != NULL);
    return glyphs;
}

const char *desk_cells(struct desk *desk, int x, int y, int count)
{
    const struct glyph *glyphs = desk_glyphs(desk, x, y);
    buffer_truncate(&desk->text, 0);
    for (int i = 0; i < count * CELL_COLUMNS; i++) {
        buffer_append_byte(&desk->text, (uint8_t)glyphs[i].character);
    }
    return buffer_text(&desk->text);
}

struct key desk_any_key(uint32_t number)
{
    /* Enter and Esc come up more often, or little would be built and pages would stay open. */
    static const uint32_t others[] = {INPUT_ENTER,  INPUT_ENTER, INPUT_ENTER, INPUT_ESCAPE,
                                      INPUT_ESCAPE, INPUT_CLICK, INPUT_DRAG,  INPUT_PAGE_DOWN,
                                      INPUT_END,    0x4E16};
    uint32_t count = GAME_ACTION_COUNT + COUNT_OF(others);
    uint32_t choice = number % count;
    uint32_t place = number / count;
    return (struct key){
        .code = choice < GAME_ACTION_COUNT ? game_keymap.bindings[choice].keys[0]
                                           : others[choice - GAME_ACTION_COUNT],
        .at = {(int32_t)(place % 90) - 2, (int32_t)(place / 90 % 30) - 2},
    };
}
