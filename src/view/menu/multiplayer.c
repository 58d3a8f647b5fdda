#include "view/menu/multiplayer.h"

#include <string.h>

#include "base/integer.h"
#include "base/text.h"
#include "view/game/input/keys.h"
#include "view/versus/match_view.h"
#include "view/widgets/sheet.h"

enum {
    PICTURE_X = 52,
    PICTURE_Y = 3,
    PICTURE_ROWS = 8,
    RUN_X = 49,
    RULES_X = 2,
    RULES_Y = 13,
    RULE_X = 11,
    RULE_COUNT = 4,
    MOST_HINTS = 3,

    MIN_SEATS = 2, /* of a match and of a team; and the fewest teams */
    USUAL_SEATS = 4,
    PASSWORD_CHARACTERS = 32,
    PORT_CHARACTERS = 5,
    ADDRESS_ROW = 1,
    SIDES_ROW = 6,
    BOTS_ROW = 10,
};

struct match_rule {
    const char *name;
    const char *text;
};

/* clang-format off */
static const struct {
    const char *name;
    const char *help;
    const char *picture[PICTURE_ROWS];
    const char *gist;
    struct match_rule rules[RULE_COUNT]; /* the first can stand alone */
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
    }, "the last base wins", {
        {"RING", "Each has an island of their own, one target and one attacker."},
        {"PULSE", "It pays your income and brings a wave, with all that was sent."},
        {"SENDS", "Cheap ones raise your income. Heavy ones lower it, and hurt."},
        {"LEAKS", "Each one that gets through pays you gold. The last base wins."},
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
    }, "the last team wins", {
        {"TEAMS", "Each has an island, and sends enemies to the other side."},
        {"PULSE", "It pays your income and brings a wave, with all that was sent."},
        {"FRIENDS", "They see your board, have their own chat and can give gold."},
        {"WINNING", "A team stands until its last base falls."},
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
    }, "all defend one base", {
        {"CO-OP", "All build one maze on one island, and share their lives."},
        {"PURSES", "Each has a purse and a commander, and can give gold."},
        {"CAPTAIN", "Yours strengthens towers, fetches chests and revives friends."},
        {"VOTES", "A pause or an early wave needs most. Drafts go round in turn."},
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

/* In place of a picture, where somebody else chooses the sides. */
static void draw_kinds(struct canvas *canvas)
{
    struct box area = page_area(canvas);
    struct sheet sheet = {
        .canvas = canvas,
        .box = {area.x + RUN_X, area.y + PICTURE_Y, area.width - RUN_X - 1, RULES_Y - PICTURE_Y}};
    sheet_heading(&sheet, "THE HOST CHOOSES");
    for (int32_t i = 0; i < SIDES_COUNT; i++) {
        sheet_line(&sheet, BOLD(COLOUR_WHITE), "%s", sides[i].name);
        sheet_line(&sheet, INK(COLOUR_SILVER), "  %s", sides[i].gist);
    }
}

static void draw_rule(struct canvas *canvas, int32_t row, struct match_rule rule)
{
    struct box area = page_area(canvas);
    canvas_text(canvas, area.x + RULES_X, area.y + RULES_Y + row, BOLD(COLOUR_GOLD), rule.name);
    canvas_text(canvas, area.x + RULE_X, area.y + RULES_Y + row, INK(COLOUR_SILVER), rule.text);
}

static void draw_rules(const struct settings *settings, struct canvas *canvas,
                       enum match_sides shown)
{
    static const struct key_hint game_hints[SIDES_COUNT][MOST_HINTS] = {
        [SIDES_RING] = {{GAME_SEND, "send"}},
        [SIDES_TEAMS] = {{GAME_SEND, "send"}, {GAME_GIVE, "give"}},
        [SIDES_COOP] = {{GAME_WALK, "walk"}, {GAME_POINT, "point"}, {GAME_GIVE, "give"}},
    };
    static const struct key_hint hints[] = {
        {VERSUS_WATCH_NEXT, "watch a rival"}, {VERSUS_SCORES, "scores"}, {VERSUS_CHAT, "chat"}};
    for (int32_t i = 0; i < RULE_COUNT; i++) {
        draw_rule(canvas, i, sides[shown].rules[i]);
    }
    draw_rule(canvas, RULE_COUNT, (struct match_rule){"KEYS", ""});
    struct box area = page_area(canvas);
    struct point at = {area.x + RULE_X, area.y + RULES_Y + RULE_COUNT};
    for (int32_t i = 0; i < MOST_HINTS && game_hints[shown][i].word != NULL; i++) {
        at.x = keymap_draw_hints(&game_keymap, settings, canvas, at, &game_hints[shown][i], 1);
    }
    int32_t first = shown == SIDES_COOP; /* which has no rivals */
    keymap_draw_hints(&versus_keymap, settings, canvas, at, hints + first, COUNT_OF(hints) - first);
}

bool multiplayer_choice_hosts(enum multiplayer_choice choice, enum match_sides *hosted)
{
    if (choice < MULTIPLAYER_HOST_RING || choice > MULTIPLAYER_HOST_COOP) {
        return false;
    }
    *hosted = (enum match_sides)(choice - MULTIPLAYER_HOST_RING);
    return true;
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
        [MULTIPLAYER_HALL] = {"Hall", "Go back to this server: see who is on, play and watch.",
                              FORM_BUTTON(offer.server), .hidden = offer.server == NULL},
        [MULTIPLAYER_HOST_RING] = {"Host each against all", "For 2 to 16: friends, bots or both.",
                                   .hidden = is_kiosk},
        [MULTIPLAYER_HOST_TEAMS] = {"Host teams",
                                    "From 2 against 2 to 8 against 8: friends, bots or both.",
                                    .hidden = is_kiosk},
        [MULTIPLAYER_HOST_COOP] = {"Host co-op", "For 2 to 8 on one island: friends, bots or both.",
                                   .hidden = is_kiosk},
        [MULTIPLAYER_JOIN] = {"Join a match",
                              "Go to a server or a friend's host, to play or watch.",
                              .hidden = is_kiosk},
        [MULTIPLAYER_PLAY] = {"Play",
                              "Take a seat here. If a match is under way, you watch it to its end.",
                              .hidden = !is_served || can_return},
        [MULTIPLAYER_WATCH] = {"Watch", "Look at any board of the match under way.",
                               .hidden = !is_served},
        [MULTIPLAYER_ACCOUNT] = {"Your account",
                                 is_served ? "Change your name, or link another key."
                                           : "This server has no host for matches. Here you can "
                                             "change your name, or link another key.",
                                 .hidden = !is_kiosk},
    };
    *menu =
        (struct form){.page = {.title = "MULTIPLAYER", .is_narrow = true, .choose_hint = "choose"}};
    form_set_rows(menu, rows, COUNT_OF(rows));
}

