#include "ui/menu/new_game.h"

#include <inttypes.h>

#include "base/text.h"
#include "cli/game_options.h"
#include "core/game.h"
#include "store/content_files.h"
#include "ui/play.h"
#include "view/common/map_thumbnail.h"
#include "view/widgets/page.h"

enum row {
    ROW_START,
    ROW_MODE,
    ROW_DIFFICULTY,
    ROW_GROUND, /* the map, or in tiles mode the world */
    ROW_LENGTH,
    ROW_SEED,
    ROW_COUNT,
};

enum {
    VALUE_BYTES = 64,
    DECIMAL = 10,
    PICTURE_X = 49,
    PICTURE_Y = 3,
    PICTURE_COLUMNS = 30,
    PICTURE_ROWS = 12,
};

static const char *const difficulty_abouts[DIFFICULTY_COUNT] = {
    "Room for mistakes. A good place to start.",
    "A plain row of towers will not last. A good maze will.",
    "Every coin and every step of the route counts.",
};

struct form {
    struct content_loader loader;
    struct file_list maps;
    int32_t map;         /* from 1 among `maps`; 0 for an island made from the seed */
    bool is_typing_seed; /* if not, a digit starts a new one */
    struct setup setup;  /* as chosen */
    struct setup shown;  /* the same, prepared; with no map if it cannot be */
    struct page page;
    struct list_item items[ROW_COUNT];
    char values[ROW_COUNT][VALUE_BYTES];
};

static void prepare(struct form *form)
{
    struct error *error = &form->page.error;
    map_free(&form->setup.map);
    setup_free(&form->shown);
    bool has_file = form->map > 0 && map_use_in(form->setup.mode) != MAP_FOR_ROADS;
    if (has_file &&
        !map_files_read(form->maps.paths[form->map - 1], MAP_FOR_GAME, &form->setup.map, error)) {
        return;
    }
    form->shown = setup_copy(&form->setup);
    if (!game_prepare(&form->shown, &form->loader.content, error)) {
        setup_free(&form->shown);
    }
}

static void set_row(struct form *form, enum row row, const char *label, const char *value)
{
    bool is_chosen = form->page.list.selected == (int32_t)row;
    text_format(form->values[row], VALUE_BYTES, is_chosen ? "< %s >" : "%s  ", value);
    form->items[row] = (struct list_item){.label = label, .detail = form->values[row]};
}

static const char *about_row(const struct form *form)
{
    switch ((enum row)form->page.list.selected) {
    case ROW_DIFFICULTY:
        return difficulty_abouts[form->setup.difficulty];
    case ROW_GROUND:
        return map_use_in(form->setup.mode) == MAP_FOR_ROADS
                   ? "The standard world fits the screen. The wide one scrolls."
                   : "A seeded island counts for the scores. Maps drawn in the lab are here too.";
    case ROW_LENGTH:
        return "An endless game goes on after the last wave, until you fall.";
    case ROW_SEED:
        return "One seed, one island, one run of waves. Go sideways for another, or type a "
               "friend's.";
    case ROW_START:
    case ROW_MODE:
    case ROW_COUNT:
        break;
    }
    return mode_kinds[form->setup.mode].about;
}

static void draw(struct form *form, const struct settings *settings, struct canvas *canvas)
{
    const struct setup *setup = &form->setup;
    char map[ID_BYTES] = "seeded island";
    char seed[VALUE_BYTES];
    if (form->map > 0) {
        map_files_name(map, form->maps.paths[form->map - 1]);
    }
    text_format(seed, sizeof seed, "%" PRIu64, setup->seed);
    bool is_tiles = map_use_in(setup->mode) == MAP_FOR_ROADS;
    form->items[ROW_START] = (struct list_item){.label = "Start"};
    set_row(form, ROW_MODE, "Mode", mode_kinds[setup->mode].title);
    set_row(form, ROW_DIFFICULTY, "Difficulty", difficulty_names[setup->difficulty]);
    set_row(form, ROW_GROUND, is_tiles ? "World" : "Map",
            is_tiles ? world_names[setup->world] : map);
    set_row(form, ROW_LENGTH, "Endless", setup->endless ? "yes" : "no");
    set_row(form, ROW_SEED, "Seed", seed);
    form->page.help = about_row(form);
    form->page.sideways_hint = form->page.list.selected != ROW_START ? "change" : NULL;
    page_draw(&form->page, settings, canvas);

    struct box area = page_area(canvas);
    if (form->shown.map.letters != NULL) {
        map_thumbnail_draw(
            &form->shown.map, canvas,
            (struct box){area.x + PICTURE_X, area.y + PICTURE_Y, PICTURE_COLUMNS, PICTURE_ROWS});
    }
}

