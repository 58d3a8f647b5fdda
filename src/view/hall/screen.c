#include "view/hall/screen.h"

#include <string.h>

#include "base/integer.h"
#include "base/text.h"

enum {
    QUICK_SEATS = 4, /* of a match of teams */
    QUICK_TEAMS = 2,
    GROUP_COUNT = 3, /* into which the people are sorted, and the rooms */
};

static const struct binding bindings[] = {
    [HALL_KEY_RETURN] = {"return", {'m'}, "return to your match", ACTS_ONCE},
    [HALL_KEY_DUEL] = {"duel", {'d'}, "quick play: a duel", ACTS_ONCE},
    [HALL_KEY_TEAMS] = {"teams", {'t'}, "quick play: teams", ACTS_ONCE},
    [HALL_KEY_COOP] = {"coop", {'c'}, "quick play: co-op", ACTS_ONCE},
    [HALL_KEY_NEW_ROOM] = {"new-room", {'n'}, "open a new room", ACTS_ONCE},
    [HALL_KEY_CODE] = {"code", {'e'}, "enter a room by its code", ACTS_ONCE},
    [HALL_KEY_WATCH] = {"watch", {'w'}, "watch a room or a game", ACTS_ONCE},
    [HALL_KEY_CHAT] = {"chat", {'/'}, "chat", ACTS_ONCE},
    [HALL_KEY_NEXT_PANE] = {"next-list", {INPUT_TAB}, "next list", REPEATS},
    [HALL_KEY_PREVIOUS_PANE] = {"previous-list", {INPUT_BACK_TAB}, "previous list", REPEATS},
    [HALL_KEY_TABLES] = {"scores", {'s'}, "tables of scores", ACTS_ONCE},
    [HALL_KEY_RATINGS] = {"ratings", {'r'}, "ratings", ACTS_ONCE},
    [HALL_KEY_ACCOUNT] = {"account", {'a'}, "your name and keys", ACTS_ONCE},
    [HALL_KEY_HELP] = {"help", {'?', INPUT_F1}, "help", ACTS_ONCE},
};

const struct keymap hall_keymap = {"hall", "A server's hall", bindings, HALL_KEY_COUNT};

static const struct hall_request no_request = {.kind = HALL_REQUEST_NONE};

enum hall_key hall_screen_play_row(const struct hall_screen *screen, int32_t row)
{
    return (enum hall_key)(row + !screen->had_match);
}

const struct hall_person *hall_screen_person(const struct hall_screen *screen, int32_t row)
{
    return &screen->status->people[screen->people[row]];
}

const struct room_listing *hall_screen_room(const struct hall_screen *screen, int32_t row)
{
    return &screen->status->rooms[screen->rooms[row]];
}

int32_t hall_room_free_seats(const struct room_listing *room)
{
    return room->phase == PHASE_LOBBY
               ? int_max(room->seat_count - room->player_count - room->bot_count, 0)
               : 0;
}

static struct room_game quick_game(enum hall_key key)
{
    struct room_game game = room_game_default();
    game.is_coop = key == HALL_KEY_COOP;
    if (key == HALL_KEY_TEAMS) {
        game.seat_count = QUICK_SEATS;
        game.team_count = QUICK_TEAMS;
    }
    return game;
}

int32_t hall_screen_count_waiting(const struct hall_screen *screen, enum hall_key key)
{
    struct room_game game = quick_game(key);
    struct room_listing wanted = {.mode = game.mode,
                                  .difficulty = game.difficulty,
                                  .team_count = game.team_count,
                                  .is_coop = game.is_coop,
                                  .seat_count = game.seat_count};
    char wanted_kind[ROOM_KIND_BYTES];
    room_describe(&wanted, wanted_kind);
    int32_t count = 0;
    for (int32_t i = 0; i < screen->status->room_count; i++) {
        const struct room_listing *room = &screen->status->rooms[i];
        if (room->is_quick && hall_room_free_seats(room) > 0) {
            char kind[ROOM_KIND_BYTES];
            room_describe(room, kind);
            count += strcmp(kind, wanted_kind) == 0 ? room->player_count : 0;
        }
    }
    return count;
}

static int32_t group_of_person(const struct hall_person *person)
{
    return person->can_be_watched ? 0 : person->room[0] != '\0' ? 1 : 2;
}

