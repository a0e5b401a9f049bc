# Holds the translations against the source, with gettext's own tools.
# shellcheck source=tests/support/e2e.bash
source "$(dirname "$0")/../support/e2e.bash"

ids() { sed -n 's/^msgid\(_plural\)\? "\(.*\)"$/\2/p' | sort -u; }

test_all_text_has_its_japanese() {
    "$ROOT/src/ui/words/template.sh" >mino.pot
    has "$(ids <mino.pot)" 'Take over from here' 'Start level' 'lines left' 'time up' 'Combo {1}'
    msgcmp "$ROOT/scripts/po/ja.po" mino.pot
    has "$(<"$ROOT/scripts/po/ja.po")" 'Last-Translator: model-translated'
    for file in "$ROOT"/scripts/po/*.po; do msgfmt --check -o /dev/null "$file"; done
}

test_a_scripts_text_is_found_by_its_style() {
    cat >mod.lua <<'LUA'
-- "Not this"
local function f(game)
  game.stats.bombs_left = 1 -- "Nor this"
  game:announce("Combo " .. 2)
  game:announce("Blast " .. 2)
  if game:held("left") then game:lose("blown up") end
end
return { name = "Bombs", menu = { fuse = { label = "fuse", choices = { "short", "2s" } } } }
LUA
    awk -f "$ROOT/src/ui/words/scripts.awk" "$ROOT/src/ui/words/composed.pot" mod.lua >mod.pot
    same "$(ids <mod.pot | LC_ALL=C sort | paste -sd'|')" '|Blast |Bombs|blown up|bombs left|fuse|short'
}

# unmarked FILE...: the strings of C files that look like text, and are neither marked nor a fault's.
unmarked() {
    local marks='\b[NCP]?_\(|(fault_set|match_set_practice)\([^,]+,'
    sed -zE "s/($marks)"'(\s*"([^"\\]|\\.)*",?)+/(/g' "$@" |
        xgettext --language=C --from-code=UTF-8 --extract-all --no-wrap -o - - 2>/dev/null | ids |
        grep -E '(^| )[A-Z][a-z]|[a-z]{2} [a-z%]|%[a-z] [a-z]{2}|^[A-Z] [a-z]' | LC_ALL=C sort
}

# The files left out have errors and the names of hooks, which stay in English.
test_the_window_has_no_text_that_is_not_marked() {
    echo 'f(_("Back"), "Back", C_("a b", "Two " "lines"), "%d rows", "%s.lua");' >sample.c
    same "$(unmarked sample.c)" $'%d rows\nBack'

    local files keys='Comma|Period|(R )?(Ctrl|Shift)|Ctrl\+.|Del|Enter|Esc|Key %d|PgUp PgDn|Space|Start|Tab'
    local names='Mino|Mino is starting|mino .*|Inter,.*|%d ticks'
    local compared='a bot played|goal reached|the clipboard|\(in seat |out of memory'
    mapfile -t files < <(find "$ROOT/src/ui" -name '*.c' | grep -vE '/words/|settings/file|/journal')
    same "$(unmarked "${files[@]}" | grep -vxE "$keys|$names|$compared")" ''
}

run_tests
