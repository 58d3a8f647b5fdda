#include "view/game/pages/spawn.h"

#include <stdlib.h>

#include "base/memory.h"
#include "view/guide/enemy_facts.h"

enum {
    LIST_COLUMNS = 21,
    SQUAD_SIZE = 10,
};

static void press_spawn(struct game_screen *screen, struct key key)
{
    const struct content *content = screen_board(screen)->content;
    int32_t count = content->counts[SECTION_ENEMIES];
    bool is_squad = count > 0 && page_key_is(screen, key, GAME_WAVE);
    if (!is_squad && !page_press_list(screen, key, count, GAME_SEND)) {
        return;
    }
    const struct label *label = &content->enemies[screen->list.selected].label;
    struct command command = command_make(COMMAND_SPAWN, label->id, (struct point){0, 0});
    command.count = is_squad ? SQUAD_SIZE : 1;
    if (screen_issue(screen, &command)) {
        screen_reply(screen, COLOUR_CORAL, "Sent: %s x%d.", label->name, command.count);
        screen->page = PAGE_NONE;
    }
}

static void draw_spawn(struct game_screen *screen, struct canvas *canvas)
{
    static const struct key_hint hints[] = {
        {LIST_DOWN, "next"}, {LIST_BACK, "close"}, {LIST_CHOOSE, "send one"}};
    const struct content *content = screen_board(screen)->content;
    struct box box =
        page_window(screen, canvas, CANVAS_MIN_COLUMNS, CANVAS_MIN_ROWS, "Send enemies");
    screen->list.count = content->counts[SECTION_ENEMIES];
    if (screen->list.count == 0) {
        return;
    }
    struct list_item *items;
    MEMORY_NEW(items, screen->list.count);
    for (int32_t i = 0; i < screen->list.count; i++) {
        items[i].label = content->enemies[i].label.name;
    }
    list_draw(&screen->list, canvas, (struct box){box.x - 1, box.y, LIST_COLUMNS, box.height},
              items);
    free(items);
    struct sheet sheet = {
        .canvas = canvas,
        .box = {box.x + LIST_COLUMNS, box.y, box.width - LIST_COLUMNS, box.height}};
    enemy_title(&sheet, content, screen->list.selected, NONE);
    sheet_end(&sheet);
    enemy_facts(&sheet, content, screen->list.selected);
    struct point at = {page_hints(screen, canvas, hints, COUNT_OF(hints)),
                       screen->layout.foot.y + 2};
    keymap_draw_hints(&game_keymap, screen->settings, canvas, at,
                      &(struct key_hint){GAME_WAVE, "send ten"}, 1);
}

const struct page_kind spawn_page = {press_spawn, draw_spawn};
