#include "view/menu/multiplayer.h"

#include <string.h>

#include "base/integer.h"
#include "base/text.h"
#include "view/game/input/keys.h"
#include "view/versus/match_view.h"

enum {
    PICTURE_X = 52,
    PICTURE_Y = 3,
    PICTURE_ROWS = 8,
    RUN_X = 49,
    RULES_X = 2,
    RULES_Y = 13,
    RULE_X = 11,

    MIN_SEATS = 2, /* of a match and of a team; and the fewest teams */
    USUAL_SEATS = 4,
    PASSWORD_CHARACTERS = 32,
    PORT_CHARACTERS = 5,
    ADDRESS_ROW = 2,
    SIDES_ROW = 5,
    BOTS_ROW = 9,
};

/* clang-format off */
static const struct {
    const char *name;
    const char *help;
    const char *picture[PICTURE_ROWS];
} sides[SIDES_COUNT] = {
    [SIDES_RING] = {"each against all", "Each sends enemies at the next, and the last base wins.", {
        " ~~~~~~    g g   ~~~~~~ ",
        "~  @@  ~ ------>~  @@  ~",
        " ~ you~          ~~~~~~ ",
        "   ^                | r ",
        " b |                v r ",
        " ~~~~~~          ~~~~~~ ",
        "~  @@  ~<------ ~  @@  ~",
        " ~~~~~~    s s   ~~~~~~ ",
    }},
    [SIDES_TEAMS] = {"teams", "Sends go to the other side, and the last team standing wins.", {
        " ~~~~~~    g g   ~~~~~~ ",
        "~  @@  ~ ------>~  @@  ~",
        " ~ you~          ~~~~~~ ",
        "   $|              $|   ",
        "   $|              $|   ",
        " ~~~~~~          ~~~~~~ ",
        "~  @@  ~<------ ~  @@  ~",
        " ~~~~~~    s s   ~~~~~~ ",
    }},
    [SIDES_COOP] = {"co-op", "All defend one base, each with a purse and a captain.", {
        "   ~~~~~~~~~~~~~~~~~~   ",
        " ~~  you    ##       ~~ ",
        "~ g g --->| ##  2      ~",
        "~  ###### | ######     ~",
        "~     3   v r r --> @@ ~",
        "~        ##########    ~",
        " ~~            4     ~~ ",
        "   ~~~~~~~~~~~~~~~~~~   ",
    }},
};
/* clang-format on */

static struct pen picture_pen(char character)
{
    if (character == '@') {
        return PEN(COLOUR_BLACK, COLOUR_GOLD, 0);
    }
    if (strchr("grsb", character) != NULL) {
        return BOLD(COLOUR_CORAL);
    }
    if (strchr("you234", character) != NULL) {
        return BOLD(COLOUR_WHITE);
    }
    if (character == '$') {
        return INK(COLOUR_GOLD);
    }
    return INK(character == '~' ? COLOUR_BLUE : COLOUR_GREY);
}

static void draw_picture(struct canvas *canvas, enum match_sides shown)
{
    const char *const *picture = sides[shown].picture;
    struct box area = page_area(canvas);
    for (int32_t y = 0; y < PICTURE_ROWS; y++) {
        for (int32_t x = 0; picture[y][x] != '\0'; x++) {
            canvas_put(canvas, area.x + PICTURE_X + x, area.y + PICTURE_Y + y,
                       (uint8_t)picture[y][x], picture_pen(picture[y][x]));
        }
    }
}

static void draw_rules(const struct settings *settings, struct canvas *canvas)
{
    static const char *const rules[][2] = {
        {"RING", "Each has an island of their own, one target and one attacker."},
        {"PULSE", "It pays your income and brings a wave, with all that was sent."},
        {"SENDS", "Cheap ones raise your income. Heavy ones lower it, and hurt."},
        {"LEAKS", "Each one that gets through pays you gold. The last base wins."},
        {"SIDES", "A host can also make teams, or put all on one island in co-op."},
        {"KEYS", ""},
    };
    struct box area = page_area(canvas);
    struct point at = {area.x + RULE_X, area.y + RULES_Y - 1};
    for (int32_t i = 0; i < COUNT_OF(rules); i++) {
        at.y++;
        canvas_text(canvas, area.x + RULES_X, at.y, BOLD(COLOUR_GOLD), rules[i][0]);
        canvas_text(canvas, at.x, at.y, INK(COLOUR_SILVER), rules[i][1]);
    }
    const struct key_hint hints[] = {
        {VERSUS_WATCH_NEXT, "watch a rival"}, {VERSUS_SCORES, "scores"}, {VERSUS_CHAT, "chat"}};
    at.x = keymap_draw_hints(&game_keymap, settings, canvas, at,
                             &(struct key_hint){GAME_SEND, "send"}, 1);
    keymap_draw_hints(&versus_keymap, settings, canvas, at, hints, COUNT_OF(hints));
}

