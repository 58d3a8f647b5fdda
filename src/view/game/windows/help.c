/* The help window explains what is under the cursor and lists the keys. It leads to the guide. */
#include "base/integer.h"
#include "view/common/display_text.h"
#include "view/common/sprite.h"
#include "view/game/panels/panels.h"
#include "view/game/windows/window.h"
#include "view/guide/describe.h"

enum {
    KEY_COLUMNS = 3,
    KEY_NAME_COLUMNS = 6,
    LEGEND_COLUMNS = 15,
};

/* The entry of the guide that the cursor points to. Its index is NONE over bare terrain. */
struct help_topic {
    enum section section;
    int32_t index;
};

static struct help_topic topic_at_cursor(const struct game_screen *screen)
{
    const struct board *board = screen_board(screen);
    const struct cursor *cursor = &screen->cursor;
    const struct building *building = board_building_at(board, cursor->at);
    int32_t enemy = enemy_shown_in_cell(board, cursor->at);
    if (cursor_holds_piece(cursor)) {
        return (struct help_topic){cursor_piece_section(cursor), cursor->index};
    }
    for (int32_t seat = 0; board->ruleset.is_coop && seat < board_party_size(board); seat++) {
        if (point_equal(board_member(board, seat)->captain.at, cursor->at)) {
            return (struct help_topic){GUIDE_COOP, COOP_CAPTAINS};
        }
    }
    for (int32_t i = 0; i < board->state.party.chest_count; i++) {
        if (point_equal(board->state.party.chests[i].at, cursor->at)) {
            return (struct help_topic){GUIDE_COOP, COOP_CHESTS};
        }
    }
    if (enemy != NONE) {
        return (struct help_topic){SECTION_ENEMIES, board->enemies.records[enemy].kind};
    }
    if (cursor->tool == TOOL_BUILDING && screen_shows_ghost(screen)) {
        return (struct help_topic){SECTION_BUILDINGS, cursor->index};
    }
    return (struct help_topic){SECTION_BUILDINGS, building != NULL ? building->kind : NONE};
}

static void put_legend(struct sheet *sheet, struct sprite sprite, const char *name)
{
    if (sheet->column + LEGEND_COLUMNS > sheet->box.width) {
        sheet_end(sheet);
    }
    sheet_sprite(sheet, sprite);
    sheet_put(sheet, PLAIN, " ");
    sheet_field(sheet, PLAIN, name, LEGEND_COLUMNS - CELL_COLUMNS - 1, sheet->box.width);
}

static void put_coop_legend(struct sheet *sheet)
{
    static const struct {
        struct captain_look look;
        const char *name;
    } captains[] = {
        {{.is_own = true}, "You"},
        {{.seat = 1}, "A friend"},
        {{.seat = 1, .is_down = true}, "Down"},
    };
    for (int32_t i = 0; i < COUNT_OF(captains); i++) {
        put_legend(sheet, sprite_of_captain(&captains[i].look), captains[i].name);
    }
    put_legend(sheet, sprite_of_friends_cursor(1), "A cursor");
    put_legend(sheet, sprite_of_chest(), "Chest");
}

