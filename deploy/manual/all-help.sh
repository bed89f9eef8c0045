#!/bin/sh
# Prints the --help of a program and of every command under it, one after another.
#
#   all-help.sh build/playfarm
set -eu

help=$("$@" --help)
printf '%s\n\n' "$help"
for command in $(printf '%s\n' "$help" | sed -n '/^Commands:/,/^$/s/^  \([a-z][^ ]*\).*/\1/p'); do
    "$0" "$@" "$command"
done
