#include "runtime/match_program.h"

static void keep_note(struct match_program *program, int32_t tick, const char *note)
{
    struct note_list *notes = &program->notes;
    /* Only a faulty host takes a board back in time. */
    if (note != NULL && note[0] != '\0' && note_list_count_by(notes, tick) == notes->count) {
        char safe[NOTE_BYTES];
        note_clean(safe, note);
        note_list_add(notes, tick, program->player.seat, safe);
    }
}

static bool relay_next(void *context, const struct board *board, struct command *command)
{
    struct match_program *program = context;
    bool has_command = player_next(&program->player, board, command);
    keep_note(program, board->state.tick, player_note(&program->player));
    if (has_command) {
        program->unheard_count++;
        return true;
    }
    const struct forfeit *forfeit = external_bot_forfeit(program->bot);
    if (forfeit == NULL || !program->can_resign || program->is_resigning) {
        return false;
    }
    if (!program->has_noted_forfeit) {
        struct error note = forfeit_note(forfeit);
        keep_note(program, board->state.tick, note.text);
        program->has_noted_forfeit = true;
    }
    *command = (struct command){.kind = COMMAND_RESIGN};
    program->is_resigning = true;
    return true;
}

/* A resignation that is lost or refused is given again, unless the board is decided. */
static void relay_hear(void *context, enum refusal refusal)
{
    struct match_program *program = context;
    if (program->unheard_count > 0) {
        program->unheard_count--;
        player_hear(&program->player, refusal);
    } else {
        program->is_resigning = false;
    }
}

bool match_program_is_due(const struct match_program *program, const struct client *client)
{
    return program->bot == NULL && client_board(client) != NULL &&
           client_status(client)->seat != NONE;
}

bool match_program_start(struct match_program *program, struct external_options options,
                         struct client *client, struct error *error)
{
    options.loader = client_loader(client);
    options.setup = client_setup(client);
    options.seat = client_status(client)->seat;
    options.scores = &client_status(client)->scores;
    options.is_live = true;
    program->bot = external_bot_start(&options, error);
    if (program->bot == NULL) {
        return false;
    }
    program->player = external_bot_player(program->bot);
    program->can_resign = revision_has(options.setup->revision, REVISION_RESIGN) &&
                          options.setup->seats.team_count > 1;
    client_seat_player(client, (struct player){.seat = options.seat,
                                               .context = program,
                                               .next = relay_next,
                                               .hear = relay_hear});
    return true;
}

bool match_program_is_out(const struct match_program *program, const struct client *client)
{
    return program->bot != NULL && external_bot_forfeit(program->bot) != NULL &&
           (!program->can_resign ||
            client_status(client)->scores.seats[program->player.seat].place > 0);
}

static const char *outcome_of(const struct scoreboard *scores, int32_t seat)
{
    int32_t place = scores->seats[seat].place;
    int32_t first_count = 0;
    for (int32_t other = 0; other < scores->seat_count; other++) {
        first_count += scores->seats[other].place == 1;
    }
    return place == 0 ? "quit" : place > 1 ? "lost" : first_count > 1 ? "drawn" : "won";
}

struct bot_report match_program_close(struct match_program *program, const struct client *client)
{
    struct bot_report report = {0};
    if (program->bot != NULL) {
        report =
            external_bot_finish(program->bot, client_board(client),
                                outcome_of(&client_status(client)->scores, program->player.seat));
    }
    note_list_free(&program->notes);
    *program = (struct match_program){0};
    return report;
}