static void write_legend(struct sheet *sheet, const struct board *board)
{
    const struct content *content = board->content;
    if (board->ruleset.is_coop) {
        put_coop_legend(sheet);
    }
    static const enum terrain shown[] = {TERRAIN_SPAWN, TERRAIN_BASE,   TERRAIN_ROCK,
                                         TERRAIN_TREES, TERRAIN_QUARRY, TERRAIN_CRYSTAL};
    const struct canvas *canvas = sheet->canvas;
    for (int32_t i = 0; i < COUNT_OF(shown); i++) {
        put_legend(sheet, sprite_of_terrain(canvas, shown[i], (struct point){0, 0}),
                   display_terrain_name(shown[i]));
    }
    put_legend(sheet, sprite_of_route(canvas, EAST), "Route");
    put_legend(sheet, sprite_of_flight(), "Flyers' way");
    put_legend(sheet, sprite_of_danger(canvas), "Boss's move");
    put_legend(sheet, sprite_of_rubble(), "Rubble");
    put_legend(sheet, (struct sprite){{'i', ' '}, INK(COLOUR_KHAKI)}, "Worker");
    put_legend(sheet, (struct sprite){{'A', ':'}, PEN(COLOUR_KHAKI, COLOUR_MASONRY, PEN_BOLD)},
               "Tower");
    if (content->counts[SECTION_ENEMIES] > 0) {
        static const struct {
            struct enemy_look look;
            const char *name;
        } enemies[] = {
            {{.hp = 1, .max_hp = 1}, "Enemy"},
            {{.hp = 1, .max_hp = 2}, "Half health"},
            {{.hp = 1, .max_hp = 1, .others = 1}, "Crowd"},
            {{.hp = 1, .max_hp = 1, .elite = true}, "Elite"},
            {{.hp = 1, .max_hp = 1, .shielded = true}, "Shielded"},
            {{.hp = 1, .max_hp = 1, .hidden = true}, "Hidden"},
        };
        for (int32_t i = 0; i < COUNT_OF(enemies); i++) {
            put_legend(sheet, sprite_of_enemy(canvas, content, &enemies[i].look), enemies[i].name);
        }
        for (int32_t i = 0; i < content->counts[SECTION_STATUSES]; i++) {
            struct enemy_look look = {.hp = 1, .max_hp = 1, .statuses = 1U << i};
            put_legend(sheet, sprite_of_enemy(canvas, content, &look),
                       content->statuses[i].label.name);
        }
    }
    sheet_end(sheet);
}

static void write_enemy(struct sheet *sheet, const struct board *board, int32_t slot)
{
    const struct enemy *enemy = &board->enemies.records[slot];
    details_draw_enemy(sheet, board, slot);
    describe_enemy(sheet, board->content, enemy->kind);
    if (enemy->trait != NONE) {
        describe_trait(sheet, board->content, enemy->trait);
    }
    for (int32_t i = 0; i < board->content->counts[SECTION_STATUSES]; i++) {
        if (enemy_has_status(enemy, i)) {
            describe_status(sheet, board->content, i);
        }
    }
}

static void write_topic(const struct game_screen *screen, struct sheet *sheet)
{
    const struct board *board = screen_board(screen);
    struct point at = screen->cursor.at;
    struct help_topic topic = topic_at_cursor(screen);
    if (topic.index == NONE) {
        const struct cell *cell = board_cell(board, at);
        if (cell->terrain != TERRAIN_GROUND || cell->rubble_until_id != 0) {
            details_draw_terrain(sheet, board, at);
        }
        write_legend(sheet, board);
    } else if (topic.section == GUIDE_COOP) {
        describe_coop(sheet, board->content, (enum coop_topic)topic.index);
    } else if (topic.section == SECTION_ENEMIES) {
        write_enemy(sheet, board, enemy_shown_in_cell(board, at));
    } else if (topic.section == SECTION_BUILDINGS) {
        const struct building *building = board_building_at(board, at);
        bool is_built = building != NULL && building->kind == topic.index;
        struct tower_site site = {topic.index, is_built ? building->tier : 0, at,
                                  is_built ? building->owner : screen->seat};
        if (board->content->buildings[site.kind].tiers[site.tier].weapon.attack != ATTACK_NONE) {
            describe_site(sheet, board, &site);
        }
        describe_building(sheet, board->content, topic.index, is_built ? building->tier : NONE);
    } else {
        sheet_heading(sheet, content_label(board->content, topic.section, topic.index)->name);
        describe_choice(sheet, board->content, topic.section, topic.index);
    }
}

static void write_key(const struct game_screen *screen, struct sheet *sheet,
                      const struct keymap *keymap, int32_t action)
{
    int32_t width = int_max(1, sheet->box.width / KEY_COLUMNS);
    struct key_label label = keymap_label(keymap, screen->settings, action);
    const char *help = keymap->bindings[action].help;
    if (keymap == &game_keymap && screen_allows(screen, GAME_WALK)) {
        help = action == GAME_WAVE    ? "vote for a wave"
               : action == GAME_PAUSE ? "vote to pause"
                                      : help;
    }
    sheet->column = (sheet->column + width - 1) / width * width;
    if (sheet->column + KEY_NAME_COLUMNS + canvas_measure(sheet->canvas, help) > sheet->box.width) {
        sheet_end(sheet);
    }
    sheet_put(sheet, BOLD(COLOUR_GOLD), "%-*s ", KEY_NAME_COLUMNS - 1, label.text);
    sheet_put(sheet, PLAIN, "%s ", help);
}

