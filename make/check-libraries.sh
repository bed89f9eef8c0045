#!/bin/sh
# Says which libraries the build lacks. Takes the compiler, then pkg-config names.
set -eu

compiler=$1
shift
missing=
for tool in "${compiler%% *}" pkg-config protoc-c; do
    command -v "$tool" >/dev/null || missing="$missing $tool"
done
for package in "$@"; do
    pkg-config --exists "$package" 2>/dev/null || missing="$missing $package"
done
pkg-config --atleast-version 2.68 glib-2.0 2>/dev/null || missing="$missing glib-2.0>=2.68"
for header in csv.h xxhash.h Random123/philox.h; do
    echo "#include <$header>" | $compiler -E - >/dev/null 2>&1 || missing="$missing $header"
done
[ -n "$missing" ] || exit 0

echo "playfarm cannot be built without:$missing" >&2
echo "On Debian or Ubuntu, install them with: deploy/install-deps.sh build" >&2
exit 1
