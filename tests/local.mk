tests_cflags = -std=c11 -pthread $(WARNING_CFLAGS) $(CHECK_CFLAGS) \
	-DSOURCE_ROOT='"$(abs_srcdir)"' -DBUILD_ROOT='"$(abs_builddir)"'

TEST_EXTENSIONS = .c .test .replay

if HAVE_CHECK
# What tests, benchmarks and fuzzers share. A program with no main() gets the harness's.
check_LIBRARIES = tests/libsupport.a
tests_libsupport_a_SOURCES = $(support_sources)
tests_libsupport_a_CFLAGS = $(tests_cflags)
LDADD = tests/libsupport.a $(redoubt_libraries) $(CHECK_LIBS)

test_programs = tests/unit/unit
tests_unit_unit_SOURCES = $(unit_suites) $(unit_support)
tests_unit_unit_CFLAGS = $(tests_cflags)
tests_unit_unit_LDFLAGS = $(AM_LDFLAGS)
if WITH_SQLITE
tests_unit_unit_SOURCES += $(account_suites)
endif
if HAVE_LINKER_WRAP
tests_unit_unit_SOURCES += tests/unit/allocations.c tests/unit/disk_faults.c
tests_unit_unit_LDFLAGS += -Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc \
	-Wl,--wrap=aligned_alloc \
	-Wl,--wrap=open,--wrap=open64,--wrap=write,--wrap=fsync,--wrap=close,--wrap=rename
else
tests_unit_unit_SOURCES += tests/unit/unwrapped.c
endif

test_programs += tests/net/net
tests_net_net_SOURCES = $(net_suites)
tests_net_net_CFLAGS = $(tests_cflags)

if WITH_TERMINAL
test_programs += tests/terminal/terminal
endif
tests_terminal_terminal_SOURCES = $(terminal_suites) $(terminal_support)
tests_terminal_terminal_CFLAGS = $(tests_cflags)

tests_bench_bot_bench_CFLAGS = $(tests_cflags)
tests_bench_lab_bench_SOURCES = tests/bench/lab_bench.c tests/terminal/emulator.c \
	tests/terminal/pty.c tests/terminal/wire.c
tests_bench_lab_bench_CFLAGS = $(tests_cflags)
tests_bench_link_bench_SOURCES = tests/bench/link_bench.c tests/terminal/emulator.c \
	tests/terminal/pty.c tests/terminal/wire.c
tests_bench_link_bench_CFLAGS = $(tests_cflags)
tests_bench_program_bench_SOURCES = tests/bench/program_bench.c tests/terminal/emulator.c \
	tests/terminal/pty.c tests/terminal/wire.c
tests_bench_program_bench_CFLAGS = $(tests_cflags)
tests_bench_resume_bench_SOURCES = tests/bench/resume_bench.c tests/terminal/emulator.c \
	tests/terminal/pty.c tests/terminal/wire.c
tests_bench_resume_bench_CFLAGS = $(tests_cflags)

tests_soak_soak_SOURCES = $(soak_sources)
tests_soak_soak_CFLAGS = $(tests_cflags)

# Each other benchmark and fuzzer is one file. `make check` compiles them all, so that none rots.
# The benchmarks and the soak measure a process through /proc.
check_PROGRAMS = $(test_programs)
if WITH_TERMINAL
if HAVE_LINUX_PROC
check_PROGRAMS += $(bench_programs) tests/soak/soak
endif
check_LIBRARIES += tests/libfuzzed.a
endif
tests_libfuzzed_a_SOURCES = $(fuzz_sources)
EXTRA_PROGRAMS = $(fuzz_programs)
CLEANFILES += $(fuzz_programs)

# These link only with libFuzzer.
fuzzers: $(fuzz_programs)
.PHONY: fuzzers

# Each suite is a test of its own, so that one runs while another waits. The shortest come last.
TESTS =
if WITH_TERMINAL
TESTS += $(terminal_suites)
endif
TESTS += $(net_suites) $(cli_tests) $(unit_suites) $(scenario_tests)
if WITH_SQLITE
TESTS += $(account_suites)
endif
# Tests send signals that nohup and a script's "&" ignore, and a shell cannot undo that by itself.
with_default_signals = perl -e '$$SIG{$$_} = "DEFAULT" for qw(HUP INT QUIT); exec @ARGV'
C_LOG_COMPILER = $(with_default_signals) bash $(srcdir)/tests/support/run-suite
TEST_LOG_COMPILER = $(with_default_signals) bash
REPLAY_LOG_COMPILER = ./redoubt$(EXEEXT) verify
AM_TESTS_ENVIRONMENT = REDOUBT='$(abs_builddir)/redoubt$(EXEEXT)'; WITH_TERMINAL=$(TERMINAL); \
	WITH_SQLITE=$(SQLITE); export REDOUBT WITH_TERMINAL WITH_SQLITE;

# The parallel harness keeps Check's totals in the logs.
check-local: check-lists check-TESTS
	@awk '/^[0-9]+%: Checks/ { suites++; tests += $$3 } /^SKIP: .*\.c:/ { skipped++ } \
	    END { if (suites) printf "Check ran %d tests in %d suites, and skipped %d\n", \
	        tests - skipped, suites, skipped }' \
	    $(TEST_LOGS) /dev/null

# A test that is in none of the lists below would never run.
listed_tests = $(terminal_suites) $(net_suites) $(cli_tests) $(unit_suites) $(account_suites) \
	$(scenario_tests)
check-lists:
	@cd $(srcdir) && ! find tests -name '*_test.c' -o -name '*.test' \
	    -o -path 'tests/scenarios/*.replay' | grep -vxF "$$(printf '%s\n' $(listed_tests))" | \
	    sed 's|$$|: not among the tests of tests/local.mk|' | grep . >&2
.PHONY: check-lists
else
check-local:
	@echo 'The tests need Check and libvterm.' >&2
	@echo 'Install them and run configure again, or run scripts/test.' >&2
	@false
endif

EXTRA_DIST += tests/support/run-suite $(scenario_tests) $(cli_tests) $(fixture_files)
EXTRA_DIST += tests/terminal/pam_folder.c

