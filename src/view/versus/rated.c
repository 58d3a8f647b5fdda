#include "view/versus/rated.h"

#include <string.h>

#include "base/text.h"

static bool is_person(const struct lobby_seat *seat)
{
    return seat->controller == CONTROLLER_PLAYER || seat->controller == CONTROLLER_STAND_IN;
}

void rated_note_players(struct rating_facts *facts, const struct match_view *view)
{
    const struct lobby *lobby = &view->status->lobby;
    for (int32_t i = 0; view->hall != NULL && i < view->hall->person_count; i++) {
        const struct hall_person *person = &view->hall->people[i];
        for (int32_t seat = 0; seat < lobby->seat_count; seat++) {
            if (strcmp(lobby->seats[seat].name, person->name) == 0) {
                text_copy(facts->seats[seat].name, ROSTER_NAME_BYTES, person->name);
                facts->seats[seat].kind = person->kind;
            }
        }
    }
}

/* False if it is not known. Outside a kiosk, where the address is shown, nobody has an account. */
static bool find_kind(const struct match_view *view, int32_t seat, enum person_kind *kind)
{
    const struct lobby_seat *taken = &view->status->lobby.seats[seat];
    if (seat == view->status->seat && view->address != NULL) {
        *kind = PERSON_VISITOR;
        return true;
    }
    *kind = view->rating.seats[seat].kind;
    return is_person(taken) && strcmp(view->rating.seats[seat].name, taken->name) == 0;
}

/* As in "a bot plays"; empty if nothing that is known keeps the match from being rated. */
static struct display_text find_obstacle(const struct match_view *view)
{
    const struct client_status *status = view->status;
    struct display_text why = {""};
    if (match_view_kind(view) == MATCH_COOP) {
        return (struct display_text){"co-op has no ratings"};
    }
    bool has_winner = false;
    for (int32_t seat = 0; seat < status->lobby.seat_count; seat++) {
        if (status->lobby.seats[seat].controller == CONTROLLER_BOT) {
            return (struct display_text){"a bot has a seat"};
        }
        enum person_kind kind;
        bool is_own = seat == status->seat;
        if (find_kind(view, seat, &kind) && kind != PERSON_MEMBER &&
            (is_own || why.text[0] == '\0')) {
            text_format(why.text, sizeof why.text, "%s %s a %s, with no account",
                        is_own ? "you" : match_view_name(view, seat), is_own ? "are" : "is",
                        kind == PERSON_GUEST ? "guest" : "visitor");
        }
        has_winner |= status->scores.seats[seat].place == 1;
    }
    if (why.text[0] == '\0' && status->connection == CONNECTION_FINISHED && !has_winner) {
        return (struct display_text){"nobody won"};
    }
    return why;
}

static bool are_all_members(const struct match_view *view)
{
    for (int32_t seat = 0; seat < view->status->lobby.seat_count; seat++) {
        enum person_kind kind;
        if (!find_kind(view, seat, &kind) || kind != PERSON_MEMBER) {
            return false;
        }
    }
    return true;
}

bool rated_is_possible(const struct match_view *view)
{
    return view->status->room.name[0] != '\0' && view->status->seat != NONE &&
           find_obstacle(view).text[0] == '\0';
}

bool rated_put(const struct match_view *view, struct sheet *sheet)
{
    const struct rating_facts *facts = &view->rating;
    if (view->status->room.name[0] == '\0') {
        return false;
    }
    struct display_text why = find_obstacle(view);
    if (facts->is_entered && facts->is_rated) {
        sheet_put(sheet, BOLD(facts->change >= 0 ? COLOUR_LIME : COLOUR_CORAL),
                  "Rated. Your rating is now %d (%+d).", facts->rating, facts->change);
    } else if (why.text[0] != '\0' || facts->is_entered) {
        sheet_put(sheet, INK(COLOUR_SILVER), "Not rated: %s.",
                  why.text[0] != '\0' ? why.text : "not every player had an account");
    } else if (are_all_members(view)) {
        sheet_put(sheet, BOLD(COLOUR_GOLD), "This match is rated.");
    } else if (view->status->lobby.phase == PHASE_LOBBY) {
        sheet_put(sheet, INK(COLOUR_SILVER), "Rated, unless a bot, a guest or a visitor plays.");
    } else {
        return false;
    }
    return true;
}
