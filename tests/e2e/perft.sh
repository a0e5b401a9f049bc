#!/usr/bin/env bash
# shellcheck source=tests/support/e2e.bash
source "$(dirname "$0")/../support/e2e.bash"

peers_rules() { mino perft guideline --set board.height=19 "$@"; }

# Turns as the kick tables do, but by a function, which makes the search walk.
write_hook() {
    echo 'return { turn = function(_, event) return event.piece:kick() end }' >hook.lua
}

test_it_prints_the_count() {
    same "$(peers_rules --queue IOL)" 5266
    same "$(peers_rules --queue I,O,L --json)" '{"nodes":5266}'
}

test_it_reads_a_board() {
    printf '%s\r\n' '##........' '#...##..##' '##.#######' '####.#####' >board.txt
    same "$(peers_rules --board board.txt --queue TSZ)" 12177
}

test_capped_vectors_give_the_same_count() {
    local cap
    for cap in avx512 avx2 portable ''; do
        same "$(MINO_VECTORS=$cap peers_rules --queue IOL)" 5266
    done
}

test_a_wrong_cap_is_refused() {
    local status=0
    MINO_VECTORS=sse peers_rules --queue I 2>error.txt || status=$?
    same "$status $(cat error.txt)" '2 mino: MINO_VECTORS is "sse", but must be avx512, avx2 or portable'
}

test_threads_share_the_work_at_any_depth() {
    local threads
    for threads in 2 7; do
        same "$(peers_rules --threads $threads --queue I)" 17
        same "$(peers_rules --threads $threads --queue IO)" 153
        same "$(peers_rules --threads $threads --queue IOLJ)" 188374
    done
}

test_a_turn_function_gives_the_published_counts() {
    local name queue nodes rows
    write_hook
    while read -r name queue nodes rows; do
        tr , '\n' <<<"$rows" >"$name.txt"
        same "$(mino perft guideline+./hook.lua --set board.height=19 --threads 2 \
            --board "$name.txt" --queue "$queue")" "$nodes"
    done < <(jq -r '.cases[] | select(.queue[:1] == "T")
        | "\(.name) \(.queue[:2]) \(.nodes[1]) \(.board | join(","))"' "$ROOT/tests/cases/perft.json")
}

test_a_turn_that_changes_the_piece_reaches_every_shape() {
    same "$(mino perft guideline+morph --queue T)" $((3 * 34 + 3 * 17 + 9))
}

test_a_turn_function_sees_the_piece_before_the_turn_as_the_live_one() {
    cat >grounded.lua <<'EOF'
return { turn = function(game, event) return game.piece.resting and event.piece:kick() end }
EOF
    same "$(mino perft guideline+./grounded.lua --queue I)" 17
}

test_only_the_offered_actions_count() {
    same "$(mino perft guideline --queue T --set actions.cw=false --set actions.ccw=false)" 8
    same "$(mino perft guideline --queue T --set actions.left=false --set actions.right=false \
        --set 'kicks={{0,0}}')" 4
}

test_a_blocked_spawn_has_no_placements() {
    for _ in {1..22}; do echo '.#########'; done >board.txt
    same "$(peers_rules --board board.txt --queue TI)" 0
}

# An O has one place in a well two wide, which it fills up unless its rows clear.
test_rows_clear_unless_the_rules_say_not() {
    cat >well.lua <<'EOF'
return { board = { width = 2, height = 4, hidden = 2 },
         pieces = replace { O = { color = "#ffffff", shape = { "##", "##" } } },
         kicks = replace { { 0, 0 } } }
EOF
    same "$(mino perft ./well.lua --queue OOOOOO)" 1
    same "$(mino perft ./well.lua --queue OOOOOO --set clear=false)" 0
}

test_faults_in_a_turn_function_are_reported() {
    echo 'return { turn = function() error("no turning") end }' >broken.lua
    exits 1 mino perft guideline+./broken.lua --queue TIO --threads 2
    has "$err" broken.lua:1 "no turning"
    same "$out" ""
}

test_bad_arguments_are_refused() {
    exits 2 mino perft guideline
    has "$err" --queue
    exits 2 mino perft --queue ''
    exits 2 mino perft --queue "$(printf 'O%.0s' {1..65})"
    has "$err" "1 to 64 pieces, not 65"
    exits 2 mino perft --queue T --threads 0
    exits 1 mino perft --queue TQ
    has "$err" '"Q"'
    echo '###' >narrow.txt
    exits 1 mino perft --queue T --board narrow.txt
    has "$err" narrow.txt:1
}

run_tests