bench_programs = \
	tests/bench/bot_bench \
	tests/bench/cut_bench \
	tests/bench/field_bench \
	tests/bench/lab_bench \
	tests/bench/link_bench \
	tests/bench/network_bench \
	tests/bench/party_bench \
	tests/bench/program_bench \
	tests/bench/replay_bench \
	tests/bench/resume_bench \
	tests/bench/search_bench \
	tests/bench/server_bench \
	tests/bench/sim_bench \
	tests/bench/sweep_bench \
	tests/bench/tables_bench \
	tests/bench/tick_bench \
	tests/bench/watch_bench

fuzz_programs = \
	tests/fuzz/achievements_fuzz \
	tests/fuzz/admin_fuzz \
	tests/fuzz/answer_fuzz \
	tests/fuzz/balance_fuzz \
	tests/fuzz/chart_fuzz \
	tests/fuzz/client_fuzz \
	tests/fuzz/commands_fuzz \
	tests/fuzz/content_fuzz \
	tests/fuzz/decoder_fuzz \
	tests/fuzz/design_fuzz \
	tests/fuzz/feed_fuzz \
	tests/fuzz/grade_fuzz \
	tests/fuzz/hall_fuzz \
	tests/fuzz/host_fuzz \
	tests/fuzz/json_fuzz \
	tests/fuzz/keyframes_fuzz \
	tests/fuzz/keys_fuzz \
	tests/fuzz/lab_fuzz \
	tests/fuzz/lesson_fuzz \
	tests/fuzz/level_fuzz \
	tests/fuzz/map_fuzz \
	tests/fuzz/manifest_fuzz \
	tests/fuzz/queries_fuzz \
	tests/fuzz/replay_fuzz \
	tests/fuzz/results_fuzz \
	tests/fuzz/resume_fuzz \
	tests/fuzz/scores_fuzz \
	tests/fuzz/server_fuzz \
	tests/fuzz/settings_fuzz \
	tests/fuzz/snapshot_fuzz \
	tests/fuzz/sounds_fuzz \
	tests/fuzz/sprites_fuzz \
	tests/fuzz/ssh_key_fuzz \
	tests/fuzz/tournament_fuzz \
	tests/fuzz/trace_fuzz \
	tests/fuzz/url_fuzz

fuzz_sources = \
	tests/fuzz/achievements_fuzz.c \
	tests/fuzz/admin_fuzz.c \
	tests/fuzz/answer_fuzz.c \
	tests/fuzz/balance_fuzz.c \
	tests/fuzz/chart_fuzz.c \
	tests/fuzz/client_fuzz.c \
	tests/fuzz/commands_fuzz.c \
	tests/fuzz/content_fuzz.c \
	tests/fuzz/decoder_fuzz.c \
	tests/fuzz/design_fuzz.c \
	tests/fuzz/feed_fuzz.c \
	tests/fuzz/grade_fuzz.c \
	tests/fuzz/hall_fuzz.c \
	tests/fuzz/host_fuzz.c \
	tests/fuzz/json_fuzz.c \
	tests/fuzz/keyframes_fuzz.c \
	tests/fuzz/keys_fuzz.c \
	tests/fuzz/lab_fuzz.c \
	tests/fuzz/lesson_fuzz.c \
	tests/fuzz/level_fuzz.c \
	tests/fuzz/map_fuzz.c \
	tests/fuzz/manifest_fuzz.c \
	tests/fuzz/queries_fuzz.c \
	tests/fuzz/replay_fuzz.c \
	tests/fuzz/results_fuzz.c \
	tests/fuzz/resume_fuzz.c \
	tests/fuzz/scores_fuzz.c \
	tests/fuzz/server_fuzz.c \
	tests/fuzz/settings_fuzz.c \
	tests/fuzz/snapshot_fuzz.c \
	tests/fuzz/sounds_fuzz.c \
	tests/fuzz/sprites_fuzz.c \
	tests/fuzz/tournament_fuzz.c \
	tests/fuzz/trace_fuzz.c \
	tests/fuzz/url_fuzz.c

soak_sources = \
	tests/soak/endless.c \
	tests/soak/frozen.c \
	tests/soak/gauge.c \
	tests/soak/gauge.h \
	tests/soak/match.c \
	tests/soak/party.c \
	tests/soak/party.h \
	tests/soak/soak.c \
	tests/soak/soak.h

support_sources = \
	tests/support/board_audit.c \
	tests/support/board_audit.h \
	tests/support/bot_game.c \
	tests/support/bot_game.h \
	tests/support/bench_command.c \
	tests/support/bench_command.h \
	tests/support/bench_timer.c \
	tests/support/bench_timer.h \
	tests/support/plain_bfs.c \
	tests/support/plain_bfs.h \
	tests/support/random_game.c \
	tests/support/random_game.h \
	tests/support/cost_map_oracle.c \
	tests/support/cost_map_oracle.h \
	tests/support/screen_fixture.c \
	tests/support/screen_fixture.h \
	tests/support/grid_samples.c \
	tests/support/grid_samples.h \
	tests/support/hall_rig.c \
	tests/support/hall_rig.h \
	tests/support/harness.c \
	tests/support/harness.h \
	tests/support/host_process.c \
	tests/support/host_process.h \
	tests/support/require.h \
	tests/support/lab_rig.c \
	tests/support/lab_rig.h \
	tests/support/lesson_claims.c \
	tests/support/lesson_claims.h \
	tests/support/moving_ai.c \
	tests/support/moving_ai.h \
	tests/support/client_screen.c \
	tests/support/client_screen.h \
	tests/support/network.c \
	tests/support/network.h \
	tests/support/levels.c \
	tests/support/levels.h \
	tests/support/replays.c \
	tests/support/replays.h \
	tests/support/rule_oracle.c \
	tests/support/rule_oracle.h \
	tests/support/scene.c \
	tests/support/scene.h \
	tests/support/scratch.c \
	tests/support/scratch.h \
	tests/support/server_callers.h \
	tests/support/server_rig.c \
	tests/support/server_rig.h \
	tests/support/shipped_content.c \
	tests/support/shipped_content.h \
	tests/support/student_run.c \
	tests/support/student_run.h \
	tests/support/student_search.c \
	tests/support/student_search.h \
	tests/support/sample_replays.c \
	tests/support/sample_replays.h \
	tests/support/usage.c \
	tests/support/usage.h \
	tests/support/versus.c \
	tests/support/versus.h

