#include "view/menu/new_game.h"

#include "view/common/map_thumbnail.h"

enum {
    PREVIEW_X = 49,
    PREVIEW_Y = 2,
    PREVIEW_COLUMNS = 30,
    PREVIEW_ROWS = 11,
    RUN_X = 3,
    RUN_Y = 16,
    RUN_COLUMNS = 76,
    RUN_ROWS = 7,
};

static const char *const difficulty_help[DIFFICULTY_COUNT] = {
    "Room for mistakes. A good place to start.",
    "A plain row of towers will not last. A good maze will.",
    "Every coin and every step of the route counts.",
};

void new_game_form_init(struct new_game_form *game, const struct content *content, uint64_t seed,
                        int32_t map_count)
{
    *game = (struct new_game_form){
        .form = {.style = FORM_VALUES_AT_RIGHT,
                 .page = {.title = "NEW GAME", .is_narrow = true, .choose_hint = "start"}},
        .setup = setup_default(),
        .run.content = content,
        .map_count = map_count,
    };
    game->setup.seed = seed;
}

/* Such a game has a size of world in place of a map. */
static bool is_on_roads(const struct new_game_form *game)
{
    return map_use_in(game->setup.mode) == MAP_FOR_ROADS;
}

bool new_game_form_uses_file(const struct new_game_form *game)
{
    return game->map > 0 && !is_on_roads(game);
}

static void set_rows(struct new_game_form *game)
{
    struct setup *setup = &game->setup;
    const struct mode_kind *mode = &mode_kinds[setup->mode];
    const struct form_row rows[] = {
        {"Start", mode->about, FORM_BUTTON(NULL)},
        {"Mode", mode->about, FORM_CHOICE(setup->mode, MODE_COUNT, mode->title)},
        {"Difficulty", difficulty_help[setup->difficulty],
         FORM_CHOICE(setup->difficulty, DIFFICULTY_COUNT, difficulty_names[setup->difficulty])},
        run_choice_commander_row(&game->run, setup->mode),
        run_choice_rank_row(&game->run, setup->mode),
        {"Map", "A seeded island counts for the scores. Maps drawn in the lab are here too.",
         FORM_CHOICE(game->map, game->map_count + 1,
                     game->map > 0 ? game->map_name : "seeded island"),
         .hidden = is_on_roads(game)},
        run_choice_island_row(&game->run, setup->mode, new_game_form_uses_file(game)),
        {"World", "The standard world fits the screen. The wide one scrolls.",
         FORM_CHOICE(setup->world, WORLD_COUNT, world_names[setup->world]),
         .hidden = !is_on_roads(game)},
        {"Endless", "An endless game goes on after the last wave, until you fall.",
         FORM_SWITCH(setup->endless, "no", "yes")},
        {"Seed",
         "One seed, one island, one run of waves. Go sideways for another, or type a friend's.",
         FORM_DIGITS(setup->seed)},
    };
    form_set_rows(&game->form, rows, COUNT_OF(rows));
}

enum form_outcome new_game_form_press(struct new_game_form *game, const struct settings *settings,
                                      struct key key)
{
    enum mode old_mode = game->setup.mode;
    set_rows(game);
    enum form_outcome outcome = form_press(&game->form, settings, key);
    if (game->setup.mode != old_mode) {
        game->setup.world = WORLD_STANDARD;
    }
    run_choice_apply(&game->run, &game->setup, new_game_form_uses_file(game));
    if (outcome == FORM_ACCEPTED &&
        !run_choice_is_open(&game->run, game->setup.mode, &game->form.page.error)) {
        return FORM_UNCHANGED;
    }
    return outcome;
}

void new_game_form_draw(struct new_game_form *game, const struct setup *preview,
                        const struct settings *settings, struct canvas *canvas)
{
    struct box area = page_area(canvas);
    set_rows(game);
    form_draw(&game->form, settings, canvas);
    run_choice_draw(&game->run, game->setup.mode, &game->form, canvas,
                    (struct box){area.x + RUN_X, area.y + RUN_Y, RUN_COLUMNS, RUN_ROWS});
    if (preview->map.letters == NULL) {
        return;
    }
    struct box box = {area.x + PREVIEW_X, area.y + PREVIEW_Y, PREVIEW_COLUMNS, PREVIEW_ROWS};
    int32_t island = content_find(game->run.content, SECTION_ISLANDS, preview->island);
    map_thumbnail_draw(&preview->map, canvas, box);
    if (island != NONE) {
        canvas_text_centred(canvas, box, box.height, INK(COLOUR_SKY),
                            game->run.content->islands[island].label.name);
    }
}
