"""`run`, `show`, `plot`, `export` and `diff` stream a result of ten million cells."""

from harness import PLAYFARM, WORK, finish, report, usage

(WORK / "job.yaml").write_text("""
model: combat
runs: 1
params: {enemies.minion: 1}
sweep:
  heroes.knight.hp: {from: 1, to: 1000, step: 1}
  heroes.ranger.hp: {from: 1, to: 100, step: 1}
  heroes.knight.attack: {from: 1, to: 100, step: 1}
measures: [difficulty, duration]
""")
_, seconds, megabytes = usage(PLAYFARM, "run", "job.yaml", "-o", "large.h5")
report("run: 10 million cells, resident MB", megabytes, at_most=300, note=f"{seconds:.1f} CPU s")

for command in ["show large.h5", "plot large.h5", "export large.h5", "diff large.h5 large.h5"]:
    _, seconds, megabytes = usage("sh", "-c", f'exec "$0" {command} >/dev/null', PLAYFARM)
    report(f"{command.split()[0]}: 10 million cells, resident MB", megabytes, at_most=300,
           note=f"{seconds:.1f} CPU s")
finish()