net_suites = \
	tests/net/absence_test.c \
	tests/net/coop_test.c \
	tests/net/extensions_test.c \
	tests/net/fetch_test.c \
	tests/net/hall_link_test.c \
	tests/net/lobby_test.c \
	tests/net/misconduct_test.c \
	tests/net/rematch_test.c \
	tests/net/resume_test.c \
	tests/net/party_screens_test.c \
	tests/net/revisions_test.c \
	tests/net/rooms_test.c \
	tests/net/server_limits_test.c \
	tests/net/screens_test.c \
	tests/net/seated_player_test.c \
	tests/net/seating_test.c \
	tests/net/secrets_test.c \
	tests/net/sockets_test.c \
	tests/net/teams_test.c \
	tests/net/network_faults_test.c

terminal_support = \
	tests/terminal/emulator.c \
	tests/terminal/emulator.h \
	tests/terminal/pty.c \
	tests/terminal/pty.h \
	tests/terminal/sshd.c \
	tests/terminal/sshd.h \
	tests/terminal/visitor.c \
	tests/terminal/visitor.h \
	tests/terminal/wire.c \
	tests/terminal/wire.h

terminal_suites = \
	tests/terminal/admin_test.c \
	tests/terminal/campaign_test.c \
	tests/terminal/community_test.c \
	tests/terminal/confinement_test.c \
	tests/terminal/decoder_test.c \
	tests/terminal/environment_test.c \
	tests/terminal/exhaustion_test.c \
	tests/terminal/game_test.c \
	tests/terminal/hall_test.c \
	tests/terminal/keys_test.c \
	tests/terminal/kiosk_test.c \
	tests/terminal/lab_test.c \
	tests/terminal/level_editor_test.c \
	tests/terminal/live_test.c \
	tests/terminal/mods_test.c \
	tests/terminal/options_test.c \
	tests/terminal/pacer_test.c \
	tests/terminal/painter_test.c \
	tests/terminal/play_test.c \
	tests/terminal/program_test.c \
	tests/terminal/progress_test.c \
	tests/terminal/screens_test.c \
	tests/terminal/sshd_test.c \
	tests/terminal/tables_test.c \
	tests/terminal/versus_test.c \
	tests/terminal/sequels_test.c \
	tests/terminal/sound_test.c \
	tests/terminal/watch_test.c

unit_support = \
	tests/unit/allocations.h \
	tests/unit/disk_faults.h \
	tests/unit/view/game/party_fixture.h

account_suites = \
	tests/unit/store/login_test.c \
	tests/unit/store/people_test.c

