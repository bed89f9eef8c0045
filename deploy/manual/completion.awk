# Writes the bash completion. Follows read-help.awk.

function words_of(p,    e, word, all) {
    for (e = 1; e <= entries[p]; e++) {
        word = entry[p, e]
        sub(/^-., /, "", word)
        sub(/ .*/, "", word)
        all = all " " word
    }
    return trimmed(all)
}

END {
    print "# Completes playfarm's commands and options. Anything else completes as a file's name."
    print "_playfarm_words() {\n    case $1 in"
    for (p = 1; p <= pages; p++)
        print "    '" title[p] "') echo '" words_of(p) "' ;;"
    print "    *) return 1 ;;\n    esac\n}\n"

    print "_playfarm() {"
    print "    local command=${COMP_WORDS[0]##*/} typed=${COMP_WORDS[COMP_CWORD]} word words"
    print "    for word in \"${COMP_WORDS[@]:1:COMP_CWORD-1}\"; do"
    print "        _playfarm_words \"$command $word\" >/dev/null && command+=\" $word\""
    print "    done"
    print "    words=$(_playfarm_words \"$command\")"
    print "    [[ $words == -* && $typed != -* ]] || COMPREPLY=($(compgen -W \"$words\" -- \"$typed\"))"
    print "}\n"
    print "complete -o default -F _playfarm playfarm playfarm-worker playfarm-slurm"
}
