#include "net/board_view.h"

#include <string.h>

#include "base/codec.h"
#include "base/memory.h"

enum {
    /*
     * Progress and speed are rounded to these steps. Each then fits one byte for most enemies, and
     * the error is under a hundredth of a cell after half a second.
     */
    PROGRESS_STEP_UNITS = 80,
    SPEED_STEP_UNITS = 10,
};

/* Small fields share one number, the first of them in its lowest bits. */
struct packer {
    uint32_t word;
    int32_t used_bits;
};

static void pack(struct packer *packer, int32_t value, int32_t bits)
{
    packer->word |= (uint32_t)value << packer->used_bits;
    packer->used_bits += bits;
}

static int32_t unpack(uint32_t *word, int32_t bits)
{
    uint32_t value = *word & ((1U << bits) - 1);
    *word >>= bits;
    return (int32_t)value;
}

static void write_number(struct codec *codec, int32_t value)
{
    codec_i32(codec, &value, 0, INT32_MAX);
}

static int32_t read_number(struct codec *codec, int32_t low, int32_t high)
{
    int32_t value;
    codec_i32(codec, &value, low, high);
    return value;
}

static void code_point(struct codec *codec, struct point *at, const struct public_board *board)
{
    codec_i32(codec, &at->x, 0, board->width - 1);
    codec_i32(codec, &at->y, 0, board->height - 1);
}

static void code_header(struct codec *codec, struct public_board *board)
{
    struct area *sight = &board->sight;
    codec_i32(codec, &board->tick, 0, MAX_GAME_TICKS);
    code_point(codec, &board->base, board);
    codec_i32(codec, &sight->x, 0, board->width - 1);
    codec_i32(codec, &sight->y, 0, board->height - 1);
    codec_i32(codec, &sight->width, 1, board->width - sight->x);
    codec_i32(codec, &sight->height, 1, board->height - sight->y);
}

/* The cells in sight are numbered row by row. */
static struct point sight_point(struct area sight, int32_t number)
{
    return (struct point){sight.x + number % sight.width, sight.y + number / sight.width};
}

static void write_cell(struct codec *codec, const struct public_cell *cell)
{
    struct packer packer = {0};
    pack(&packer, cell->direction, 2);
    pack(&packer, cell->is_on_route, 1);
    pack(&packer, cell->terrain, 4);
    pack(&packer, cell->has_rubble, 1);
    pack(&packer, cell->level, 3);
    pack(&packer, cell->building_kind, 7);
    codec_u32(codec, &packer.word);
}

static void read_cell(struct codec *codec, struct public_cell *cell, const struct content *content)
{
    uint32_t word;
    codec_u32(codec, &word);
    cell->direction = (uint8_t)unpack(&word, 2);
    cell->is_on_route = unpack(&word, 1) != 0;
    cell->terrain = (uint8_t)unpack(&word, 4);
    cell->has_rubble = unpack(&word, 1) != 0;
    cell->level = (uint8_t)unpack(&word, 3);
    cell->building_kind = (uint8_t)unpack(&word, 7);
    bool is_building = cell->building_kind < content->counts[SECTION_BUILDINGS];
    codec_require(codec, word == 0 && cell->terrain < TERRAIN_COUNT &&
                             cell->level <= MAX_LEVELS + 1 && (cell->level == 0 || is_building));
}

static void write_enemy(struct codec *codec, const struct public_board *seen,
                        struct public_enemy enemy)
{
    struct packer packer = {0};
    pack(&packer, enemy.came, 2);
    pack(&packer, enemy.heading, 2);
    pack(&packer, enemy.health, 4);
    pack(&packer, enemy.is_flying, 1);
    pack(&packer, enemy.is_hidden, 1);
    pack(&packer, enemy.is_elite, 1);
    pack(&packer, enemy.is_shielded, 1);
    pack(&packer, enemy.statuses != 0, 1);
    pack(&packer, enemy.count > 1, 1);
    codec_u32(codec, &packer.word);
    write_number(codec, enemy.kind);
    write_number(codec, enemy.progress / PROGRESS_STEP_UNITS);
    write_number(codec, (enemy.speed + SPEED_STEP_UNITS / 2) / SPEED_STEP_UNITS);
    if (enemy.is_flying) {
        code_point(codec, &enemy.origin, seen);
    }
    if (enemy.statuses != 0) {
        codec_u32(codec, &enemy.statuses);
    }
    if (enemy.count > 1) {
        write_number(codec, enemy.count);
    }
}

