#include "view/game/live.h"

#include "core/game.h"
#include "view/game/state.h"

/* The prize that an event hands over, if that is one of those on offer; or NONE. */
static int32_t prize_of(const struct event *event, const struct offer *offer)
{
    enum event_kind kind = offer->section == SECTION_RELICS      ? EVENT_RELIC
                           : offer->section == SECTION_BUILDINGS ? EVENT_UNLOCK
                                                                 : EVENT_PLACE;
    for (int32_t i = 0; event->kind == kind && i < offer->count; i++) {
        if (offer->choices[i] == event->what) {
            return event->what;
        }
    }
    return NONE;
}

static void log_choice(struct game_screen *screen, const struct frame *frame)
{
    const struct offer *offer = &screen->live.offer;
    const struct content *content = frame->board->content;
    struct display_text name = screen_seat_name(screen, screen->seat);
    for (int32_t i = 0; i < frame->event_count; i++) {
        int32_t prize = prize_of(&frame->events[i].event, offer);
        if (prize != NONE) {
            const struct label *label = content_label(content, offer->section, prize);
            message_log_add(&screen->log, screen->tick, COLOUR_GOLD, "%s chooses %s. %s", name.text,
                            label->name, label->about);
            return;
        }
    }
    if (frame->board->state.outcome == OUTCOME_PLAYING) {
        message_log_add(&screen->log, screen->tick, COLOUR_GOLD, "%s takes no %s.", name.text,
                        display_offer_noun(content, offer));
    }
}

void live_follow_frame(struct game_screen *screen, const struct frame *frame)
{
    struct live_draft *live = &screen->live;
    const struct drafts *drafts = &frame->board->state.drafts;
    if (live->is_open && (!drafts->open || drafts->opened_count != live->number)) {
        log_choice(screen, frame);
        screen->window = screen->window == WINDOW_DRAFT ? WINDOW_NONE : screen->window;
        *live = (struct live_draft){0};
    }
    live->is_open = drafts->open;
    live->number = drafts->opened_count;
    live->offer = drafts->offer;
}

void live_show_draft(struct game_screen *screen, bool is_present)
{
    struct live_draft *live = &screen->live;
    const struct board *board = screen_board(screen);
    bool is_choosing = is_present && screen->pace.paused && live->is_open &&
                       board->state.drafts.picked == NONE && !game_is_over(board);
    if (is_choosing && !live->was_shown && screen->window == WINDOW_NONE) {
        screen_open_window(screen, WINDOW_DRAFT);
        live->was_shown = live->closes_itself = true;
    } else if (!is_choosing && live->closes_itself && screen->window == WINDOW_DRAFT) {
        screen->window = WINDOW_NONE;
    }
    live->closes_itself = live->closes_itself && screen->window == WINDOW_DRAFT;
}

bool live_put_draft(const struct game_screen *screen, struct sheet *sheet)
{
    const struct board *board = screen_board(screen);
    const struct drafts *drafts = &board->state.drafts;
    if (!drafts->open) {
        return false;
    }
    sheet_put(sheet, INK(COLOUR_GOLD), "%s ", screen_seat_name(screen, screen->seat).text);
    if (drafts->picked != NONE) {
        sheet_put(sheet, INK(COLOUR_GOLD), "is placing %s. ",
                  content_label(board->content, drafts->offer.section, drafts->picked)->name);
    } else {
        sheet_put(sheet, INK(COLOUR_GOLD), "has a %s to choose. ",
                  display_offer_noun(board->content, &drafts->offer));
    }
    sheet_put(sheet, INK(COLOUR_SILVER), "%s shows the cards.",
              screen_key(screen, GAME_DRAFT).text);
    return true;
}
