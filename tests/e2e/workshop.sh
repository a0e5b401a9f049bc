#!/usr/bin/env bash
# Live reload, the inspector and the viewer, with real keys and real files.
# shellcheck source=tests/support/e2e.bash
source "$(dirname "$0")/../support/e2e.bash"
# shellcheck source=tests/support/window.bash
source "$ROOT/tests/support/window.bash"

# rules NAME [MORE]: a game that waits for its keys, and prints each lock.
rules() {
    echo "return { extends = 'guideline', name = '$1', gravity = '0G', ${2:-}"
    echo "  on = { lock = function(game) print('locked ' .. game.locked) end } }"
}

await_lock() { eventually grep -q "locked $1" .window-errors; }

test_saves_reach_the_game_and_its_replay() {
    rules One >my.lua
    open_window play my.lua --queue IOO
    await_title One
    press space
    await_lock 1

    rules Two >my.lua
    await_title Two
    rules Three 'board = { width = 6 },' >draft
    mv draft my.lua
    await_title Three
    echo 'return {' >my.lua
    mv my.lua my.lua~
    rules Four 'board = { width = 6 },' | iconv -t UTF-16 >my.lua
    await_title Four
    close_window TERM

    rm my.lua
    same "$(mino replay "$(replays)" --json | jq -c .board)" '["...III"]'
    same "$(jq -c '[.rules[] | .stack]' "$(replays)")" '["my","my","my","my"]'
}

test_the_inspector_saves_a_test_that_passes_and_can_fail() {
    mkdir 'my mods'
    rules One >'my mods/my.lua'
    open_window play 'my mods/my.lua' --queue OTI
    await_title One
    press F3 space
    await_lock 1
    press F4
    xdotool mousemove --window "$window" 200 600 click 1
    press x Left Left Left Left z space F9
    eventually test -e 'my mods/piece_test.lua'
    close_window TERM

    has "$(<'my mods/piece_test.lua')" 'queue = "TI' '#'
    exits 0 mino test 'my mods'
    rules One 'kicks = { { 0, 0 } },' >'my mods/my.lua'
    exits 1 mino test 'my mods'
}

test_a_replay_is_watched_and_taken_over() {
    rules One >my.lua
    mino run my.lua --queue IOT --inputs 'drop wait 100000 drop' --record game.json >/dev/null
    rm my.lua
    open_window replay game.json
    await_title 'Replay of One'
    press End Prior Return
    await_title 'Paused - One'
    press Return Left Left Left Left space
    await_lock 2
    close_window TERM
    same "$(mino replay "$(replays)" --json | jq -c .board)" '["OO........","OO.IIII..."]'
}

test_a_game_chosen_in_the_menu_prints_too() {
    mkdir -p "$XDG_DATA_HOME/mino"
    echo "return { on = { start = function() print('hello') end } }" >"$XDG_DATA_HOME/mino/zz.lua"
    open_window play
    press Escape Down Down Return End Return
    eventually grep -qx hello .window-errors
    close_window
}

test_watching_needs_a_display() {
    mino run --inputs drop --record game.json >/dev/null
    exits 1 env -u DISPLAY "$MINO" replay game.json
    has "$err" --verify
}

run_tests
