#include "view/versus/match_view.h"

#include "base/integer.h"
#include "base/text.h"
#include "core/revision.h"
#include "view/common/seat_colour.h"

enum {
    NOTICEABLE_LAG_MS = 200,
};

static const struct binding bindings[VERSUS_ACTION_COUNT] = {
    [VERSUS_CHAT] = {"chat", {'/'}, "chat", ACTS_ONCE},
    [VERSUS_SCORES] = {"scores", {'S'}, "scoreboard", ACTS_ONCE},
    [VERSUS_WATCH_NEXT] = {"watch-next", {'f'}, "watch the next rival", REPEATS},
    [VERSUS_WATCH_PREVIOUS] = {"watch-previous", {'F'}, "watch the one before", REPEATS},
    [VERSUS_WATCH_FRIEND] = {"watch-friend", {'T'}, "watch a teammate", REPEATS},
    [VERSUS_BOT] = {"bot", {'b'}, "lobby: add or remove a bot", ACTS_ONCE},
    [VERSUS_ALL_BOTS] = {"all-bots", {'B'}, "lobby: fill all seats", ACTS_ONCE},
    [VERSUS_REMOVE] = {"remove", {'X'}, "lobby: remove a player", ACTS_ONCE},
    [VERSUS_MOVE] = {"move", {'m'}, "lobby: take another seat", ACTS_ONCE},
    [VERSUS_REMATCH] = {"rematch", {'R'}, "result: ask for a rematch", ACTS_ONCE},
    [VERSUS_RESIGN] = {"resign", {'r'}, "leaving: resign", ANSWERS},
    [VERSUS_CLAIM] = {"claim", {'c'}, "leaving: claim the win", ANSWERS},
};

const struct keymap versus_keymap = {"versus", "Multiplayer", bindings, VERSUS_ACTION_COUNT};

const char *match_view_host_word(const struct match_view *view)
{
    return view->status->room.name[0] != '\0' || view->hall != NULL ? "server" : "host";
}

enum match_kind match_view_kind(const struct match_view *view)
{
    const struct seat_table *table = &view->status->table;
    return seats_are_coop(table) ? MATCH_COOP : seats_have_teams(table) ? MATCH_TEAMS : MATCH_RING;
}

const struct keymap *match_view_board_keymap(const struct match_view *view)
{
    static const struct keymap keymaps[] = {
        [MATCH_RING] = {"versus", "Multiplayer", bindings, VERSUS_WATCH_FRIEND},
        [MATCH_TEAMS] = {"versus", "Multiplayer", bindings, VERSUS_BOT},
        [MATCH_COOP] = {"versus", "Multiplayer", bindings, VERSUS_WATCH_NEXT},
    };
    return &keymaps[match_view_kind(view)];
}

struct display_text match_view_ordinal(int32_t place)
{
    static const char *const endings[] = {"th", "st", "nd", "rd"};
    int32_t last = place / 10 % 10 == 1 ? 0 : place % 10;
    struct display_text ordinal;
    text_format(ordinal.text, sizeof ordinal.text, "%d%s", place,
                endings[last < COUNT_OF(endings) ? last : 0]);
    return ordinal;
}

const char *match_view_name(const struct match_view *view, int32_t seat)
{
    return seat != NONE ? view->status->lobby.seats[seat].name : "nobody";
}

struct display_text match_view_names(const struct match_view *view, uint32_t seats)
{
    int32_t found[MAX_SEATS] = {NONE};
    int32_t count = 0;
    for (int32_t seat = 0; seat < view->status->lobby.seat_count; seat++) {
        if (seats >> seat & 1) {
            found[count++] = seat;
        }
    }
    struct display_text names;
    const char *first = match_view_name(view, found[0]);
    if (count > 2) {
        text_format(names.text, sizeof names.text, "%s and %d others", first, count - 1);
    } else {
        text_format(names.text, sizeof names.text, "%s%s%s", first, count == 2 ? " and " : "",
                    count == 2 ? match_view_name(view, found[1]) : "");
    }
    return names;
}

static int32_t side_of(const struct match_view *view, int32_t seat)
{
    bool has_teams = match_view_kind(view) == MATCH_TEAMS;
    return has_teams ? view->status->table.items[seat].team : seat;
}

enum colour match_view_seat_colour(const struct match_view *view, int32_t seat)
{
    return seat != NONE ? seat_colour(side_of(view, seat)).ink : COLOUR_SILVER;
}

const char *match_view_team_name(const struct match_view *view, int32_t seat)
{
    return seat_colour(side_of(view, seat)).name;
}

static int32_t group_count(const struct match_view *view)
{
    return match_view_kind(view) == MATCH_TEAMS ? view->status->table.team_count : 1;
}

int32_t match_view_group_size(const struct match_view *view)
{
    return int_max(1, view->status->table.count / group_count(view));
}

int32_t match_view_seat_at(const struct match_view *view, int32_t position)
{
    int32_t size = match_view_group_size(view);
    return position % size * group_count(view) + position / size;
}

int32_t match_view_position_of(const struct match_view *view, int32_t seat)
{
    return seat % group_count(view) * match_view_group_size(view) + seat / group_count(view);
}

bool match_view_is_friend(const struct match_view *view, int32_t seat)
{
    const struct client_status *status = view->status;
    return seat != NONE && status->seat != NONE && status->table.count > 0 &&
           seats_are_friends(&status->table, seat, status->seat);
}

