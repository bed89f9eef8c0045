"""A matrix of Wesnoth's factions from the example's two files, with no network to reach."""

from isolation import isolate

isolate("games")

import json  # noqa: E402

from harness import SOURCE, finish, playfarm, report  # noqa: E402

EXAMPLE = SOURCE / "examples/games/wesnoth"

playfarm("run", EXAMPLE / "factions.yaml", "--config", EXAMPLE / "simulators.yaml", "--runs", 1,
         "-o", "factions.h5")
cells = json.loads(playfarm("export", "factions.h5", "--json"))
report("wesnoth: lines of YAML", sum(len(path.read_text().splitlines())
                                     for path in EXAMPLE.iterdir()), at_most=19)
report("wesnoth: pairs of factions that finished a game",
       sum(cell["turns"] is not None for cell in cells), at_least=9,
       note=f"the first side won {sum(cell['first_wins'] for cell in cells):.0f}")
kept = playfarm("replay", "factions.h5", "--cell", "first=Undead", "--cell", "second=Drakes")
report("wesnoth: a replay shows the end of the game that was kept",
       kept.count("GAME_END_TURN"), at_least=1)
finish()
