/*
 * A program that plays a local game while a person watches. The game stands still for its turns,
 * so it goes as it would in `sim`, but no call waits for more than a moment.
 */
#ifndef REDOUBT_RUNTIME_LOCAL_PROGRAM_H
#define REDOUBT_RUNTIME_LOCAL_PROGRAM_H

#include "external/external_bot.h"
#include "match/match.h"

/* For the screen: a note, or else a command that was refused. */
struct program_news {
    int32_t tick;
    char note[NOTE_BYTES];
    struct command command;
    enum refusal refusal;
};

struct local_program;

/* Takes the command, the limits and the log from `options`. It borrows the match and the loader. */
struct local_program *local_program_start(struct external_options options, struct match *match,
                                          const struct content_loader *loader, struct error *error);

/* Ends it if need be, and frees it. The caller frees the messages. */
struct bot_report local_program_close(struct local_program *program);

/*
 * For the thread that has the match. The first plays any turn that is due at this tick, and is
 * false while that is being thought over. The cause of a forfeit becomes a note. The second tells
 * the program how the game stands, and ends it; it may be repeated.
 */
bool local_program_play(struct local_program *program);
void local_program_end(struct local_program *program);

/* For any thread. Of news that is not taken in time, the oldest is dropped. */
bool local_program_take_news(struct local_program *program, struct program_news *news);
int64_t local_program_thinking_ms(const struct local_program *program);

/* NULL unless a turn has ended in one. */
const struct forfeit *local_program_forfeit(const struct local_program *program);

#endif