/* Lists the movement keys a set at a time: "Up/Right/Down/Left k/l/j/h". */
static void write_move_keys(const struct game_screen *screen, struct sheet *sheet)
{
    for (int32_t set = 0; set < KEYS_PER_ACTION; set++) {
        const char *gap = "";
        for (int32_t action = GAME_UP; action <= GAME_LEFT; action++) {
            uint32_t keys[KEYS_PER_ACTION];
            if (set < keymap_keys(&game_keymap, screen->settings, action, keys)) {
                char name[KEY_NAME_BYTES];
                key_to_text(keys[set], name, sizeof name);
                sheet_put(sheet, BOLD(COLOUR_GOLD), "%s%s", gap, name);
                gap = "/";
            }
        }
        sheet_put(sheet, PLAIN, "%s", gap[0] != '\0' ? " " : "");
    }
}

static void write_keys(const struct game_screen *screen, struct sheet *sheet)
{
    write_move_keys(screen, sheet);
    sheet_flow(sheet, PLAIN, "move  ");
    for (enum game_action action = GAME_JUMP_UP; action <= GAME_JUMP_LEFT; action++) {
        sheet_flow(sheet, BOLD(COLOUR_GOLD), "%s ", screen_key(screen, action).text);
    }
    sheet_flow(sheet, PLAIN, "jump five  ");
    if (screen_allows(screen, GAME_TOWER_1)) {
        sheet_flow(sheet, BOLD(COLOUR_GOLD), "%s-%s ", screen_key(screen, GAME_TOWER_1).text,
                   screen_key(screen, GAME_TOWER_1 + TOWER_KEY_COUNT - 1).text);
        sheet_flow(sheet, PLAIN, "towers");
    }
    sheet_end(sheet);
    for (enum game_action action = GAME_WALL; action < GAME_CONFIRM; action++) {
        if (screen_allows(screen, action) && action != GAME_PREVIOUS) {
            write_key(screen, sheet, &game_keymap, (int32_t)action);
        }
    }
    for (int32_t i = 0; screen->overrides.keys != NULL && i < screen->overrides.keys->count; i++) {
        write_key(screen, sheet, screen->overrides.keys, i);
    }
    sheet_paragraph(sheet, PLAIN, "");
    if (screen->settings->mouse && screen_allows(screen, GAME_PLACE)) {
        sheet_flow(sheet, BOLD(COLOUR_GOLD), "Mouse ");
        sheet_paragraph(sheet, PLAIN,
                        screen_allows(screen, GAME_WALK)
                            ? "click to build or select, drag a wall, right-click to cancel or walk"
                            : "click to build or select, drag a wall, right-click to cancel");
    }
}

static void write_help(const struct game_screen *screen, struct sheet *sheet)
{
    write_topic(screen, sheet);
    sheet_end(sheet);
    write_keys(screen, sheet);
}

static void press_help(struct game_screen *screen, struct key key)
{
    if (!window_key_is(screen, key, GAME_NEXT)) {
        window_press_text(screen, key, GAME_HELP);
        return;
    }
    struct help_topic topic = topic_at_cursor(screen);
    screen->guide = (struct guide){.content = screen_board(screen)->content};
    guide_turn_to(&screen->guide, topic.section, int_max(0, topic.index));
    screen_open_window(screen, WINDOW_GUIDE);
}

static void draw_help(struct game_screen *screen, struct canvas *canvas)
{
    int32_t x = window_draw_text(screen, canvas, CANVAS_MIN_COLUMNS, "Help", write_help);
    window_draw_game_hint(screen, canvas, x, GAME_NEXT, "open the guide");
}

const struct window_kind help_window = {press_help, draw_help};

static void press_guide(struct game_screen *screen, struct key key)
{
    if (!guide_press(&screen->guide, screen->settings, key)) {
        screen->window = WINDOW_NONE;
    }
}

static void draw_guide(struct game_screen *screen, struct canvas *canvas)
{
    guide_draw(&screen->guide, screen->settings, canvas);
}

const struct window_kind guide_window = {press_guide, draw_guide};
