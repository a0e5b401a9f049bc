#!/usr/bin/env bash
# All that the commands do on several threads must come out as it does on one. `make tsan` runs this
# under ThreadSanitizer.
# shellcheck source=tests/support/e2e.bash
source "$(dirname "$0")/../support/e2e.bash"
# shellcheck source=tests/support/tbp.bash
source "$ROOT/tests/support/tbp.bash"

# agrees COMMAND...
agrees() {
    exits "${STATUS:-0}" mino "$@" --json --threads 1
    local alone=$out
    exits "${STATUS:-0}" mino "$@" --json --threads 4
    same "$out" "$alone"
}

test_perft_with_kick_tables() { agrees perft guideline --queue TIO; }
test_perft_with_a_turn_hook() { agrees perft tgm --queue TL; }
test_solve() { agrees solve guideline --set board.width=6 --queue '*p4' --solutions --failures --limit 3; }
test_solve_with_a_turn_hook() { agrees solve tgm --set board.width=4 --queue '[JLO]p2,*' --rows 2; }
test_sim_with_a_sweep() { agrees sim default --games 6 --pieces 40 --sweep board.width=6,7; }
test_sim_with_hands() { agrees sim tgm --games 4 --pieces 8 --hands 10; }
test_sim_of_matches() { agrees sim guideline+versus --games 4 --pieces 10 --vs lookahead --think 300; }
test_tune() { agrees tune research --set board.height=6 --rounds 2 --games 2 --pieces 20 --trials 4; }
test_sim_recording() { agrees sim guideline --games 4 --pieces 10 --record games; }

test_sim_with_outside_bots() {
    STATUS=1 agrees sim guideline --games 4 --pieces 3 --bot "$MOCK crash"
    all_gone
}

test_a_fault_on_one_thread_stops_the_others() {
    echo 'return { on = { lock = function(game) assert(game.locked < 5, "boom") end } }' >bad.lua
    exits 1 mino sim ./bad.lua --games 8 --threads 4
    has "$err" boom
}

run_tests
