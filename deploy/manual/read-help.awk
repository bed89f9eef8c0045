# Reads what all-help.sh prints, for man.awk and completion.awk. Page p, from 1 to pages, has a
# title ("playfarm run"), a usage, some text and an example, and entries: its commands or options.

/^Usage: / {
    usage[++pages] = substr($0, 8)
    title[pages] = $2
    for (i = 3; $i ~ /^[a-z]/; i++)
        title[pages] = title[pages] " " $i
    part = "text"
    next
}
/^(Commands|Options|Example):$/ { part = $0; next }
/^$/ { next }

part == "text" { text[pages] = text[pages] $0 "\n" }
part == "Example:" { example[pages] = example[pages] substr($0, 3) "\n" }

part == "Commands:" && /^  / {
    entry[pages, ++entries[pages]] = $1
    meaning[pages, entries[pages]] = substr($0, length($1) + 3)
}

# A long option has its meaning on the next line.
part == "Options:" {
    line = $0
    if (match(line, /^  (-., |    )--[^ ]+( [^ ]+)?/)) {
        entry[pages, ++entries[pages]] = trimmed(substr(line, 1, RLENGTH))
        line = substr(line, length(entry[pages, entries[pages]]) + match(line, /-/))
    }
    meaning[pages, entries[pages]] = meaning[pages, entries[pages]] line
}

function trimmed(words) {
    sub(/^ +/, "", words)
    return words
}
