/*
 * A Redoubt bot to start from. redoubt-bots(7) has the protocol. It reads JSON with cJSON, which
 * Redoubt needs too (Debian's libcjson-dev).
 *
 *     cc -o bot bot.c -lcjson
 *     redoubt sim --bot exec:./bot --record game.replay
 *     redoubt watch game.replay
 *
 * Standard output is for the game, so debug with fprintf(stderr, ...).
 * To do better: use the options' "upgrade", check how long a tower makes the route, or build walls.
 */
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <cjson/cJSON.h>

enum {
    REACH = 3, /* cells; about the range of a new tower */
};

/* The next line, which the caller deletes. At the end of the input, the program exits. */
static cJSON *receive(void)
{
    static char line[1 << 24];
    cJSON *message = fgets(line, sizeof line, stdin) != NULL ? cJSON_Parse(line) : NULL;
    if (message == NULL) {
        fputs("the input ended, or a line of it was too long\n", stderr);
        exit(EXIT_FAILURE);
    }
    return message;
}

/* Without the flush the line would stay in this process, and the bot would run out of time. */
static void end_line(void)
{
    putchar('\n');
    fflush(stdout);
}

static cJSON *get(const cJSON *object, const char *key)
{
    return cJSON_GetObjectItemCaseSensitive(object, key);
}

static int number_at(const cJSON *list, int index)
{
    return cJSON_GetArrayItem(list, index)->valueint;
}

/* Takes the offer, unless it is refused or fits nowhere. A Block or a tile must also be placed. */
static bool take_prize(const char *what)
{
    printf("{\"check\":[{\"do\":\"pick\",\"what\":\"%s\"}]}", what);
    end_line();
    cJSON *checked = receive();
    const cJSON *result = cJSON_GetArrayItem(get(checked, "results"), 0);
    const cJSON *fits = get(result, "fits");
    const cJSON *fit = cJSON_GetArrayItem(fits, 0);
    bool is_taken = cJSON_IsNull(get(result, "refused")) && (fits == NULL || fit != NULL);
    if (is_taken) {
        printf("{\"wait\":1,\"commands\":[{\"do\":\"pick\",\"what\":\"%s\"}", what);
        if (fit != NULL) {
            char *place = cJSON_PrintUnformatted(fit);
            printf(",%s", place);
            free(place);
        }
        printf("]}");
    }
    cJSON_Delete(checked);
    return is_taken;
}

static void answer_draft(const cJSON *draft)
{
    for (const cJSON *offer = get(draft, "offers")->child; offer != NULL; offer = offer->next) {
        if (take_prize(offer->valuestring)) {
            return;
        }
    }
    printf("{\"commands\":[{\"do\":\"skip\"}]}");
}

static bool can_pay(const cJSON *state, const cJSON *price)
{
    for (const cJSON *amount = price->child; amount != NULL; amount = amount->next) {
        if (get(state, amount->string)->valueint < amount->valueint) {
            return false;
        }
    }
    return true;
}

/* The first kind of tower that it may build and can pay for, or NULL. */
static const char *choose_tower(const cJSON *content, const cJSON *state, const cJSON *prices)
{
    for (const cJSON *price = prices->child; price != NULL; price = price->next) {
        if (get(get(content, "towers"), price->string) != NULL && can_pay(state, price)) {
            return price->string;
        }
    }
    return NULL;
}

static int count_in_reach(const cJSON *paths, int x, int y)
{
    int count = 0;
    for (const cJSON *path = paths->child; path != NULL; path = path->next) {
        for (const cJSON *cell = path->child; cell != NULL; cell = cell->next) {
            int dx = number_at(cell, 0) - x;
            int dy = number_at(cell, 1) - y;
            count += dx * dx + dy * dy <= REACH * REACH;
        }
    }
    return count;
}

/* Finds the free cell that reaches most of the paths. False if none reaches any. */
static bool choose_site(const cJSON *options, int at[2])
{
    int most = 0;
    for (int y = 0; y < cJSON_GetArraySize(get(options, "sites")); y++) {
        const char *row = cJSON_GetArrayItem(get(options, "sites"), y)->valuestring;
        for (int x = 0; row[x] != '\0'; x++) {
            int count = row[x] == '.' ? count_in_reach(get(options, "paths"), x, y) : 0;
            if (count > most) {
                most = count;
                at[0] = x;
                at[1] = y;
            }
        }
    }
    return most > 0;
}

/* Prints the answer to one turn. */
static void play(const cJSON *content, const cJSON *state, const cJSON *options)
{
    const char *tower = choose_tower(content, state, get(options, "build"));
    int at[2] = {0, 0};
    if (cJSON_IsObject(get(state, "draft"))) {
        answer_draft(get(state, "draft"));
    } else if (tower != NULL && choose_site(options, at)) {
        printf("{\"commands\":[{\"do\":\"build\",\"what\":\"%s\",\"at\":[%d,%d]}],\"wait\":1,"
               "\"note\":\"building: %s\"}",
               tower, at[0], at[1], tower);
    } else if (cJSON_IsTrue(get(options, "wave")) && get(state, "open_waves")->child == NULL) {
        printf("{\"commands\":[{\"do\":\"wave\"}]}");
    } else {
        printf("{\"commands\":[]}");
    }
    end_line();
}

int main(void)
{
    cJSON *start = receive();
    cJSON *message = receive();
    while (strcmp(get(message, "event")->valuestring, "turn") == 0) {
        play(get(start, "content"), get(message, "state"), get(message, "options"));
        cJSON_Delete(message);
        message = receive();
    }
    cJSON_Delete(message);
    cJSON_Delete(start);
    return EXIT_SUCCESS;
}
