"""Path search against the published optimal length of every Moving AI scenario."""

from harness import BUILD, finish, report, require_data, run

FOLDER = require_data("levels/movingai")

for scenarios in sorted(FOLDER.glob("scenarios/*/*.scen")):
    rows = [line.split("\t") for line in scenarios.read_text().splitlines()[1:] if line]
    trips = "".join(" ".join(row[4:8]) + "\n" for row in rows)
    found = run(BUILD / "tests/tools/path_lengths", FOLDER / rows[0][1], input=trips).stdout.split()
    # Lengths are published to six digits.
    optimal = sum(abs(float(length) - float(row[8])) <= 1e-5 * float(row[8])
                  for length, row in zip(found, rows, strict=True))
    report(f"Moving AI {scenarios.stem}: paths of optimal length", optimal, at_least=len(rows))
finish()
