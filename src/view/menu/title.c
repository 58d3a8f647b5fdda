#include "view/menu/title.h"

#include <inttypes.h>
#include <stddef.h>
#include <string.h>

#include "base/text.h"

enum {
    LOGO_X = 5,
    LOGO_Y = 1,
    MOTTO_Y = 7,
    BODY_Y = 9,
    LIST_X = 1,
    LIST_COLUMNS = 23,
    FORT_X = 26,
};

static const struct binding bindings[] = {
    [TITLE_KEY_HALL] = {"hall", {'h'}, "go to the server's hall", ACTS_ONCE},
};

const struct keymap title_keymap = {"title", "The title", bindings, COUNT_OF(bindings)};

#define MOTTO "They only know the shortest way. Make it a long one."

static const struct {
    const char *label;
    const char *about;
} entries[TITLE_ENTRY_COUNT] = {
    [TITLE_CONTINUE] = {"Continue", "Go on from the very tick at which you left."},
    [TITLE_TUTORIAL] = {"Tutorial",
                        "New here? Learn towers, mazes, tiles and waves in ten minutes."},
    [TITLE_CAMPAIGN] =
        {"Campaign",
         "Drive them back from island to island, and meet every tower, enemy and commander."},
    [TITLE_NEW_GAME] = {"New game",
                        "Build a maze on an island, or lay the road itself, tile by tile."},
    [TITLE_DAILY] =
        {"Daily",
         "A commander and two twists, the same for everybody. You have one scored attempt."},
    [TITLE_PUZZLES] = {"Puzzles",
                       "The longest route with a few walls, or a wave held for the least gold."},
    [TITLE_LAB] = {"Lab",
                   "See how the enemy finds its way: step through a search, take a lesson, or "
                   "draw a map and play it."},
    [TITLE_MULTIPLAYER] = {"Multiplayer",
                           "Up to sixteen boards from one seed. Send monsters at your rivals; the "
                           "last base standing wins."},
    [TITLE_REPLAYS] = {"Replays",
                       "Watch any game that you finished, and take over where it went wrong."},
    [TITLE_PROGRESS] = {"Progress",
                        "Your commanders and ranks, achievements, and the best scores."},
    [TITLE_GUIDE] = {"Guide", "Every tower, enemy, boss and relic, with the numbers."},
    [TITLE_MODS] = {"Mods",
                    "Your own levels, and the towers, levels and maps that others have made."},
    [TITLE_OPTIONS] = {"Options", "Palette, effects, frame rate, mouse and keys."},
    [TITLE_QUIT] = {"Quit", "The walls will keep until you are back."},
};

/* A '#' is a stone, two columns wide like a cell of the board. */
static const char *const logo[] = {
    "###  #### ###   ##  #  # ###  #####", "#  # #    #  # #  # #  # #  #   #  ",
    "###  ###  #  # #  # #  # ###    #  ", "# #  #    #  # #  # #  # #  #   #  ",
    "#  # #### ###   ##   ##  ###    #  ",
};

/* The colour of each row of the logo. */
static const enum colour logo_inks[COUNT_OF(logo)] = {
    COLOUR_YELLOW, COLOUR_GOLD, COLOUR_ORANGE, COLOUR_CORAL, COLOUR_RED,
};

static const char *const fort[] = {
    "      .           *             |>>>     .     (    ",
    "  *             . - ~ - .       |                   ",
    "            . '           ' n_n_|_n_n         *     ",
    "      f7  .             n_n_n  ___  n_n_n   .       ",
    "         o              |C* | |@@@| | A=|           ",
    "   __                   |___|_n_n_n_|___|     /\\    ",
    "  /&&\\   \\|/     <------| | |  _._  | | |    /  \\/\\ ",
    "  \\&&/  - * -         __|___|_|###|_|___|__ /   /  \\",
    "  /  \\ b8 g4 g  r6  _/  ##  > > > ^   YYYY \\__ YYY  ",
    ">>> >   >   >   >   > v ##  ^ ##  F:  YYYYYY  \\_YYY ",
    "~~~~~~          V:    > >   ^ ##          ~~~~~~~~~~",
};

/* For each character of the fort, the letter of its pen in `fort_pens`. */
static const char *const fort_pen_letters[COUNT_OF(fort)] = {
    "      .           .             sSSS     .     y    ",
    "  .             o o o o o       s                   ",
    "            o o           o sssssssss         .     ",
    "      ee  o             ssssskkkkkkksssss   .       ",
    "         y              kCCkkkkBBBkkkkAAk           ",
    "   vv                   kkkkkkkkkkkkkkkkk     ..    ",
    "  vvvv   ooo     yyyyyyykkkkkkkkkkkkkkkkk    .  ... ",
    "  vvvv  o y o         sskkkkkkkoookkkkkkkss .   .  .",
    "  v  v ee gg ee bb  ss__##__rrrrrrrr__tttt_sss ttt  ",
    "SSrrrrrrrrrrrrrrrrrrrrrr##__rr##__FF__tttttt__ssttt ",
    "wwwwww__________VV____rrrrrrrr##__________wwwwwwwwww",
};

