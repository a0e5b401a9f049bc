#!/usr/bin/env bash
# mino diff.
# shellcheck source=tests/support/e2e.bash
source "$(dirname "$0")/../support/e2e.bash"

# finds RULES LAYER: there is a game, and its scenario passes without the layer and fails with it.
finds() {
    echo "return { $2 }" >b.lua
    exits 3 mino diff "$1" "$1+b.lua" --json
    found=$out
    jq -er .scenario <<<"$found" >a_test.lua || fail "no game for $2"
    exits 0 mino test a_test.lua
    sed "s/rules = \"$1\"/rules = \"$1+b.lua\"/" a_test.lua >b_test.lua
    exits 1 mino test b_test.lua
    has "$out" ": tick "
}

inputs() { sed -n 's/^  inputs = "\(.*\)",$/\1/p' a_test.lua; }

test_a_missing_fifth_kick_is_found_and_shrunk() {
    local pair piece turn cells
    for pair in I:0L J:2L L:0L S:2R T:2L Z:0R; do
        piece=${pair%:*} turn=${pair#*:}
        finds guideline "kicks = modify(function(kicks)
            local list = (kicks.$piece or kicks.all)['$turn']
            kicks.$piece = kicks.$piece or {}
            kicks.${piece}['$turn'] = table.move(list, 1, 4, 1, {})
            return kicks end)"
        same "$(jq -c '[.values[].key, .game.a.piece]' <<<"$found")" \
            "[\"kicks.$piece.$turn\",\"$piece\"]"
        cells=$(jq -r '.game.a.board | join("") | gsub("[.]"; "") | length' <<<"$found")
        ((cells <= 10 && $(inputs | wc -w) <= 24)) || fail "not small: $(<a_test.lua)"
    done
}

test_timing() {
    finds guideline "handling = { das = 11 }"
    has "$(inputs)" "wait 11"
    finds default "lock = { delay = 61 }"
    finds nes "delays = { clear = 18 }"
}

test_a_late_level_is_shown_by_starting_there() {
    echo 'return { gravity = modify(function(old) return function(game)
        return game.level == 3 and "1G" or old(game) end end) }' >b.lua
    exits 3 mino diff default default+b.lua --rounds 1
    has "$out" 'set = { "level=3" }' 'inputs = "wait 1"'
}

test_scoring() {
    finds default 'score = require("mino.score").by_level { 100, 300, 501, 800 }'
    same "$(jq -c '[.game.fields, .game.a.score, .game.b.score]' <<<"$found")" '[["score"],500,501]'
    finds guideline "spin = false"
}

test_dealer_pieces_and_board_size() {
    finds guideline 'deal = require("mino.deal").uniform'
    finds guideline 'pieces = { S = false }'
    finds guideline 'pieces = { L = { shape = { "..#", ".##", "..." } } }'
    finds guideline 'board = { width = 11 }'
    finds guideline 'board = { height = 21 }'
}

test_a_turn_that_is_a_function() {
    finds tgm "turn = false"
}

test_for_people() {
    exits 3 mino diff guideline --set 'kicks.all.R0[2]={2,0}' --set lock.delay=0.5s
    has "$out" '1 value differs:
  kicks.J,L,S,T,Z.R0
    A  (0,0) (1,0) (1,-1) (0,2) (1,2)
    B  (0,0) (2,0) (1,-1) (0,2) (1,2)' "ends differently, in cells" "+----------+  "
    sed -n '/^-- This scenario/,$p' <<<"$out" >a_test.lua
    exits 0 mino test a_test.lua
    exits 1 mino test a_test.lua --set 'kicks.all.R0[2]={2,0}'
}

test_a_copy_is_the_same_and_the_effort_is_told() {
    { echo "-- a copy" && cat "$ROOT/scripts/rules/instant.lua"; } >copy.lua
    exits 0 mino diff instant copy.lua --rounds 1 --set board.height=8
    has "$out" "No value differs." "They played alike in " " on 3000 boards"
}

