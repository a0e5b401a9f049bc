# mino show
# shellcheck source=tests/support/e2e.bash
source "$(dirname "$0")/../support/e2e.bash"

# value PATH SHOW-ARGUMENTS...
value() {
    mino show "${@:2}" --json |
        jq -c --arg path "$1" '.values[] | select(.path == $path) | [.value, .origin, .file, .line]'
}

# count XPATH FILE
count() { xmllint --xpath "count($1)" "$2"; }

test_each_value_has_its_origin() {
    printf 'return {\n  board = { width = 6 },\n  preview = 4,\n}' >base.lua
    printf 'return {\n  extends = "base.lua",\n\n  preview = modify(function(n) return n + 1 end) }' >a.lua
    same "$(value board.width a.lua)" '[6,"file","base.lua",2]'
    same "$(value preview a.lua)" '[5,"file","a.lua",4]'
    same "$(value preview a.lua --set preview=0)" '[0,"set",null,null]'
    same "$(value board.ceiling a.lua)" '[false,"default",null,null]'
    has "$(mino show a.lua --set step=2 | tr -s ' ')" $'\nboard.width 6 base.lua:2\n' \
        $'\nstep 2 --set\n' $'\nscale 1 (default)\n' $'\nlock.policy function at lock.lua:'
    same "$(mino show a.lua --json | jq -c '[.layers[].name]')" '["Mino","base","a"]'
}

test_pieces_are_pictured() {
    same "$(mino show guideline --json | jq -c '.pieces[] | select(.name == "T") | .orientations[1]')" \
        '[".#.",".##",".#."]'
    has "$(mino show guideline)" $'T\n  0       R       2       L\n  . # .   . # .   . . .   . # .\n'
}

test_the_picture_has_every_orientation_and_kick() {
    mino show guideline --svg srs.svg
    # Four orientations of seven pieces; five kicks for eight turns of six, and one for the O's.
    same "$(count '//*[@class="box"]' srs.svg)" $((4 * 7 + 5 * 8 * 6 + 8))
    same "$(mino show guideline --svg -)" "$(<srs.svg)"
}

test_a_kick_is_drawn_where_it_goes() {
    echo 'return { pieces = replace { A = { shape = "#" } }, kicks = { { -2, 1 } } }' >a.lua
    has "$(mino show a.lua --svg -)" '<use href="#p1-R" x="0" y="0"/><use href="#p1-0-edge" x="2" y="1"/>'
    mino show a.lua --set 'actions={cw=false,ccw=false}' --svg still.svg
    same "$(count '//*[@class="box"]' still.svg)" 4
}

test_the_largest_rules_can_be_shown() {
    cat >huge.lua <<'LUA'
local pieces, kicks = {}, {}
for i = 1, 90 do
  pieces["p" .. i] = { letter = utf8.char(0x4E00 + i), shape = ("#.######\n"):rep(8) }
end
for i = 1, 32 do kicks[i] = { 2 * i, -i } end
return { pieces = replace(pieces), kicks = kicks, actions = { flip = true } }
LUA
    same "$(mino show huge.lua --json | jq '.pieces | length')" 90
    same "$(mino show huge.lua --svg - | grep -c 'class="box"')" $((90 * (4 + 12 * 32)))
    exits 0 mino check huge.lua --games 1
}

test_a_scripts_text_stays_text() {
    cat >a.lua <<'LUA'
return {
  name = "<script>&\27[31m\255\u{FFFF}",
  options = { text = "\27[2J\n\255", list = { 1, x = print } },
  pieces = { ["<b>&"] = { shape = "#" } },
}
LUA
    lacks "$(mino show a.lua)" $'\e'
    mino show a.lua --json | jq -e .name
    mino show a.lua --svg a.svg
    same "$(count '//*[local-name()="script" or local-name()="b"]' a.svg)" 0
}

test_faults_leave_an_old_picture_alone() {
    echo old >a.svg
    exits 1 mino show --set preview=99 --svg a.svg
    same "$(<a.svg)" old
    exits 1 mino show --svg a.svg/b.svg
    exits 2 mino show --svg b.svg --json
}

run_tests