static int32_t group_of_room(const struct room_listing *room)
{
    return hall_room_free_seats(room) > 0 ? 0 : room->phase != PHASE_FINISHED ? 1 : 2;
}

/* What can be joined or watched comes first, and within a group the order of names stays. */
static void sort_rows(struct hall_screen *screen)
{
    const struct hall_status *status = screen->status;
    int32_t person_count = 0;
    int32_t room_count = 0;
    for (int32_t group = 0; group < GROUP_COUNT; group++) {
        for (int32_t i = 0; i < int_min(status->person_count, MAX_HALL_PEOPLE); i++) {
            if (group_of_person(&status->people[i]) == group) {
                screen->people[person_count++] = i;
            }
        }
        for (int32_t i = 0; i < int_min(status->room_count, MAX_ROOMS); i++) {
            if (group_of_room(&status->rooms[i]) == group) {
                screen->rooms[room_count++] = i;
            }
        }
    }
    screen->lists[HALL_PANE_PEOPLE].count = person_count;
    screen->lists[HALL_PANE_ROOMS].count = room_count;
}

/* In the pane that has the keys. The rows of the other two never move by themselves. */
static const char *name_of_row(const struct hall_screen *screen, int32_t row)
{
    switch (screen->pane) {
    case HALL_PANE_PEOPLE:
        return hall_screen_person(screen, row)->name;
    case HALL_PANE_ROOMS:
        return hall_screen_room(screen, row)->name;
    case HALL_PANE_BEST:
        return screen->best->rows[row].name;
    default:
        return "";
    }
}

static void note_selection(struct hall_screen *screen)
{
    const struct list *list = &screen->lists[screen->pane];
    text_copy(screen->selected_name, sizeof screen->selected_name,
              list->count > 0 ? name_of_row(screen, list->selected) : "");
}

/* False if the selected row has gone. */
static bool follow_selection(struct hall_screen *screen)
{
    struct list *list = &screen->lists[screen->pane];
    if (screen->selected_name[0] == '\0') {
        return true;
    }
    for (int32_t row = 0; row < list->count; row++) {
        if (strcmp(name_of_row(screen, row), screen->selected_name) == 0) {
            list->selected = row;
            return true;
        }
    }
    list->selected = int_max(int_min(list->selected, list->count - 1), 0);
    return false;
}

/* A pane that loses the keys goes back to its top, where the most is happening. */
static void focus_pane(struct hall_screen *screen, enum hall_pane pane)
{
    if (pane != screen->pane) {
        screen->lists[screen->pane].selected = 0;
        screen->chat_age = 0;
        screen->pane = pane;
    }
}

static bool is_empty(const struct hall_screen *screen, enum hall_pane pane)
{
    return pane != HALL_PANE_CHAT && screen->lists[pane].count == 0;
}

struct focus_change hall_screen_refresh(struct hall_screen *screen)
{
    struct list *play = &screen->lists[HALL_PANE_PLAY];
    bool has_match = screen->status->has_match && !screen->status->is_in_match;
    bool has_moved = false;
    if (has_match != screen->had_match) {
        has_moved = screen->pane == HALL_PANE_PLAY && play->selected == 0 && play->count > 0;
        play->selected += play->selected == 0 ? 0 : has_match ? 1 : -1;
        screen->had_match = has_match;
    }
    play->count = HALL_KEY_WATCH - !has_match;
    screen->lists[HALL_PANE_BEST].count = screen->best->count;
    sort_rows(screen);
    has_moved |= !follow_selection(screen);
    if (is_empty(screen, screen->pane)) {
        focus_pane(screen, HALL_PANE_PLAY);
    }
    note_selection(screen);
    if (!has_moved || screen->is_typing || screen->shows_help) {
        return (struct focus_change){0};
    }
    return (struct focus_change){"The selection has just changed.", &list_keymap, LIST_CHOOSE};
}

struct focus hall_screen_focus(const struct hall_screen *screen)
{
    if (screen->shows_help || screen->is_typing) {
        struct focus focus = list_focus();
        focus.field = screen->is_typing ? FOCUS_TEXT : FOCUS_ANY_KEY;
        return focus;
    }
    struct focus focus = focus_under(&hall_keymap, list_focus());
    focus.buttons = screen->buttons;
    focus.button_count = screen->button_count;
    focus.button_keymap = &hall_keymap;
    return focus;
}

