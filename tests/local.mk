tests_cflags = -std=c11 -pthread $(WARNING_CFLAGS) $(CHECK_CFLAGS) \
	-DSOURCE_ROOT='"$(abs_srcdir)"' -DBUILD_ROOT='"$(abs_builddir)"'

TEST_EXTENSIONS = .test .replay

if HAVE_CHECK
# What tests, benchmarks and fuzzers share. A program with no main() gets the harness's.
check_LIBRARIES = tests/libsupport.a
tests_libsupport_a_SOURCES = $(support_sources)
tests_libsupport_a_CFLAGS = $(tests_cflags)
LDADD = tests/libsupport.a $(redoubt_libraries) $(CHECK_LIBS)

test_programs = tests/unit/unit
tests_unit_unit_SOURCES = $(unit_sources)
tests_unit_unit_CFLAGS = $(tests_cflags)
tests_unit_unit_LDFLAGS = $(AM_LDFLAGS) -Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc

test_programs += tests/net/net
tests_net_net_SOURCES = $(net_test_sources)
tests_net_net_CFLAGS = $(tests_cflags)

if WITH_TERMINAL
terminal_tests = tests/terminal/terminal
test_programs += $(terminal_tests)
endif
tests_terminal_terminal_SOURCES = $(terminal_test_sources)
tests_terminal_terminal_CFLAGS = $(tests_cflags)

tests_bench_link_bench_SOURCES = tests/bench/link_bench.c tests/terminal/emulator.c \
	tests/terminal/pty.c tests/terminal/usage.c tests/terminal/wire.c
tests_bench_link_bench_CFLAGS = $(tests_cflags)

# Each other benchmark and fuzzer is one file. `make check` compiles them all, so that none rots.
check_PROGRAMS = $(test_programs)
if WITH_TERMINAL
check_PROGRAMS += $(bench_programs)
check_LIBRARIES += tests/libfuzzed.a
endif
tests_libfuzzed_a_SOURCES = $(fuzz_sources)
EXTRA_PROGRAMS = $(fuzz_programs)
CLEANFILES += $(fuzz_programs)

# These link only with libFuzzer.
fuzzers: $(fuzz_programs)
.PHONY: fuzzers

TESTS = tests/unit/unit $(terminal_tests) $(cli_tests) $(scenario_tests)
TEST_LOG_COMPILER = bash
REPLAY_LOG_COMPILER = ./redoubt$(EXEEXT) verify
AM_TESTS_ENVIRONMENT = REDOUBT='$(abs_builddir)/redoubt$(EXEEXT)'; WITH_TERMINAL=$(TERMINAL); \
	export REDOUBT WITH_TERMINAL;

# The parallel harness keeps Check's totals in the logs.
check-local: check-TESTS
	@for program in $(TESTS); do \
	    case " $(test_programs) " in *" $$program "*) \
	        sed -n "s|^[0-9]*%: Checks|$$program: &|p" "$$program.log";; \
	    esac; \
	done
else
check-local:
	@echo 'The tests need Check and libvterm (in Debian: check libvterm-dev).' >&2
	@echo 'Install them and run configure again, or run scripts/test.' >&2
	@false
endif

EXTRA_DIST += $(scenario_tests) $(cli_tests) $(fixture_files)

bench_programs = \
	tests/bench/link_bench \
	tests/bench/search_bench

fuzz_programs =

fuzz_sources =

support_sources = \
	tests/support/contest.c \
	tests/support/contest.h \
	tests/support/cost_map_oracle.c \
	tests/support/cost_map_oracle.h \
	tests/support/harness.c \
	tests/support/harness.h \
	tests/support/moving_ai.c \
	tests/support/moving_ai.h \
	tests/support/network.c \
	tests/support/network.h \
	tests/support/rule_oracle.c \
	tests/support/rule_oracle.h \
	tests/support/scene.c \
	tests/support/scene.h \
	tests/support/scratch.c \
	tests/support/scratch.h \
	tests/support/shipped_content.c \
	tests/support/shipped_content.h

net_test_sources =

terminal_test_sources = \
	tests/terminal/decoder_test.c \
	tests/terminal/emulator.c \
	tests/terminal/emulator.h \
	tests/terminal/environment_test.c \
	tests/terminal/game_test.c \
	tests/terminal/options_test.c \
	tests/terminal/pacer_test.c \
	tests/terminal/painter_test.c \
	tests/terminal/pty.c \
	tests/terminal/pty.h \
	tests/terminal/usage.c \
	tests/terminal/usage.h \
	tests/terminal/visitor.c \
	tests/terminal/visitor.h \
	tests/terminal/wire.c \
	tests/terminal/wire.h

unit_sources = \
	tests/unit/allocations.c \
	tests/unit/allocations.h \
	tests/unit/app/arguments_test.c \
	tests/unit/app/cast_test.c \
	tests/unit/base/codec_test.c \
	tests/unit/base/number_test.c \
	tests/unit/base/pool_test.c \
	tests/unit/base/text_test.c \
	tests/unit/core/determinism_test.c \
	tests/unit/core/horde_test.c \
	tests/unit/core/mind_test.c \
	tests/unit/core/placement_test.c \
	tests/unit/core/tree_run_test.c \
	tests/unit/format/content_test.c \
	tests/unit/format/json_test.c \
	tests/unit/format/lines_test.c \
	tests/unit/format/map_file_test.c \
	tests/unit/path/search_test.c \
	tests/unit/store/save_test.c \
	tests/unit/sys/file_test.c \
	tests/unit/sys/thread_test.c \
	tests/unit/view/canvas_test.c \
	tests/unit/view/keymap_test.c \
	tests/unit/view/list_test.c \
	tests/unit/view/shade_test.c

scenario_tests =

cli_tests = \
	tests/cli/check.test \
	tests/cli/completion.test \
	tests/cli/play.test \
	tests/cli/usage.test

fixture_files = \
	tests/bench/peers/boost.cpp \
	tests/bench/peers/edges.hpp \
	tests/bench/peers/igraph.cpp \
	tests/bench/peers/libtcod.cpp \
	tests/bench/peers/peers.h \
	tests/cli/lib.sh \
	tests/fuzz/fuzz.h
