shippeddir = $(pkgdatadir)
nobase_dist_shipped_DATA = $(data_files)

bashcompletiondir = $(datadir)/bash-completion/completions
dist_bashcompletion_DATA = data/completion/redoubt
zshcompletiondir = $(datadir)/zsh/site-functions
dist_zshcompletion_DATA = data/completion/_redoubt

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
	data/sprites/enemies.sprites \
	data/sprites/portraits.sprites \
	data/sprites/relics-unchosen.sprites \
	data/sprites/relics.sprites \
	data/sprites/scenery.sprites \
	data/sprites/towers.sprites \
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
	data/variants/twists.json
