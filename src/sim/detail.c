#include "sim/detail.h"

#include <stdlib.h>

#include "base/memory.h"
#include "core/combat/enemy.h"
#include "core/snapshot/tables.h"
#include "json/write.h"

enum {
    LOOK_TICKS = 4,
};

void detail_free(struct game_detail *detail)
{
    free(detail->waves);
    free(detail->drafts);
    *detail = (struct game_detail){0};
}

static void note_reach(struct game_detail *detail, int32_t wave, int32_t pct)
{
    if (wave >= 1 && wave <= detail->wave_count) {
        detail->waves[wave - 1].reach_pct = int_max(detail->waves[wave - 1].reach_pct, pct);
    }
}

/* A relic or a tower may also come with no draft, but then it is not among the choices. */
static void note_taken(struct game_detail *detail, enum section section, int32_t prize)
{
    struct draft_detail *draft =
        detail->draft_count > 0 ? &detail->drafts[detail->draft_count - 1] : NULL;
    for (int32_t i = 0; draft != NULL && i < draft->offer.count; i++) {
        if (draft->offer.section == section && draft->offer.choices[i] == prize) {
            draft->taken = prize;
        }
    }
}

static void note_event(struct game_detail *detail, const struct board *board,
                       const struct event *event)
{
    switch (event->kind) {
    case EVENT_WAVE:
        MEMORY_RESERVE(detail->waves, detail->wave_capacity, detail->wave_count + 1);
        detail->waves[detail->wave_count++] =
            (struct wave_detail){.held = *board_purse(board, detail->seat)};
        break;
    case EVENT_DRAFT:
        MEMORY_RESERVE(detail->drafts, detail->draft_capacity, detail->draft_count + 1);
        detail->drafts[detail->draft_count++] =
            (struct draft_detail){board->state.drafts.offer, board->state.waves.number, NONE};
        break;
    case EVENT_RELIC:
        note_taken(detail, SECTION_RELICS, event->what);
        break;
    case EVENT_UNLOCK:
        note_taken(detail, SECTION_BUILDINGS, event->what);
        break;
    case EVENT_PLACE:
        note_taken(detail, (enum section)event->amount, event->what);
        break;
    case EVENT_LEAK:
        note_reach(detail, event->wave, 100);
        break;
    case EVENT_SELL:
        detail->sales_under_fire += board->enemies.pool.active > 0;
        break;
    default:
        detail->holds += event->kind == EVENT_MOVED ||
                         (event->kind == EVENT_STATUS &&
                          board->content->statuses[event->what].effect == STATUS_HALT);
    }
}

void detail_note_command(struct game_detail *detail, const struct board *board)
{
    for (int32_t i = 0; i < board->event_count; i++) {
        note_event(detail, board, &board->events[i]);
    }
    detail->purse = *board_purse(board, detail->seat);
}

/* A walker's way is its spawn's route as that is now, and a flyer's is its straight line. */
static int32_t reach_pct(const struct board *board, int32_t slot)
{
    const struct enemy *enemy = &board->enemies.records[slot];
    const struct route *route = &board->routes[int_min(enemy->route, board->route_count - 1)];
    struct point base = grid_point(&board->grid, board->base);
    struct point at = board_enemy_at(board, slot);
    bool flies = enemy_layer(enemy) == LAYER_AIR;
    int32_t steps = flies ? flight_steps(route->spawn, base) : route->length_steps;
    int32_t left = flies ? flight_steps(at, base) : board_distance_steps(board, at);

    return 100 * (steps - left) / steps;
}

void detail_note_tick(struct game_detail *detail, const struct board *board)
{
    const struct purse *purse = board_purse(board, detail->seat);

    for (enum resource i = GOLD; detail->wave_count > 0 && i < RESOURCE_COUNT; i++) {
        purse_change(&detail->waves[detail->wave_count - 1].gained, i,
                     int_max(purse->amounts[i] - detail->purse.amounts[i], 0));
    }
    detail_note_command(detail, board);
    detail->draft_ticks += board->state.drafts.open;
    if (board->state.tick % LOOK_TICKS == 0) {
        POOL_FOR_EACH (slot, &board->enemies.pool) {
            note_reach(detail, board->enemies.records[slot].wave, reach_pct(board, slot));
        }
    }
}

static void write_purse(struct buffer *out, const char *key, const struct purse *purse)
{
    json_begin_object(out, key);
    for (int32_t i = 0; i < RESOURCE_COUNT; i++) {
        json_write_int(out, resource_names[i], purse->amounts[i]);
    }
    json_end_object(out);
}

static void write_draft(struct buffer *out, const struct draft_detail *draft,
                        const struct content *content)
{
    enum section section = draft->offer.section;

    json_begin_object(out, NULL);
    json_write_int(out, "wave", draft->wave);
    json_write_text(out, "kind", prize_names[section]);
    json_begin_array(out, "offers");
    for (int32_t i = 0; i < draft->offer.count; i++) {
        json_write_text(out, NULL, content_label(content, section, draft->offer.choices[i])->id);
    }
    json_end_array(out);
    if (draft->taken != NONE) {
        json_write_text(out, "taken", content_label(content, section, draft->taken)->id);
    }
    json_end_object(out);
}

void detail_write(struct buffer *out, const struct game_detail *detail, const struct board *board)
{
    json_begin_object(out, NULL);
    json_begin_array(out, "waves");
    for (int32_t i = 0; i < detail->wave_count; i++) {
        json_begin_object(out, NULL);
        json_write_int(out, "reach_pct", detail->waves[i].reach_pct);
        write_purse(out, "held", &detail->waves[i].held);
        write_purse(out, "gained", &detail->waves[i].gained);
        json_end_object(out);
    }
    json_end_array(out);
    json_begin_array(out, "drafts");
    for (int32_t i = 0; i < detail->draft_count; i++) {
        write_draft(out, &detail->drafts[i], board->content);
    }
    json_end_array(out);
    json_begin_array(out, "routes");
    for (int32_t i = 0; i < board->route_count; i++) {
        json_write_int(out, NULL, board->routes[i].length_steps);
    }
    json_end_array(out);
    json_write_int(out, "draft_ticks", detail->draft_ticks);
    json_write_int(out, "sales_under_fire", detail->sales_under_fire);
    json_write_int(out, "holds", detail->holds);
    json_end_object(out);
}