static void read_enemy(struct codec *codec, const struct public_board *known,
                       const struct content *content, struct public_enemy *enemy)
{
    uint32_t word;
    codec_u32(codec, &word);
    enemy->came = unpack(&word, 2);
    enemy->heading = unpack(&word, 2);
    enemy->health = unpack(&word, 4);
    enemy->is_flying = unpack(&word, 1) != 0;
    enemy->is_hidden = unpack(&word, 1) != 0;
    enemy->is_elite = unpack(&word, 1) != 0;
    enemy->is_shielded = unpack(&word, 1) != 0;
    bool has_statuses = unpack(&word, 1) != 0;
    bool is_crowd = unpack(&word, 1) != 0;
    enemy->kind = read_number(codec, 0, content->counts[SECTION_ENEMIES] - 1);
    int32_t progress_steps = read_number(codec, 0, (CELL_UNITS - 1) / PROGRESS_STEP_UNITS);
    enemy->progress = progress_steps * PROGRESS_STEP_UNITS + PROGRESS_STEP_UNITS / 2;
    enemy->speed = read_number(codec, 0, CELL_UNITS / SPEED_STEP_UNITS) * SPEED_STEP_UNITS;
    if (enemy->is_flying) {
        code_point(codec, &enemy->origin, known);
    }
    if (has_statuses) {
        codec_u32(codec, &enemy->statuses);
    }
    enemy->count = is_crowd ? read_number(codec, 2, MAX_LIVE_ENEMIES) : 1;
    codec_require(codec, word == 0 && enemy->health < PUBLIC_HEALTH_STEPS &&
                             enemy->statuses >> content->counts[SECTION_STATUSES] == 0);
}

/* Each changed cell follows its distance from the one before. A distance of 0 ends the list. */
static void write_changed_cells(struct codec *codec, const struct public_board *seen,
                                struct public_board *known)
{
    int32_t previous = -1;
    for (int32_t number = 0; number < seen->sight.width * seen->sight.height; number++) {
        struct point at = sight_point(seen->sight, number);
        const struct public_cell *cell = public_cell_at(seen, at);
        if (memcmp(cell, public_cell_at(known, at), sizeof *cell) != 0) {
            *public_cell_at(known, at) = *cell;
            write_number(codec, number - previous);
            write_cell(codec, cell);
            previous = number;
        }
    }
    write_number(codec, 0);
}

/* Both sides forget the cells when the seat changes. */
static void switch_seat(struct public_board *known, int32_t seat, int32_t width, int32_t height)
{
    if (known->cells == NULL || known->seat != seat) {
        public_board_reset(known, width, height);
        known->seat = seat;
    }
}

void board_view_write(struct buffer *out, const struct public_board *seen,
                      struct public_board *known)
{
    struct codec codec = codec_writer(out);
    struct public_board header = *seen;
    switch_seat(known, seen->seat, seen->width, seen->height);
    write_number(&codec, seen->seat);
    code_header(&codec, &header);
    write_changed_cells(&codec, seen, known);

    write_number(&codec, seen->enemy_count);
    int32_t previous = 0;
    for (int32_t i = 0; i < seen->enemy_count; i++) {
        struct point at = seen->enemies[i].at;
        int32_t number = (at.y - seen->sight.y) * seen->sight.width + at.x - seen->sight.x;
        write_number(&codec, number - previous);
        write_enemy(&codec, seen, seen->enemies[i]);
        previous = number;
    }
}

bool board_view_read(const struct buffer *in, struct public_board *known, const struct setup *setup,
                     const struct content *content)
{
    struct codec codec = codec_reader(in->bytes, in->length);
    switch_seat(known, read_number(&codec, 0, setup->seats.count - 1), setup->map.width,
                setup->map.height);
    code_header(&codec, known);
    int32_t last = known->sight.width * known->sight.height - 1;
    for (int32_t number = -1, gap; (gap = read_number(&codec, 0, last - number)) > 0;) {
        number += gap;
        read_cell(&codec, public_cell_at(known, sight_point(known->sight, number)), content);
    }

    codec_count(&codec, &known->enemy_count, PUBLIC_UNMERGED_ENEMIES + (last + 1) * LAYER_COUNT);
    MEMORY_RESERVE(known->enemies, known->enemy_capacity, known->enemy_count);
    for (int32_t i = 0, number = 0; i < known->enemy_count; i++) {
        number += read_number(&codec, 0, last - number);
        known->enemies[i] = (struct public_enemy){.at = sight_point(known->sight, number)};
        read_enemy(&codec, known, content, &known->enemies[i]);
    }
    return codec_finished(&codec);
}
