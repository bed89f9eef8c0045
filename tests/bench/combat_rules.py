"""What a d20 fight, a copy of it and the planner cost."""

from harness import BUILD, PLAYFARM, SOURCE, WORK, finish, instructions, report, run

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
report("d20: instructions a fight, four of level 5 against four ogres", scripted, at_most=40000)
report("d20: the planner's fight over the script's",
       per_fight(f"{ogres}, player: planner", 20) / scripted, at_most=300)

copier = BUILD / "tests/bench/fight_copies"
report("d20: instructions to copy that fight",
       (instructions(copier, D20, 1001) - instructions(copier, D20, 1)) / 1000, at_most=1000,
       note=f"{run(copier, D20, 1).stdout.strip()} bytes")
finish()
