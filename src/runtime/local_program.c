#include "runtime/local_program.h"

#include <stdatomic.h>
#include <stdlib.h>

#include "base/memory.h"
#include "model/note_list.h"
#include "sys/clock.h"
#include "sys/queue.h"

enum {
    /* Long enough for most turns, and too short for a key to feel late. */
    AWAIT_MS = 10,
    MAX_NEWS = 128,
    NOT_THINKING = -1,
};

struct local_program {
    struct match *match;
    struct external_bot *bot; /* NULL once it has ended */
    struct player player;     /* the bot's own */
    struct command command;   /* its latest */
    struct bot_report report;

    struct queue news;
    _Atomic int64_t thinking_since_ms;
    atomic_bool has_forfeited;
    struct forfeit forfeit; /* written once, before `has_forfeited` */
};

struct local_program *local_program_start(struct external_options options, struct match *match,
                                          const struct content_loader *loader, struct error *error)
{
    options.loader = loader;
    options.setup = &match->setup;
    options.is_live = true;
    struct external_bot *bot = external_bot_start(&options, error);
    if (bot == NULL) {
        return NULL;
    }
    struct local_program *program = memory_new(1, sizeof *program);
    program->match = match;
    program->bot = bot;
    program->player = external_bot_player(bot);
    queue_init(&program->news, MAX_NEWS, sizeof(struct program_news));
    atomic_init(&program->thinking_since_ms, NOT_THINKING);
    atomic_init(&program->has_forfeited, false);
    return program;
}

void local_program_end(struct local_program *program)
{
    if (program->bot != NULL) {
        const struct board *board = match_board(program->match, 0);
        program->report =
            external_bot_finish(program->bot, board, entry_ending_names[board->state.outcome]);
        program->bot = NULL;
    }
}

struct bot_report local_program_close(struct local_program *program)
{
    local_program_end(program);
    struct bot_report report = program->report;
    queue_free(&program->news);
    free(program);
    return report;
}

static void post(struct local_program *program, struct program_news *news)
{
    news->tick = program->match->tick;
    while (!queue_push(&program->news, news, QUEUE_NOW)) {
        struct program_news oldest;
        queue_pop(&program->news, &oldest, QUEUE_NOW);
    }
}

static bool relay_next(void *context, const struct board *board, struct command *command)
{
    struct local_program *program = context;
    bool has_command = player_next(&program->player, board, command);
    if (has_command) {
        program->command = *command;
    }
    return has_command;
}

static void relay_hear(void *context, enum refusal refusal)
{
    struct local_program *program = context;
    player_hear(&program->player, refusal);
    if (refusal != REFUSAL_NONE) {
        post(program, &(struct program_news){.command = program->command, .refusal = refusal});
    }
}

static const char *relay_note(void *context)
{
    struct local_program *program = context;
    const char *note = player_note(&program->player);
    if (note != NULL && note[0] != '\0') {
        struct program_news news = {0};
        note_clean(news.note, note);
        post(program, &news);
    }
    return note;
}

static void notice_forfeit(struct local_program *program)
{
    const struct forfeit *forfeit = external_bot_forfeit(program->bot);
    if (forfeit != NULL && !atomic_load(&program->has_forfeited)) {
        forfeit_record(forfeit, program->match, 0);
        program->forfeit = *forfeit;
        atomic_store(&program->has_forfeited, true);
    }
}

bool local_program_play(struct local_program *program)
{
    struct player relay = {
        .context = program, .next = relay_next, .hear = relay_hear, .note = relay_note};

    /* The first poll begins any turn, and the second takes its commands. */
    match_poll(program->match, &relay, INT32_MAX);
    if (!external_bot_await(program->bot, AWAIT_MS)) {
        if (atomic_load(&program->thinking_since_ms) == NOT_THINKING) {
            atomic_store(&program->thinking_since_ms, clock_now_ms());
        }
        return false;
    }
    match_poll(program->match, &relay, INT32_MAX);
    atomic_store(&program->thinking_since_ms, NOT_THINKING);
    notice_forfeit(program);
    return true;
}

bool local_program_take_news(struct local_program *program, struct program_news *news)
{
    return queue_pop(&program->news, news, QUEUE_NOW);
}

int64_t local_program_thinking_ms(const struct local_program *program)
{
    int64_t since_ms = atomic_load(&program->thinking_since_ms);
    return since_ms == NOT_THINKING ? 0 : clock_now_ms() - since_ms;
}

const struct forfeit *local_program_forfeit(const struct local_program *program)
{
    return atomic_load(&program->has_forfeited) ? &program->forfeit : NULL;
}
