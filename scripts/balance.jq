# From `report --json` on the games of scripts/balance to its rows: verdict, check, target, figure.
def whole: . + 0.5 | floor;
def tenths: . * 10 | whole / 10;
def signed: whole | if . > 0 then "+\(.)" else "\(.)" end;
def row($met; $check; $target; $figure):
  [if $met then "ok" else "MISS" end, $check, $target, $figure] | @tsv;

def unbalanced: .variant | contains("rules.roads.hp.pct=0");
def alone: .cohorts[] | select(.lineup == null and (unbalanced | not));
def bot($name; $difficulty): alone | select(.bot == $name and .difficulty == $difficulty);
def bot($name): bot($name; "normal");
def bots($prefix): [alone | select(.bot | startswith($prefix))];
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
  (bot("juggle", "stall", "stun-lock", "long-lane") |
    row(change <= 3; .bot; "+3 or less"; change_text));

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
  [.cohorts[] | select(.lineup == "planner,planner,planner,planner") | .won] | (add / 4) as $fair |
  row($fair > 0 and (map((. - $fair) * (. - $fair) / $fair) | add) < 7.81;
      "wins by seat, four planners"; "no edge"; map(tostring) | join(", "));

def duels:
  [.cohorts[] | select(.lineup != null)] as $seats |
  (("rush", "greed", "turtle") as $name | $seats | map(select(.bot == $name)) |
    max_by(.lost - .won) |
    row(.lost > .won; "\($name) loses"; "to some bot";
        "\(.won) to \(.lost), \(.lineup | split(",") - [$name] | first)")),
  ($seats | (map(.longest_minutes) | max) as $longest |
    row($longest <= 20 and all(.quit == 0); "longest match"; "20 minutes"; "\($longest | tenths)"));

(["", $mode, "target", "figure (95% interval)"] | @tsv),
win_rates, towers, habits, curve, roads, seats, duels
