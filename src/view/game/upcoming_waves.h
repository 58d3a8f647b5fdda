/* What the player is shown of the waves that have not started yet. */
#ifndef REDOUBT_VIEW_GAME_UPCOMING_WAVES_H
#define REDOUBT_VIEW_GAME_UPCOMING_WAVES_H

#include "core/waves/wave_source.h"
#include "view/widgets/sheet.h"

/* How many are shown, from the next on: wave_preview_count(), and none once it is over. */
int32_t upcoming_wave_count(const struct board *board);

/* A wave with its groups of like enemies as one, since no screen shows routes or timing. */
struct wave_plan wave_plan_shown(const struct board *board, int32_t number);

/* From the spawn of one route, or for NONE from any. */
bool wave_has_flyers(const struct board *board, int32_t number, int32_t route);

/* Whether the next wave has any flyers. */
bool upcoming_wave_flies(const struct board *board);

/* A wave of one kind of enemy is described by that enemy, and not by its theme. */
bool upcoming_wave_is_of_one_kind(const struct wave_plan *plan);

/* How much the side panel says of the coming waves. Each has its theme and the lives at stake. */
struct wave_preview {
    int32_t count;       /* of waves, at most */
    int32_t named_count; /* how many of the first also list their enemies */
    bool explains_stake; /* the first has a row more, to say what its lives mean */
};

/* For the side panel: a heading with the time to the next wave, and then the waves. */
void upcoming_waves_draw_countdown(struct sheet *sheet, const struct board *board);
void upcoming_waves_draw_brief(struct sheet *sheet, const struct board *board,
                               const struct wave_preview *preview);

/* For a window: every group of each wave, with its health, the cost of a leak and what it does. */
void upcoming_waves_draw_full(struct sheet *sheet, const struct board *board);

#endif
