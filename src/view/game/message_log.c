#include "view/game/message_log.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/integer.h"
#include "base/text.h"
#include "view/common/display_text.h"
#include "view/game/upcoming_waves.h"
#include "view/guide/describe.h"

static int32_t slot_of(const struct message_log *log, int32_t age)
{
    return (log->next - 1 - age + MESSAGE_LOG_LINES) % MESSAGE_LOG_LINES;
}

const struct log_line *message_log_line(const struct message_log *log, int32_t age)
{
    return age < log->count ? &log->lines[slot_of(log, age)] : NULL;
}

const struct log_line *message_log_latest(const struct message_log *log)
{
    for (int32_t age = 0; age < log->count; age++) {
        if (!message_log_line(log, age)->is_note) {
            return message_log_line(log, age);
        }
    }
    return NULL;
}

static void append(struct message_log *log, const struct log_line *line)
{
    if (log->count > 0 && strcmp(message_log_line(log, 0)->text, line->text) == 0) {
        log->next = slot_of(log, 0);
        log->count--;
    }
    log->lines[log->next] = *line;
    log->next = (log->next + 1) % MESSAGE_LOG_LINES;
    log->count = int_min(log->count + 1, MESSAGE_LOG_LINES);
}

void message_log_add(struct message_log *log, int32_t tick, enum colour ink, const char *format,
                     ...)
{
    struct log_line line = {.tick = tick, .ink = ink};
    va_list values;
    va_start(values, format);
    vsnprintf(line.text, sizeof line.text, format, values);
    va_end(values);
    append(log, &line);
}

void message_log_add_note(struct message_log *log, int32_t tick, const char *text)
{
    struct log_line line = {.tick = tick, .ink = COLOUR_CYAN, .is_note = true};
    text_copy(line.text, sizeof line.text, text);
    append(log, &line);
    int32_t age = 0;
    for (; age + 1 < log->count && message_log_line(log, age + 1)->tick > tick; age++) {
        log->lines[slot_of(log, age)] = log->lines[slot_of(log, age + 1)];
    }
    log->lines[slot_of(log, age)] = line;
}

void message_log_draw_line(struct sheet *sheet, const struct log_line *line)
{
    sheet_put(sheet, FAINT, "%5s ", display_clock(line->tick).text);
    sheet_put(sheet, FAINT, "%s", line->is_note ? "Note: " : "");
    sheet_paragraph(sheet, INK(line->ink), line->text);
}

static void log_wave(struct message_log *log, const struct board *board, int32_t tick,
                     const struct event *event)
{
    const struct content *content = board->content;
    struct wave_plan plan = wave_plan_shown(board, event->what);
    struct display_text bonus = {""};
    if (event->amount > 0) {
        snprintf(bonus.text, sizeof bonus.text, " (early: +$%d)", event->amount);
    }
    if (plan.boss != NONE) {
        message_log_add(
            log, tick, COLOUR_PINK, "Wave %d%s: %s comes!%s", event->what, bonus.text,
            content->enemies[plan.boss].label.name,
            event->what == board->ruleset.fatal_boss_wave ? " If it gets through, you lose." : "");
    } else if (upcoming_wave_is_of_one_kind(&plan)) {
        const struct label *enemy = &content->enemies[plan.groups[0].kind].label;
        message_log_add(log, tick, COLOUR_DEFAULT, "Wave %d%s. %s: %s", event->what, bonus.text,
                        enemy->name, enemy->about);
    } else if (plan.theme != NONE) {
        message_log_add(log, tick, COLOUR_DEFAULT, "Wave %d%s. %s", event->what, bonus.text,
                        content->themes[plan.theme].label.about);
    } else {
        struct buffer groups = {0};
        for (int32_t i = 0; i < plan.group_count; i++) {
            buffer_printf(&groups, "%s %d %s", i > 0 ? "," : ":", plan.groups[i].count,
                          content->enemies[plan.groups[i].kind].label.name);
        }
        message_log_add(log, tick, COLOUR_DEFAULT, "Wave %d%s%s.", event->what, bonus.text,
                        buffer_text(&groups));
        buffer_free(&groups);
    }
}

