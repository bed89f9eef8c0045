"""`make install` and the Debian package, from a clone, work once the clone is gone."""

from isolation import isolate

isolate("package", "deployment")

import re  # noqa: E402
import shutil  # noqa: E402
from pathlib import Path  # noqa: E402

from harness import WORK, finish, playfarm, report, run  # noqa: E402
from installation import clone, runs_a_matrix  # noqa: E402
from verdict import check  # noqa: E402

PREFIX = WORK / "prefix"


def completions(*words):
    script = ('. "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); _playfarm; '
              'echo "${COMPREPLY[@]}"')
    return run("bash", "-c", script, PREFIX / "share/bash-completion/completions/playfarm",
               *words).stdout.split()


def check_manual():
    commands = re.findall(r"^  (\S+)", playfarm("--help").split("\n\n")[2], re.MULTILINE)
    page = run("man", "--warnings", "-M", PREFIX / "share/man", "playfarm")
    check("man page: has every command, and no warning", not page.stderr and all(
        f"\n   playfarm {command} " in page.stdout for command in commands))
    check("completion: commands", completions("playfarm", "") == commands)
    check("completion: options", completions("playfarm", "submit", "a.yaml", "--pri")
          == ["--priority"] and completions("playfarm-slurm", "a.yaml", "--de") == ["--detach"])
    check("completion: files are left to the shell", not completions("playfarm", "run", ""))


def check_units():
    for unit in sorted((PREFIX / "lib/systemd/system").iterdir()):
        check(f"{unit.name}: verifies",
              not run("systemd-analyze", "verify", "--man=no", unit).stderr)
        verdict = run("systemd-analyze", "security", "--offline=yes", unit).stdout
        report(f"{unit.name}: exposure, of 10", float(re.findall(r": (\d+\.\d) ", verdict)[-1]),
               at_most=2)


def install_package(package):
    """Really installs it, on overlays that only this script's mount namespace sees."""
    layers = Path("/run/layers")
    for folder in ("/usr", "/var"):
        upper, scratch = layers / f"upper{folder}", layers / f"work{folder}"
        upper.mkdir(parents=True)
        scratch.mkdir(parents=True)
        run("mount", "-t", "overlay", "overlay", "-o",
            f"lowerdir={folder},upperdir={upper},workdir={scratch}", folder)
    run("dpkg", "--path-include=*", "--install", package)


checkout = clone(WORK / "clone")
run("make", "-C", checkout, "install", f"PREFIX={PREFIX}", "BUILD=build")
run("make", "-C", checkout, "deb", "BUILD=build")
package = shutil.move(next((checkout / "build").glob("*.deb")), WORK)
shutil.rmtree(checkout)

runs_a_matrix("make install", PREFIX)
check_manual()
check_units()
install_package(package)
runs_a_matrix("deb", Path("/usr"))
run("dpkg", "--purge", "playfarm")
check("deb: purging removes it", not Path("/usr/bin/playfarm").exists())
finish()