static const struct {
    char letter;
    struct pen pen;
} fort_pens[] = {
    {'.', {COLOUR_GREY, COLOUR_DEFAULT, 0}},
    {'s', {COLOUR_SILVER, COLOUR_DEFAULT, 0}},
    {'k', {COLOUR_WHITE, COLOUR_BAR, 0}},
    {'_', {COLOUR_DEFAULT, COLOUR_GROUND, 0}},
    {'#', {COLOUR_STONE, COLOUR_MASONRY, 0}},
    {'r', {COLOUR_CREAM, COLOUR_ROUTE, 0}},
    {'t', {COLOUR_PINE, COLOUR_GROUND, 0}},
    {'w', {COLOUR_SURF, COLOUR_DARK_BLUE, 0}},
    {'y', {COLOUR_YELLOW, COLOUR_DEFAULT, PEN_BOLD}},
    {'o', {COLOUR_ORANGE, COLOUR_DEFAULT, 0}},
    {'e', {COLOUR_SCARLET, COLOUR_CREAM, PEN_REVERSE}},
    {'g', {COLOUR_LIME, COLOUR_BLACK, PEN_REVERSE}},
    {'b', {COLOUR_SKY, COLOUR_BLACK, PEN_REVERSE}},
    {'v', {COLOUR_VIOLET, COLOUR_DEFAULT, PEN_BOLD}},
    {'S', {COLOUR_RED, COLOUR_DEFAULT, PEN_BOLD}},
    {'A', {COLOUR_KHAKI, COLOUR_BAR, PEN_BOLD}},
    {'B', {COLOUR_GOLD, COLOUR_DARK_BROWN, PEN_BOLD}},
    {'C', {COLOUR_ORANGE, COLOUR_BAR, PEN_BOLD}},
    {'F', {COLOUR_SKY, COLOUR_MASONRY, PEN_BOLD}},
    {'V', {COLOUR_GREEN, COLOUR_MASONRY, PEN_BOLD}},
};

void title_draw_logo(struct canvas *canvas, struct box area)
{
    int32_t left = area.x + LOGO_X;
    int32_t top = area.y + LOGO_Y;
    for (int32_t y = 0; y < COUNT_OF(logo); y++) {
        struct pen stone = PEN(logo_inks[y], COLOUR_DARK_BROWN, PEN_REVERSE);
        for (int32_t x = 0; logo[y][x] != '\0'; x++) {
            if (logo[y][x] == '#') {
                /* The joints alternate from row to row, like brickwork. */
                canvas_text(canvas, left + 2 * x, top + y, stone, (x + y) % 2 == 0 ? "__" : "_|");
            }
        }
    }
}

static void draw_fort(struct canvas *canvas, int32_t left, int32_t top)
{
    for (int32_t y = 0; y < COUNT_OF(fort); y++) {
        for (int32_t x = 0; fort[y][x] != '\0'; x++) {
            for (int32_t i = 0; i < COUNT_OF(fort_pens); i++) {
                if (fort_pens[i].letter == fort_pen_letters[y][x]) {
                    canvas_put(canvas, left + x, top + y, (uint32_t)fort[y][x], fort_pens[i].pen);
                }
            }
        }
    }
}

void title_init(struct title_menu *menu, const char *player)
{
    menu->page = (struct page){.subtitle = player != NULL ? player : "version " PACKAGE_VERSION,
                               .items = menu->items,
                               .list.count = TITLE_ENTRY_COUNT,
                               .choose_hint = "choose",
                               .own_keymap = &title_keymap,
                               .back_hint = "quit"};
    for (int32_t i = 0; i < TITLE_ENTRY_COUNT; i++) {
        menu->items[i] = (struct list_item){.label = entries[i].label};
    }
}

void title_set_saves(struct title_menu *menu, int32_t count, int32_t wave)
{
    if (count > 1) {
        text_format(menu->saves, sizeof menu->saves, "%" PRId32 " saves", count);
    } else {
        text_format(menu->saves, sizeof menu->saves, "wave %" PRId32, wave);
    }
    menu->items[TITLE_CONTINUE].detail = count > 0 ? menu->saves : "";
    menu->items[TITLE_CONTINUE].dimmed = count == 0;
}

void title_set_mods(struct title_menu *menu, int32_t used_count, bool changes_rules,
                    int32_t left_out_count)
{
    struct buffer note = {0};
    if (used_count > 0 && changes_rules) {
        buffer_printf(&note, "%" PRId32 " %s on, so new games do not rank.", used_count,
                      used_count == 1 ? "mod is" : "mods are");
    }
    if (left_out_count > 0) {
        buffer_printf(&note, "%s%" PRId32 " %s not load: see Mods.", note.length > 0 ? " " : "",
                      left_out_count, left_out_count == 1 ? "mod does" : "mods do");
    }
    text_copy(menu->mods_note, sizeof menu->mods_note, buffer_text(&note));
    buffer_free(&note);
    text_format(menu->mods, sizeof menu->mods, "%" PRId32 " on", used_count);
    menu->items[TITLE_MODS].detail = used_count > 0 ? menu->mods : "";
}

