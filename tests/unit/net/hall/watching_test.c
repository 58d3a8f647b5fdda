/* Solo games on their way through the hall, between the real server and real clients. */
#include <string.h>

#include "support/hall_rig.h"
#include "support/harness.h"

enum {
    SETTLE_MS = 500,
};

struct show {
    struct hall_rig *rig;
    struct hall_user *player;
    struct buffer recording;
    struct feed_position position;
};

static void publish(struct show *show, size_t length)
{
    hall_rig_grow_text(&show->recording, length);
    show->position.tick = (int32_t)length; /* so that a position ahead of its text shows */
    hall_client_publish(show->player->client, show->position, show->recording.bytes, length);
}

static struct show start_show(int32_t watcher_count, size_t length)
{
    struct show show = {hall_rig_new(watcher_count + 1), .position.speed_pct = 100};
    show.player = hall_rig_enter(show.rig, PERSON_MEMBER, "player");
    publish(&show, length);
    hall_rig_run_ms(show.rig, SETTLE_MS);
    for (int32_t i = 0; i < watcher_count; i++) {
        hall_client_watch(hall_rig_add(show.rig, PERSON_VISITOR, "watcher")->client, "PLAYER");
    }
    hall_rig_run_ms(show.rig, 2 * SETTLE_MS);
    return show;
}

static void end_show(struct show *show)
{
    hall_rig_free(show->rig);
    buffer_free(&show->recording);
}

static void assert_in_step(const struct show *show, struct hall_user *watcher,
                           enum feed_state state)
{
    const struct feed *feed = hall_user_feed(watcher);
    ck_assert_int_eq(feed->state, state);
    ck_assert(strcmp(buffer_text(&feed->recording), show->recording.bytes) == 0 &&
              feed->position.tick == show->position.tick &&
              feed->position.speed_pct == show->position.speed_pct);
}

TEST(a_game_is_sent_only_while_it_is_watched)
{
    struct show show = start_show(0, 50000);
    ck_assert_uint_lt(show.player->bytes_up, 10);
    end_show(&show);

    show = start_show(1, 50000);
    struct hall_user *watcher = &show.rig->users[1];
    assert_in_step(&show, watcher, FEED_LIVE);
    ck_assert_str_eq(watcher->feed.name, "player");
    ck_assert_int_eq(hall_user_status(show.player)->watcher_count, 1);
    ck_assert_str_eq(hall_activity(show.rig->hall, 1), "watching player");

    hall_client_watch(watcher->client, NULL);
    hall_rig_run_ms(show.rig, SETTLE_MS);
    size_t bytes_before = show.player->bytes_up;
    publish(&show, 60000);
    hall_rig_run_ms(show.rig, SETTLE_MS);
    ck_assert_uint_eq(show.player->bytes_up, bytes_before);
    ck_assert_int_eq(hall_user_feed(watcher)->state, FEED_NONE);

    hall_client_watch(watcher->client, "player");
    hall_rig_run_ms(show.rig, SETTLE_MS);
    assert_in_step(&show, watcher, FEED_LIVE);
    end_show(&show);
}

/* Returns the sum over all steps of the ticks that the second watcher had. */
static int64_t play_for_fifty(struct show *show, bool is_one_frozen)
{
    *show = start_show(50, 1000);
    show->rig->users[1].is_frozen = is_one_frozen;
    int64_t sum = 0;
    for (size_t step = 1; step <= 60; step++) {
        publish(show, 1000 + step * 1500);
        hall_rig_run_ms(show->rig, RIG_STEP_MS);
        sum += hall_user_feed(&show->rig->users[2])->position.tick;
    }
    hall_rig_run_ms(show->rig, 2 * RIG_STEP_MS);
    return sum;
}

TEST(a_frozen_watcher_of_fifty_delays_nobody_and_holds_one_window)
{
    struct show show;
    int64_t sum = play_for_fifty(&show, false);
    size_t bytes_up = show.player->bytes_up;
    end_show(&show);

    ck_assert_int_eq(play_for_fifty(&show, true), sum);
    ck_assert_uint_eq(show.player->bytes_up, bytes_up);
    ck_assert_uint_lt(bytes_up, show.recording.length + 1000);
    for (int32_t i = 2; i <= 50; i++) {
        assert_in_step(&show, &show.rig->users[i], FEED_LIVE);
    }
    struct hall_user *frozen = &show.rig->users[1];
    ck_assert_int_eq(show.rig->users[2].feed.watcher_count, 50);
    ck_assert_int_eq(hall_user_feed(frozen)->position.tick, 1000);
    ck_assert_uint_lt(frozen->most_unsent_bytes, 40000);
    frozen->is_frozen = false;
    hall_rig_run_ms(show.rig, SETTLE_MS);
    assert_in_step(&show, frozen, FEED_LIVE);
    end_show(&show);
}

