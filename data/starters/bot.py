"""A Redoubt bot to start from. redoubt-bots(7) has the protocol.

    redoubt sim --bot 'exec:python3 bot.py' --record game.replay
    redoubt watch game.replay

Standard output is for the game, so debug with print(..., file=sys.stderr).
To do better: use options["upgrade"], build walls, or read state["next_waves"].
"""

import json
import math
from typing import Any

Json = dict[str, Any]

REACH = 3  # cells; about the range of a new tower


def send(**message: Any) -> None:
    print(json.dumps(message), flush=True)


def check(commands: list[Json]) -> list[tuple[Json, Json]]:
    """Each command that the rules allow, with what would come of it."""
    send(check=commands)
    results = json.loads(input())["results"]
    return [pair for pair in zip(commands, results) if not pair[1]["refused"]]


def take_prize(offers: list[str]) -> list[Json]:
    """The first offer that can be taken. A Block or a tile must also be placed."""
    for pick, result in check([{"do": "pick", "what": offer} for offer in offers]):
        if "fits" not in result:
            return [pick]
        if result["fits"]:
            return [pick, result["fits"][0]]
    return [{"do": "skip"}]


def build(what: str, options: Json) -> list[Json]:
    """Of the free cells that reach most of the paths, the one that adds most steps."""
    walked = [cell for path in options["paths"] for cell in path]
    rows = enumerate(options["sites"])
    free = [(x, y) for y, row in rows for x, letter in enumerate(row) if letter == "."]
    free.sort(key=lambda at: -sum(math.dist(at, cell) <= REACH for cell in walked))
    allowed = check([{"do": "build", "what": what, "at": at} for at in free[:12]])
    allowed.sort(key=lambda pair: -int(pair[1]["route"]))
    return [command for command, _ in allowed[:1]]


def play(content: Json, state: Json, options: Json) -> tuple[list[Json], str]:
    """One turn's commands, and a note for whoever watches."""
    if state["draft"]:
        return take_prize(state["draft"]["offers"]), "taking a prize"
    towers = [what for what in options["build"] if what in content["towers"]]
    if kinds := towers or list(options["build"]):  # a puzzle may offer only walls
        what = kinds[len(state["towers"]) % len(kinds)]  # each kind in turn
        if all(state[key] >= amount for key, amount in options["build"][what].items()):
            if commands := build(what, options):
                return commands, f"building: {what}"
    if options["wave"] and not state["open_waves"]:
        return [{"do": "wave"}], "ready for the next wave"
    return [], ""


def main() -> None:
    content = json.loads(input())["content"]
    state: Json = {}
    options: Json = {}
    while (turn := json.loads(input()))["event"] == "turn":
        state.update(turn["state"])  # with changes=True, the rest is as before
        options.update(turn["options"])
        commands, note = play(content, state, options)
        send(commands=commands, note=note, wait=1 if commands else 20, changes=True)


if __name__ == "__main__":
    main()