bool match_view_is_playing(const struct match_view *view)
{
    const struct client_status *status = view->status;
    return status->seat != NONE && status->scores.seats[status->seat].place == 0 &&
           status->scores.seats[status->seat].fell_tick == 0;
}

bool match_view_may_resign(const struct match_view *view)
{
    return match_view_is_playing(view) && match_view_kind(view) != MATCH_COOP &&
           revision_has(view->setup->revision, REVISION_RESIGN);
}

uint32_t match_view_beaten_quitters(const struct match_view *view)
{
    const struct client_status *status = view->status;
    if (!match_view_may_resign(view) || status->connection != CONNECTION_JOINED ||
        status->is_host_stalled || status->waits.is_paused) {
        return 0;
    }
    uint32_t quitters = 0;
    uint32_t teams = 0;
    for (int32_t seat = 0; seat < status->table.count; seat++) {
        if (seat == status->seat || status->scores.seats[seat].fell_tick > 0) {
            continue;
        }
        if (status->lobby.seats[seat].controller != CONTROLLER_STAND_IN ||
            (status->waits.away >> seat & 1) != 0 || match_view_is_friend(view, seat)) {
            return 0;
        }
        quitters |= UINT32_C(1) << seat;
        teams |= UINT32_C(1) << status->table.items[seat].team;
    }

    /* The stand-ins of two teams would play on, and a player who returned would then win. */
    return __builtin_popcount(teams) == 1 ? quitters : 0;
}

const char *match_view_absence(const struct match_view *view, int32_t seat)
{
    const struct client_status *status = view->status;
    if (status->lobby.seats[seat].controller == CONTROLLER_STAND_IN) {
        return status->waits.away >> seat & 1 ? "away" : "stand-in";
    }
    return status->waits.stalled >> seat & 1 ? "stalled" : NULL;
}

struct display_text match_view_spectator_note(const struct match_view *view)
{
    struct display_text note = {"You are watching"};
    if (view->status->waits.queue_place > 0) {
        text_format(note.text, sizeof note.text, "%s in the queue",
                    match_view_ordinal(view->status->waits.queue_place).text);
    }
    return note;
}

struct display_text match_view_badge(const struct match_view *view)
{
    const struct client_status *status = view->status;
    struct display_text badge = display_clock(status->tick);
    if (status->connection == CONNECTION_RECONNECTING) {
        text_copy(badge.text, sizeof badge.text, "RECONNECTING");
    } else if (status->is_host_stalled) {
        text_copy(badge.text, sizeof badge.text, "STALLED");
    } else if (status->waits.is_paused) {
        text_copy(badge.text, sizeof badge.text, "PAUSED");
    } else if (status->round_trip_ms >= NOTICEABLE_LAG_MS) {
        text_format(badge.text, sizeof badge.text, "LAG %d ms", status->round_trip_ms);
    }
    return badge;
}

/* "Ada: " or "Ada (team): ", and nothing before a notice from the host. */
static struct display_text speaker_of(const struct chat_line *line)
{
    struct display_text speaker = {""};
    if (line->name[0] != '\0') {
        text_format(speaker.text, sizeof speaker.text, "%s%s: ", line->name,
                    line->is_for_team ? " (team)" : "");
    }
    return speaker;
}

int32_t match_view_chat_columns(const struct chat_line *line, const struct canvas *canvas)
{
    return canvas_measure(canvas, speaker_of(line).text) + canvas_measure(canvas, line->text);
}

int32_t match_view_draw_chat_line(const struct match_view *view, const struct chat_line *line,
                                  struct canvas *canvas, struct box box)
{
    struct display_text speaker = speaker_of(line);
    if (box.height > 0) {
        canvas_text(canvas, box.x, box.y, BOLD(match_view_seat_colour(view, line->seat)),
                    speaker.text);
    }
    int32_t indent = canvas_measure(canvas, speaker.text);
    return canvas_paragraph(canvas,
                            (struct box){box.x + indent, box.y, box.width - indent, box.height},
                            INK(indent > 0 ? COLOUR_WHITE : COLOUR_GREY), line->text);
}

void match_view_draw_chat(const struct match_view *view, struct canvas *canvas, struct box box)
{
    int32_t bottom = box.y + box.height;
    const struct chat_line *line;
    for (int32_t age = 0; (line = chat_line_back(&view->status->chat, age)) != NULL; age++) {
        struct box rows = {box.x, 0, box.width, 0};
        rows.height = match_view_draw_chat_line(view, line, canvas, rows);
        if (rows.height > bottom - box.y) {
            if (age > 0) {
                return;
            }
            rows.height = box.height;
        }
        bottom -= rows.height;
        rows.y = bottom;
        match_view_draw_chat_line(view, line, canvas, rows);
    }
}

bool match_view_explain_ssh(const struct match_view *view, struct error *advice)
{
    if (view->status->connection != CONNECTION_RECONNECTING || view->ssh_failure == NULL ||
        view->ssh_failure[0] == '\0') {
        return false;
    }
    error_format(advice,
                 "ssh failed: \"%s\" It is tried again for %s, but cannot ask for a passphrase or "
                 "a password. If it needs one, leave and run the same command again.",
                 view->ssh_failure,
                 display_clock(view->status->retry_seconds * TICKS_PER_SECOND).text);
    return true;
}
