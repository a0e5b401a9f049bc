# One seed and the same keys give one game, and `check` finds a script for which they might not.
# shellcheck source=tests/support/e2e.bash
source "$(dirname "$0")/../support/e2e.bash"

INPUTS=$(printf 'drop wait 40 %.0s' {1..60})

# holes KEY: a script that scores the length of a table with holes, whose other keys come and go.
holes() {
    mkdir -p some/folder
    cat >some/folder/holes.lua <<LUA
local keys, t = {}, {}
for i = 1, 40 do keys[i] = $1 end
return { extends = { "default", "zen" },
  on = { tick = function(game)
    t[keys[math.random(40)]] = math.random(3) == 1 or nil
    t[math.random(12)] = math.random(2) == 1 or nil
    game.score = game.score + #t
    if game.tick % 200 == 0 then t = {} end
  end } }
LUA
}

test_a_table_with_holes_and_string_keys_gives_one_game() {
    holes '"key" .. i'
    local run
    for run in {1..12}; do
        mino run "some/folder/$(printf './%.0s' $(seq "$run"))holes.lua" --inputs "$INPUTS" \
            --record "game$run.json" --json | jq .score
        mino replay "game$run.json" --json | jq .score
    done >scores
    same "$(wc -l <scores) $(sort -u scores | wc -l)" "24 1"
}

test_check_warns_that_it_rests_on_how_lua_lays_it_out() {
    holes '"key" .. i'
    exits 0 mino check some/folder/holes.lua --games 2
    has "$out" 'warning: some/folder/holes.lua:4: on.tick: the same game first differs here (seed' \
        'a table with holes'
}

test_check_fails_one_whose_keys_are_tables() {
    holes '{}'
    exits 1 mino check some/folder/holes.lua --games 2
    has "$out" 'holes.lua:4: on.tick: the same game, played twice, first differs here (seed' \
        'a table with holes'
}

test_a_caught_error_names_no_folder() {
    mkdir mods
    echo 'return { on = { start = function(game)
        game.stats.why = select(2, pcall(function() error("no") end)) end } }' >mods/a.lua
    same "$(state .stats.why mods/a.lua --record game.json)" '"a.lua:2: no"'
    same "$(mino replay game.json --json | jq .stats.why)" '"a.lua:2: no"'
}

test_faults_tell_apart_two_files_of_one_name() {
    mkdir lib
    printf '\nreturn function() error("here") end' >lib/a.lua
    echo 'return { on = { start = require "lib.a" } }' >a.lua
    exits 1 mino run a.lua
    has "$err" "lib/a.lua:2: here"
}

test_every_game_hears_what_the_files_print() {
    echo 'print("loaded") return {}' >a.lua
    printf 'test "%s" { rules = "a.lua", expect = { tick = 0 } }\n' one two three >a_test.lua
    exits 0 mino test a_test.lua
    same "$err" $'loaded\nloaded\nloaded'
}

run_tests
