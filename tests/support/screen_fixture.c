#include "support/screen_fixture.h"

#include <assert.h>
#include <stdlib.h>

#include "base/memory.h"
#include "bot/bot.h"
#include "core/game.h"
#include "support/shipped_content.h"
#include "view/game/state.h"

struct screen_fixture *screen_fixture_open(struct board *board, enum game_screen_kind kind)
{
    struct screen_fixture *fixture;
    MEMORY_NEW(fixture, 1);
    fixture->board = board;
    fixture->pace.speed_pct = 100;
    settings_init(&fixture->settings);
    fixture->screen = game_screen_new(kind, &fixture->settings);
    fixture->canvas.art = shipped_art();
    canvas_resize(&fixture->canvas, CANVAS_MIN_COLUMNS, CANVAS_MIN_ROWS);
    screen_fixture_catch_up(fixture);
    return fixture;
}

void screen_fixture_close(struct screen_fixture *fixture)
{
    game_screen_free(fixture->screen);
    canvas_free(&fixture->canvas);
    frame_free(&fixture->observer);
    frame_free(&fixture->frame);
    buffer_free(&fixture->text);
    free(fixture);
}

static void step(struct screen_fixture *fixture)
{
    game_step(fixture->board);
    frame_observe(&fixture->observer, fixture->board);
}

static void apply(struct screen_fixture *fixture, const struct command *command)
{
    enum refusal refusal = command_apply(fixture->board, command);
    frame_notes_count(&fixture->observer.notes, refusal);
    if (refusal == REFUSAL_NONE) {
        frame_observe(&fixture->observer, fixture->board);
    }
}

static void serve(struct screen_fixture *fixture, const struct game_request *request)
{
    struct hint hint;
    if (request->kind == GAME_REQUEST_COMMAND) {
        apply(fixture, &request->command);
    } else if (request->kind == GAME_REQUEST_PACE) {
        fixture->pace = request->pace;
    } else if (request->kind == GAME_REQUEST_STEP) {
        step(fixture);
    } else if (request->kind == GAME_REQUEST_HINT) {
        bool has_hint =
            bot_hint(game_screen_board(fixture->screen), game_screen_seat(fixture->screen), &hint);
        game_screen_hint(fixture->screen, has_hint ? &hint.command : NULL, hint.reason);
    } else if (request->kind == GAME_REQUEST_LEAVE) {
        fixture->has_left = true;
    } else if (request->kind == GAME_REQUEST_GUARD) {
        fixture->change = request->change;
    } else if (request->kind >= GAME_REQUEST_CURSOR) {
        fixture->to_host = *request;
    }
}

static void refresh(struct screen_fixture *fixture)
{
    if (fixture->story != NULL) {
        story_refresh(fixture->story, fixture->screen);
    }
    struct preview *preview = game_screen_take_preview(fixture->screen);
    if (preview != NULL) {
        preview_compute(preview);
        game_screen_give_preview(fixture->screen, preview);
    }
}

void screen_fixture_catch_up(struct screen_fixture *fixture)
{
    struct game_request request;
    while (game_screen_next_request(fixture->screen, &request)) {
        serve(fixture, &request);
    }
    frame_publish(&fixture->frame, &fixture->observer, fixture->board);
    game_screen_show(fixture->screen, &fixture->frame);
    refresh(fixture);
}

void screen_fixture_press(struct screen_fixture *fixture, struct key key)
{
    if (fixture->story == NULL || game_screen_has_window(fixture->screen) ||
        !story_press(fixture->story, fixture->screen, key)) {
        game_screen_press(fixture->screen, key);
    }
    if (fixture->lags) {
        refresh(fixture);
    } else {
        screen_fixture_catch_up(fixture);
    }
}

struct key screen_fixture_key_of(char character)
{
    return (struct key){.code = character == '\n'     ? INPUT_ENTER
                                : character == '\t'   ? INPUT_TAB
                                : character == '\033' ? INPUT_ESCAPE
                                                      : (uint32_t)character};
}

