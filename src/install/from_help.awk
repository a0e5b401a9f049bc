# Fills in the manual page or a shell's completions from the help of the program in $MINO, so that
# none of them can fall behind it. A line such as "@man@" becomes a part for each command.

BEGIN {
    help = "\"$MINO\" --help"
    while ((help | getline line) > 0) {
        if (section == "Commands:" && line != "") {
            split(line, words, " ")
            name[++commands] = words[1]
        } else {
            section = line
        }
    }
    if (close(help) != 0 || commands == 0) {
        print "cannot read the commands from " ENVIRON["MINO"] " --help" > "/dev/stderr"
        exit 1
    }
    for (c = 1; c <= commands; c++)
        read_command(c)
}

# A command's help is its usage, its summary, its flags if it has any, and details.
function read_command(c,    help, line, count, listing) {
    help = "\"$MINO\" " name[c] " --help"
    while ((help | getline line) > 0) {
        if (++count == 1) {
            usage[c] = substr(line, length("Usage: ") + 1)
        } else if (count == 3) {
            summary[c] = line
        } else if (line == "Flags:") {
            listing = 1
        } else if (listing && line != "") {
            read_flag(c, ++flags[c], substr(line, 5))
        } else if (count > 3) {
            listing = 0
            details[c] = details[c] line "\n"
        }
    }
    close(help)

    operands[c] = substr(usage[c], length("mino " name[c]) + 1)
    sub(/ \[FLAGS\]/, "", operands[c])
    takes_rules[c] = operands[c] ~ /RULES|^ A /
    verbs[c] = operands[c]
    gsub(/[^a-z]+/, " ", verbs[c])
    gsub(/^ | $/, "", verbs[c])
}

# "seed N     seed the dealer" or "json     print JSON"
function read_flag(c, f, line) {
    match(line, /^[^ ]+ /)
    flag[c, f] = substr(line, 1, RLENGTH - 1)
    line = substr(line, RLENGTH + 1)
    match(line, /^[^ ]* +/)
    about[c, f] = substr(line, RLENGTH + 1)
    value[c, f] = substr(line, 1, index(line, " ") - 1)
}

# Puts `before` in front of each character of the text that is in `set`.
function escape(text, set, before,    i, result) {
    for (i = 1; i <= length(text); i++)
        result = result (index(set, substr(text, i, 1)) ? before : "") substr(text, i, 1)
    return result
}

function roff(text) {
    gsub(/\\/, "\\\\e", text)
    text = escape(text, "-", "\\")
    gsub(/'/, "\\\\(aq", text)
    gsub(/`/, "\\\\(ga", text)
    return (text ~ /^\./ ? "\\&" : "") text
}

# Indented lines are examples, and are kept as they are.
function write_details(text,    paragraphs, lines, p, l, count, total, example) {
    gsub(/^\n+|\n+$/, "", text)
    total = split(text, paragraphs, "\n\n")
    for (p = 1; p <= total; p++) {
        example = paragraphs[p] ~ /(^|\n) /
        print example ? ".PP\n.nf" : ".PP"
        count = split(paragraphs[p], lines, "\n")
        for (l = 1; l <= count; l++)
            print roff(lines[l])
        if (example)
            print ".fi"
    }
}

function write_man(c,    f) {
    print ".SS \"" roff(usage[c]) "\"\n" roff(summary[c]) "."
    for (f = 1; f <= flags[c]; f++) {
        print ".TP\n\\fB" roff("--" flag[c, f]) "\\fR" (value[c, f] ? " \\fI" roff(value[c, f]) "\\fR" : "")
        print roff(about[c, f])
    }
    write_details(details[c])
}

function write_bash(c,    f, all, valued) {
    for (f = 1; f <= flags[c]; f++) {
        all = all "--" flag[c, f] " "
        if (value[c, f])
            valued = valued "--" flag[c, f] " "
    }
    printf "    %s) flags='%s--help' valued=' %s' verbs='%s' rules=%d ;;\n",
        name[c], all, valued, verbs[c], takes_rules[c]
}

function zsh_quote(text) {
    return "'" escape(text, "'", "'\\'") "'"
}

function write_zsh(c,    f, spec) {
    print "    " name[c] ")\n        _arguments '--help[describe this command]' \\"
    for (f = 1; f <= flags[c]; f++) {
        spec = "*--" flag[c, f] (value[c, f] ? "=" : "") "[" escape(about[c, f], "[]:\\", "\\") "]"
        if (value[c, f])
            spec = spec ":" escape(value[c, f], ":", "\\") ":_files"
        print "            " zsh_quote(spec) " \\"
    }
    if (verbs[c])
        print "            '1:what to do:(" verbs[c] ")' \\"
    print "            '*:" (takes_rules[c] ? "rules:_mino_rules" : "file:_files") "' ;;"
}

function fish_quote(text) {
    return "'" escape(text, "'\\", "\\") "'"
}

function write_fish(c,    f, start) {
    print "\ncomplete -c mino -n __fish_use_subcommand -f -a " name[c] " -d " fish_quote(summary[c])
    start = "complete -c mino -n '__mino_using " name[c] "'"
    if (verbs[c] || takes_rules[c])
        print start " -a '" (verbs[c] ? verbs[c] : "(__mino_rules)") "'"
    for (f = 1; f <= flags[c]; f++)
        print start " -l " flag[c, f] (value[c, f] ? " -r" : "") " -d " fish_quote(about[c, f])
}

/^@[a-z_]+@$/ {
    for (c = 1; c <= commands; c++) {
        if ($0 == "@man@") write_man(c)
        if ($0 == "@bash@") write_bash(c)
        if ($0 == "@zsh@") write_zsh(c)
        if ($0 == "@fish@") write_fish(c)
        if ($0 == "@names@") print "        " name[c]
        if ($0 == "@summaries@") print "        " zsh_quote(name[c] ":" summary[c])
    }
    next
}

{
    gsub(/@VERSION@/, version)
    print
}