struct hall_request hall_request_room(const char *name, bool spectates)
{
    struct hall_request request = {
        .kind = spectates ? HALL_REQUEST_SPECTATE : HALL_REQUEST_SEAT,
        .room = {.choice = ROOM_EXISTING, .game = room_game_default()},
    };
    text_sanitize(request.room.name, sizeof request.room.name, name);
    return request;
}

static struct hall_request refuse(struct hall_screen *screen, const char *why)
{
    error_format(&screen->error, "%s", why);
    return no_request;
}

static struct hall_request watch_person(struct hall_screen *screen,
                                        const struct hall_person *person)
{
    if (strcmp(person->name, screen->status->name) == 0) {
        return refuse(screen, "That is you.");
    }
    if (person->can_be_watched) {
        struct hall_request request = {.kind = HALL_REQUEST_WATCH};
        text_copy(request.text, sizeof request.text, person->name);
        return request;
    }
    if (person->room[0] != '\0') {
        return hall_request_room(person->room, true);
    }
    error_format(&screen->error, "%s has no game that you can watch.", person->name);
    return no_request;
}

/* With nothing selected that could be watched: the game with the most watchers, or any match. */
static struct hall_request watch_any(struct hall_screen *screen)
{
    const struct hall_person *chosen = NULL;
    for (int32_t i = 0; i < screen->status->person_count; i++) {
        const struct hall_person *person = &screen->status->people[i];
        if (person->can_be_watched &&
            (chosen == NULL || person->watcher_count > chosen->watcher_count)) {
            chosen = person;
        }
    }
    if (chosen != NULL) {
        return watch_person(screen, chosen);
    }
    for (int32_t i = 0; i < screen->status->room_count; i++) {
        if (screen->status->rooms[i].phase == PHASE_PLAYING) {
            return hall_request_room(screen->status->rooms[i].name, true);
        }
    }
    return refuse(screen, "Nobody is playing a game that you can watch.");
}

static struct hall_request open_row(struct hall_screen *screen, bool only_watches)
{
    int32_t row = screen->lists[screen->pane].selected;
    if (screen->pane == HALL_PANE_PEOPLE) {
        return watch_person(screen, hall_screen_person(screen, row));
    }
    if (screen->pane == HALL_PANE_ROOMS) {
        const struct room_listing *room = hall_screen_room(screen, row);
        bool is_own = screen->had_match && strcmp(room->name, screen->status->match.name) == 0;
        return hall_request_room(room->name,
                                 only_watches || (hall_room_free_seats(room) == 0 && !is_own));
    }
    if (screen->pane == HALL_PANE_BEST) {
        return (struct hall_request){.kind = HALL_REQUEST_REPLAY,
                                     .number = screen->best->rows[row].number};
    }
    return watch_any(screen);
}

static void step_pane(struct hall_screen *screen, int32_t step)
{
    int32_t pane = (int32_t)screen->pane;
    do {
        pane = list_cycle(pane, step, HALL_PANE_COUNT);
    } while (is_empty(screen, (enum hall_pane)pane));
    focus_pane(screen, (enum hall_pane)pane);
}

static struct hall_request act(struct hall_screen *screen, enum hall_key key)
{
    switch (key) {
    case HALL_KEY_RETURN:
        return screen->had_match ? hall_request_room(screen->status->match.name, false)
                                 : refuse(screen, "You have no seat in a match.");
    case HALL_KEY_DUEL:
    case HALL_KEY_TEAMS:
    case HALL_KEY_COOP:
        return (struct hall_request){.kind = HALL_REQUEST_SEAT,
                                     .room = {.choice = ROOM_QUICK, .game = quick_game(key)}};
    case HALL_KEY_NEW_ROOM:
        return (struct hall_request){.kind = HALL_REQUEST_NEW_ROOM};
    case HALL_KEY_CODE:
        return (struct hall_request){.kind = HALL_REQUEST_CODE};
    case HALL_KEY_WATCH:
        return open_row(screen, true);
    case HALL_KEY_TABLES:
        return (struct hall_request){.kind = HALL_REQUEST_TABLES};
    case HALL_KEY_RATINGS:
        return (struct hall_request){.kind = HALL_REQUEST_RATINGS};
    case HALL_KEY_ACCOUNT:
        return screen->address == NULL
                   ? (struct hall_request){.kind = HALL_REQUEST_ACCOUNT}
                   : refuse(screen, "Only those who log in to this server by SSH have accounts.");
    case HALL_KEY_NEXT_PANE:
    case HALL_KEY_PREVIOUS_PANE:
        step_pane(screen, key == HALL_KEY_NEXT_PANE ? 1 : -1);
        return no_request;
    default:
        screen->is_typing = key == HALL_KEY_CHAT;
        screen->shows_help = key == HALL_KEY_HELP;
        screen->line.limit_characters = MAX_CHAT_CHARACTERS;
        return no_request;
    }
}