unit_suites = \
	tests/unit/cli/arguments_test.c \
	tests/unit/export/cast_test.c \
	tests/unit/export/handout_test.c \
	tests/unit/export/paper_test.c \
	tests/unit/cli/compat_test.c \
	tests/unit/external/answer_test.c \
	tests/unit/external/dialogue_test.c \
	tests/unit/external/entrant_test.c \
	tests/unit/format/achievements_test.c \
	tests/unit/format/sound_file_test.c \
	tests/unit/lessons/first_course_test.c \
	tests/unit/lessons/more_searches_test.c \
	tests/unit/model/career_test.c \
	tests/unit/runtime/autosave_test.c \
	tests/unit/runtime/gains_test.c \
	tests/unit/runtime/game_keyframes_test.c \
	tests/unit/runtime/extension_test.c \
	tests/unit/runtime/local_game_test.c \
	tests/unit/base/calendar_test.c \
	tests/unit/base/codec_test.c \
	tests/unit/base/number_test.c \
	tests/unit/base/pool_test.c \
	tests/unit/base/text_test.c \
	tests/unit/bot/analysis_test.c \
	tests/unit/bot/bot_test.c \
	tests/unit/bot/choices_test.c \
	tests/unit/bot/expert_test.c \
	tests/unit/bot/exploits_test.c \
	tests/unit/bot/juggling_test.c \
	tests/unit/bot/party_test.c \
	tests/unit/bot/soak_test.c \
	tests/unit/core/daily_test.c \
	tests/unit/core/determinism_test.c \
	tests/unit/core/horde_test.c \
	tests/unit/core/island_test.c \
	tests/unit/core/bags_test.c \
	tests/unit/core/behaviour_test.c \
	tests/unit/core/placement_test.c \
	tests/unit/core/scratch_test.c \
	tests/unit/core/seats_test.c \
	tests/unit/core/shot_test.c \
	tests/unit/core/small_print_test.c \
	tests/unit/core/snapshot_test.c \
	tests/unit/core/sweep_test.c \
	tests/unit/core/timers_test.c \
	tests/unit/core/tree_run_test.c \
	tests/unit/core/undo_test.c \
	tests/unit/core/waves_test.c \
	tests/unit/format/content_test.c \
	tests/unit/expect/expectation_test.c \
	tests/unit/format/frozen_test.c \
	tests/unit/json/edit_test.c \
	tests/unit/json/json_test.c \
	tests/unit/format/lesson_file_test.c \
	tests/unit/format/level_file_test.c \
	tests/unit/base/lines_test.c \
	tests/unit/format/map_file_test.c \
	tests/unit/format/maze_file_test.c \
	tests/unit/expect/lint_test.c \
	tests/unit/format/query_file_test.c \
	tests/unit/format/replay_test.c \
	tests/unit/format/shipped_test.c \
	tests/unit/format/sprite_file_test.c \
	tests/unit/format/trace_file_test.c \
	tests/unit/match/live_playback_test.c \
	tests/unit/match/match_test.c \
	tests/unit/match/playback_test.c \
	tests/unit/match/referee_test.c \
	tests/unit/match/timeline_test.c \
	tests/unit/model/best_places_test.c \
	tests/unit/model/frame_test.c \
	tests/unit/net/message_test.c \
	tests/unit/net/hall/connection_test.c \
	tests/unit/net/hall/hall_test.c \
	tests/unit/net/hall/watching_test.c \
	tests/unit/net/board_view_test.c \
	tests/unit/path/detours_test.c \
	tests/unit/path/field_batch_test.c \
	tests/unit/path/field_test.c \
	tests/unit/path/grade_test.c \
	tests/unit/path/jump_test.c \
	tests/unit/path/rank_queue_test.c \
	tests/unit/path/rectangles_test.c \
	tests/unit/path/search_queue_test.c \
	tests/unit/path/search_test.c \
	tests/unit/path/stepper_test.c \
	tests/unit/sim/stats_test.c \
	tests/unit/sim/tournament_test.c \
	tests/unit/solve/route_search_test.c \
	tests/unit/solve/solve_test.c \
	tests/unit/sound/cues_test.c \
	tests/unit/sound/speaker_test.c \
	tests/unit/sound/synth_test.c \
	tests/unit/model/rating_test.c \
	tests/unit/store/bests_test.c \
	tests/unit/store/database_test.c \
	tests/unit/store/match_results_test.c \
	tests/unit/store/results_test.c \
	tests/unit/store/save_test.c \
	tests/unit/store/sprite_files_test.c \
	tests/unit/store/user_file_test.c \
	tests/unit/store/rejoin_token_test.c \
	tests/unit/sys/address_test.c \
	tests/unit/sys/file_test.c \
	tests/unit/sys/local_socket_test.c \
	tests/unit/sys/signals_test.c \
	tests/unit/sys/thread_test.c \
	tests/unit/view/canvas_test.c \
	tests/unit/view/daily_page_test.c \
	tests/unit/view/tables_page_test.c \
	tests/unit/view/form_test.c \
	tests/unit/view/game/draft_test.c \
	tests/unit/view/game/ending_test.c \
	tests/unit/view/game/game_board_test.c \
	tests/unit/view/game/game_controls_test.c \
	tests/unit/view/game/game_mouse_test.c \
	tests/unit/view/game/game_panel_test.c \
	tests/unit/view/game/game_party_news_test.c \
	tests/unit/view/game/game_party_test.c \
	tests/unit/view/game/game_picture_test.c \
	tests/unit/view/game/game_placing_test.c \
	tests/unit/view/game/game_run_test.c \
	tests/unit/view/game/game_variants_test.c \
	tests/unit/view/game/game_words_test.c \
	tests/unit/view/game/live_test.c \
	tests/unit/view/game/story_test.c \
	tests/unit/view/game/tutorial_test.c \
	tests/unit/view/guide_test.c \
	tests/unit/view/hall_test.c \
	tests/unit/view/key_guard_test.c \
	tests/unit/view/keymap_test.c \
	tests/unit/view/lab_overview_test.c \
	tests/unit/view/lab_picture_test.c \
	tests/unit/view/lab_search_test.c \
	tests/unit/view/lab_test.c \
	tests/unit/view/lesson_input_test.c \
	tests/unit/view/lesson_test.c \
	tests/unit/view/level_editor_test.c \
	tests/unit/view/list_test.c \
	tests/unit/view/menu_test.c \
	tests/unit/view/shade_test.c

