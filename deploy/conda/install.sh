#!/bin/sh
# Builds playfarm in the active conda environment, and installs it there. Needs no root.
# Arguments go to make.
set -eu
cd "$(dirname "$0")/../.."
prefix=${CONDA_PREFIX:?activate the environment of deploy/conda/environment.yml first}

# Two small libraries that the environment lacks. Downloading a package needs no root.
unpack_from_debian() {
    command -v apt-get >/dev/null || {
        echo "Put libcsv and Random123 into $prefix first; docs/install.md says how." >&2
        exit 1
    }
    scratch=$(mktemp -d)
    trap 'rm -rf "$scratch"' EXIT
    (
        cd "$scratch"
        apt-get download -qq libcsv-dev librandom123-dev
        for package in *.deb; do dpkg-deb --extract "$package" .; done
        cp -R usr/include/csv.h usr/include/Random123 "$prefix/include"
        cp usr/lib/*/libcsv.a "$prefix/lib"
    )
}

if [ ! -e "$prefix/include/csv.h" ] || [ ! -e "$prefix/include/Random123" ]; then
    unpack_from_debian
fi
[ -e "$prefix/bin/protoc-c" ] || ln -s protoc-gen-c "$prefix/bin/protoc-c"

# The newest compiler and libraries bring new warnings, which must not stop an installation.
make install BUILD=build/conda PREFIX="$prefix" WARNINGS=-Wall \
    PYTHON_PACKAGES="$("$prefix/bin/python" -c 'import site; print(site.getsitepackages()[0])')" "$@"