/* The field stays open after a line, so that the next words are not taken for keys. */
static struct hall_request type(struct hall_screen *screen, struct key key)
{
    const char *text = screen->line.text + strspn(screen->line.text, " ");
    if (key.code == INPUT_ESCAPE || key.code == INPUT_CLICK ||
        (key.code == INPUT_ENTER && *text == '\0')) {
        screen->is_typing = false;
    } else if (key.code == INPUT_ENTER) {
        struct hall_request request = {.kind = HALL_REQUEST_SAY};
        text_copy(request.text, sizeof request.text, text);
        return request;
    } else {
        text_field_press(&screen->line, key);
    }
    return no_request;
}

static void scroll_chat(struct hall_screen *screen, int32_t action)
{
    int32_t age = screen->chat_age + (action == LIST_UP) - (action == LIST_DOWN);
    if (age >= 0 && chat_line_back(&screen->status->chat, age) != NULL) {
        screen->chat_age = age;
    }
}

static struct hall_request press_in_pane(struct hall_screen *screen, struct key key)
{
    bool is_in_chat = screen->pane == HALL_PANE_CHAT;
    struct list *list = &screen->lists[screen->pane];
    int32_t action = !is_in_chat ? list_press(list, screen->settings, key)
                     : key.code == INPUT_CLICK && box_contains(list->box, key.at)
                         ? LIST_CHOOSE
                         : keymap_action(&list_keymap, screen->settings, key.code);
    if (action == LIST_LEFT || action == LIST_RIGHT) {
        step_pane(screen, action == LIST_RIGHT ? 1 : -1);
    } else if (action == LIST_BACK) {
        return (struct hall_request){.kind = HALL_REQUEST_LEAVE};
    } else if (action == LIST_CHOOSE) {
        return is_in_chat ? act(screen, HALL_KEY_CHAT)
               : screen->pane == HALL_PANE_PLAY
                   ? act(screen, hall_screen_play_row(screen, list->selected))
                   : open_row(screen, false);
    } else if (is_in_chat) {
        scroll_chat(screen, action);
    }
    return no_request;
}

/* A click or the wheel gives the keys to the pane under the pointer. */
static void follow_pointer(struct hall_screen *screen, struct key key)
{
    if (key.code != INPUT_CLICK && key.code != INPUT_WHEEL_UP && key.code != INPUT_WHEEL_DOWN) {
        return;
    }
    for (enum hall_pane pane = HALL_PANE_PLAY; pane < HALL_PANE_COUNT; pane++) {
        if (box_contains(screen->lists[pane].box, key.at) && !is_empty(screen, pane)) {
            focus_pane(screen, pane);
        }
    }
}

static struct hall_request press(struct hall_screen *screen, struct key key)
{
    if (screen->shows_help) {
        screen->shows_help = false;
        return no_request;
    }
    if (screen->is_typing) {
        return type(screen, key);
    }
    struct focus focus = hall_screen_focus(screen);
    int32_t action = key.code == INPUT_CLICK
                         ? focus_button_at(&focus, key.at)
                         : keymap_action(&hall_keymap, screen->settings, key.code);
    if (action != KEYMAP_NO_ACTION) {
        return act(screen, (enum hall_key)action);
    }
    follow_pointer(screen, key);
    return press_in_pane(screen, key);
}

struct hall_request hall_screen_press(struct hall_screen *screen, struct key key)
{
    screen->error.text[0] = '\0';
    struct hall_request request = press(screen, key);
    note_selection(screen);
    bool needs_server = request.kind != HALL_REQUEST_NONE && request.kind != HALL_REQUEST_LEAVE &&
                        request.kind != HALL_REQUEST_ACCOUNT;
    if (needs_server && screen->status->state != HALL_OPEN) {
        return refuse(screen, "That has to wait until the server answers again.");
    }
    if (request.kind == HALL_REQUEST_SAY) {
        text_field_set(&screen->line, "");
        screen->chat_age = 0;
    }
    return request;
}