static void change(struct form *form, int32_t step)
{
    struct setup *setup = &form->setup;
    switch ((enum row)form->page.list.selected) {
    case ROW_MODE:
        setup->mode = (enum mode)list_cycle((int32_t)setup->mode, step, MODE_COUNT);
        setup->world = WORLD_STANDARD;
        break;
    case ROW_DIFFICULTY:
        setup->difficulty =
            (enum difficulty)list_cycle((int32_t)setup->difficulty, step, DIFFICULTY_COUNT);
        break;
    case ROW_GROUND:
        if (map_use_in(setup->mode) == MAP_FOR_ROADS) {
            setup->world = (enum world)list_cycle((int32_t)setup->world, step, WORLD_COUNT);
        } else {
            form->map = list_cycle(form->map, step, form->maps.count + 1);
        }
        break;
    case ROW_LENGTH:
        setup->endless = !setup->endless;
        break;
    case ROW_SEED:
        setup->seed += (uint64_t)(int64_t)step;
        break;
    case ROW_START:
    case ROW_COUNT:
        break;
    }
}

static bool type_seed(struct form *form, uint32_t code)
{
    uint64_t *seed = &form->setup.seed;
    if (code == INPUT_BACKSPACE) {
        *seed /= DECIMAL;
        return true;
    }
    if (code < '0' || code > '9') {
        return false;
    }
    uint64_t digit = code - '0';
    uint64_t so_far = form->is_typing_seed ? *seed : 0;
    if (so_far <= (UINT64_MAX - digit) / DECIMAL) {
        *seed = so_far * DECIMAL + digit;
    }
    return true;
}

/* Returns whether the player chose to start. */
static bool fill_in(struct form *form, const struct user *user)
{
    const struct settings *settings = ui_settings(user->ui);
    prepare(form);
    while (!ui_is_quitting(user->ui)) {
        struct ui_event event = ui_next(user->ui, UI_NO_DESCRIPTOR, UI_NO_DEADLINE);
        if (event.kind == UI_DRAW) {
            draw(form, settings, event.canvas);
        }
        if (event.kind != UI_KEY) {
            continue;
        }
        form->page.error.text[0] = '\0';
        form->is_typing_seed =
            form->page.list.selected == ROW_SEED && type_seed(form, event.key.code);
        int32_t action = form->is_typing_seed ? KEYMAP_NO_ACTION
                                              : list_press(&form->page.list, settings, event.key);
        bool is_click = event.key.code == INPUT_CLICK && form->page.list.selected != ROW_START;
        if (action == LIST_BACK) {
            break;
        }
        if (action == LIST_LEFT || action == LIST_RIGHT || (action == LIST_CHOOSE && is_click)) {
            change(form, action == LIST_LEFT ? -1 : 1);
        }
        prepare(form);
        if (action == LIST_CHOOSE && !is_click && form->shown.map.letters != NULL) {
            return true;
        }
    }
    return false;
}

bool new_game_open(const struct user *user, struct error *error)
{
    struct form form = {
        .setup = setup_default(),
        .page = {.title = "NEW GAME",
                 .list.count = ROW_COUNT,
                 .is_narrow = true,
                 .choose_hint = "start"},
    };
    form.page.items = form.items;
    form.setup.seed = game_options_fresh_seed();
    if (!content_files_load(&form.loader, NULL, error)) {
        return false;
    }
    bool done = map_files_list(NULL, &form.maps, error) &&
                (!user->has_store || map_files_list(user->store.folder, &form.maps, error)) &&
                (!fill_in(&form, user) || play_setup(user, &form.setup, false, error));
    setup_free(&form.setup);
    setup_free(&form.shown);
    file_list_free(&form.maps);
    content_loader_free(&form.loader);
    return done;
}

bool new_game_daily(const struct user *user, struct error *error)
{
    struct setup setup = setup_default();
    setup.seed = game_options_daily_seed();
    return play_setup(user, &setup, true, error);
}
