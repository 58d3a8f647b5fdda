# Turns the header of a recording into a sandbox game that uses all its content: every tier of
# every tower, against every enemy, trait and boss. With `--arg relics yes` it gains the relics
# one by one instead, and with `--arg market yes` it makes every trade. It knows ids and no
# numbers, so it keeps up with the content.

def tiers($building):
    ($building.levels[1:][] | {do: "upgrade"}),
    ($building.specialisations // {} | keys_unsorted[] | {do: "upgrade", what: .});

def indexed: keys[] as $i | [$i, .[$i]];

.content as $content
| ($content.towers | to_entries) as $towers
| ($content.enemies | keys_unsorted) as $enemies
| ($content.bosses | keys_unsorted) as $bosses
| (18 + 3 * ($towers | length)) as $width

# The lane is row 2, between barriers: ramparts to be jumped, and walls to be broken.
| def board:
    {redoubt: 2, mode: "sandbox", seed: "9007199254740993",
     start: ({gold: 0, wood: 0, stone: 0, crystal: 0, points: 0, lives: 0} | map_values(500000)),
     map: {rows: [" " * 30 + "~" * 12, "", "S", "", " " * 20 + "#", "", "", " " * 14 + "T C", ""]
       | [indexed as [$y, $row] | ($row + " " * $width)[:$width - 5]
          + (if $y == 2 then "    B" else "~    " end) | gsub(" "; ".")]}};

  def works:
    (range(8) | {do: "build", what: "rampart", at: ([4, .], [$width - 3, .])},
                {do: "build", what: "wall", at: [8, .]}),
    {do: "build", what: "wall", at: [20, 2]}, {do: "undo"},
    {do: "node", what: "quarry", at: [12, 4]},
    {do: "build", what: "camp", at: [13, 5]}, (tiers($content.buildings.camp) + {at: [13, 5]}),
    {do: "build", what: "lodge", at: [24, 7]}
    | {tick: 0} + .;

  # A tower on each side of the lane. The two end in different specialisations.
  def defence($ticks_a_tier):
    ($towers | indexed) as [$i, $tower] | (0, 1) as $side
    | ($tower.value.levels | length) as $levels
    | [{do: "build", what: $tower.key}, tiers($tower.value)]
    | .[:$levels] + .[$levels + $side:][:1]
    | indexed as [$tier, $command]
    | {tick: ($tier * $ticks_a_tier)} + $command + {at: [12 + 3 * $i, 1 + 2 * $side]};

  def priorities($tick):
    ["last", "strong", "weak", "close", "crowd", "first"] | indexed as [$i, $priority]
    | {tick: $tick, do: "target", at: [12 + 3 * $i, 1], priority: $priority};

  def spawn($tick; $what; $hp): {tick: $tick, do: "spawn", what: $what, hp: $hp};

  # Whatever the towers' strength, some of each kind die slowly, and some meet every tower.
  def parade:
    works, defence(900), priorities(100), {tick: 0, do: "wave"},
    (range(0; 3600; 450) as $tick | $enemies[]
     | select(. == $enemies[0] or $content.enemies[.].flying) | spawn($tick; .; 1000000)),
    (([40, 250, 1500, 9000, 54000] | indexed) as [$round, $hp]
     | ($enemies | indexed) as [$i, $enemy]
     | spawn(550 * $round + 30 * $i; $enemy; $hp) + {count: 2}),
    (($content.traits | keys_unsorted | indexed) as [$i, $trait] | (3000, 60000) as $hp
     | spawn(2800 + 40 * $i; $enemies[0]; $hp) + {trait: $trait}),
    (([2000, 8000, 24000, 72000] | indexed) as [$round, $hp] | ($bosses | indexed) as [$i, $boss]
     | spawn(3200 + 900 * $round + 150 * $i; $boss; $hp)),
    {tick: 7000, do: "sell", at: [12, 3]}, {tick: 7400, expect: {outcome: "playing"}};

  # Three more towers give the relics one that is basic, one packed and one beside a node.
  # The last sale leaves one that is unique.
  def hoard:
    works, defence(0), priorities(0),
    ([13, 3], [13, 4], [28, 4] | {tick: 0, do: "build", what: $towers[0].key, at: .}),
    (($content.relics | keys_unsorted) as $relics
     | (($relics | indexed) as [$i, $relic] | {tick: (20 * $i), do: "pick", what: $relic}),
       (20 * ($relics | length) + 1200) as $last
       | (range(0; $last; 600) | {tick: ., do: "wave"},
            {tick: ., do: "build", what: $towers[0].key, at: [30 + . / 600, 8]},
            {tick: (. + 1), do: "sell", at: [30 + . / 600, 8]}),
         (range($last / 30) as $i
          | [300, 3000, 30000, 3000, 1000000][$i % 5] as $hp
          | spawn(30 * $i; $enemies[$i % ($enemies | length)]; $hp)),
         {tick: ($last - 600), do: "sell", at: [15, 3]},
         {tick: ($last + 600), expect: {relics: ($relics | length)}});

  # Each trade is made twice, for its rising price, in the wave that opens the last of them.
  def shopping:
    ($content.market | map(.from_wave // 0) | max) as $wave
    | (range($wave) | {tick: (20 * .), do: "wave"}),
      {tick: 0, do: "build", what: $towers[0].key, at: [12, 1]},
      ($content.market | to_entries[] | .key as $id | range([2, .value.stock // 2] | min)
       | {tick: (20 * $wave), do: "trade", what: $id}),
      {tick: (20 * $wave + 600), expect: {outcome: "playing"}};

  # A trade for a relic needs drafts, which the sandbox lacks.
  if $ARGS.named.market then board + {mode: "maze"} else board end,
  ([if $ARGS.named.relics then hoard elif $ARGS.named.market then shopping else parade end]
   | sort_by(.tick)[])
