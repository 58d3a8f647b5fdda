tests_cflags = -std=c11 -pthread $(WARNING_CFLAGS) $(CHECK_CFLAGS) -I$(srcdir)/tests \
	-DSOURCE_ROOT='"$(abs_srcdir)"'

check_PROGRAMS = tests/unit/unit
tests_unit_unit_SOURCES = $(unit_sources) $(support_sources)
tests_unit_unit_CFLAGS = $(tests_cflags)
tests_unit_unit_LDADD = $(redoubt_libraries) $(CHECK_LIBS)

TESTS = tests/unit/unit

EXTRA_DIST += $(scenario_tests) $(cli_tests) $(fixture_files)

support_sources = \
	tests/support/harness.c \
	tests/support/harness.h

unit_sources = \
	tests/unit/base/codec_test.c \
	tests/unit/base/number_test.c \
	tests/unit/base/pool_test.c \
	tests/unit/base/text_test.c

scenario_tests =

cli_tests =

fixture_files =
