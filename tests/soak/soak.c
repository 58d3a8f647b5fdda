/* Hours of fast play through the real threads, sockets and files. See redoubt-benchmarks(7). */
#include "soak/soak.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "support/scratch.h"

enum {
    USUAL_MATCH_HOURS = 4,
    MAX_HOURS = MAX_GAME_TICKS / TICKS_PER_HOUR,
};

static const char lasting[] =
    "{\"rules\": {\n"
    " \"waves\": {\"growth_pct\": 0, \"max_budget\": 400},\n"
    " \"modes\": {\"maze\": {\"start\": {\"lives\": 1000000}}},\n"
    " \"versus\": {\"pressure_from_pulse\": 100000, \"siege_from_pulse\": 100000,\n"
    "   \"hp_curve\": [50, 100, 200, 400]}}}\n";

/* Sixteen whole islands, built full and simulated three times over, would cost too much. */
static const char islet[] = "~~~~~~~~~~~~\n"
                            "S....T.....~\n"
                            "~..#....Q..~\n"
                            "~......#...~\n"
                            "~.C........B\n"
                            "~~~~~~~~~~~~\n";

int main(int argc, char *argv[])
{
    const char *part = argc > 1 ? argv[1] : "";
    int32_t hours = strcmp(part, "endless") == 0 ? MAX_HOURS : USUAL_MATCH_HOURS;
    bool is_usable =
        argc == 2 || (argc == 3 && text_to_i32(argv[2], &hours) && hours > 0 && hours <= MAX_HOURS);
    setvbuf(stdout, NULL, _IOLBF, 0);
    setenv("REDOUBT_DATA", SOURCE_ROOT "/data", 1);
    setenv("XDG_DATA_HOME", scratch_enter(), 1);
    scratch_write(SOAK_CONTENT "/rules.json", lasting);
    scratch_write(SOAK_CONTENT "/maps/islet.txt", islet);
    if (is_usable && strcmp(part, "endless") == 0) {
        return soak_endless(hours) ? EXIT_SUCCESS : EXIT_FAILURE;
    }
    if (is_usable && strcmp(part, "match") == 0) {
        return soak_match(hours) ? EXIT_SUCCESS : EXIT_FAILURE;
    }
    if (argc == 2 && strcmp(part, "frozen") == 0) {
        return soak_frozen() ? EXIT_SUCCESS : EXIT_FAILURE;
    }
    fprintf(stderr, "usage: soak endless [HOURS] | match [HOURS] | frozen; at most %d hours\n",
            MAX_HOURS);
    return 2;
}
