# Holds the translations against the source, with gettext's own tools.
# shellcheck source=tests/support/e2e.bash
source "$(dirname "$0")/../support/e2e.bash"

ids() { msgcat --no-wrap - | sed -n 's/^msgid\(_plural\)\? "\(.*\)"$/\2/p' | sort -u; }

# literals FLAGS...: the strings that xgettext finds in the window's source.
literals() { find "$ROOT/src/ui" -name '*.c' -exec xgettext --from-code=UTF-8 -o - "$@" {} + 2>/dev/null | ids; }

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

# A string is taken for text if it has a capitalised word or two plain ones, unless it is a fault's.
test_the_window_has_no_text_that_is_not_marked() {
    literals -k -k_ -kN_ -kC_:1 -kC_:2 -kP_:1 -kP_:2 -kmatch_set_practice:2 -kfault_set:2 -kfault_at:4 >marked
    literals --extract-all | grep -E '(^| )[A-Z][a-z]|[a-z]{2} [a-z%]|%[a-z] [a-z]{2}' | comm -23 - marked >rest
    same "$(grep -vxFf "$ROOT/tests/cases/english.txt" rest)" ''
}

run_tests
