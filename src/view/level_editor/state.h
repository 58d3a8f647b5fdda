/* All that the level editor's screen remembers, and what its keys can mean. */
#ifndef REDOUBT_VIEW_LEVEL_EDITOR_STATE_H
#define REDOUBT_VIEW_LEVEL_EDITOR_STATE_H

#include "model/level_design.h"
#include "view/widgets/form.h"

enum {
    EDITOR_UNDO_DEPTH = 64,
    EDITOR_BOT_COUNT = 6,
    EDITOR_MAIN_BOTS = 4, /* the first of them, which one key tries in turn */
};

enum editor_tab {
    TAB_LEVEL,
    TAB_TOWERS,
    TAB_WAVES,
    TAB_MEDALS,
    TAB_TRIAL,
    TAB_COUNT,
};

enum editor_action {
    EDITOR_NEXT_TAB,
    EDITOR_PREVIOUS_TAB,
    EDITOR_ADD,
    EDITOR_ADD_WAVE,
    EDITOR_COPY,
    EDITOR_DELETE,
    EDITOR_MORE,
    EDITOR_FEWER,
    EDITOR_EARLIER,
    EDITOR_LATER,
    EDITOR_UNDO,
    EDITOR_MAP,
    EDITOR_TRIAL,
    EDITOR_PLAY,
    EDITOR_SAVE,
    EDITOR_OPEN,
    EDITOR_ACTION_COUNT,
};

/* What a key asks of the caller. */
enum editor_request {
    REQUEST_NOTHING,
    REQUEST_CHECK, /* the design has changed */
    REQUEST_TITLE,
    REQUEST_ABOUT,
    REQUEST_MAP,
    REQUEST_TRIAL,  /* by the bot that is selected */
    REQUEST_TRIALS, /* by the main bots */
    REQUEST_PLAY,
    REQUEST_SAVE,
    REQUEST_OPEN,
    REQUEST_LEAVE,
};

struct bot_trial {
    const char *bot;
    const char *about;
    bool is_run;
    bool is_stale; /* the level has changed since */
    struct trial_result result;
};

/* It points into itself: never copy one. */
struct level_editor {
    const struct settings *settings; /* borrowed, as is the content; NULL for the default keys */
    const struct content *content;
    struct level_design design;

    /* The caller keeps these up to date. All are borrowed. */
    const struct map *map;
    const struct board *board; /* at tick 0; NULL while the level has a fault */
    const char *name;          /* under which it was saved, or empty */
    bool is_unsaved;
    struct error fault;
    struct error notice; /* shown until the next key */
    struct bot_trial trials[EDITOR_BOT_COUNT];

    enum editor_tab tab;
    struct box tab_boxes[TAB_COUNT];
    struct list lists[TAB_COUNT];
    struct form level_form;
    struct purse purse; /* that form's amounts: the design's, or the usual where it has none */
    struct form window; /* on the selected wave, group or medal */
    bool has_window;

    struct level_design *undos[EDITOR_UNDO_DEPTH];
    int32_t undo_count;
    bool is_adjusting; /* the last key changed a value, so the next shares its undo */
};

#endif
