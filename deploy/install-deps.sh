#!/bin/sh
# Installs the Debian or Ubuntu packages that are missing from the named groups.
#
#   deploy/install-deps.sh build test
set -eu

packages_of() {
    case $1 in
    demo)
        echo gcc libc6-dev pkg-config protobuf-c-compiler libprotobuf-c-dev libzmq3-dev libhdf5-dev \
            libglib2.0-dev libsqlite3-dev librandom123-dev libyaml-dev libcsv-dev libjansson-dev \
            libzstd-dev libxxhash-dev libdeflate-dev libmicrohttpd-dev libxml2-dev libpng-dev \
            zlib1g-dev libcairo2-dev libarchive-dev fonts-dejavu-core
        ;;
    meshes) echo g++ libassimp-dev librecast-dev ;;
    build) packages_of demo && packages_of meshes ;;
    test)
        echo libcriterion-dev clang hdf5-tools netcdf-bin python3-xarray python3-h5netcdf \
            python3-netcdf4 python3-h5py python3-nbclient python3-ipykernel python3-openpyxl python3-yaml r-base-core r-cran-ncdf4 nco \
            strace chromium firefox-esr godot3-server gnugo
        ;;
    lint) echo clang-format clang-tidy shellcheck flake8 mypy eslint node-typescript ;;
    fuzz) echo libclang-rt-dev ;;
    bench) echo valgrind time python3 ;;
    namespaces) echo iproute2 nftables python3 ;;
    slurm) echo slurmctld slurmd slurm-client munge ;;
    games) echo wesnoth-1.16-core wesnoth-1.16-data ;;
    peers) echo python3-distributed parallel ;;
    wheel) echo python3-pip python3-setuptools python3-wheel python3-venv git ;;
    arm) echo gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user ;;
    package) echo dpkg-dev ;;
    fresh) echo debootstrap git ;;
    deployment) echo git man-db systemd openssl python3-yaml ;;
    *)
        echo "install-deps.sh: unknown group '$1'" >&2
        exit 2
        ;;
    esac
}

is_installed() {
    [ "$(dpkg-query --show --showformat '${db:Status-Status}' "$1" 2>/dev/null)" = installed ]
}

as_root() {
    if [ "$(id -u)" -eq 0 ]; then "$@"; else sudo "$@"; fi
}

wanted=$(for group in "$@"; do packages_of "$group"; done)
if ! command -v apt-get >/dev/null; then
    echo "This system has no apt-get, so nothing is installed. It needs the like of: $wanted" >&2
    exit 0
fi

set --
for package in $wanted; do
    is_installed "$package" || set -- "$@" "$package"
done
[ $# -gt 0 ] || exit 0

echo "Installing missing packages: $*" >&2
as_root apt-get update -qq
as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "$@" >/dev/null
