# Finds the text that scripts show, and prints it as entries of a .pot file. The first file is
# composed.pot, and the rest are the scripts. They mark nothing, so their style is the guide: a
# string is for people if it is capitalised or stands where only such strings do.

BEGIN {
    print "msgid \"\"\nmsgstr \"Content-Type: text/plain; charset=UTF-8\\n\"\n"
    named = "(^|[^a-z_])(label|description|title) = $"
    ending = ":(win|lose)\\($"
}

function entry(text, note) {
    printf "#. %s\n#: %s:%d\nmsgid \"%s\"\nmsgstr \"\"\n\n", note, FILENAME, FNR, text
}

# A part of composed text must be in some pattern, or the template gets an entry that says so.
function part(text) {
    gsub(/%[-0-9.]*[dfs]/, "{}", text)
    gsub(/%%/, "%", text)
    if (!index(patterns, text))
        entry(text, "A part of composed text: add its pattern to src/ui/words/composed.pot.")
}

function string(before, text, after,    capitalised) {
    capitalised = text ~ /^[A-Z][a-z]|^[A-Z0-9]+[ -][A-Za-z][a-z]/ && text !~ /^[0-9]+ ticks$/
    if (before ~ /\.\. $/ || after ~ /^ \.\.|^\):format/ || text ~ / $/) {
        if (capitalised || (text ~ /[a-z][a-z]/ && $0 ~ /:announce|pen:|text = /)) part(text)
    } else if (before ~ /choices = \{[^}]*$/) {
        if (text ~ /^[A-Za-z].*[a-z]/) entry(text, "A choice in a script's menu.")
    } else if (before ~ ending) {
        entry(text, "Why a game ended.")
    } else if (capitalised || (before ~ named && text ~ /[a-z]/)) {
        entry(text, before ~ /name = $/ ? "A name." : "Shown by a script.")
    }
}

FNR == NR {
    gsub(/\{[a-z0-9]+\}/, "{}")
    if (/^msgid /) patterns = patterns "\n" $0
    next
}

/^ *--|(error|assert|need)\(/ { next }

{
    before = ""
    for (rest = $0; match(rest, /"([^"\\]|\\.)*"/); ) {
        before = before substr(rest, 1, RSTART - 1)
        text = substr(rest, RSTART + 1, RLENGTH - 2)
        rest = substr(rest, RSTART + RLENGTH)
        if (before ~ / -- /) break
        string(before, text, rest)
        before = before "\"\""
    }
    for (rest = $0; match(rest, /stats\.[a-z_]+/); ) {
        text = substr(rest, RSTART + 6, RLENGTH - 6)
        rest = substr(rest, RSTART + RLENGTH)
        gsub(/_/, " ", text)
        entry(text, "The name of a figure beside the board.")
    }
}
