#include "match/verdict.h"

#include <inttypes.h>
#include <string.h>

#include "expect/expectation.h"
#include "match/difference.h"
#include "json/parse.h"

enum {
    MAX_FAULTS_KEPT = 20,
};

static const char *const outcome_fields[] = {
    "outcome", "wave",   "lives", "gold",  "wood",  "stone",
    "crystal", "points", "kills", "leaks", "score",
};

struct trial {
    struct playback *playback;
    struct match_observer observer;
    struct event_log logs[MAX_SEATS];
    struct verdict *verdict;
};

void verdict_free(struct verdict *verdict)
{
    buffer_free(&verdict->faults);
    buffer_free(&verdict->notes);
}

void verdict_add_fault(struct verdict *verdict, enum finding finding, const struct error *fault)
{
    bool is_graver = finding > verdict->finding;
    if (verdict->fault_count < MAX_FAULTS_KEPT || is_graver) {
        buffer_printf(&verdict->faults, "%s\n", fault->text);
    } else if (verdict->fault_count == MAX_FAULTS_KEPT) {
        buffer_append_text(&verdict->faults, "(further failures are left out)\n");
    }
    verdict->finding = is_graver ? finding : verdict->finding;
    verdict->fault_count++;
}

static void log_events(void *context, int32_t seat, const struct board *board)
{
    struct trial *trial = context;
    event_log_add(&trial->logs[seat], board, trial->playback->replay->event_kinds);
}

static void trial_start(struct trial *trial, struct playback *playback, struct verdict *verdict)
{
    *trial = (struct trial){.playback = playback,
                            .observer = {.notice = log_events, .context = trial},
                            .verdict = verdict};
    if (playback->replay->event_kinds != 0) {
        match_observe(trial->playback->match, &trial->observer);
    }
}

static void trial_free(struct trial *trial)
{
    match_forget(trial->playback->match, &trial->observer);
    for (int32_t seat = 0; seat < MAX_SEATS; seat++) {
        event_log_free(&trial->logs[seat]);
    }
}

/* Each line of `lines` becomes a fault at the entry. */
static void add_faults(struct trial *trial, const struct entry *entry, const char *preface,
                       const struct buffer *lines)
{
    for (const char *line = buffer_text(lines); *line != '\0'; line = strchr(line, '\n') + 1) {
        struct error fault;
        playback_complain(trial->playback, entry, &fault, "%s%.*s", preface,
                          (int)strcspn(line, "\n"), line);
        verdict_add_fault(trial->verdict, FINDING_FAILED, &fault);
    }
}

static void check_expectation(struct trial *trial, const struct entry *entry)
{
    struct error error;
    struct json *line = json_parse_line(trial->playback->replay->source.name, &entry->line, &error);
    struct state_node state =
        state_node_of_state(trial->playback->match->boards[entry->seat], &trial->logs[entry->seat]);
    struct buffer misses = {0};
    if (expectation_check(json_get(line, "expect"), &state, &misses, &error)) {
        add_faults(trial, entry, "", &misses);
    } else {
        verdict_add_fault(trial->verdict, FINDING_UNUSABLE, &error);
    }
    buffer_free(&misses);
    json_free(line);
}

static bool trial_next(struct trial *trial, struct entry *entry)
{
    bool found = trial->verdict->finding != FINDING_UNUSABLE &&
                 playback_next(trial->playback, trial->playback->replay->last_tick, entry);
    if (found && entry->kind == ENTRY_EXPECT) {
        check_expectation(trial, entry);
    }
    return found;
}

void verdict_judge(struct verdict *verdict, struct playback *playback)
{
    struct trial trial;
    trial_start(&trial, playback, verdict);
    struct entry entry;
    while (trial_next(&trial, &entry)) {
        struct error surprise;
        if (!playback_follow(playback, &entry, &surprise)) {
            verdict_add_fault(verdict, FINDING_FAILED, &surprise);
            break;
        }
    }
    trial_free(&trial);
}

/* One refusal brings on others, so the first is told and the rest are counted. */
static void play_changed(struct trial *trial, struct entry *last)
{
    struct error first_refusal = {""};
    int32_t refusals = 0;
    bool has_parted = false;
    while (trial_next(trial, last)) {
        struct error surprise;
        if (playback_follow(trial->playback, last, &surprise)) {
            continue;
        }
        if (last->kind == ENTRY_COMMAND && refusals++ == 0) {
            first_refusal = surprise;
        } else if (last->kind == ENTRY_HASH && !has_parted) {
            playback_complain(trial->playback, last, &surprise,
                              "the first checkpoint that the changed content alters");
            buffer_printf(&trial->verdict->notes, "%s\n", surprise.text);
            has_parted = true;
        }
    }
    if (refusals > 1) {
        error_format(&first_refusal, "%s; %" PRId32 " later commands also went otherwise",
                     first_refusal.text, refusals - 1);
    }
    if (refusals > 0) {
        verdict_add_fault(trial->verdict, FINDING_FAILED, &first_refusal);
    }
}

void verdict_compare(struct verdict *verdict, const struct replay *original,
                     const struct replay *changed)
{
    struct error ignored;
    struct playback before = playback_start(original);
    playback_run(&before, original->last_tick, &ignored);
    struct trial trial;
    struct playback after = playback_start(changed);
    trial_start(&trial, &after, verdict);
    struct entry last = {.line = changed->header_line};
    play_changed(&trial, &last);
    last.kind = ENTRY_EXPECT;
    for (last.seat = 0; last.seat < before.match->board_count; last.seat++) {
        struct differences found = {.limit = MAX_FAULTS_KEPT};
        for (int32_t i = 0; i < COUNT_OF(outcome_fields); i++) {
            differences_in_field(&found, outcome_fields[i], before.match->boards[last.seat],
                                 after.match->boards[last.seat]);
        }
        add_faults(&trial, &last, "changed ", &found.lines);
        differences_free(&found);
    }
    trial_free(&trial);
    playback_free(&before);
    playback_free(&after);
}
