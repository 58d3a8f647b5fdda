# -iquote, so that "sys/file.h" does not hide <sys/file.h>.
AM_CPPFLAGS = -include config.h -iquote $(srcdir)/src -iquote $(srcdir)/tests \
	-DPROGRAM_FOLDER='"$(bindir)"' -DDATA_FOLDER='"$(pkgdatadir)/data"' \
	$(CJSON_CFLAGS) $(XXHASH_CFLAGS) $(SQLITE_CFLAGS) $(NETTLE_CFLAGS) $(TERMINAL_CFLAGS) \
	$(OPENAL_CFLAGS)
AM_CFLAGS = -std=c11 -pthread $(WARNING_CFLAGS) $(STRICT_CFLAGS)
AM_LDFLAGS = -pthread
ARFLAGS = cr

EXTRA_DIST = $(script_files)
dist_man_MANS = $(man_pages)

man_pages = \
	man/redoubt-benchmarks.7 \
	man/redoubt-bots.7 \
	man/redoubt-content.5 \
	man/redoubt-hacking.7 \
	man/redoubt-hosting.7 \
	man/redoubt-lesson.5 \
	man/redoubt-level.5 \
	man/redoubt-playing.7 \
	man/redoubt-protocol.7 \
	man/redoubt-replay.5 \
	man/redoubt-rules.7 \
	man/redoubt-settings.5 \
	man/redoubt-simulator.7 \
	man/redoubt-teaching.7 \
	man/redoubt.6

script_files = \
	scripts/balance \
	scripts/balance.jq \
	scripts/bench \
	scripts/build-deb \
	scripts/common.sh \
	scripts/coverage \
	scripts/cross-check \
	scripts/freeze \
	scripts/install-server \
	scripts/match \
	scripts/menagerie.jq \
	scripts/packages \
	scripts/play \
	scripts/soak \
	scripts/test

include src/local.mk
include data/local.mk
include tests/local.mk
