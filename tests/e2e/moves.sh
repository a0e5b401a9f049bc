#!/usr/bin/env bash
# mino moves. tests/unit/ways.c plays all the keys under many more rules.
# shellcheck source=tests/support/e2e.bash
source "$(dirname "$0")/../support/e2e.bash"

board() { printf '%s\n' "$@" >board.txt; }
triple() { board '##........' '#.........' '#.########' '#..#######' '#.########'; }

# plays FILTER ARGUMENTS...: each way that the filter picks does in `mino run` what it says.
plays() {
    local way ways
    ways=$(mino moves "${@:2}" --json | jq -cs "$1")
    [[ -n $ways ]]
    while read -r way; do
        same "$(state '[.locked, .spin, .lines, .score]' "${@:2}" --inputs "$(jq -r .inputs <<<"$way")")" \
            "$(jq -c '[1, .spin, .lines, .score]' <<<"$way")"
    done <<<"$ways"
}

test_a_triple_needs_the_fifth_kick() {
    triple
    exits 0 mino moves guideline --board board.txt --queue T --json
    same "$(jq -cs '[length, (.[0] | .cells, .spin, .lines)]' <<<"$out")" \
        "[$(mino perft guideline --board board.txt --queue T),[[1,0],[1,1],[1,2],[2,1]],\"full\",3]"
    plays '.[0, 1, -1]' guideline --board board.txt --queue T
    exits 0 mino moves guideline --board board.txt --queue T --set 'kicks.all.0R[5]={0,0}'
    lacks "$out" "3 lines"
}

test_a_placement_with_two_spins_shows_both() {
    board '.#########'
    exits 0 mino moves guideline --board board.txt --queue T
    has "$out" '    1 with 1 line, spin mini
    1 with 1 line, no spin' '
  |@.........|  T, 1 line, spin mini: ' '
  |@@........|  T, 1 line, no spin: ' '
  |@#########|'
    plays '.[0].ways | select(map(.spin) == ["mini", null])[]' guideline --board board.txt --queue T
}

test_what_gravity_rules_out_is_told() {
    printf '..#.......\n%.0s' {1..12} >board.txt
    exits 0 mino moves guideline+20g --board board.txt --queue O --json
    same "$(jq -cs 'map(.cells[0][0])' <<<"$out")" '[3,4,5,6,7,8]'
    same "$err" ""
    exits 0 mino moves guideline --set gravity=10G --board board.txt --queue O --json
    has "$err" "no keys were found for 3 more placements"
    exits 0 mino moves guideline --set gravity=10G --board board.txt --queue O --json --all
    same "$(jq -cs 'map(select(.inputs == null).cells[0][0])' <<<"$out")" '[0,1,2]'
}

test_a_refused_key_is_not_used() {
    echo 'return { allow = function(game, event) return event.action ~= "cw" end }' >ccw.lua
    exits 0 mino moves guideline+ccw.lua --queue L --json
    same "$(wc -l <<<"$out") $err" "34 "
    plays 'map(select(.orientation == "R"))[0]' guideline+ccw.lua --queue L
}

test_fumen() {
    triple
    exits 0 mino moves guideline --board board.txt --queue T --fumen
    exits 0 mino fumen decode "$out" --json
    same "$(jq -c '[(.pages | length), (.pages | map(.field) | unique | length)]' <<<"$out")" '[36,1]'
    has "$(jq -r '.pages[0].comment' <<<"$out")" "3 lines, spin full: "
    exits 1 mino moves pentomino --fumen
    has "$err" "fumen cannot hold"
}

test_faults() {
    echo 'return { on = { lock = function() error "boom" end } }' >bad.lua
    exits 1 mino moves guideline+bad.lua
    has "$err" "bad.lua:1: boom"
    exits 1 mino moves guideline --queue Q
    exits 2 mino moves guideline --json --fumen
    exits 1 mino moves guideline --set deal=false
    has "$err" "no piece comes into play"
}

run_tests
