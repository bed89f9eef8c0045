#!/bin/sh
# Makes a Debian package from a tree that `make install` has filled.
#
#   pack.sh TREE VERSION OUTPUT-FOLDER
set -eu

tree=$(realpath "$1") version=$2 output=$3
template=$(dirname "$0")/control

# dpkg-shlibdeps insists on running in a source package.
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
mkdir "$scratch/debian" "$tree/DEBIAN"
touch "$scratch/debian/control"
depends=$(cd "$scratch" && dpkg-shlibdeps -O "$tree/usr/bin/playfarm" "$tree/usr/bin/playfarm-worker")

strip "$tree/usr/bin/playfarm" "$tree/usr/bin/playfarm-worker"
mv "$tree/usr/share/doc/playfarm/LICENSE" "$tree/usr/share/doc/playfarm/copyright"
sed -e "s/@VERSION@/$version/" -e "s/@ARCHITECTURE@/$(dpkg --print-architecture)/" \
    -e "s/@SIZE@/$(du -sk "$tree" | cut -f 1)/" -e "s/@DEPENDS@/${depends#*=}/" \
    "$template" >"$tree/DEBIAN/control"
chmod -R u=rwX,go=rX "$tree"
dpkg-deb --root-owner-group --build "$tree" "$output"