TEST_EACH(on_a_slow_link_the_position_is_never_ahead_and_the_end_comes_last, 2)
{
    struct show show = start_show(1, 100);
    struct hall_user *watcher = &show.rig->users[1];
    show.rig->users[row].bytes_per_step = 97;
    for (size_t step = 1; hall_user_feed(watcher)->state != FEED_ENDED; step++) {
        REQUIRE(step < 1200 && watcher->feed.state == FEED_LIVE, "at step %zu", step);
        REQUIRE((size_t)watcher->feed.position.tick <= watcher->feed.recording.length, "ahead");
        if (step <= 100) {
            publish(&show, step * 1000);
        } else {
            hall_client_stop_publishing(show.player->client);
        }
        hall_rig_run_ms(show.rig, RIG_STEP_MS);
    }
    assert_in_step(&show, watcher, FEED_ENDED);
    end_show(&show);
}

TEST(a_watcher_follows_a_pause_a_rewind_and_the_next_game)
{
    struct show show = start_show(1, 5000);
    struct hall_user *watcher = &show.rig->users[1];
    int32_t generation = hall_user_feed(watcher)->position.generation;
    publish(&show, 5001);
    hall_rig_run_ms(show.rig, RIG_STEP_MS);
    show.position.speed_pct = 0;
    publish(&show, 5001);
    hall_rig_run_ms(show.rig, RIG_STEP_MS);
    assert_in_step(&show, watcher, FEED_LIVE);
    ck_assert_int_eq(watcher->feed.position.generation, generation);

    show.position.generation++;
    show.recording.bytes[0] = 'r';
    publish(&show, 6000);
    hall_rig_run_ms(show.rig, SETTLE_MS);
    assert_in_step(&show, watcher, FEED_LIVE);
    ck_assert_int_ne(watcher->feed.position.generation, generation);

    hall_client_stop_publishing(show.player->client);
    hall_rig_run_ms(show.rig, SETTLE_MS);
    assert_in_step(&show, watcher, FEED_ENDED);
    show.recording.bytes[0] = 'n';
    publish(&show, 7000);
    hall_rig_run_ms(show.rig, SETTLE_MS);
    assert_in_step(&show, watcher, FEED_LIVE);
    end_show(&show);
}

TEST_EACH(opting_out_sends_the_watchers_away, 2)
{
    struct show show = start_show(1, 100);
    struct hall_user *watcher = &show.rig->users[1];
    if (row == 1) {
        hall_client_stop_publishing(show.player->client);
        hall_rig_run_ms(show.rig, SETTLE_MS);
    }
    hall_client_refuse_watchers(show.player->client);
    hall_rig_run_ms(show.rig, RIG_STEP_MS);
    ck_assert_int_eq(hall_user_feed(watcher)->state, FEED_GONE);
    hall_client_watch(watcher->client, "player");
    hall_rig_run_ms(show.rig, SETTLE_MS);
    ck_assert_int_eq(hall_user_feed(watcher)->state, FEED_GONE);

    publish(&show, 200);
    hall_client_watch(watcher->client, "player");
    hall_rig_run_ms(show.rig, SETTLE_MS);
    assert_in_step(&show, watcher, FEED_LIVE);
    end_show(&show);
}

TEST(a_visitors_game_cannot_be_watched)
{
    struct hall_rig *rig = hall_rig_new(2);
    struct hall_user *visitor = hall_rig_enter(rig, PERSON_VISITOR, "visitor");
    struct hall_user *watcher = hall_rig_enter(rig, PERSON_MEMBER, "member");
    hall_client_publish(visitor->client, (struct feed_position){0}, "text", 4);
    hall_client_watch(watcher->client, "visitor");
    hall_rig_run_ms(rig, SETTLE_MS);
    ck_assert_int_eq(hall_user_feed(watcher)->state, FEED_GONE);
    ck_assert_str_eq(visitor->left_cause, "");
    hall_rig_free(rig);
}

TEST(a_watchers_line_reaches_the_player_and_the_other_watchers_alone)
{
    struct show show = start_show(3, 100);
    struct hall_user *users = show.rig->users;
    hall_client_watch(users[3].client, NULL);
    hall_client_look(users[3].client, true);
    hall_rig_run_ms(show.rig, SETTLE_MS);
    hall_client_say(users[1].client, true, "good luck");
    hall_client_watch(users[1].client, NULL);
    hall_rig_run_ms(show.rig, SETTLE_MS);
    hall_client_say(show.player->client, true, "thanks");
    hall_client_say(users[3].client, true, "anybody?");
    hall_rig_run_ms(show.rig, SETTLE_MS);
    ck_assert_str_eq(hall_user_notice(show.player, HALL_NOTICE_WATCHER), "good luck");
    ck_assert_str_eq(hall_user_notice(show.player, HALL_NOTICE_WATCHER), "");
    ck_assert_int_eq(hall_user_status(show.player)->game_chat.total, 2);
    const struct chat *chat = &hall_user_status(&users[2])->game_chat;
    ck_assert_str_eq(chat_line_back(chat, 1)->name, "watcher");
    ck_assert_str_eq(chat_line_back(chat, 0)->text, "thanks");
    ck_assert_contains(hall_user_notice(&users[3], HALL_NOTICE_REFUSAL), "nobody is watching");
    ck_assert(hall_user_status(&users[3])->chat.total + users[3].status.game_chat.total == 0);
    end_show(&show);
}

