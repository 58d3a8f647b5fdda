# The program is a thin main() over one archive, which the tests link too.
noinst_LIBRARIES = src/libredoubt.a
src_libredoubt_a_SOURCES = $(headless_sources)
if WITH_TERMINAL
src_libredoubt_a_SOURCES += $(terminal_sources)
endif

redoubt_libraries = src/libredoubt.a $(TERMINAL_LIBS) $(CJSON_LIBS) $(XXHASH_LIBS)

bin_PROGRAMS = redoubt
redoubt_SOURCES = src/app/main.c
redoubt_LDADD = $(redoubt_libraries)
EXTRA_redoubt_DEPENDENCIES = redoubt-data

# In a build tree the program finds its data by this link, so no source path is compiled in.
redoubt-data:
	$(AM_V_GEN)rm -f $@ && ln -s '$(srcdir)/data' $@

CLEANFILES = redoubt-data

headless_sources = \
	src/app/arguments.c \
	src/app/arguments.h \
	src/app/cast.c \
	src/app/cast.h \
	src/app/check.c \
	src/app/content_files.c \
	src/app/content_files.h \
	src/app/help.c \
	src/app/help.h \
	src/app/output.c \
	src/app/output.h \
	src/app/progress.c \
	src/app/progress.h \
	src/app/replay_file.h \
	src/app/shared_flags.c \
	src/app/shared_flags.h \
	src/app/shipped.c \
	src/app/shipped.h \
	src/app/subcommand.c \
	src/app/subcommand.h \
	src/app/subcommands.c \
	src/app/subcommands.h \
	src/base/buffer.c \
	src/base/buffer.h \
	src/base/codec.c \
	src/base/codec.h \
	src/base/error.c \
	src/base/error.h \
	src/base/hash.c \
	src/base/hash.h \
	src/base/integer.c \
	src/base/integer.h \
	src/base/macros.h \
	src/base/memory.c \
	src/base/memory.h \
	src/base/point.h \
	src/base/pool.c \
	src/base/pool.h \
	src/base/random.c \
	src/base/random.h \
	src/base/suggest.c \
	src/base/suggest.h \
	src/base/text.c \
	src/base/text.h \
	src/base/utf8.c \
	src/base/utf8.h \
	src/bot/bot.h \
	src/core/audit.h \
	src/core/build/placement.h \
	src/core/build/price.h \
	src/core/combat/damage.h \
	src/core/combat/enemy.h \
	src/core/combat/sensor.h \
	src/core/combat/weapon.h \
	src/core/command.h \
	src/core/content/building_kind.h \
	src/core/content/combat.h \
	src/core/content/content.c \
	src/core/content/content.h \
	src/core/content/enemy_kind.h \
	src/core/content/label.h \
	src/core/content/names.c \
	src/core/content/prize.h \
	src/core/content/rules.h \
	src/core/content/tree.c \
	src/core/content/tree.h \
	src/core/fingerprint.h \
	src/core/game.h \
	src/core/map.c \
	src/core/map.h \
	src/core/modes/blocks.h \
	src/core/modes/tiles.h \
	src/core/modes/wave_plan.h \
	src/core/modes/waves.h \
	src/core/purse.c \
	src/core/purse.h \
	src/core/refusal.c \
	src/core/refusal.h \
	src/core/setup.c \
	src/core/setup.h \
	src/core/snapshot.h \
	src/core/state/board.h \
	src/core/state/brains.h \
	src/core/state/building.h \
	src/core/state/enemies.h \
	src/core/state/event.h \
	src/core/state/names.c \
	src/core/state/timers.h \
	src/core/units.h \
	src/format/content/building_tables.c \
	src/format/content/catalogue.c \
	src/format/content/catalogue.h \
	src/format/content/enemy_tables.c \
	src/format/content/lineage.c \
	src/format/content/lineage.h \
	src/format/content/load.c \
	src/format/content/load.h \
	src/format/content/overlay.c \
	src/format/content/overlay.h \
	src/format/content/prize_tables.c \
	src/format/content/rule_tables.c \
	src/format/content/schema.c \
	src/format/content/schema.h \
	src/format/content/tables.h \
	src/format/content/tree_tables.c \
	src/format/json.c \
	src/format/json.h \
	src/format/json_parse.c \
	src/format/json_parse.h \
	src/format/json_scan.c \
	src/format/json_scan.h \
	src/format/json_write.c \
	src/format/json_write.h \
	src/format/lines.c \
	src/format/lines.h \
	src/format/map_file.c \
	src/format/map_file.h \
	src/format/replay.h \
	src/format/settings_file.c \
	src/format/settings_file.h \
	src/format/summary_file.c \
	src/format/summary_file.h \
	src/match/contest.c \
	src/match/contest.h \
	src/match/match.h \
	src/match/referee.c \
	src/match/referee.h \
	src/match/resume.h \
	src/model/roster.h \
	src/model/settings.c \
	src/model/settings.h \
	src/model/summary.h \
	src/path/cut.h \
	src/path/field.h \
	src/path/frontier.c \
	src/path/frontier.h \
	src/path/grid.h \
	src/path/jump.c \
	src/path/jump.h \
	src/path/search.c \
	src/path/search.h \
	src/path/search_method.c \
	src/path/search_method.h \
	src/path/search_route.c \
	src/path/search_route.h \
	src/path/terrain.c \
	src/path/terrain.h \
	src/path/trace.h \
	src/store/claim.c \
	src/store/claim.h \
	src/store/save.c \
	src/store/save.h \
	src/store/scores.c \
	src/store/scores.h \
	src/store/settings_store.c \
	src/store/settings_store.h \
	src/store/shelf.c \
	src/store/shelf.h \
	src/store/store.c \
	src/store/store.h \
	src/sys/clock.c \
	src/sys/clock.h \
	src/sys/entropy.c \
	src/sys/entropy.h \
	src/sys/file.c \
	src/sys/file.h \
	src/sys/folder.c \
	src/sys/folder.h \
	src/sys/jobs.c \
	src/sys/jobs.h \
	src/sys/lock.c \
	src/sys/lock.h \
	src/sys/queue.c \
	src/sys/queue.h \
	src/sys/signals.c \
	src/sys/signals.h \
	src/sys/thread.c \
	src/sys/thread.h \
	src/sys/waker.c \
	src/sys/waker.h \
	src/view/canvas.c \
	src/view/canvas.h \
	src/view/colour.c \
	src/view/colour.h \
	src/view/key.c \
	src/view/key.h \
	src/view/keymap.c \
	src/view/keymap.h \
	src/view/list.c \
	src/view/list.h \
	src/view/options.c \
	src/view/options.h \
	src/view/options_keys.c \
	src/view/options_keys.h \
	src/view/shade.c \
	src/view/shade.h

terminal_sources = \
	src/app/interactive/keymaps.c \
	src/app/interactive/keymaps.h \
	src/app/interactive/options.c \
	src/app/interactive/options.h \
	src/app/interactive/ui.c \
	src/app/interactive/ui.h \
	src/term/changes.c \
	src/term/changes.h \
	src/term/curses_painter.c \
	src/term/decoder.c \
	src/term/decoder.h \
	src/term/pacer.c \
	src/term/pacer.h \
	src/term/painter.h \
	src/term/profile.c \
	src/term/profile.h \
	src/term/terminal.c \
	src/term/terminal.h \
	src/term/terminfo.c \
	src/term/terminfo.h \
	src/term/tickit_painter.c \
	src/term/tty.c \
	src/term/tty.h