scenario_tests = \
	tests/scenarios/abilities/announced.replay \
	tests/scenarios/abilities/break-spares-towers.replay \
	tests/scenarios/abilities/break.replay \
	tests/scenarios/abilities/burrow-dodges-a-shot.replay \
	tests/scenarios/abilities/burrow-passes-traps.replay \
	tests/scenarios/abilities/burrow.replay \
	tests/scenarios/abilities/cleanse.replay \
	tests/scenarios/abilities/cloak.replay \
	tests/scenarios/abilities/haste.replay \
	tests/scenarios/abilities/heal.replay \
	tests/scenarios/abilities/jam.replay \
	tests/scenarios/abilities/jump-must-pay.replay \
	tests/scenarios/abilities/jump-no-route.replay \
	tests/scenarios/abilities/jump-too-thick.replay \
	tests/scenarios/abilities/jump.replay \
	tests/scenarios/abilities/none-while-stunned.replay \
	tests/scenarios/abilities/only-if-useful.replay \
	tests/scenarios/abilities/shield.replay \
	tests/scenarios/abilities/split.replay \
	tests/scenarios/abilities/steal-and-escape.replay \
	tests/scenarios/abilities/steal.replay \
	tests/scenarios/abilities/stun-halts.replay \
	tests/scenarios/abilities/summon.replay \
	tests/scenarios/abilities/timeout.replay \
	tests/scenarios/blocks/blocks-only-as-a-whole.replay \
	tests/scenarios/blocks/drafts-queue.replay \
	tests/scenarios/blocks/forge.replay \
	tests/scenarios/blocks/high-ground.replay \
	tests/scenarios/blocks/land.replay \
	tests/scenarios/blocks/mine.replay \
	tests/scenarios/blocks/nine-cells.replay \
	tests/scenarios/blocks/occupied.replay \
	tests/scenarios/blocks/replaces-walls.replay \
	tests/scenarios/blocks/share-of-health.replay \
	tests/scenarios/blocks/slides-under-towers.replay \
	tests/scenarios/blocks/spikes.replay \
	tests/scenarios/blocks/tar.replay \
	tests/scenarios/blocks/traps-spare-flyers.replay \
	tests/scenarios/blocks/traps-spare-walls.replay \
	tests/scenarios/blocks/turning.replay \
	tests/scenarios/blocks/walls-spare-towers.replay \
	tests/scenarios/bosses/broodmother-death.replay \
	tests/scenarios/bosses/broodmother-stage-1.replay \
	tests/scenarios/bosses/broodmother-stage-2.replay \
	tests/scenarios/bosses/juggernaut-stage-1.replay \
	tests/scenarios/bosses/juggernaut-stage-2.replay \
	tests/scenarios/bosses/last-boss-must-die.replay \
	tests/scenarios/bosses/lich-stage-1.replay \
	tests/scenarios/bosses/lich-stage-2.replay \
	tests/scenarios/bosses/lich-stage-3.replay \
	tests/scenarios/bosses/no-relic-for-a-leak.replay \
	tests/scenarios/bosses/no-relic-for-the-summoned.replay \
	tests/scenarios/bosses/phantom-stage-1.replay \
	tests/scenarios/bosses/phantom-stage-2.replay \
	tests/scenarios/bosses/relic-draft.replay \
	tests/scenarios/bosses/stormcaller-stage-1.replay \
	tests/scenarios/bosses/stormcaller-stage-2.replay \
	tests/scenarios/bosses/stormcaller-stage-3.replay \
	tests/scenarios/bosses/warden-healed.replay \
	tests/scenarios/bosses/warden-stage-1.replay \
	tests/scenarios/bosses/warden-stage-2.replay \
	tests/scenarios/conditions/alive-for.replay \
	tests/scenarios/conditions/allies-near.replay \
	tests/scenarios/conditions/base-within.replay \
	tests/scenarios/conditions/chance.replay \
	tests/scenarios/conditions/has-status.replay \
	tests/scenarios/conditions/health-above.replay \
	tests/scenarios/conditions/health-below.replay \
	tests/scenarios/conditions/straight.replay \
	tests/scenarios/conditions/towers-near.replay \
	tests/scenarios/damage/at-least-one.replay \
	tests/scenarios/damage/bounty-and-leak.replay \
	tests/scenarios/damage/broken-shield.replay \
	tests/scenarios/damage/chain-skips-the-unseen.replay \
	tests/scenarios/damage/defences.replay \
	tests/scenarios/damage/flyers-are-not-pulled.replay \
	tests/scenarios/damage/rock-stops-a-line.replay \
	tests/scenarios/economy/cleared-wave.replay \
	tests/scenarios/economy/concave-wall.replay \
	tests/scenarios/economy/cut-off.replay \
	tests/scenarios/economy/node-price.replay \
	tests/scenarios/economy/out-of-reach.replay \
	tests/scenarios/economy/queue-full.replay \
	tests/scenarios/economy/queue.replay \
	tests/scenarios/economy/quota.replay \
	tests/scenarios/economy/rebuilding-keeps-a-jam.replay \
	tests/scenarios/economy/rebuilding-keeps-the-reload.replay \
	tests/scenarios/economy/sale.replay \
	tests/scenarios/economy/undo-sale-after-a-wave-starts.replay \
	tests/scenarios/economy/undo-sale-in-a-fight.replay \
	tests/scenarios/economy/undo-sale.replay \
	tests/scenarios/economy/undo.replay \
	tests/scenarios/economy/unlocking.replay \
	tests/scenarios/economy/walls-lengthen-the-trip.replay \
	tests/scenarios/economy/worker-trip.replay \
	tests/scenarios/enemies/brute.replay \
	tests/scenarios/enemies/charger.replay \
	tests/scenarios/enemies/cloaked.replay \
	tests/scenarios/enemies/digger.replay \
	tests/scenarios/enemies/drummer.replay \
	tests/scenarios/enemies/flyer.replay \
	tests/scenarios/enemies/grunt.replay \
	tests/scenarios/enemies/healer.replay \
	tests/scenarios/enemies/jumper.replay \
	tests/scenarios/enemies/regenerator.replay \
	tests/scenarios/enemies/runner.replay \
	tests/scenarios/enemies/shielded.replay \
	tests/scenarios/enemies/splitter.replay \
	tests/scenarios/enemies/thief.replay \
	tests/scenarios/enemies/wrecker.replay \
	tests/scenarios/failures/build-ahead-of-a-walker.replay \
	tests/scenarios/failures/juggling.replay \
	tests/scenarios/failures/no-shots-at-the-doomed.replay \
	tests/scenarios/failures/retargeting-keeps-the-shot.replay \
	tests/scenarios/failures/slot-reused-under-a-shot.replay \
	tests/scenarios/failures/sold-with-a-shot-in-flight.replay \
	tests/scenarios/failures/standing-for-ever.replay \
	tests/scenarios/failures/trapping-a-walker.replay \
	tests/scenarios/friends/boss-chest.replay \
	tests/scenarios/friends/bought-draft.replay \
	tests/scenarios/friends/captain-built-on.replay \
	tests/scenarios/friends/captain-cannot-slip-past.replay \
	tests/scenarios/friends/captain-frees.replay \
	tests/scenarios/friends/captain-revived.replay \
	tests/scenarios/friends/captain-rises-after-wave.replay \
	tests/scenarios/friends/captain-strengthens.replay \
	tests/scenarios/friends/captain-walks.replay \
	tests/scenarios/friends/commander-kept.replay \
	tests/scenarios/friends/commanders.replay \
	tests/scenarios/friends/draft-turns.replay \
	tests/scenarios/friends/elite-chest.replay \
	tests/scenarios/friends/enemies-at-once.replay \
	tests/scenarios/friends/gift.replay \
	tests/scenarios/friends/quitter.replay \
	tests/scenarios/friends/returner.replay \
	tests/scenarios/friends/selling.replay \
	tests/scenarios/friends/team-gift.replay \
	tests/scenarios/friends/team-wins.replay \
	tests/scenarios/friends/thieves.replay \
	tests/scenarios/friends/wave-grows.replay \
	tests/scenarios/friends/wave-vote.replay \
	tests/scenarios/levels/allowed.replay \
	tests/scenarios/levels/drafts.replay \
	tests/scenarios/levels/loss.replay \
	tests/scenarios/levels/medals.replay \
	tests/scenarios/levels/route-goal.replay \
	tests/scenarios/levels/route-too-short.replay \
	tests/scenarios/levels/routes.replay \
	tests/scenarios/levels/tiles.replay \
	tests/scenarios/market/effects.replay \
	tests/scenarios/market/from-wave.replay \
	tests/scenarios/market/lives-end-desperation.replay \
	tests/scenarios/market/no-draft-in-the-sandbox.replay \
	tests/scenarios/market/relic-draft.replay \
	tests/scenarios/market/rise-and-restock.replay \
	tests/scenarios/market/trade.replay \
	tests/scenarios/relics/air.replay \
	tests/scenarios/relics/boss-trait.replay \
	tests/scenarios/relics/bounty.replay \
	tests/scenarios/relics/build-time.replay \
	tests/scenarios/relics/burst.replay \
	tests/scenarios/relics/chain.replay \
	tests/scenarios/relics/choices.replay \
	tests/scenarios/relics/contagion.replay \
	tests/scenarios/relics/cost.replay \
	tests/scenarios/relics/countdown.replay \
	tests/scenarios/relics/damage-kind.replay \
	tests/scenarios/relics/damage.replay \
	tests/scenarios/relics/early-call.replay \
	tests/scenarios/relics/elites.replay \
	tests/scenarios/relics/enemy-count.replay \
	tests/scenarios/relics/enemy-hp.replay \
	tests/scenarios/relics/enemy-shield.replay \
	tests/scenarios/relics/enemy-speed.replay \
	tests/scenarios/relics/enemy-trait.replay \
	tests/scenarios/relics/escort.replay \
	tests/scenarios/relics/execute.replay \
	tests/scenarios/relics/family-bonus.replay \
	tests/scenarios/relics/family-odds.replay \
	tests/scenarios/relics/flawless.replay \
	tests/scenarios/relics/giant.replay \
	tests/scenarios/relics/grant.replay \
	tests/scenarios/relics/income.replay \
	tests/scenarios/relics/inflict.replay \
	tests/scenarios/relics/interest.replay \
	tests/scenarios/relics/leak.replay \
	tests/scenarios/relics/lob.replay \
	tests/scenarios/relics/market-cost.replay \
	tests/scenarios/relics/needs.replay \
	tests/scenarios/relics/pierce.replay \
	tests/scenarios/relics/preview.replay \
	tests/scenarios/relics/pull.replay \
	tests/scenarios/relics/quota.replay \
	tests/scenarios/relics/ramp.replay \
	tests/scenarios/relics/range.replay \
	tests/scenarios/relics/rate.replay \
	tests/scenarios/relics/refund.replay \
	tests/scenarios/relics/repeat-cost.replay \
	tests/scenarios/relics/reveal.replay \
	tests/scenarios/relics/sight.replay \
	tests/scenarios/relics/splash.replay \
	tests/scenarios/relics/status-power.replay \
	tests/scenarios/relics/status-time.replay \
	tests/scenarios/relics/thorns.replay \
	tests/scenarios/relics/toll.replay \
	tests/scenarios/relics/tower-limit.replay \
	tests/scenarios/relics/uninvited.replay \
	tests/scenarios/relics/unless.replay \
	tests/scenarios/relics/unlock.replay \
	tests/scenarios/relics/upgrade-cost.replay \
	tests/scenarios/relics/when-alone.replay \
	tests/scenarios/relics/when-basic.replay \
	tests/scenarios/relics/when-by-node.replay \
	tests/scenarios/relics/when-desperate.replay \
	tests/scenarios/relics/when-mixed.replay \
	tests/scenarios/relics/when-near-base.replay \
	tests/scenarios/relics/when-near-camp.replay \
	tests/scenarios/relics/when-near-spawn.replay \
	tests/scenarios/relics/when-packed.replay \
	tests/scenarios/relics/when-paired.replay \
	tests/scenarios/relics/when-raised.replay \
	tests/scenarios/relics/when-shore.replay \
	tests/scenarios/relics/when-specialised.replay \
	tests/scenarios/relics/when-unique.replay \
	tests/scenarios/relics/when-walled.replay \
	tests/scenarios/relics/worker-speed.replay \
	tests/scenarios/replay/refused-in-a-match.replay \
	tests/scenarios/replay/refused-in-a-maze.replay \
	tests/scenarios/replay/refused-in-the-sandbox.replay \
	tests/scenarios/replay/reused-slot.replay \
	tests/scenarios/replay/tied-targets.replay \
	tests/scenarios/specialisations/arrow-barbs.replay \
	tests/scenarios/specialisations/arrow-repeater.replay \
	tests/scenarios/specialisations/burner-inferno.replay \
	tests/scenarios/specialisations/burner-pitch.replay \
	tests/scenarios/specialisations/cannon-bombard.replay \
	tests/scenarios/specialisations/cannon-quake.replay \
	tests/scenarios/specialisations/frost-blizzard.replay \
	tests/scenarios/specialisations/frost-sleet.replay \
	tests/scenarios/specialisations/hook-harpoon.replay \
	tests/scenarios/specialisations/hook-undertow.replay \
	tests/scenarios/specialisations/lance-prism.replay \
	tests/scenarios/specialisations/lance-railgun.replay \
	tests/scenarios/specialisations/mortar-firebomb.replay \
	tests/scenarios/specialisations/mortar-siege.replay \
	tests/scenarios/specialisations/net-flak.replay \
	tests/scenarios/specialisations/net-trawl.replay \
	tests/scenarios/specialisations/obelisk-beacon.replay \
	tests/scenarios/specialisations/obelisk-warsong.replay \
	tests/scenarios/specialisations/sniper-assassin.replay \
	tests/scenarios/specialisations/sniper-spotter.replay \
	tests/scenarios/specialisations/tesla-overload.replay \
	tests/scenarios/specialisations/tesla-storm.replay \
	tests/scenarios/specialisations/venom-acid.replay \
	tests/scenarios/specialisations/venom-plague.replay \
	tests/scenarios/statuses/burn-reveals.replay \
	tests/scenarios/statuses/burn.replay \
	tests/scenarios/statuses/heavy.replay \
	tests/scenarios/statuses/immunity.replay \
	tests/scenarios/statuses/longer-time.replay \
	tests/scenarios/statuses/mark-reveals.replay \
	tests/scenarios/statuses/mark.replay \
	tests/scenarios/statuses/poison-kills.replay \
	tests/scenarios/statuses/poison.replay \
	tests/scenarios/statuses/pulls-shorten.replay \
	tests/scenarios/statuses/shred.replay \
	tests/scenarios/statuses/slow-limit.replay \
	tests/scenarios/statuses/slow.replay \
	tests/scenarios/statuses/stun.replay \
	tests/scenarios/statuses/stuns-shorten.replay \
	tests/scenarios/statuses/wet-and-burn.replay \
	tests/scenarios/statuses/wet-and-shock.replay \
	tests/scenarios/targeting/always-lands.replay \
	tests/scenarios/targeting/cloaked.replay \
	tests/scenarios/targeting/close.replay \
	tests/scenarios/targeting/crowd.replay \
	tests/scenarios/targeting/first-by-route.replay \
	tests/scenarios/targeting/first.replay \
	tests/scenarios/targeting/lands-where-it-died.replay \
	tests/scenarios/targeting/last.replay \
	tests/scenarios/targeting/line-of-sight.replay \
	tests/scenarios/targeting/out-of-range.replay \
	tests/scenarios/targeting/passes.replay \
	tests/scenarios/targeting/ramp-keeps-target.replay \
	tests/scenarios/targeting/shot-states.replay \
	tests/scenarios/targeting/sleep.replay \
	tests/scenarios/targeting/strong.replay \
	tests/scenarios/targeting/ties.replay \
	tests/scenarios/targeting/turns-between-shots.replay \
	tests/scenarios/targeting/weak.replay \
	tests/scenarios/tiles/fork-counts-once.replay \
	tests/scenarios/tiles/fork-gold.replay \
	tests/scenarios/tiles/fork-relic.replay \
	tests/scenarios/tiles/health-cap.replay \
	tests/scenarios/tiles/keep-to-the-road.replay \
	tests/scenarios/tiles/no-bonus-in-a-maze.replay \
	tests/scenarios/tiles/no-fork-gold-in-a-maze.replay \
	tests/scenarios/tiles/no-shape-twice.replay \
	tests/scenarios/tiles/no-squares-in-the-sandbox.replay \
	tests/scenarios/tiles/one-road.replay \
	tests/scenarios/tiles/placement.replay \
	tests/scenarios/tiles/rejoining.replay \
	tests/scenarios/tiles/relic-and-nodes.replay \
	tests/scenarios/tiles/road-on-the-edge.replay \
	tests/scenarios/tiles/sealing-on-hard.replay \
	tests/scenarios/tiles/sealing-on-normal.replay \
	tests/scenarios/tiles/sealing-outlasts-a-leak.replay \
	tests/scenarios/tiles/speed-cap.replay \
	tests/scenarios/tiles/squares-are-fixed.replay \
	tests/scenarios/tiles/squares.replay \
	tests/scenarios/tiles/three-unequal-roads.replay \
	tests/scenarios/tiles/two-equal-roads.replay \
	tests/scenarios/tiles/two-unequal-roads.replay \
	tests/scenarios/towers/arrow.replay \
	tests/scenarios/towers/burner.replay \
	tests/scenarios/towers/cannon.replay \
	tests/scenarios/towers/frost.replay \
	tests/scenarios/towers/hook.replay \
	tests/scenarios/towers/lance.replay \
	tests/scenarios/towers/levels.replay \
	tests/scenarios/towers/mortar.replay \
	tests/scenarios/towers/net.replay \
	tests/scenarios/towers/obelisk.replay \
	tests/scenarios/towers/sniper.replay \
	tests/scenarios/towers/tesla.replay \
	tests/scenarios/towers/venom.replay \
	tests/scenarios/traits/beside-its-own-tree.replay \
	tests/scenarios/traits/frenzied.replay \
	tests/scenarios/traits/ghostly.replay \
	tests/scenarios/traits/giant.replay \
	tests/scenarios/traits/plated.replay \
	tests/scenarios/traits/pure.replay \
	tests/scenarios/traits/relentless.replay \
	tests/scenarios/traits/swift.replay \
	tests/scenarios/traits/warded.replay \
	tests/scenarios/variants/default-commander.replay \
	tests/scenarios/variants/endless-after-a-level.replay \
	tests/scenarios/variants/endless-after-a-loss.replay \
	tests/scenarios/variants/endless-after-a-puzzle.replay \
	tests/scenarios/variants/endless-after-a-win.replay \
	tests/scenarios/variants/endless-under-rules-1.replay \
	tests/scenarios/variants/fixed-offer-of-towers.replay \
	tests/scenarios/variants/island-effects.replay \
	tests/scenarios/variants/island.replay \
	tests/scenarios/variants/named-commander.replay \
	tests/scenarios/variants/no-commander.replay \
	tests/scenarios/variants/rank.replay \
	tests/scenarios/variants/sandbox-has-no-commander.replay \
	tests/scenarios/variants/tower-draft.replay \
	tests/scenarios/variants/twists.replay