void multiplayer_menu_draw(struct form *menu, const struct settings *settings,
                           struct canvas *canvas)
{
    form_draw(menu, settings, canvas);
    if (form_selected(menu) == MULTIPLAYER_ACCOUNT) {
        return;
    }
    enum match_sides shown;
    if (multiplayer_choice_hosts((enum multiplayer_choice)form_selected(menu), &shown)) {
        draw_picture(canvas, shown);
        draw_rules(settings, canvas, shown);
        return;
    }
    draw_kinds(canvas);
    for (int32_t i = 0; i < SIDES_COUNT; i++) {
        draw_rule(canvas, i, sides[i].rules[0]);
    }
}

/* "Ada's room", with as much of the name as leaves room for the rest. */
static void name_room(struct text_field *room, const char *name)
{
    static const char ending[] = "'s room";
    struct text_field owner = {.limit_characters = MAX_NAME_CHARACTERS - (int32_t)strlen(ending)};
    text_field_set(&owner, name);
    char text[ROOM_NAME_BYTES];
    text_format(text, sizeof text, "%s%s", owner.text, ending);
    text_field_set(room, text);
}

void match_form_init(struct match_form *match, const char *name, int32_t port)
{
    *match = (struct match_form){
        .name.limit_characters = MAX_NAME_CHARACTERS,
        .password = {.limit_characters = PASSWORD_CHARACTERS, .is_secret = true},
        .address.limit_characters = TEXT_FIELD_MAX_CHARACTERS,
        .port.limit_characters = PORT_CHARACTERS,
        .room.limit_characters = MAX_NAME_CHARACTERS,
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
    name_room(&match->room, name);
    text_format(match->port.text, sizeof match->port.text, "%d", port);
    text_format(match->address.text, sizeof match->address.text, "localhost:%d", port);
}

static const struct {
    const char *title;
    const char *hint;
    const char *button;
    const char *help;
} purposes[] = {
    [PURPOSE_JOIN] = {"JOIN A MATCH", "join", "Join",
                      "The host hands over its map and content; only the version must match."},
    [PURPOSE_HOST] = {"HOST A MATCH", "host", "Open the lobby",
                      "The host runs by itself: the match goes on if your terminal closes."},
    [PURPOSE_ROOM] = {"NEW ROOM", "open", "Open the room",
                      "You lead its lobby. The match starts when the seats are full and all are "
                      "ready."},
};

void match_form_begin(struct match_form *match, enum match_purpose purpose,
                      const struct content *content)
{
    match->purpose = purpose;
    match->run = (struct run_choice){.content = content};
    match->form = (struct form){
        .style = FORM_VALUES_IN_COLUMN,
        .page = {.title = purposes[purpose].title,
                 .list.selected = purpose == PURPOSE_JOIN ? ADDRESS_ROW : 0,
                 .is_narrow = true,
                 .choose_hint = purposes[purpose].hint},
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

static void fit_seats(struct match_form *match)
{
    match->seats = int_min(match->seats, seat_limit(match));
    match->team_size = int_min(match->team_size, MAX_SEATS / match->team_count);
    match->bots = int_min(match->bots, seat_count(match) - 1);
}

void match_form_set_sides(struct match_form *match, enum match_sides chosen)
{
    match->sides = chosen;
    fit_seats(match);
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

void match_form_room(const struct match_form *match, struct room_request *request)
{
    struct setup setup = match_form_setup(match);
    *request = (struct room_request){
        .choice = match->is_private ? ROOM_PRIVATE : ROOM_NAMED,
        .game = {.mode = setup.mode,
                 .difficulty = setup.difficulty,
                 .world = setup.world,
                 .rank = setup.rank,
                 .seat_count = seat_count(match),
                 .bot_count = match->bots,
                 .team_count = match->sides == SIDES_TEAMS ? match->team_count : 0,
                 .is_coop = match->sides == SIDES_COOP},
    };
    text_copy(request->name, sizeof request->name, match->is_private ? "" : match->room.text);
    text_copy(request->game.commander, sizeof request->game.commander, setup.commander);
    text_copy(request->game.island, sizeof request->game.island, setup.island);
}

static struct form_row for_host(const struct match_form *match, struct form_row row)
{
    row.hidden = row.hidden || match->purpose == PURPOSE_JOIN;
    return row;
}

static void set_rows(struct match_form *match)
{
    bool hosts = match->purpose != PURPOSE_JOIN;
    bool is_room = match->purpose == PURPOSE_ROOM;
    bool has_teams = hosts && match->sides == SIDES_TEAMS;
    enum mode mode = match->modes[match->mode_index];
    const struct form_row rows[] = {
        {purposes[match->purpose].button, purposes[match->purpose].help, FORM_BUTTON(NULL)},
        [ADDRESS_ROW] = {"Address",
                         "HOST:PORT; or, encrypted, ssh://[USER@]HOST[:SSH-PORT][/GAME-PORT]",
                         FORM_TEXT(match->address), .hidden = hosts},
        {"Your name", "What the others call you.", FORM_TEXT(match->name), .hidden = is_room},
        {"Join as", "If every seat is taken, a player watches too.",
         FORM_SWITCH(match->spectates, "player", "spectator"), .hidden = hosts},
        {"Open to", "A private room is not listed. Its lobby shows a code to give to friends.",
         FORM_SWITCH(match->is_private, "everybody", "those with the code"), .hidden = !is_room},
        {"Name", "As the hall lists it.", FORM_TEXT(match->room),
         .hidden = !is_room || match->is_private},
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
         FORM_SWITCH(match->is_public, "this machine", "the network"), .hidden = !hosts || is_room},
        {"Port", "0 picks a free one, which the lobby shows.", FORM_TEXT(match->port),
         .hidden = !hosts || is_room},
        {"Password", "Leave it empty for none.", FORM_TEXT(match->password), .hidden = is_room},
    };
    form_set_rows(&match->form, rows, COUNT_OF(rows));
}

enum form_outcome match_form_press(struct match_form *match, const struct settings *settings,
                                   struct key key)
{
    set_rows(match);
    enum form_outcome outcome = form_press(&match->form, settings, key);
    fit_seats(match);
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
    if (match->purpose == PURPOSE_JOIN) {
        draw_kinds(canvas);
    } else if ((row >= SIDES_ROW && row <= BOTS_ROW) ||
               !run_choice_draw(&match->run, match->modes[match->mode_index], &match->form, canvas,
                                box)) {
        draw_picture(canvas, match->sides);
    }
}