bool title_offers_return(const struct title_menu *menu)
{
    return menu->server.has_match && menu->server.offers_return;
}

void title_set_server(struct title_menu *menu, struct title_server server)
{
    menu->server = server;
    menu->page.own_hint = (struct key_hint){TITLE_KEY_HALL, server.hall != NULL ? "hall" : NULL};
    struct list_item *item = &menu->items[TITLE_MULTIPLAYER];
    *item = (struct list_item){.label = entries[TITLE_MULTIPLAYER].label};
    if (title_offers_return(menu)) {
        item->label = "Return to match";
    } else if (server.hall != NULL) {
        text_format(menu->online, sizeof menu->online, "%" PRId32 " on", server.hall->online_count);
        item->detail = server.hall->state == HALL_RECONNECTING ? "no answer" : menu->online;
    }
    if (server.hall != NULL) {
        menu->page.subtitle = server.hall->name;
    }
}

static const char *about_selection(const struct title_menu *menu)
{
    int32_t entry = menu->page.list.selected;
    if (entry == TITLE_MULTIPLAYER && title_offers_return(menu)) {
        return "Take your seat again.";
    }
    if (entry == TITLE_MULTIPLAYER && menu->server.hall != NULL) {
        return "See who is on. Find a match in one key, watch a game, or talk.";
    }
    return entries[entry].about;
}

/* As much of the first line of a text as fits. */
static void draw_line(struct canvas *canvas, int32_t row, struct pen pen, const char *text)
{
    static const char more[] = "...";
    struct box area = page_area(canvas);
    char line[MOTD_BYTES];
    text_format(line, sizeof line, "%.*s", (int)strcspn(text, "\n"), text);
    if (canvas_measure(canvas, line) > area.width) {
        const char *end = canvas_after_head(canvas, text, area.width - (int32_t)sizeof more);
        text_format(line, sizeof line, "%.*s%s", (int)(end - text), text, more);
    }
    canvas_text_centred(canvas, area, row, pen, line);
}

/* Under the logo: the motto or what replaces it, and any news of the player's match. */
static void draw_notes(const struct title_menu *menu, struct canvas *canvas)
{
    const struct title_server *server = &menu->server;
    char news[MOTD_BYTES] = "";
    if (server->has_match) {
        text_copy(news, sizeof news,
                  server->hall != NULL
                      ? "Your match is still running, and your seat is kept for you."
                      : "You left a match. Your seat is kept for as long as it runs.");
    } else if (server->result != NULL && server->result[0] != '\0') {
        text_format(news, sizeof news, "Your last match: %s", server->result);
    }
    int32_t row = MOTTO_Y;
    if (news[0] != '\0') {
        draw_line(canvas, row++, BOLD(COLOUR_YELLOW), news);
    }
    if (menu->mods_note[0] != '\0') {
        draw_line(canvas, row, BOLD(COLOUR_YELLOW), menu->mods_note);
    } else if (server->hall != NULL && server->hall->motd[0] != '\0') {
        draw_line(canvas, row, INK(COLOUR_KHAKI), server->hall->motd);
    } else if (row == MOTTO_Y) {
        draw_line(canvas, row, INK(COLOUR_TAN), MOTTO);
    }
}

void title_draw(struct title_menu *menu, const struct settings *settings, struct canvas *canvas)
{
    struct page *page = &menu->page;
    page->help = about_selection(menu);
    if (menu->server.hall != NULL && !title_offers_return(menu)) {
        text_format(menu->hall_label, sizeof menu->hall_label, "Hall (%s)",
                    keymap_label(&title_keymap, settings, TITLE_KEY_HALL).text);
        menu->items[TITLE_MULTIPLAYER].label = menu->hall_label;
    }
    struct box area = page_area(canvas);
    title_draw_logo(canvas, area);
    draw_notes(menu, canvas);
    draw_fort(canvas, area.x + FORT_X, area.y + BODY_Y);
    list_draw(&page->list, canvas,
              (struct box){area.x + LIST_X, area.y + BODY_Y, LIST_COLUMNS, TITLE_ENTRY_COUNT},
              page->items);
    page_draw_foot(page, settings, canvas,
                   (struct box){area.x + LIST_X + LIST_COLUMNS, area.y + BODY_Y,
                                area.width - LIST_X - LIST_COLUMNS, COUNT_OF(fort)});
    canvas_text_right(canvas, area.x + area.width - 2, area.y + area.height - 1, INK(COLOUR_GREY),
                      page->subtitle);
}