TEST(all_is_restored_after_a_restart_even_if_the_player_is_back_last)
{
    struct show show = start_show(1, 5000);
    struct hall_user *watcher = &show.rig->users[1];
    hall_client_set_activity(show.player->client, "Maze, wave 2");
    hall_client_look(watcher->client, true);
    hall_rig_run_ms(show.rig, SETTLE_MS);
    hall_rig_stop_server(show.rig);
    publish(&show, 9000);
    hall_rig_run_ms(show.rig, 60000);
    ck_assert_int_eq(hall_user_status(watcher)->state, HALL_RECONNECTING);
    ck_assert_str_eq(watcher->status.cause, "refused");

    hall_rig_start_server(show.rig);
    show.player->is_frozen = true;
    hall_rig_run_ms(show.rig, 5000);
    ck_assert_int_eq(hall_user_feed(watcher)->state, FEED_LOADING);
    show.player->is_frozen = false;
    hall_rig_run_ms(show.rig, 2000);
    assert_in_step(&show, watcher, FEED_LIVE);
    const struct hall_person *listed = hall_user_status(watcher)->people;
    ck_assert_int_eq(watcher->status.person_count, 2);
    ck_assert_str_eq(listed->activity, "Maze, wave 2");
    ck_assert(listed->can_be_watched && listed->watcher_count == 1);

    hall_dismiss(show.rig->hall, 0, "kicked");
    hall_rig_run_ms(show.rig, 12000);
    ck_assert_int_eq(hall_user_feed(watcher)->state, FEED_GONE);
    end_show(&show);
}

TEST(a_recording_beyond_the_limit_is_dropped)
{
    static const char piece[PIECE_BYTES];
    struct show show = start_show(1, 100);
    for (int32_t i = 0; i <= MAX_FEED_BYTES / PIECE_BYTES; i++) {
        hall_rig_tell_server(
            show.rig, show.player,
            &(struct hall_message){HALL_MESSAGE_RECORDING, .piece = {piece, PIECE_BYTES}});
    }
    show.player->is_frozen = true;
    hall_rig_run_ms(show.rig, SETTLE_MS);
    ck_assert_int_eq(hall_user_feed(&show.rig->users[1])->state, FEED_GONE);
    end_show(&show);
}

/* Eight games are full, and their players and watchers frozen: only the hall has that text. */
TEST(all_recordings_together_have_a_limit_and_give_their_room_back)
{
    enum {
        FULL_GAMES = 8,
        GAME_PIECES = MAX_FEED_BYTES / PIECE_BYTES
    };
    static const char piece[PIECE_BYTES];
    const struct hall_message more = {HALL_MESSAGE_RECORDING, .piece = {piece, PIECE_BYTES}};
    struct hall_rig *rig = hall_rig_new(2 * (FULL_GAMES + 1));
    struct hall_user *players[FULL_GAMES + 1];
    struct hall_user *watchers[FULL_GAMES + 1];
    for (int32_t i = 0; i <= FULL_GAMES; i++) {
        const char name[] = {(char)('a' + i), '\0'};
        players[i] = hall_rig_enter(rig, PERSON_MEMBER, name);
        hall_client_publish(players[i]->client, (struct feed_position){0}, "text", 4);
        watchers[i] = hall_rig_enter(rig, PERSON_VISITOR, "watcher");
        hall_client_watch(watchers[i]->client, name);
        hall_rig_run_ms(rig, SETTLE_MS);
        players[i]->is_frozen = watchers[i]->is_frozen = i < FULL_GAMES;
    }
    for (int32_t i = 0; i < FULL_GAMES * GAME_PIECES; i++) {
        hall_rig_tell_server(rig, players[i / GAME_PIECES], &more);
    }
    struct show show = {rig, .player = players[FULL_GAMES]};
    struct hall_user *watcher = watchers[FULL_GAMES];
    show.position.generation = 1;
    publish(&show, PIECE_BYTES);
    hall_rig_run_ms(rig, SETTLE_MS);
    assert_in_step(&show, watcher, FEED_LIVE);
    publish(&show, (size_t)2 * PIECE_BYTES);
    hall_rig_run_ms(rig, SETTLE_MS);
    ck_assert_int_eq(hall_user_feed(watcher)->state, FEED_GONE);

    hall_rig_cut(rig, watchers[0]);
    hall_client_watch(watcher->client, show.player->person.name);
    hall_rig_run_ms(rig, SETTLE_MS);
    assert_in_step(&show, watcher, FEED_LIVE);
    end_show(&show);
}
