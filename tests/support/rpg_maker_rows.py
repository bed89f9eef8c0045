"""Jobs for the battles that RPG Maker's own engine was measured on."""

from pathlib import Path

from harness import WORK


def truth_files(folder: Path) -> list[Path]:
    return sorted(folder.glob("*/truth*.csv"))


def write_job(truth: Path, rows: list[dict[str, str]], runs: int, player: str = "") -> Path:
    """One cell for each row. `player` replaces the rows' own."""
    job = WORK / f"{truth.parent.name}-{truth.stem}{player}.yaml"
    job.with_suffix(".h5").unlink(missing_ok=True)
    job.with_suffix(".csv").write_text("troop,actors,level,player\n" + "".join(
        f"{row['troop_id']},{row['party']},{row['level']},{player or row['player']}\n"
        for row in rows))
    job.write_text(f"model: combat\nruns: {runs}\nmeasures: [win, duration, hp_lost]\n"
                   f"params: {{rules: {truth.parent}, rpg_maker.version: mv, time_limit: 100}}\n"
                   f"sweep: {{row: {{table: {job.with_suffix('.csv').name}}}}}\n")
    return job
