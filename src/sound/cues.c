#include "sound/cues.h"

#include "base/integer.h"

enum {
    /* An older event is from catching up with a match, and not from what the screen now shows. */
    MAX_EVENT_AGE_TICKS = 2 * TICKS_PER_SECOND,

    /* The most that each of these adds to the danger. */
    DANGER_OF_LOST_LIVES = 20,
    DANGER_OF_ANY_ENEMY = 20,
    DANGER_OF_CROWD = 15,
    DANGER_OF_NEARNESS = 45,
    DANGER_OF_BOSS = 35,
    CROWD_ENEMIES = 60,
};

static int32_t enemy_cue(const struct content *content, const struct event *event)
{
    bool is_boss = content->enemies[event->enemy_kind].boss;
    switch (event->kind) {
    case EVENT_LEAK:
        return event->amount > 0 ? CUE_LEAK : NONE;
    case EVENT_DEATH:
        return is_boss ? CUE_BOSS_DEATH : CUE_KILL;
    case EVENT_SPAWN:
        return is_boss ? CUE_BOSS_ENTRY : NONE;
    case EVENT_ABILITY:
        return is_boss && event->amount > 0 ? CUE_BOSS_WARNING : NONE;
    case EVENT_CAST:
        return is_boss ? CUE_BOSS_MOVE : NONE;
    default:
        return NONE;
    }
}

static int32_t friends_cue(const struct event *event, int32_t seat)
{
    switch (event->kind) {
    case EVENT_GIFT:
        return event->what == seat ? CUE_GAIN : event->seat == seat ? CUE_SEND : NONE;
    case EVENT_TURN:
        return event->seat == seat ? CUE_DRAFT : NONE;
    case EVENT_DOWN:
        return CUE_BROKEN;
    case EVENT_REVIVE:
        return event->what != NONE ? CUE_UPGRADE : NONE;
    case EVENT_FREED:
        return event->seat == seat ? CUE_UNDO : NONE;
    case EVENT_CHEST:
        return CUE_SELL;
    case EVENT_PICKUP:
        return CUE_GAIN;
    default:
        return NONE;
    }
}

static bool is_anothers_business(const struct board *board, const struct event *event, int32_t seat)
{
    if (event->kind == EVENT_DRAFT) {
        return board->state.drafts.seat != seat;
    }
    bool is_command = (event->kind >= EVENT_BUILD && event->kind <= EVENT_UNDO) ||
                      event->kind == EVENT_NODE || event->kind == EVENT_TRADE;
    return is_command && event->seat != seat;
}

/* NONE for an event that makes no sound. */
static int32_t event_cue(const struct sound_bank *bank, const struct board *board,
                         const struct event *event, int32_t seat)
{
    const struct content *content = board->content;
    if (board->ruleset.is_coop && is_anothers_business(board, event, seat)) {
        return NONE;
    }
    switch (event->kind) {
    case EVENT_SHOT:
        return sound_bank_find_shot(bank, content->buildings[event->what].label.id);
    case EVENT_BUILD:
    case EVENT_PLACE:
    case EVENT_NODE:
        return CUE_BUILD;
    case EVENT_UPGRADE:
        return CUE_UPGRADE;
    case EVENT_SELL:
        return CUE_SELL;
    case EVENT_UNDO:
        return CUE_UNDO;
    case EVENT_JAM:
    case EVENT_BROKEN:
        return CUE_BROKEN;
    case EVENT_WAVE:
    case EVENT_PULSE:
        return CUE_WAVE;
    case EVENT_CLEARED:
        return CUE_CLEARED;
    case EVENT_DRAFT:
        return CUE_DRAFT;
    case EVENT_RELIC:
    case EVENT_UNLOCK:
    case EVENT_TRADE:
        return CUE_GAIN;
    case EVENT_SEND:
        return CUE_SEND;
    case EVENT_END:
        return event->what == OUTCOME_WON ? CUE_VICTORY : CUE_DEFEAT;
    default:
        return event->kind <= EVENT_MOVED ? enemy_cue(content, event) : friends_cue(event, seat);
    }
}

/* A shot comes from its tower, and an event that has no place from the middle. */
static int32_t event_pan_pct(const struct board *board, const struct event *event)
{
    if (event->kind > EVENT_DELIVERY && event->kind != EVENT_PLACE && event->kind != EVENT_NODE) {
        return 0;
    }
    int32_t column = event->kind == EVENT_SHOT ? event->from.x : event->at.x;
    int32_t last_column = int_max(board->grid.width - 1, 1);
    return int_clamp(100 * (2 * column - last_column) / last_column, -100, 100);
}

