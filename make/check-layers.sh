#!/bin/sh
# Checks that includes point one way, and that only cli/ speaks to the user.
set -eu

status=0

# only FOLDER PATTERN: the folder's files include nothing else of the project.
only() {
    if grep -rnE '^#include "' "$1" | grep -vE "#include \"($2)"; then
        echo "$1/ may include only from $2" >&2
        status=1
    fi
}

below='common/|proto/'
only common "$below"
only coordinator "coordinator/|$below"
below="worker/|$below"
only worker "$below"
below="coordinator/|$below"
for layer in client analysis search web; do
    below="$layer/|$below"
    only "$layer" "$below"
done

for model in models/*/; do
    only "${model}sim" 'models/[a-z]*/sim/|common/|proto/'
    only "${model}tools" "$model|models/level/|models/[a-z]*/sim/|models/tools.h|$below"
done

if grep -rnE '\b(printf|puts|putchar|exit|signal|sigaction|atexit)\(|\bstd(out|err)\b' \
    --include='*.[ch]' models web search analysis client coordinator worker common; then
    echo "only cli/ prints to the user, exits or handles signals" >&2
    status=1
fi
exit $status
