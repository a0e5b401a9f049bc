#!/usr/bin/env bash
# Matches in the real window.
# shellcheck source=tests/support/e2e.bash
source "$(dirname "$0")/../support/e2e.bash"
# shellcheck source=tests/support/window.bash
source "$ROOT/tests/support/window.bash"

playing() { title_is "Guideline · Versus - Mino"; }

test_two_people_play_with_real_keys_and_the_replay_verifies() {
    printf '%s\n' '.#########' '.#########' '.#########' '.#########' '#########.' >board.txt
    open_window play guideline+versus --vs human --board board.txt --queue IOOOOOOOOOOOOO --lag 2 \
        --set countdown=0 --set options.garbage_delay=0 --set handling.das=600
    await_title Ready
    press Return
    eventually playing
    # Player 1 stands the I up at the wall, while player 2 holds it and moves the O.
    press f m a Right a period a a w
    sleep 0.3
    press Up Up Up Up Up Up Up Up Up Up Up Up
    await_title "Player 1 wins"
    press r
    eventually playing
    close_window TERM

    mino replay "$(replays | sort | xargs grep -l '"over":true')" --verify --json >state.json
    same "$(jq -c '[.seats[] | [.won, .lines, .hold, .stats.attack]]' state.json)" \
        '[[true,4,null,4],[false,0,"I",0]]'
    # The four rows that were sent lie under the five that were given.
    same "$(jq '[.seats[1].board[] | select(test("#"))] | length' state.json)" 9
}

test_a_wrong_match_is_refused_before_a_window_opens() {
    exits 2 mino play guideline+versus --vs human --vs human
    has "$err" "2 people at most"
    exits 2 mino play guideline+versus --first-to 3
    has "$err" "add a seat with --vs"
    exits 2 mino play guideline+versus --vs human --think 5
    has "$err" "--think is for a bot"
    exits 1 mino play guideline+versus --vs level99
    has "$err" level99
    exits 1 mino play guideline+versus --vs human --vs-rules nosuch
    has "$err" nosuch
}

run_tests
