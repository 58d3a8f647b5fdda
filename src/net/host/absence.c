/*
 * A player who loses the connection is away. For HOST_STAND_IN_TICKS nobody touches the board, so a
 * short break costs nothing but time; then a stand-in plays, and its commands are tallied for the
 * player's return. Once a board has fallen, its player may leave, and that is no absence.
 */
#include "base/integer.h"
#include "base/text.h"
#include "net/host/state.h"

enum {
    NAMED_KINDS = 4, /* of building, in a report */
};

void absence_set_presence(struct host *host, int32_t seat, enum presence presence)
{
    struct command command;
    if (match_set_presence(host->match, seat, presence, &command)) {
        host_stream_command(host, &command, NULL);
    }
}

void absence_begin(struct host *host, int32_t number)
{
    struct host_seat *seat = &host->seats[number];
    host->lobby.seats[number].controller = CONTROLLER_STAND_IN;
    seat->has_cursor = false;
    if (seat->away_tick != NONE || !host_is_standing(host, number)) {
        return;
    }
    seat->away_tick = host->match->tick;
    seat->absences.count = int_add(seat->absences.count, 1);
    host->save_serial++;
    absence_set_presence(host, number, PRESENCE_AWAY);
    host_announce(host, "%s is away; a bot steps in after %d s.", host->lobby.seats[number].name,
                  HOST_STAND_IN_TICKS / TICKS_PER_SECOND);
}

struct absences absence_total(const struct host *host, int32_t seat)
{
    struct absences total = host->seats[seat].absences;
    int32_t away_tick = host->seats[seat].away_tick;
    total.ticks = int_add(total.ticks, away_tick != NONE ? host->match->tick - away_tick : 0);
    return total;
}

static void stop_counting(struct host *host, int32_t number)
{
    struct host_seat *seat = &host->seats[number];
    if (seat->away_tick != NONE) {
        seat->stand_in.report.away_ticks = host->match->tick - seat->away_tick;
        seat->absences = absence_total(host, number);
        seat->away_tick = NONE;
        host->save_serial++;
    }
}

void absence_start_stand_in(struct host *host, int32_t number)
{
    struct host_seat *seat = &host->seats[number];
    if (!seat->stand_in.is_playing) {
        seat->stand_in.is_playing = true;
        bot_take_stand_in(&seat->bot, number, host->game->setup->seed + (uint64_t)number);
        absence_set_presence(host, number, PRESENCE_STAND_IN);
    }
}

void absence_tick(struct host *host)
{
    HOST_FOR_EACH_SEAT (number, host) {
        const struct host_seat *seat = &host->seats[number];
        if (!host_is_standing(host, number)) {
            stop_counting(host, number);
        } else if (seat->away_tick != NONE && !seat->stand_in.is_playing &&
                   host->match->tick - seat->away_tick >= HOST_STAND_IN_TICKS) {
            absence_start_stand_in(host, number);
            host_announce(host, "A bot defends for %s.", host->lobby.seats[number].name);
            host_report(host, HOST_STAND_IN, number, host->lobby.seats[number].name, "");
        }
    }
}

void absence_tally(struct host *host, const struct command *command, struct purse price)
{
    struct stand_in_tally *stand_in = &host->seats[command->seat].stand_in;
    struct stand_in_report *report = &stand_in->report;
    report->spent_gold = int_add(report->spent_gold, price.amounts[GOLD]);
    report->upgraded += command->kind == COMMAND_UPGRADE;
    report->drafts += command->kind == COMMAND_PICK;
    if (command->kind == COMMAND_BUILD) {
        report->built++;
        stand_in->built[content_find(host->match->content, SECTION_BUILDINGS, command->what)]++;
    }
}

static const char *comma_after(const struct buffer *text)
{
    return text->length > 0 ? ", " : "";
}

static void describe_buildings(struct buffer *text, const struct stand_in_tally *stand_in,
                               const struct content *content)
{
    int32_t unnamed = stand_in->report.built;
    for (int32_t kind = 0, named = 0; unnamed > 0 && named < NAMED_KINDS; kind++) {
        if (stand_in->built[kind] > 0) {
            buffer_printf(text, "%s%d %s", named++ == 0 ? "built " : ", ", stand_in->built[kind],
                          content->buildings[kind].label.name);
            unnamed -= stand_in->built[kind];
        }
    }
    if (unnamed > 0) {
        buffer_printf(text, " and %d more", unnamed);
    }
}

static void describe(struct stand_in_tally *stand_in, const struct content *content)
{
    struct stand_in_report *report = &stand_in->report;
    struct buffer text = {0};
    describe_buildings(&text, stand_in, content);
    if (report->upgraded > 0) {
        buffer_printf(&text, "%supgraded %d", comma_after(&text), report->upgraded);
    }
    if (report->drafts > 0) {
        buffer_printf(&text, "%schose %d %s", comma_after(&text), report->drafts,
                      report->drafts == 1 ? "prize" : "prizes");
    }
    if (report->spent_gold > 0) {
        buffer_printf(&text, text.length > 0 ? ", for %d gold" : "spent %d gold",
                      report->spent_gold);
    }
    text_copy(report->text, sizeof report->text, text.length > 0 ? text.bytes : "built nothing");
    buffer_free(&text);
}

static void send_report(struct peer *peer, const struct stand_in_report *report)
{
    if (peer->is_extended) {
        peer_send(peer, &(struct message){.kind = MESSAGE_STAND_IN, .stand_in_report = *report});
        return;
    }
    char text[CHAT_TEXT_BYTES];
    text_format(text, sizeof text, "While you were away, a bot %s.", report->text);
    peer_notify(peer, text);
}

void absence_end(struct host *host, int32_t number)
{
    struct host_seat *seat = &host->seats[number];
    struct lobby_seat *shown = &host->lobby.seats[number];
    if (shown->controller != CONTROLLER_STAND_IN) {
        return;
    }
    shown->controller = CONTROLLER_PLAYER;
    host->lobby_revision++;
    char news[CHAT_TEXT_BYTES];
    text_format(news, sizeof news, "%s is back.", shown->name);
    HOST_FOR_EACH_PEER (peer, host) {
        if (peer != seat->peer) {
            peer_notify(peer, news);
        }
    }
    stop_counting(host, number);
    if (seat->stand_in.is_playing) {
        describe(&seat->stand_in, host->match->content);
        send_report(seat->peer, &seat->stand_in.report);
    }
    player_free(&seat->bot);
    seat->stand_in = (struct stand_in_tally){0};
    absence_set_presence(host, number, PRESENCE_HERE);
}