cli_tests = \
	tests/cli/admin.test \
	tests/cli/backup.test \
	tests/cli/bot_starters.test \
	tests/cli/bad_bots.test \
	tests/cli/bots.test \
	tests/cli/bots_manual.test \
	tests/cli/check.test \
	tests/cli/compat.test \
	tests/cli/completion.test \
	tests/cli/content_manual.test \
	tests/cli/daily.test \
	tests/cli/detail.test \
	tests/cli/examples.test \
	tests/cli/files.test \
	tests/cli/lesson_manual.test \
	tests/cli/grade.test \
	tests/cli/ssh.test \
	tests/cli/starter.test \
	tests/cli/level_manual.test \
	tests/cli/levels.test \
	tests/cli/live_bots.test \
	tests/cli/manual.test \
	tests/cli/mods.test \
	tests/cli/mazes.test \
	tests/cli/moving-ai.test \
	tests/cli/real_mazes.test \
	tests/cli/packages.test \
	tests/cli/paper.test \
	tests/cli/parties.test \
	tests/cli/path.test \
	tests/cli/play.test \
	tests/cli/program_place.test \
	tests/cli/readme.test \
	tests/cli/replay_input.test \
	tests/cli/replay_manual.test \
	tests/cli/replay_tools.test \
	tests/cli/puzzles.test \
	tests/cli/report.test \
	tests/cli/resume.test \
	tests/cli/revisions.test \
	tests/cli/scores.test \
	tests/cli/server_setup.test \
	tests/cli/server.test \
	tests/cli/shards.test \
	tests/cli/sim.test \
	tests/cli/solve.test \
	tests/cli/sprites.test \
	tests/cli/step.test \
	tests/cli/teaching_manual.test \
	tests/cli/together.test \
	tests/cli/tournament.test \
	tests/cli/usage.test \
	tests/cli/verify.test \
	tests/cli/versus.test

