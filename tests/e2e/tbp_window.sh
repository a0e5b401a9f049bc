#!/usr/bin/env bash
# Outside bots in the window.
# shellcheck source=tests/support/e2e.bash
source "$(dirname "$0")/../support/e2e.bash"
# shellcheck source=tests/support/window.bash
source "$ROOT/tests/support/window.bash"
# shellcheck source=tests/support/tbp.bash
source "$ROOT/tests/support/tbp.bash"

test_the_window_closes_while_the_bot_stalls() {
    BREED=1 open_window play guideline --queue IOT --bot "$MOCK stall"
    eventually test -e stalled
    close_window INT
    all_gone
    same "$(mino replay "$(replays)" --json | jq -c .board)" '["....OO....","IIIIOO...."]'
}

test_the_window_outlives_a_bot_that_crashes() {
    BREED=1 open_window play guideline --bot "$MOCK crash"
    eventually all_gone
    same "$(grep -c '"play"' heard)" 2
    press Escape
    await_title Menu
    close_window
}

test_the_bot_is_stopped_when_the_game_ends() {
    echo 'return { on = { lock = function(game) game:win() end } }' >short.lua
    open_window play guideline+./short.lua --bot "$MOCK"
    await_title Complete
    eventually all_gone
    close_window
}

run_tests