test_a_value_that_play_cannot_show_is_still_a_difference() {
    echo 'return { theme = { wall = "#FFF" } }' >b.lua
    exits 3 mino diff instant instant+b.lua --rounds 1 --set board.height=8 --json
    same "$(jq -c '[.different, .values, .game, .scenario]' <<<"$out")" \
        '[true,[{"key":"theme.wall","a":"#808080","b":"#ffffff"}],null,null]'
}

test_the_same_command_gives_the_same_answer() {
    local sets=(--set 'kicks.I.0R[2]={1,0}' --set 'kicks.all.R0[2]={2,0}')
    exits 3 mino diff guideline "${sets[@]}"
    local first=$out
    exits 3 mino diff guideline "${sets[@]}"
    same "$out" "$first"
}

# witnessed INDEX BASE LAYER: that witness passes on BASE, and fails with just LAYER on top.
witnessed() {
    jq -er ".witnesses[$1].scenario" <<<"$found" >a_test.lua
    has "$(<a_test.lua)" "rules = \"$2\""
    echo "return { $3 }" >one.lua
    sed "s/rules = \"$2\"/rules = \"$2+one.lua\"/" a_test.lua >b_test.lua
    exits 1 mino test a_test.lua b_test.lua --json
    same "$(jq -c '[.tests[].passed]' <<<"$out")" '[true,false]'
}

test_each_value_has_a_witness_of_its_own() {
    local i layers=('pieces = { I = false }' 'deal = require("mino.deal").uniform'
        'kicks = { T = { R0 = { { 0, 0 } } } }' 'lock = { delay = 20 }'
        'score = modify(function(old) return function(g, e) return old(g, e) + e.lines end end)'
        'on = { lock = function(game) game.level = 3 end }')
    { echo 'return {' && printf '%s,\n' "${layers[@]}" && echo 'theme = { wall = "#fff" } }'; } >b.lua
    exits 3 mino diff guideline guideline+b.lua --json
    found=$out
    same "$(jq -c '[.witnesses[].key]' <<<"$found")" \
        '["pieces.I.shape","deal","kicks.T.R0","lock.delay","score","on.lock[1]"]'
    same "$(jq -c '[.witnesses[4, 5].game.fields]' <<<"$found")" '[["score"],["level"]]'
    for i in "${!layers[@]}"; do witnessed "$i" guideline "${layers[i]}"; done
}

test_a_value_that_needs_another_is_shown_from_the_other_side() {
    echo 'return { actions = { flip = true }, handling = { fixed = false },
        kicks = { T = { ["02"] = { { 0, 1 } } } } }' >b.lua
    exits 3 mino diff nes nes+b.lua --json
    found=$out
    same "$(jq -c '[.witnesses[] | [.key, .passes_on]]' <<<"$found")" \
        '[["actions.flip","A"],["kicks.T.02","B"],["handling.fixed",null]]'
    witnessed 1 nes+b.lua 'kicks = { T = { ["02"] = { { 0, 0 } } } }'
    exits 3 mino diff nes nes+b.lua --brief --json
    same "$(jq -c '[.witnesses, .game != null]' <<<"$out")" '[[],true]'
}

test_placements_gained_and_lost() {
    printf '%s\n' '##........' '#.........' '#.########' '#..#######' '#.########' >board.txt
    echo 'return { kicks = { T = { ["0R"] = { { 0, 0 } } } } }' >b.lua
    exits 3 mino diff guideline guideline+b.lua --board board.txt --json
    same "$(jq -c '.placements | [.gained, (.lost[] | .piece, .spin, .lines)]' <<<"$out")" \
        '[[],"T","full",3]'
    same "$(state .lines guideline --board board.txt --queue T \
        --inputs "$(jq -r '.placements.lost[0].inputs' <<<"$out")")" 3
    exits 3 mino diff guideline+b.lua guideline --board board.txt --queue T
    has "$out" "0 lost, 1 gained, 35 alike" "|#@@#######|"
}

test_faults() {
    echo 'return { on = { lock = function() error "boom" end } }' >b.lua
    exits 1 mino diff default b.lua
    has "$err" "b.lua:1: boom" "seed"
    exits 1 mino diff default nope
    has "$err" nope
    exits 2 mino diff default
    exits 2 mino diff default nes --rounds 0
}

run_tests
