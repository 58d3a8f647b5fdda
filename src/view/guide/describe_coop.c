/* The guide's chapter on co-op, with the content's own numbers. */
#include "view/guide/describe.h"

const char *const coop_topic_names[COOP_TOPIC_COUNT] = {
    [COOP_CAPTAINS] = "Captains",
    [COOP_CHESTS] = "Chests",
    [COOP_SHARING] = "Gold and towers",
    [COOP_VOTES] = "Votes and drafts",
};

static void describe_look(struct sheet *sheet, struct captain_look look, const char *words)
{
    sheet_sprite(sheet, sprite_of_captain(&look));
    sheet_line(sheet, PLAIN, " %s", words);
}

static void describe_captains(struct sheet *sheet, const struct coop_rules *rules)
{
    sheet_flow(sheet, PLAIN,
               "Each player has a captain, who walks to the cell that you choose, round the maze. "
               "Towers within %s of any captain do %d%% more damage, and are freed of jams. ",
               display_cells(rules->captain.reach_tenths).text, rules->captain.damage_pct);
    sheet_paragraph(sheet, PLAIN, "You can build anywhere, wherever it is.");
    sheet_end(sheet);
    sheet_flow(
        sheet, PLAIN,
        "An enemy on foot knocks a captain down by a touch. It lies there until a friend's "
        "captain comes beside it and pulls it clear, or the wave ends. Then it is safe for %s.",
        display_ticks(rules->captain.grace_ticks).text);
    sheet_end(sheet);
    sheet_end(sheet);
    describe_look(sheet, (struct captain_look){.is_own = true}, "yours");
    describe_look(sheet, (struct captain_look){.seat = 1}, "the second player's");
    describe_look(sheet, (struct captain_look){.seat = 1, .is_down = true}, "down");
    describe_look(sheet, (struct captain_look){.seat = 1, .is_safe = true}, "safe for now");
}

static void describe_chests(struct sheet *sheet, const struct coop_rules *rules)
{
    sheet_sprite(sheet, sprite_of_chest());
    sheet_flow(
        sheet, PLAIN,
        " A boss leaves a chest when it dies, and so does the first elite of a wave. It "
        "lies there for %s. If any captain comes beside it, every player gets what it holds.",
        display_ticks(rules->chest_ticks).text);
    sheet_end(sheet);
    sheet_end(sheet);
    sheet_line(sheet, PLAIN, "A boss's:   %s", display_purse(&rules->boss_chest).text);
    sheet_line(sheet, PLAIN, "An elite's: %s", display_purse(&rules->elite_chest).text);
}

static void describe_sharing(struct sheet *sheet, const struct coop_rules *rules)
{
    (void)rules;
    sheet_paragraph(sheet, PLAIN,
                    "Lives, the maze and relics are shared. Each player has a purse and a "
                    "commander, and can give gold to a friend. A thief robs one purse, which gets "
                    "the gold back if the thief is killed.");
    sheet_end(sheet);
    sheet_paragraph(sheet, PLAIN,
                    "A tower has its owner's colour. Anybody may upgrade it, but only its owner "
                    "may sell or aim it, unless they allow that. Anybody may sell a wall. A refund "
                    "always goes to the owner.");
}

static void describe_votes(struct sheet *sheet, const struct coop_rules *rules)
{
    sheet_paragraph(sheet, PLAIN,
                    "A pause, or a wave before its time, needs the votes of more than half of the "
                    "players who are here. Bots do not count.");
    sheet_end(sheet);
    sheet_flow(sheet, PLAIN,
               "Drafts go round in turn. One that is not answered in %s passes to the next player.",
               display_ticks(rules->turn_ticks).text);
    sheet_end(sheet);
}

void describe_coop(struct sheet *sheet, const struct content *content, enum coop_topic topic)
{
    static void (*const writers[COOP_TOPIC_COUNT])(struct sheet *, const struct coop_rules *) = {
        [COOP_CAPTAINS] = describe_captains,
        [COOP_CHESTS] = describe_chests,
        [COOP_SHARING] = describe_sharing,
        [COOP_VOTES] = describe_votes,
    };
    sheet_heading(sheet, coop_topic_names[topic]);
    writers[topic](sheet, &content->rules.coop);
}
