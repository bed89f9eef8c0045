"""An unprivileged user makes the conda environment, builds in it and runs a matrix."""

import os
import re
import shutil
import sys

from harness import WORK, finish, run
from installation import clone, runs_a_matrix
from verdict import check

if not shutil.which("micromamba"):
    print("SKIPPED conda.py: it needs micromamba")
    sys.exit(0)

home = WORK / "home"
checkout, prefix = clone(home / "playfarm"), home / "environment"
as_user = ["env", "-C", checkout, f"HOME={home}", f"MAMBA_ROOT_PREFIX={home}/mamba"]
if os.geteuid() == 0:
    WORK.chmod(0o755)
    run("chown", "-R", "nobody", home)
    as_user += ["setpriv", "--reuid=nobody", "--regid=nogroup", "--clear-groups"]
activated = [*as_user, "micromamba", "run", "-p", prefix]

run(*as_user, "micromamba", "create", "-y", "-p", prefix, "-f", "deploy/conda/environment.yml")
run(*activated, "deploy/conda/install.sh")
shutil.rmtree(checkout)
checkout.mkdir()

libraries = re.findall(r"=> (\S+)", run("ldd", prefix / "bin/playfarm").stdout)
check("conda: only the C library comes from the system", all(
    path.startswith(str(prefix)) or re.search(r"/lib(c|m|dl|rt|pthread|resolv)\.so", path)
    for path in libraries))
runs_a_matrix("conda", prefix, start=as_user, same_bytes=False)
finish()
