"""The golden hashes hold on 64-bit Arm: cross-built, and run under qemu-user."""

import os
import re

from harness import BUILD, SOURCE, WORK, finish, run
from verdict import check

ARM = BUILD / "arm"
ROOT = ARM / "root"
LIBRARIES = "usr/lib/aarch64-linux-gnu"


def unpack_libraries():
    """Arm's builds of the libraries go into a folder, and the system's own stay as they are."""
    script = (SOURCE / "deploy/install-deps.sh").read_text()
    wanted = set(re.findall(r"\S*lib\S*-dev", script.split("demo)")[1].split(";;")[0]))
    for folder in "lists/partial", "archives/partial":
        (WORK / folder).mkdir(parents=True)
    (WORK / "status").touch()
    apt = ["apt-get", "-qq", "-oAPT::Architecture=arm64", "-oAPT::Architectures=arm64",
           f"-oDir::State={WORK}", f"-oDir::State::status={WORK}/status", f"-oDir::Cache={WORK}"]
    run(*apt, "update")
    run(*apt, "install", "--download-only", "--no-install-recommends", *wanted)
    ROOT.mkdir(parents=True)
    for package in (WORK / "archives").glob("*.deb"):
        run("dpkg", "--extract", package, ROOT)
    for link in [*(ROOT / LIBRARIES).iterdir(), *(ROOT / "lib").rglob("*")]:
        if link.is_symlink() and (target := os.readlink(link)).startswith("/"):
            link.unlink()
            link.symlink_to(f"{ROOT}{target}")
    (ROOT / LIBRARIES / "pkgconfig/hdf5.pc").symlink_to("hdf5-serial.pc")


run(SOURCE / "deploy/install-deps.sh", "arm")
if not ROOT.exists():
    unpack_libraries()
# The cross compiler's own C library may be of another version than the unpacked one.
headers = [run("aarch64-linux-gnu-gcc", "-print-file-name=include").stdout.strip(),
           f"{ROOT}/usr/include/aarch64-linux-gnu", f"{ROOT}/usr/include"]
run("make", "-C", SOURCE, f"BUILD={ARM}", "CC=aarch64-linux-gnu-gcc", "MESHES=no",
    f"CFLAGS=-O2 --sysroot={ROOT}", f"CPPFLAGS=-nostdinc -isystem {' -isystem '.join(headers)}",
    env={**os.environ, "MAKEFLAGS": "", "PKG_CONFIG_SYSROOT_DIR": str(ROOT),
         "PKG_CONFIG_LIBDIR": f"{ROOT}/{LIBRARIES}/pkgconfig:{ROOT}/usr/share/pkgconfig"})
check("the program is built for Arm", (ARM / "playfarm").read_bytes()[18] == 183)

(WORK / "playfarm").write_text(
    f"#!/bin/sh\nexec qemu-aarch64 -L '{ROOT}' '{ARM}/playfarm' \"$@\"\n")
(WORK / "playfarm").chmod(0o755)
run("make", "-C", SOURCE, f"BUILD={BUILD}", "test-programs")
tested = run(BUILD / "run-tests", "--filter", "golden/*", "--timeout", "1800",
             env={**os.environ, "PLAYFARM_BUILD": str(WORK)})
check("every golden hash holds under qemu", "Tested: 1 | Passing: 1" in tested.stderr)
finish()