static bool is_combat(int32_t cue)
{
    return cue == CUE_SHOT || cue == CUE_KILL || cue >= CUE_KIND_COUNT;
}

bool cues_admit(struct cue_limiter *limiter, const struct sound_bank *bank, int32_t cue,
                int64_t now_ms)
{
    if (now_ms < limiter->ready_ms[cue] || (is_combat(cue) && now_ms < limiter->combat_ready_ms)) {
        return false;
    }
    limiter->ready_ms[cue] = now_ms + bank->cues[cue].gap_ms;
    if (is_combat(cue)) {
        limiter->combat_ready_ms = now_ms + CUES_COMBAT_GAP_MS;
    }
    return true;
}

int32_t cues_choose(struct cue_limiter *limiter, const struct sound_bank *bank,
                    const struct frame *frame, int32_t seat, int64_t now_ms,
                    struct placed_cue out[MAX_CUES])
{
    const struct board *board = frame->board;
    int32_t count = 0;

    /* The turn goes to the combat cue that has waited longest, so that a slow tower is heard. */
    struct placed_cue combat = {.cue = NONE};
    for (int32_t i = 0; i < frame->event_count; i++) {
        const struct event *event = &frame->events[i].event;
        struct placed_cue placed = {event_cue(bank, board, event, seat),
                                    event_pan_pct(board, event)};
        if (placed.cue == NONE || board->state.tick - frame->events[i].tick > MAX_EVENT_AGE_TICKS) {
            continue;
        }
        if (!is_combat(placed.cue)) {
            if (cues_admit(limiter, bank, placed.cue, now_ms)) {
                out[count++] = placed;
            }
        } else if (combat.cue == NONE ||
                   limiter->ready_ms[placed.cue] < limiter->ready_ms[combat.cue]) {
            combat = placed;
        }
    }
    if (combat.cue != NONE && cues_admit(limiter, bank, combat.cue, now_ms)) {
        out[count++] = combat;
    }
    return count;
}

/* How much of its way an enemy has come. A walker's way is taken to be `route_steps` long. */
static int32_t progress_pct(const struct board *board, int32_t slot, int32_t route_steps)
{
    struct point at = board_enemy_at(board, slot);
    int32_t left_steps = board_distance_steps(board, at);
    if (enemy_layer(&board->enemies.records[slot]) == LAYER_AIR) {
        struct point base = grid_point(&board->grid, board->base);
        left_steps = point_manhattan_steps(at, base);
        route_steps = point_manhattan_steps(board_enemy_origin(board, slot), base);
    }
    return left_steps >= 0 && left_steps < route_steps ? 100 - 100 * left_steps / route_steps : 0;
}

static int32_t danger_of_enemies(const struct board *board)
{
    int32_t route_steps = INT32_MAX;
    for (int32_t i = 0; i < board->route_count; i++) {
        route_steps = int_min(route_steps, board->routes[i].length_steps);
    }
    int32_t count = board->enemies.pool.active;
    int32_t lead_pct = 0;
    bool has_boss = false;
    POOL_FOR_EACH (slot, &board->enemies.pool) {
        lead_pct = int_max(lead_pct, progress_pct(board, slot, route_steps));
        has_boss = has_boss || board->content->enemies[board->enemies.records[slot].kind].boss;
    }
    if (count == 0) {
        return 0;
    }
    /* Squared, since the last stretch of the way matters most. */
    int32_t nearness_pct = int_percent(lead_pct, lead_pct);
    return DANGER_OF_ANY_ENEMY + DANGER_OF_CROWD * int_min(count, CROWD_ENEMIES) / CROWD_ENEMIES +
           int_percent(DANGER_OF_NEARNESS, nearness_pct) + (has_boss ? DANGER_OF_BOSS : 0);
}

int32_t cues_danger(const struct frame *frame)
{
    int32_t first_lives = frame->history.first_lives;
    int64_t lost = first_lives - board_lives(frame->board);
    int32_t of_lives = lost > 0 ? (int32_t)(DANGER_OF_LOST_LIVES * lost / first_lives) : 0;
    return int_min(of_lives + danger_of_enemies(frame->board), MAX_DANGER);
}