void multiplayer_menu_init(struct form *menu, struct multiplayer_offer offer)
{
    bool is_kiosk = offer.is_kiosk;
    bool can_return = offer.can_return;
    bool is_served = is_kiosk && offer.has_kiosk_host;
    const struct form_row rows[] = {
        [MULTIPLAYER_RESUME] =
            {"Resume your match",
             "Its host stopped. It starts again, and those who wait come back by themselves.",
             .hidden = !offer.can_resume},
        [MULTIPLAYER_RETURN] = {"Return to your match", "Your seat has been kept since you left.",
                                .hidden = !can_return || (is_kiosk && !is_served)},
        [MULTIPLAYER_HOST] = {"Host a match",
                              "Each against all, in teams or together: with friends, bots or both.",
                              .hidden = is_kiosk},
        [MULTIPLAYER_JOIN] = {"Join a match", "Take a seat at someone else's host, or only watch.",
                              .hidden = is_kiosk},
        [MULTIPLAYER_PLAY] = {"Play",
                              "Take a seat here. If a match is under way, you watch it to its end.",
                              .hidden = !is_served || can_return},
        [MULTIPLAYER_WATCH] = {"Watch", "Look at any board of the match under way.",
                               .hidden = !is_served},
    };
    *menu = (struct form){.page = {.title = "MULTIPLAYER",
                                   .is_narrow = true,
                                   .when_empty = "This server has no host for matches.",
                                   .choose_hint = "choose"}};
    form_set_rows(menu, rows, COUNT_OF(rows));
}

void multiplayer_menu_draw(struct form *menu, const struct settings *settings,
                           struct canvas *canvas)
{
    form_draw(menu, settings, canvas);
    if (menu->page.list.count > 0) {
        draw_picture(canvas, SIDES_RING);
        draw_rules(settings, canvas);
    }
}

void match_form_init(struct match_form *match, const char *name, int32_t port)
{
    *match = (struct match_form){
        .name.limit_characters = MAX_NAME_CHARACTERS,
        .password = {.limit_characters = PASSWORD_CHARACTERS, .is_secret = true},
        .address.limit_characters = TEXT_FIELD_MAX_CHARACTERS,
        .port.limit_characters = PORT_CHARACTERS,
        .seats = USUAL_SEATS,
        .team_count = MIN_SEATS,
        .team_size = MIN_SEATS,
        .difficulty = DIFFICULTY_NORMAL,
    };
    for (int32_t mode = 0; mode < MODE_COUNT; mode++) {
        if (mode_kinds[mode].allows_rivals) {
            match->modes[match->mode_count++] = (enum mode)mode;
        }
    }
    text_field_set(&match->name, name);
    text_format(match->port.text, sizeof match->port.text, "%d", port);
    text_format(match->address.text, sizeof match->address.text, "localhost:%d", port);
}

void match_form_begin(struct match_form *match, bool is_hosting, const struct content *content)
{
    match->is_hosting = is_hosting;
    match->run = (struct run_choice){.content = content};
    match->form = (struct form){
        .style = FORM_VALUES_IN_COLUMN,
        .page = {.title = is_hosting ? "HOST A MATCH" : "JOIN A MATCH",
                 .list.selected = is_hosting ? 0 : ADDRESS_ROW,
                 .is_narrow = true,
                 .choose_hint = is_hosting ? "host" : "join"},
    };
}

static int32_t seat_count(const struct match_form *match)
{
    return match->sides == SIDES_TEAMS ? match->team_count * match->team_size : match->seats;
}

static int32_t seat_limit(const struct match_form *match)
{
    return match->sides == SIDES_COOP ? MAX_PARTY : MAX_SEATS;
}

struct setup match_form_setup(const struct match_form *match)
{
    struct setup setup = setup_default();
    setup.seats = match->sides == SIDES_COOP    ? seats_coop(match->seats)
                  : match->sides == SIDES_TEAMS ? seats_teams(seat_count(match), match->team_count)
                                                : seats_ring(match->seats);
    setup.mode = match->modes[match->mode_index];
    setup.difficulty = match->difficulty;
    run_choice_apply(&match->run, &setup, false);
    return setup;
}

