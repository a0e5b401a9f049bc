#!/usr/bin/env bash
# mino deal.
# shellcheck source=tests/support/e2e.bash
source "$(dirname "$0")/../support/e2e.bash"

test_a_loop_is_counted_exactly() {
    echo 'return { deal = require("mino.deal").fixed({ "T", "T", "T", "I", "O", "I" }, true) }' >loop.lua
    exits 0 mino deal loop.lua --pieces 12 --json
    same "$(jq -c '.variants[0] | [.longest_gap, .longest_run, .gaps, .repeats * 11]' <<<"$out")" \
        '[5,3,[4,2,0,2,0,1],4]'
    same "$(jq -c '.variants[0].kinds | [.T, .S]' <<<"$out")" \
        '[{"count":6,"share":0.5,"longest_gap":3},{"count":0,"share":0,"longest_gap":null}]'
}

# A bag repeats 1 piece in 49, and independent draws 1 in 7, with a gap over 29 once in a hundred.
test_known_dealers() {
    exits 0 mino deal guideline research nes --pieces 70000 --json
    jq -e '.variants | .[0].longest_gap == 12 and (.[0].repeats * 49 - 1 | fabs) < 0.1
        and (.[1].repeats * 7 - 1 | fabs) < 0.05 and (.[1].gap_99 - 29 | fabs) <= 1
        and .[2].repeats > .[0].repeats and .[2].repeats < .[1].repeats / 2' <<<"$out"
    same "$err" "Note: the dealer of nes looks at the clock; here a piece takes 30 to 90 ticks."
}

test_the_pieces_are_those_of_the_game() {
    local dealt
    dealt=$(state '[.piece] + .next | group_by(.) | map({ (.[0]): length }) | add' research \
        --set preview=16 --seed 5)
    exits 0 mino deal research --seed 5 --pieces 17 --json
    same "$(jq -c '.variants[0].kinds | map_values(.count | select(. > 0))' <<<"$out")" "$dealt"
}

test_a_dealer_that_looks_at_the_game() {
    echo 'return { deal = function(game)
        return game.level > 4 and "S" or game.top > 0 and "Z" or "I" end }' >spite.lua
    exits 0 mino deal spite.lua --pieces 50 --set level=5 --json
    same "$(jq .variants[0].kinds.S.share <<<"$out")" 1
    echo '#.........' >board.txt
    exits 0 mino deal spite.lua --pieces 50 --board board.txt --json
    same "$(jq .variants[0].kinds.Z.share <<<"$out")" 1
    exits 0 mino deal spite.lua --pieces 50
    has "$err" "looks at the level" "looks at the board"
    lacks "$err" clock
}

test_tables_and_the_page() {
    echo 'return { deal = require("mino.deal").fixed { "T", "I" } }' >'<two>.lua'
    exits 0 mino deal guideline '<two>.lua' --pieces 7000 --report page.html
    has "$(tr -s ' ' <<<"$out")" " guideline 12 " " <two>.lua - - - 0.00% 1" " T 14.29% 50.00%"
    has "$err" "ran out after 2 pieces"
    has "$(<page.html)" "<polyline points=\"62.0," "&#60;two&#62;.lua"
    lacks "$(<page.html)" "<two>"
    lacks "$(<page.html)" nan
}

test_faults() {
    echo 'local n = 0 return { deal = function() n = n + 1 return n < 900 and "T" or "Q" end }' >bad.lua
    exits 1 mino deal guideline bad.lua
    has "$err" bad.lua Q
    exits 1 mino deal guideline --set deal=false
    has "$err" "no dealer"
    exits 2 mino deal --pieces 0
}

test_a_table_of_many_dealers_goes_on_underneath() {
    exits 0 mino deal guideline+{big,mirror,20g,cascade,zen,ultra,sprint} --pieces 100
    same "$(awk 'length > 100' <<<"$out")" ''
    same "$(grep -c '^  T ' <<<"$out")" 4
}

run_tests
