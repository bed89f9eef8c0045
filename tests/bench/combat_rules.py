"""What a d20 fight, a copy of it, a crowd and the planner cost."""

from harness import BUILD, PLAYFARM, SOURCE, WORK, finish, instructions, report, run, usage

D20 = SOURCE / "examples/combat/d20/rules.yaml"
LEVEL_5 = ", ".join(f"heroes.{hero}.level: 5" for hero in ("fighter", "rogue", "cleric", "wizard"))


def command(params, runs):
    (WORK / "job.yaml").write_text(f"model: combat\nruns: {runs}\nparams: {{{params}}}\n")
    (WORK / "out.h5").unlink(missing_ok=True)
    return PLAYFARM, "run", "job.yaml", "-j", 1, "-o", "out.h5"


def per_fight(params, runs):
    return (instructions(*command(params, runs + 1)) - instructions(*command(params, 1))) / runs


ogres = f"rules: {D20}, enemies.ogre: 4, {LEVEL_5}"
scripted = per_fight(ogres, 1000)
report("d20: instructions a fight, four of level 5 against four ogres", scripted, at_most=60000)
report("d20: the planner's fight over the script's",
       per_fight(f"{ogres}, player: planner", 20) / scripted, at_most=300)

copier = BUILD / "tests/bench/fight_copies"
report("d20: instructions to copy that fight",
       (instructions(copier, D20, 1001) - instructions(copier, D20, 1)) / 1000, at_most=1000,
       note=f"{run(copier, D20, 1).stdout.strip()} bytes")


def crowd_seconds(side, runs):
    """Two armies meet on a field that grows with them."""
    width = round(2.5 * side ** 0.5) + 4
    (WORK / "crowd.yaml").write_text(
        f"arena: {{width: {width}, height: {width}}}\nheroes: {{guard: {{hp: 50, attack: 1d10}}}}\n"
        "monsters: {orc: {hp: 50, attack: 1d10}}\n")
    params = f"rules: crowd.yaml, team.guard: {side}, rivals.orc: {side}"
    return (usage(*command(params, runs))[1] - usage(*command(params, 1))[1]) / runs


report("crowds: CPU for 200 against 200, over 20 against 20",
       crowd_seconds(200, 300) / crowd_seconds(20, 6000), at_most=15)
finish()