static struct form_row for_host(const struct match_form *match, struct form_row row)
{
    row.hidden = row.hidden || !match->is_hosting;
    return row;
}

static void set_rows(struct match_form *match)
{
    bool hosts = match->is_hosting;
    bool has_teams = hosts && match->sides == SIDES_TEAMS;
    enum mode mode = match->modes[match->mode_index];
    const struct form_row rows[] = {
        {"Open the lobby", "The host runs by itself: the match goes on if your terminal closes.",
         FORM_BUTTON(NULL), .hidden = !hosts},
        {"Join", "The host hands over its map and content; only the version must match.",
         FORM_BUTTON(NULL), .hidden = hosts},
        [ADDRESS_ROW] = {"Address",
                         "HOST:PORT; or, encrypted, ssh://[USER@]HOST[:SSH-PORT][/GAME-PORT]",
                         FORM_TEXT(match->address), .hidden = hosts},
        {"Your name", "What the others call you.", FORM_TEXT(match->name)},
        {"Join as", "If every seat is taken, a player watches too.",
         FORM_SWITCH(match->spectates, "player", "spectator"), .hidden = hosts},
        [SIDES_ROW] = {"Sides", sides[match->sides].help,
                       FORM_CHOICE(match->sides, SIDES_COUNT, sides[match->sides].name),
                       .hidden = !hosts},
        {"Seats", "For you, your friends and the bots together.",
         FORM_NUMBER(match->seats, MIN_SEATS, seat_limit(match)), .hidden = !hosts || has_teams},
        {"Teams", "Players can change teams in the lobby.",
         FORM_NUMBER(match->team_count, MIN_SEATS, MAX_SEATS / MIN_SEATS), .hidden = !has_teams},
        {"Team size", "Bots count too. A match has at most 16 seats.",
         FORM_NUMBER(match->team_size, MIN_SEATS, MAX_SEATS / match->team_count),
         .hidden = !has_teams},
        [BOTS_ROW] = {"Bots", "You can also give open seats to bots in the lobby.",
                      FORM_NUMBER(match->bots, 0, seat_count(match) - 1), .hidden = !hosts},
        {"Mode",
         match->sides == SIDES_COOP
             ? "The island grows with the party, and each can choose a commander."
             : "Everyone starts from the same island, with the same commander.",
         FORM_CHOICE(match->mode_index, match->mode_count, mode_kinds[mode].title),
         .hidden = !hosts},
        {"Difficulty", "Of the neutral waves, which come for everyone alike.",
         FORM_CHOICE(match->difficulty, DIFFICULTY_COUNT, difficulty_names[match->difficulty]),
         .hidden = !hosts},
        for_host(match, run_choice_commander_row(&match->run, mode)),
        for_host(match, run_choice_rank_row(&match->run, mode)),
        for_host(match, run_choice_island_row(&match->run, mode, false)),
        {"Open to", "Only ssh:// is encrypted, and for that \"this machine\" is enough.",
         FORM_SWITCH(match->is_public, "this machine", "the network"), .hidden = !hosts},
        {"Port", "0 picks a free one, which the lobby shows.", FORM_TEXT(match->port),
         .hidden = !hosts},
        {"Password", "Leave it empty for none.", FORM_TEXT(match->password)},
    };
    form_set_rows(&match->form, rows, COUNT_OF(rows));
}

enum form_outcome match_form_press(struct match_form *match, const struct settings *settings,
                                   struct key key)
{
    set_rows(match);
    enum form_outcome outcome = form_press(&match->form, settings, key);
    match->seats = int_min(match->seats, seat_limit(match));
    match->team_size = int_min(match->team_size, MAX_SEATS / match->team_count);
    match->bots = int_min(match->bots, seat_count(match) - 1);
    return outcome;
}

void match_form_draw(struct match_form *match, const struct settings *settings,
                     struct canvas *canvas)
{
    set_rows(match);
    form_draw(&match->form, settings, canvas);
    struct box area = page_area(canvas);
    struct box box = {area.x + RUN_X, area.y + PICTURE_Y, area.width - RUN_X - 1,
                      area.height - PICTURE_Y - 2};
    int32_t row = form_selected(&match->form);
    if (!match->is_hosting || (row >= SIDES_ROW && row <= BOTS_ROW) ||
        !run_choice_draw(&match->run, match->modes[match->mode_index], &match->form, canvas, box)) {
        draw_picture(canvas, match->is_hosting ? match->sides : SIDES_RING);
    }
}