static void log_report(struct message_log *log, const struct board *board, int32_t tick,
                       const struct wave_report *report)
{
    const struct content *content = board->content;
    struct display_text idle = {""};
    for (int32_t kind = 0; kind < content->counts[SECTION_BUILDINGS]; kind++) {
        if (report->idle[kind] > 0) {
            snprintf(idle.text, sizeof idle.text, " One %s never fired.",
                     content->buildings[kind].label.name);
        }
    }
    if (report->idle_count > 1) {
        snprintf(idle.text, sizeof idle.text, " %d towers never fired.", report->idle_count);
    }
    const struct leaked_enemy *leak = &report->result.leaks[0];
    if (report->result.leak_count == 0) {
        message_log_add(log, tick, COLOUR_GREEN, "Wave %d held: %d slain, +$%d%s.%s", report->wave,
                        report->result.kills, report->earned_gold,
                        board->ruleset.is_coop ? " in all" : "", idle.text);
    } else if (report->result.leak_count == 1) {
        message_log_add(log, tick, COLOUR_ORANGE, "Wave %d: %s%s got through with %d HP left.%s",
                        report->wave, content->enemies[leak->kind].boss ? "" : "one ",
                        display_enemy_name(content, leak->kind, leak->trait).text, leak->hp,
                        idle.text);
    } else {
        message_log_add(log, tick, COLOUR_ORANGE, "Wave %d: %d got through, and cost %s.%s",
                        report->wave, report->result.leak_count,
                        display_resource(LIVES, report->result.lives_lost).text, idle.text);
    }
}

static void log_enemy(struct message_log *log, const struct content *content, int32_t tick,
                      const struct event *event)
{
    bool is_boss = content->enemies[event->enemy_kind].boss;
    bool is_dying = event->hp == 0 && event->kind != EVENT_DEATH;
    bool costs_lives = event->kind == EVENT_LEAK && event->amount > 0;
    if (is_dying || (!is_boss && !costs_lives)) {
        return;
    }
    struct display_text name = display_enemy_name(content, event->enemy_kind, event->enemy_trait);
    if (costs_lives) {
        message_log_add(log, tick, COLOUR_RED, "%s got through with %d of %d HP: %d %s lost.",
                        name.text, event->hp, event->max_hp, event->amount,
                        event->amount == 1 ? "life" : "lives");
    } else if (event->kind == EVENT_ABILITY) {
        const struct label *move = &content->abilities[event->what].label;
        message_log_add(log, tick, COLOUR_PINK, "%s is about to act: %s. %s", name.text, move->name,
                        move->about);
    } else if (event->kind == EVENT_HALT) {
        message_log_add(log, tick, COLOUR_GREEN, "%s is interrupted: %s fails.", name.text,
                        content->abilities[event->what].label.name);
    } else if (event->kind == EVENT_STAGE) {
        message_log_add(log, tick, COLOUR_PINK, "%s enters stage %d.", name.text, event->amount);
    } else if (event->kind == EVENT_DEATH) {
        message_log_add(log, tick, COLOUR_GOLD, "%s falls! +$%d.", name.text, event->amount);
    }
}

static void log_trade(struct message_log *log, int32_t tick, const struct trade *trade)
{
    if (purse_is_empty(&trade->gain)) {
        message_log_add(log, tick, COLOUR_GOLD, "%s. %s", trade->label.name, trade->label.about);
    } else {
        message_log_add(log, tick, COLOUR_GOLD, "%s: %s.", trade->label.name,
                        display_gain(&trade->gain).text);
    }
}

/* A bane comes with no card to read, so its line has the numbers. */
static void log_relic(struct message_log *log, const struct content *content, int32_t tick,
                      const struct relic *relic)
{
    struct buffer effects = {0};
    effects_to_text(content, &relic->effects, &effects);
    bool is_bane = relic_is_bane(relic);
    message_log_add(log, tick, colour_of_relic(relic), "%s%s. %s", is_bane ? "A bane: " : "",
                    relic->label.name, is_bane ? buffer_text(&effects) : relic->label.about);
    buffer_free(&effects);
}

static void log_board(struct message_log *log, const struct frame *frame, int32_t tick,
                      const struct event *event)
{
    const struct content *content = frame->board->content;
    if (event->kind == EVENT_WAVE) {
        log_wave(log, frame->board, tick, event);
    } else if (event->kind == EVENT_CLEARED && event->what == frame->history.report.wave) {
        log_report(log, frame->board, tick, &frame->history.report);
    } else if (event->kind == EVENT_RELIC) {
        log_relic(log, content, tick, &content->relics[event->what]);
    } else if (event->kind == EVENT_UNLOCK) {
        message_log_add(log, tick, COLOUR_SKY, "%s is unlocked.",
                        content->buildings[event->what].label.name);
    } else if (event->kind == EVENT_TRADE) {
        log_trade(log, tick, &content->trades[event->what]);
    } else if (event->kind == EVENT_BROKEN) {
        message_log_add(log, tick, COLOUR_ORANGE, "A %s has been smashed.",
                        content->buildings[event->what].label.name);
    } else if (event->kind == EVENT_SEALED) {
        message_log_add(log, tick, COLOUR_RED, "The map is sealed: no tile will ever fit again.");
    }
}

void message_log_add_event(struct message_log *log, const struct frame *frame,
                           const struct timed_event *timed)
{
    if (timed->event.kind <= EVENT_MOVED) {
        log_enemy(log, frame->board->content, timed->tick, &timed->event);
    } else {
        log_board(log, frame, timed->tick, &timed->event);
    }
}
