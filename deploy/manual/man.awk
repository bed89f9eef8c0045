# Writes playfarm(1). Follows read-help.awk, and takes -v version=VERSION.

function roff(words) {
    gsub(/\\/, "\\e", words)
    gsub(/-/, "\\-", words)
    gsub(/'/, "\\(aq", words)
    gsub(/\n\./, "\n\\\\\\&.", words)
    sub(/\n$/, "", words)
    return "\\&" words
}

function print_page(p,    e) {
    print roff(text[p])
    for (e = 1; e <= entries[p]; e++)
        if (entry[p, e] != "-h, --help")
            print ".TP\n.B " roff(entry[p, e]) "\n" roff(trimmed(meaning[p, e]))
    print ".PP\nExample:\n.IP\n" roff(example[p])
}

END {
    print ".TH PLAYFARM 1 \"\" \"playfarm " version "\"\n.nh\n.ad l"
    print ".SH NAME\nplayfarm, playfarm\\-worker, playfarm\\-slurm \\- a simulation farm for game designers"
    print ".SH SYNOPSIS\n.B " roff(usage[1]) "\n.SH DESCRIPTION"
    print_page(1)
    print ".SH COMMANDS"
    for (p = 2; p <= pages; p++) {
        print ".SS \"" roff(usage[p]) "\""
        print_page(p)
    }
    print ".SH \"EXIT STATUS\"\n0 when done, 1 after a failure, 2 for bad usage or bad input."
    print ".SH \"SEE ALSO\"\nThe manual, in share/doc/playfarm, and the examples beside it."
}