void screen_fixture_type(struct screen_fixture *fixture, const char *keys)
{
    for (; *keys != '\0'; keys++) {
        screen_fixture_press(fixture, screen_fixture_key_of(*keys));
    }
}

void screen_fixture_go_to(struct screen_fixture *fixture, int x, int y)
{
    struct point at = fixture->screen->cursor.at;
    for (int i = 0; i < abs(x - at.x); i++) {
        screen_fixture_type(fixture, x > at.x ? "l" : "h");
    }
    for (int i = 0; i < abs(y - at.y); i++) {
        screen_fixture_type(fixture, y > at.y ? "j" : "k");
    }
}

void screen_fixture_point(struct screen_fixture *fixture, uint32_t code, int x, int y)
{
    int offset = (int)(screen_fixture_glyphs(fixture, x, y) - fixture->canvas.glyphs);
    int columns = fixture->canvas.columns;
    screen_fixture_press(fixture, (struct key){code, {offset % columns + 1, offset / columns}});
}

void screen_fixture_turn_to(struct screen_fixture *fixture, int turn)
{
    assert(fixture->screen->cursor.tool == TOOL_BLOCK);
    while (fixture->screen->cursor.turn != turn) {
        screen_fixture_type(fixture, "r");
    }
}

void screen_fixture_run(struct screen_fixture *fixture, int ticks)
{
    for (int i = 0; i < ticks; i++) {
        step(fixture);
    }
    screen_fixture_catch_up(fixture);
}

const char *screen_fixture_look(struct screen_fixture *fixture)
{
    canvas_clear(&fixture->canvas);
    fixture->canvas.bell = false;
    game_screen_draw(fixture->screen, &fixture->canvas);
    buffer_truncate(&fixture->text, 0);
    canvas_to_text(&fixture->canvas, &fixture->text);
    return buffer_text(&fixture->text);
}

const struct glyph *screen_fixture_glyphs(struct screen_fixture *fixture, int x, int y)
{
    screen_fixture_look(fixture);
    const struct glyph *glyphs =
        viewport_glyphs(&fixture->screen->viewport, &fixture->canvas, (struct point){x, y});
    assert(glyphs != NULL);
    return glyphs;
}

const char *screen_fixture_cells(struct screen_fixture *fixture, int x, int y, int count)
{
    const struct glyph *glyphs = screen_fixture_glyphs(fixture, x, y);
    buffer_truncate(&fixture->text, 0);
    for (int i = 0; i < count * CELL_COLUMNS; i++) {
        buffer_append_byte(&fixture->text, (uint8_t)glyphs[i].character);
    }
    return buffer_text(&fixture->text);
}

struct key screen_fixture_any_key(uint32_t number)
{
    /* Enter and Esc come up more often, or little would be built and windows would stay open. */
    static const uint32_t others[] = {INPUT_ENTER,  INPUT_ENTER, INPUT_ENTER,   INPUT_ESCAPE,
                                      INPUT_ESCAPE, INPUT_CLICK, INPUT_DRAG,    INPUT_PAGE_DOWN,
                                      INPUT_END,    INPUT_HOVER, INPUT_RELEASE, 0x4E16};
    uint32_t count = GAME_ACTION_COUNT + COUNT_OF(others);
    uint32_t choice = number % count;
    uint32_t place = number / count;
    return (struct key){
        .code = choice < GAME_ACTION_COUNT ? game_keymap.bindings[choice].keys[0]
                                           : others[choice - GAME_ACTION_COUNT],
        .at = {(int32_t)(place % 90) - 2, (int32_t)(place / 90 % 30) - 2},
    };
}

bool screen_cursor_is_at(const struct canvas *canvas, const char *text)
{
    for (int i = 0; text[i] != '\0'; i++) {
        const struct glyph *glyph = canvas_at(canvas, canvas->cursor.x + i, canvas->cursor.y);
        if (glyph == NULL || glyph->character != (uint32_t)text[i]) {
            return false;
        }
    }
    return true;
}