fixture_files = \
	tests/bench/peers/boost.cpp \
	tests/bench/peers/boost_astar.cpp \
	tests/bench/peers/edges.hpp \
	tests/bench/peers/igraph.cpp \
	tests/bench/peers/libtcod.cpp \
	tests/bench/peers/peers.h \
	tests/bench/script_bot.c \
	tests/cli/bots.sh \
	tests/cli/hosts.sh \
	tests/cli/lib.sh \
	tests/cli/manual.sh \
	tests/cli/replays.sh \
	tests/compat \
	tests/fixtures/authored \
	tests/fixtures/instructions/baseline \
	tests/fixtures/instructions/horde.replay \
	tests/fixtures/instructions/maze.replay \
	tests/fixtures/instructions/tiles.replay \
	tests/fuzz/achievements/both \
	tests/fuzz/admin/mute \
	tests/fuzz/answer/marks \
	tests/fuzz/answer/play \
	tests/levels/as-the-crow-flies.replay \
	tests/levels/back-door.replay \
	tests/levels/bare-field.replay \
	tests/levels/beachhead.replay \
	tests/levels/blind-side.replay \
	tests/levels/caldera.replay \
	tests/levels/cinder-beach.replay \
	tests/levels/confluence.replay \
	tests/levels/corners.replay \
	tests/levels/dark-light.replay \
	tests/levels/drum-heath.replay \
	tests/levels/eel-fords.replay \
	tests/levels/eight-roads.replay \
	tests/levels/enfilade.replay \
	tests/levels/first-steps.replay \
	tests/levels/first-watch.replay \
	tests/levels/footprint.replay \
	tests/levels/four-winds.replay \
	tests/levels/glass-road.replay \
	tests/levels/gull-rock.replay \
	tests/levels/hairpin.replay \
	tests/levels/hermit.replay \
	tests/levels/high-place.replay \
	tests/levels/hurdles.replay \
	tests/levels/islands.replay \
	tests/levels/labyrinth.replay \
	tests/levels/last-stand.replay \
	tests/levels/long-acre.replay \
	tests/levels/long-way-round.replay \
	tests/levels/mud-flats.replay \
	tests/levels/old-guns.replay \
	tests/levels/plate.replay \
	tests/levels/ruins.replay \
	tests/levels/sheepfold.replay \
	tests/levels/shield-wall.replay \
	tests/levels/shingle-bank.replay \
	tests/levels/slow-poison.replay \
	tests/levels/snail.replay \
	tests/levels/source.replay \
	tests/levels/stand-in-the-way.replay \
	tests/levels/stepping-stones.replay \
	tests/levels/the-bellwether.replay \
	tests/levels/the-bridge.replay \
	tests/levels/the-gallops.replay \
	tests/levels/the-lure.replay \
	tests/levels/thieves-lagoon.replay \
	tests/levels/three-streams.replay \
	tests/levels/thunderstorm.replay \
	tests/levels/tolls.replay \
	tests/levels/troll-marsh.replay \
	tests/levels/twins.replay \
	tests/levels/two-by-two.replay \
	tests/levels/two-ferries.replay \
	tests/levels/two-landings.replay \
	tests/fuzz/chart/acts \
	tests/fuzz/content/market \
	tests/fuzz/content/prizes \
	tests/fuzz/content/towers \
	tests/fuzz/content/trees \
	tests/fuzz/content/variants \
	tests/fuzz/decoder/keys \
	tests/fuzz/decoder/paste \
	tests/fuzz/fuzz.h \
	tests/fuzz/hall/requests \
	tests/fuzz/hall/to-client \
	tests/fuzz/hall/to-server \
	tests/fuzz/design/commented \
	tests/fuzz/json/everything \
	tests/fuzz/keys/mode-0 \
	tests/fuzz/keys/mode-1 \
	tests/fuzz/keys/mode-2 \
	tests/fuzz/lab/every-key.json \
	tests/fuzz/lesson/pages \
	tests/fuzz/lesson/questions \
	tests/fuzz/level/maze \
	tests/fuzz/manifest/full \
	tests/fuzz/manifest/switches \
	tests/fuzz/map/grid \
	tests/fuzz/map/json \
	tests/fuzz/map/letters \
	tests/fuzz/map/moving-ai \
	tests/fuzz/map/pacman \
	tests/fuzz/map/plain-bitmap \
	tests/fuzz/map/posts \
	tests/fuzz/map/raw-bitmap \
	tests/fuzz/map/spaced \
	tests/fuzz/queries/rows \
	tests/fuzz/feed/sandbox \
	tests/fuzz/replay/commander \
	tests/fuzz/replay/match \
	tests/fuzz/replay/sandbox \
	tests/fuzz/results/lines \
	tests/fuzz/tournament/alone \
	tests/fuzz/tournament/pvp \
	tests/fuzz/scores/level \
	tests/fuzz/scores/line \
	tests/fuzz/scores/match \
	tests/fuzz/scores/page \
	tests/fuzz/scores/query \
	tests/fuzz/settings/all \
	tests/fuzz/sounds/bank \
	tests/fuzz/sprites/pictures \
	tests/fuzz/trace/lines \
	tests/fuzz/trace/posthoc \
	tests/fuzz/trace/printed
