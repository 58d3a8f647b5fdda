shippeddir = $(pkgdatadir)
nobase_dist_shipped_DATA = $(data_files)

data_files = \
	data/rules/abilities.json \
	data/rules/buildings.json \
	data/rules/combat.json \
	data/rules/enemies.json \
	data/rules/rules.json \
	data/rules/sends.json \
	data/rules/towers.json \
	data/trees/bosses.json \
	data/trees/enemies.json
