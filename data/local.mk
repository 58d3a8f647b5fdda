shippeddir = $(pkgdatadir)
nobase_dist_shipped_DATA = $(data_files)

bashcompletiondir = $(datadir)/bash-completion/completions
dist_bashcompletion_DATA = data/completion/redoubt
zshcompletiondir = $(datadir)/zsh/site-functions
dist_zshcompletion_DATA = data/completion/_redoubt

# These hold the installation's paths, which `make install' may be the first to know.
serverdir = $(pkgdatadir)/server
server_files = \
	data/server/pam.d/other \
	data/server/pam.d/sshd \
	data/server/redoubt-server.service \
	data/server/redoubt-sshd.service \
	data/server/setup \
	data/server/sshd_config \
	data/server/start-sshd \
	data/server/wrong-user
EXTRA_DIST += $(server_files)

install-data-local:
	$(SHELL) $(srcdir)/scripts/install-server '$(bindir)' '$(serverdir)' '$(DESTDIR)'

uninstall-local:
	for file in $(server_files); do rm -f '$(DESTDIR)$(serverdir)'/"$${file#data/server/}"; done

# Automake leaves folders behind. One that holds a file of somebody else's stays.
uninstall-hook:
	find '$(DESTDIR)$(pkgdatadir)' -depth -type d -exec rmdir {} + 2>/dev/null || true

data_files = \
	data/achievements.jsonc \
	data/lessons/1-bfs.json \
	data/lessons/2-field.json \
	data/lessons/3-routes.json \
	data/lessons/4-cuts.json \
	data/lessons/5-distance.json \
	data/lessons/6-weights.json \
	data/lessons/7-astar.json \
	data/lessons/8-tree.json \
	data/lessons/9-dfs.json \
	data/lessons/10-iddfs.json \
	data/lessons/11-idastar.json \
	data/lessons/12-improve.json \
	data/lessons/13-consistent.json \
	data/lessons/14-dstar-lite.json \
	data/lessons/15-theta.json \
	data/levels/caldera.level \
	data/levels/chart \
	data/levels/cinder-beach.level \
	data/levels/dark-light.level \
	data/levels/drum-heath.level \
	data/levels/eel-fords.level \
	data/levels/eight-roads.level \
	data/levels/first-watch.level \
	data/levels/footprint.level \
	data/levels/glass-road.level \
	data/levels/gull-rock.level \
	data/levels/hermit.level \
	data/levels/high-place.level \
	data/levels/hurdles.level \
	data/levels/long-acre.level \
	data/levels/old-guns.level \
	data/levels/order \
	data/levels/sheepfold.level \
	data/levels/shield-wall.level \
	data/levels/shingle-bank.level \
	data/levels/source.level \
	data/levels/the-bellwether.level \
	data/levels/the-gallops.level \
	data/levels/thieves-lagoon.level \
	data/levels/troll-marsh.level \
	data/levels/two-ferries.level \
	data/maps/archipelago.txt \
	data/maps/canyon.txt \
	data/maps/highway.txt \
	data/maps/horseshoe.txt \
	data/maps/keep.txt \
	data/maps/meadow.txt \
	data/maps/pincer.txt \
	data/prizes/banes.json \
	data/prizes/bargains.json \
	data/prizes/blocks.json \
	data/prizes/boons.json \
	data/prizes/landmarks.json \
	data/prizes/rares.json \
	data/puzzles/as-the-crow-flies.level \
	data/puzzles/back-door.level \
	data/puzzles/bare-field.level \
	data/puzzles/beachhead.level \
	data/puzzles/blind-side.level \
	data/puzzles/confluence.level \
	data/puzzles/corners.level \
	data/puzzles/enfilade.level \
	data/puzzles/first-steps.level \
	data/puzzles/four-winds.level \
	data/puzzles/hairpin.level \
	data/puzzles/islands.level \
	data/puzzles/labyrinth.level \
	data/puzzles/last-stand.level \
	data/puzzles/long-way-round.level \
	data/puzzles/mud-flats.level \
	data/puzzles/order \
	data/puzzles/plate.level \
	data/puzzles/ruins.level \
	data/puzzles/slow-poison.level \
	data/puzzles/snail.level \
	data/puzzles/stand-in-the-way.level \
	data/puzzles/stepping-stones.level \
	data/puzzles/the-bridge.level \
	data/puzzles/the-lure.level \
	data/puzzles/three-streams.level \
	data/puzzles/thunderstorm.level \
	data/puzzles/tolls.level \
	data/puzzles/twins.level \
	data/puzzles/two-by-two.level \
	data/puzzles/two-landings.level \
	data/revisions/1.content \
	data/rules/abilities.json \
	data/rules/buildings.json \
	data/rules/combat.json \
	data/rules/enemies.json \
	data/rules/market.json \
	data/rules/rules.json \
	data/rules/sends.json \
	data/rules/towers.json \
	data/sound/game.sounds \
	data/sprites/campaign-1.sprites \
	data/sprites/campaign-2.sprites \
	data/sprites/campaign-3.sprites \
	data/sprites/enemies.sprites \
	data/sprites/portraits.sprites \
	data/sprites/relics-unchosen.sprites \
	data/sprites/relics.sprites \
	data/sprites/scenery.sprites \
	data/sprites/towers.sprites \
	data/starters/bot.c \
	data/starters/bot.py \
	data/starters/search.py \
	data/tiles/bends.json \
	data/tiles/bows.json \
	data/tiles/cramped.json \
	data/tiles/crossings.json \
	data/tiles/forks.json \
	data/tiles/island.json \
	data/tiles/junctions.json \
	data/tiles/straights.json \
	data/tiles/windings.json \
	data/trees/bosses.json \
	data/trees/enemies.json \
	data/tutorial/1-maze.level \
	data/tutorial/2-tiles.level \
	data/tutorial/3-waves.level \
	data/variants/commanders.json \
	data/variants/islands.json \
	data/variants/ranks.json \
	data/variants/twists.json \
	data/web/lesson.css \
	data/web/lesson.template \
	data/web/lesson.js
