#include "view/versus/primer.h"

#include <string.h>

#include "view/game/keys.h"
#include "view/versus/match_view.h"
#include "view/widgets/page.h"

enum {
    RING_X = 52,
    RING_Y = 3,
    RULES_X = 2,
    RULES_Y = 13,
    RULE_X = 11,
};

/* clang-format off */
static const char *const ring[] = {
    " ~~~~~~    g g   ~~~~~~ ",
    "~  @@  ~ ------>~  @@  ~",
    " ~ you~          ~~~~~~ ",
    "   ^                | r ",
    " b |                v r ",
    " ~~~~~~          ~~~~~~ ",
    "~  @@  ~<------ ~  @@  ~",
    " ~~~~~~    s s   ~~~~~~ ",
};
/* clang-format on */

static struct pen pen_of(char character)
{
    if (character == '@') {
        return PEN(COLOUR_BLACK, COLOUR_GOLD, 0);
    }
    if (strchr("grsb", character) != NULL) {
        return PEN(COLOUR_CORAL, COLOUR_DEFAULT, PEN_BOLD);
    }
    if (strchr("you", character) != NULL) {
        return PEN(COLOUR_WHITE, COLOUR_DEFAULT, PEN_BOLD);
    }
    return INK(character == '~' ? COLOUR_BLUE : COLOUR_GREY);
}

void primer_draw_ring(struct canvas *canvas)
{
    struct box area = page_area(canvas);
    for (int32_t y = 0; y < COUNT_OF(ring); y++) {
        for (int32_t x = 0; ring[y][x] != '\0'; x++) {
            canvas_put(canvas, area.x + RING_X + x, area.y + RING_Y + y, (uint8_t)ring[y][x],
                       pen_of(ring[y][x]));
        }
    }
}

void primer_draw_rules(const struct settings *settings, struct canvas *canvas)
{
    static const char *const rules[][2] = {
        {"RING", "Each has an island of their own, one target and one attacker."},
        {"PULSE", "It pays your income and brings a wave, with all that was sent."},
        {"SENDS", "Cheap ones raise your income. Heavy ones lower it, and hurt."},
        {"LEAKS", "Each one that gets through pays you gold. The last base wins."},
        {"KEYS", ""},
    };
    struct box area = page_area(canvas);
    struct point at = {area.x + RULE_X, area.y + RULES_Y - 1};
    for (int32_t i = 0; i < COUNT_OF(rules); i++) {
        at.y++;
        canvas_text(canvas, area.x + RULES_X, at.y, PEN(COLOUR_GOLD, COLOUR_DEFAULT, PEN_BOLD),
                    rules[i][0]);
        canvas_text(canvas, at.x, at.y, INK(COLOUR_SILVER), rules[i][1]);
    }
    const struct key_hint hints[] = {
        {VERSUS_WATCH_NEXT, "watch a rival"}, {VERSUS_SCORES, "scores"}, {VERSUS_CHAT, "chat"}};
    at.x = keymap_draw_hints(&game_keymap, settings, canvas, at,
                             &(struct key_hint){GAME_SEND, "send"}, 1);
    keymap_draw_hints(&versus_keymap, settings, canvas, at, hints, COUNT_OF(hints));
}
