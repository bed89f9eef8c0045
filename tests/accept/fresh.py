"""The README's two commands work in a minimal Debian 12 that has only git and make."""

import os
import sys

from harness import SOURCE, WORK, finish, report, run, usage
from installation import clone
from verdict import check

if os.geteuid() != 0:
    print("SKIPPED fresh.py: it needs root, for debootstrap")
    sys.exit(0)

ROOT = WORK / "debian"
# The mounts and processes are the namespaces' own, so they end with the command.
APART = ["unshare", "--mount", "--pid", "--kill-child"]
ENTER = ('mount --bind "$0" "$0" && mount -t proc proc "$0/proc" && mount --rbind /dev "$0/dev" && '
         'exec chroot "$0" env -i -C /root/playfarm HOME=/root PATH=/usr/sbin:/usr/bin "$@"')


def make(target):
    """Returns its wall and CPU seconds."""
    return usage(*APART, "sh", "-c", ENTER, ROOT, "make", target)[:2]


run(SOURCE / "deploy/install-deps.sh", "fresh")
run(*APART, "debootstrap", "--variant=minbase", "--include=git,make", "bookworm", ROOT)
checkout = clone(ROOT / "root/playfarm")
check("fresh Debian: has no compiler", not (ROOT / "usr/bin/gcc").exists())
for target in ("demo", "test"):
    wall, cpu = make(target)
    report(f"fresh Debian: seconds for make {target}", wall, note=f"{cpu:.0f} CPU s")
built, drawn = ((checkout / "build" / name).stat().st_mtime for name in ("playfarm", "matrix.png"))
report("fresh Debian: seconds from the build to the picture", drawn - built, at_most=60)
finish()
