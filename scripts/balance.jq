# From the games of scripts/balance, and `report --json` on them, to its rows: verdict, check, target
# and figure. A row whose games were not played is left out.
def whole: . + 0.5 | floor;
def tenths: . * 10 | whole / 10;
def signed: whole | if . > 0 then "+\(.)" else "\(.)" end;
def row($met; $check; $target; $figure):
  [if $met then "ok" else "MISS" end, $check, $target, $figure] | @tsv;

def unbalanced: .variant | contains("rules.roads.hp.pct=0");
def alone: .cohorts[] |
  select(.lineup == null and (unbalanced | not) and (.variant | test("commander=|rank=") | not));
def mean: add / length;
def percent(condition): map(if condition then 100 else 0 end) | mean;
def if_any: select(length > 0);
def bot($name; $difficulty): alone | select(.bot == $name and .difficulty == $difficulty);
def bot($name): bot($name; "normal");
def bots($prefix): [alone | select(.bot | startswith($prefix))] | if_any;
def change: .comparisons[0].win_change;
def change_text: .comparisons[0] |
  "\(.win_change | signed) (\(.win_change_low | signed) to \(.win_change_high | signed))";
def rate_text: "\(.win_pct | tenths)% (\(.win_pct_low | whole) to \(.win_pct_high | whole))";
def rate_row($low; $high; $target):
  row(.win_pct >= $low and .win_pct <= $high; "\(.bot) wins on \(.difficulty)"; $target; rate_text);

def win_rates:
  (bot("idle") | row(.lost == .games and (.waves | length) <= 4; "idle is dead"; "by wave 4";
                     "by wave \(.waves | length)")),
  (bot("random") | rate_row(0; 1.99; "under 2%")),
  (bot("simple") | rate_row(20; 40; "20-40%")),
  (bot("planner") | rate_row(75; 90; "75-90%")),
  (bot("simple"; "easy") | rate_row(70.01; 100; "over 70%")),
  (bot("planner"; "hard") | rate_row(10; 30; "10-30%"));

