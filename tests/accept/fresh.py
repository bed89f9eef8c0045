"""In a minimal Debian 12, the package and the README's two commands work for a user with sudo.

FRESH_SKIP_TESTS=1 leaves out `make test`, which is most of the time.
"""

import os
import sys

from harness import SOURCE, WORK, finish, report, run, usage
from verdict import check

if os.geteuid() != 0:
    print("SKIPPED fresh.py: it needs root, for debootstrap")
    sys.exit(0)

BUILDER, BARE = WORK / "builder", WORK / "bare"
HOME = "home/designer"
# The mounts and processes are the namespaces' own, so they end with the command.
APART = ["unshare", "--mount", "--pid", "--kill-child"]
ENTER = ('mount --bind "$0" "$0" && mount -t proc proc "$0/proc" && mount --rbind /dev "$0/dev" && '
         'exec chroot "$0" env -i PATH=/usr/sbin:/usr/bin "$@"')


def as_user(root, script):
    """Returns its wall and CPU seconds."""
    return usage(*APART, "sh", "-c", ENTER, root, "runuser", "--login", "designer", "-c",
                 f"set -e; exec >&2; {script}")[:2]


def make_systems():
    run(SOURCE / "deploy/install-deps.sh", "fresh")
    run(*APART, "debootstrap", "--variant=minbase", "--include=git,make,sudo", "bookworm", BUILDER)
    run("chroot", BUILDER, "useradd", "--create-home", "designer")
    (BUILDER / "etc/sudoers.d/designer").write_text("designer ALL=(ALL) NOPASSWD: ALL\n")
    (BUILDER / "etc/hosts").write_text(f"127.0.0.1 localhost {os.uname().nodename}\n")
    run("cp", "-a", BUILDER, BARE)
    run("git", "-C", SOURCE, "bundle", "create", BUILDER / "tmp/playfarm.bundle", "HEAD")
    as_user(BUILDER, "git clone --quiet /tmp/playfarm.bundle playfarm")


def check_demo():
    check("fresh Debian: has no compiler", not (BUILDER / "usr/bin/gcc").exists())
    wall, cpu = as_user(BUILDER, "make -C playfarm demo")
    report("fresh Debian: seconds for make demo", wall, at_most=120, note=f"{cpu:.0f} CPU s")
    check("fresh Debian: the demo draws its picture",
          (BUILDER / HOME / "playfarm/build/matrix.png").read_bytes()[1:4] == b"PNG")
    check("fresh Debian: the demo installs nothing for meshes or tests",
          not any((BUILDER / "usr/bin" / name).exists() for name in ("g++", "clang", "chromium")))


def check_package():
    as_user(BUILDER, "make -C playfarm deb")
    run("cp", next((BUILDER / HOME / "playfarm/build").glob("*.deb")), BARE / "tmp")
    (BARE / HOME / "floor.obj").write_text("v 0 0 0\nv 0 0 9\nv 9 0 9\nv 9 0 0\nf 1 2 3 4\n")
    as_user(BARE, "sudo apt-get update; "
            "sudo apt-get install -y --no-install-recommends /tmp/playfarm_*.deb; "
            "playfarm init combat game; playfarm run game/job.yaml --runs 2; playfarm plot job.h5; "
            "playfarm level floor.obj -o floor.png")
    check("bare Debian: the package draws a matrix and a mesh", all(
        (BARE / HOME / name).read_bytes()[1:4] == b"PNG" for name in ("job.png", "floor.png")))


make_systems()
check_demo()
check_package()
if not os.environ.get("FRESH_SKIP_TESTS"):
    wall, cpu = as_user(BUILDER, "make -C playfarm test")
    report("fresh Debian: seconds for make test", wall, note=f"{cpu:.0f} CPU s")
finish()
