#!/bin/sh
# Prints the C source of the table in common/base/asset.h, holding the named files.
set -eu

echo '#include "common/base/asset.h"'
echo 'const PfAsset pf_assets[] = {'
for file in "$@"; do
    echo "{\"$file\", \"\""
    od -An -v -tx1 "$file" | sed 's/ /\\x/g; s/.*/"&"/'
    echo ", $(wc -c <"$file")},"
done
echo '{0}};'