# A tower that the planner never built is missing from its report, and counts as 0.
def towers:
  (bots("only-") | max_by(.win_pct) |
    row(.win_pct <= 25; "best one-tower bot"; "25% or less"; "\(.win_pct | whole)%, \(.bot)")),
  ((bot("planner").towers | map({(.tower): .mainstay_pct}) | add) as $use | bots("only-") |
    map(.bot | ltrimstr("only-") | {tower: ., pct: ($use[.] // 0)}) | min_by(.pct) |
    row(.pct >= 10; "rarest mainstay"; "10% of wins";
        "\(.pct | whole)%, \(.tower)")),
  (bots("without-") | min_by(change) |
    row(change >= -15; "dearest ban"; "-15 or better";
        "\(change_text), \(.bot | ltrimstr("without-"))"));

def habits:
  (bot("no-maze") | row(change <= -30; .bot; "-30 or worse"; change_text)),
  (bot("no-economy", "all-economy") | row(change < 0; .bot; "below 0"; change_text)),
  (bot("no-blocks", "random-tiles", "no-specialisations") |
    row(change <= -15; .bot; "-15 or worse"; change_text)),
  (bot("rebuild", "juggle", "stall", "stun-lock", "long-lane", "uneven") |
    row(change <= 3; .bot; "+3 or less"; change_text));

def ranks:
  [.cohorts[] | select(.bot == "expert") | .rank = (.variant | capture("rank=(?<n>[0-9]+)").n | tonumber)] |
  if_any | sort_by(.rank) | map(.win_pct) as $rates |
  (first | rate_row(55; 100; "55% or more")),
  row(all(range(1; length); $rates[.] < $rates[. - 1]); "ranks \(map(.rank) | join(", "))"; "falling";
      $rates | map("\(whole)%") | join(", ")),
  (last | row(.win_pct >= 1 and .win_pct <= 10; "expert wins at rank \(.rank)"; "1-10%"; rate_text));

def commanders:
  [.cohorts[] | select(.variant | contains("commander="))] as $others | select($others != []) |
  [bot("planner")] + $others | (map(.win_pct) | mean) as $mean |
  map(.towers | max_by(.gold_share_pct).tower) as $dearest |
  row(all(.win_pct - $mean | fabs <= 12); "commanders"; "mean +-12";
      map("\(.win_pct | whole)") | join(", ")),
  row(($dearest | unique | length) == length; "their dearest towers"; "all differ";
      $dearest | join(", "));

def curve:
  (bot("simple") | .lost as $lost |
    .waves | map({wave, pct: (100 * (.losses - .boss_losses) / ([$lost, 1] | max))}) |
    max_by(.pct) |
    row(.pct <= 15; "worst ordinary wave"; "15% of losses"; "\(.pct | whole)%, wave \(.wave)")),
  (bot("simple", "planner") | (.mean_win_minutes // 0) as $mean |
    row($mean >= 15 and $mean <= 25; "a win takes \(.bot)"; "15-25 minutes";
        "\($mean | tenths) (\(.shortest_win_minutes // 0 | tenths) to " +
        "\(.longest_win_minutes // 0 | tenths))"));

def roads:
  .cohorts[] | select(unbalanced) |
  row(change >= 15; "\(.bot), roads unbalanced"; "+15 or more"; change_text);

# With no edge, chi-square over four seats is under 7.81 nineteen times in twenty.
def seats:
  [.cohorts[] | select(.seat != null and .lineup == "planner,planner,planner,planner") | .won] | if_any |
  (add / 4) as $fair |
  row($fair > 0 and (map((. - $fair) * (. - $fair) / $fair) | add) < 7.81;
      "wins by seat, four planners"; "no edge"; map(tostring) | join(", "));

def duels:
  [.cohorts[] | select(.seat != null)] | if_any | . as $seats |
  (("rush", "greed", "turtle") as $name | $seats | map(select(.bot == $name)) |
    max_by(.lost - .won) |
    row(.lost > .won; "\($name) loses"; "to some bot";
        "\(.won) to \(.lost), \(.lineup | split(",") - [$name] | first)")),
  ($seats | (map(.longest_minutes) | max) as $longest |
    row($longest <= 20 and all(.quit == 0); "longest match"; "20 minutes"; "\($longest | tenths)"));

# The rest read a list of games that were played with --detail.
def of($bot): map(select(.bot == $bot)) | if_any;
def shares: (map(.gold) | add) as $all | map_values(.gold / $all);

# The share in common is the sum, over towers, of the lesser share. Each win is paired with the next.
def variety:
  of("planner") | map(select(.outcome == "won").towers | shares) | select(length > 1) |
  [range(1; length) as $i | .[$i - 1] as $other |
    .[$i] | to_entries | map([.value, $other[.key] // 0] | min) | add] | 100 * mean |
  row(. <= 45; "spending that two wins share"; "45% or less"; "\(whole)%");

def unspent:
  of("planner") | map(.detail.waves | select(length >= 29)) | if_any | . as $games |
  ["wood", "stone", "crystal"] | map(. as $material | {
    $material,
    waves: (($games | map(.[28].held[$material]) | add) /
            ([$games | map(.[25:28][].gained[$material]) | add / 3, 1] | max))}) |
  row(all(.waves < 3); "unspent at wave 29"; "under 3 waves";
      map("\(.material) \(.waves | tenths)") | join(", "));

def tension:
  of("planner") |
  (map(.detail.waves[3:20][]) | if_any | percent(.reach_pct >= 75) |
    row(. >= 25; "close waves, 4 to 20"; "25% or more"; "\(whole)%")),
  (map(select(.outcome == "lost")) | if_any | length as $losses | percent(.fatal_boss) |
    row(. >= 20 and . <= 40; "losses to bosses"; "20-40%"; "\(whole)% of \($losses)"));

# For each relic, the offers that held it.
def offers:
  map((.outcome == "won") as $won | .detail.drafts[] | select(.kind == "relic") |
      .taken as $taken | .offers[] | {relic: ., taken: (. == $taken), $won}) | group_by(.relic);

# With random picks, taking a relic or another of the same offer is a randomised trial.
def relic_worth:
  of("random-relics") | offers | map(select(any(.taken) and any(.taken | not)) | {
    relic: first.relic,
    worth: ((map(select(.taken)) | percent(.won)) - (map(select(.taken | not)) | percent(.won)))}) |
  if_any |
  (max_by(.worth) | row(.worth <= 15; "best relic"; "+15 or less"; "\(.worth | signed), \(.relic)")),
  (min_by(.worth) |
    row(.worth >= -10; "worst relic"; "-10 or better"; "\(.worth | signed), \(.relic)"));

def relic_choice:
  of("expert") | offers | if_any | map(percent(.taken)) | length as $all |
  map(select(. >= 10 and . <= 90)) | length |
  row(3 * . >= 2 * $all; "relics that expert weighs"; "two thirds"; "\(.) of \($all)");

# An exploit counts as used if the bot does at least half as much again of it as the planner.
def exploit($bot; $what; measure):
  (of("planner") | map(measure) | mean) as $usual | of($bot) | map(measure) | mean |
  row(. > 1.5 * $usual and . >= 1; "\($bot): \($what)"; "1.5 x planner";
      "\(tenths) against \($usual | tenths)");

def exploits:
  exploit("rebuild", "juggle"; "sales under fire"; .detail.sales_under_fire),
  exploit("stall"; "seconds in drafts"; .detail.draft_ticks / 20),
  exploit("stun-lock"; "stuns and pulls"; .detail.holds),
  exploit("long-lane"; "longest route"; .detail.routes | max),
  exploit("uneven"; "spread of routes"; .detail.routes | max - min);

def parties:
  .cohorts[] | select(.party) |
  row(.win_pct >= 60 and .win_pct <= 90; "\(.party) planners win, of \(.games)"; "60-90%"; rate_text);

def crowds:
  map(select(.party == 8).peak_enemies) | if_any | sort |
  row(last >= 2000; "enemies at once, for 8"; "reaches 2000";
      "in \(percent(. >= 2000) | whole)% of games; median \(.[length / 2 | floor])");

(["", $mode, "target", "figure (95% interval)"] | @tsv),
($report[0] | win_rates, ranks, commanders, towers, habits, curve, roads, seats, duels, parties),
([inputs | select(.detail or .party) | if .bot == "planner" then . else del(.detail.waves) end] |
  crowds,
  (map(select(.detail)) | if_any | variety, unspent, tension, relic_worth, relic_choice, exploits))
