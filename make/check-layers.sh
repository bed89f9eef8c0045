#!/bin/sh
# Checks that includes point one way: each folder may use only those after its colon.
set -eu

status=0
while IFS=: read -r folder allowed; do
    [ -d "$folder" ] || continue
    if grep -rnE '^#include "' "$folder" | grep -vE "#include \"($folder|$allowed)/"; then
        echo "$folder/ may include only from $allowed" >&2
        status=1
    fi
done <<LAYERS
cli:web|analysis|client|coordinator|worker|models|common|proto
web:analysis|client|coordinator|worker|models|common|proto
analysis:client|coordinator|worker|models|common|proto
client:coordinator|worker|models|common|proto
coordinator:common|proto
worker:models|common|proto
models:common|proto
common:proto
LAYERS
exit $status
