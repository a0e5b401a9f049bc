#!/usr/bin/env bash
# From the home screen to a result, and back another day, with real keys.
# shellcheck disable=SC2119 # these windows have no arguments
# shellcheck source=tests/support/e2e.bash
. "$(dirname "$0")/../support/e2e.bash"
# shellcheck source=tests/support/window.bash
. "$ROOT/tests/support/window.bash"

drop() {
    local i
    for ((i = 0; i < $1; i++)); do xdotool key --delay 20 space; done
}

size() { xdotool getwindowgeometry --shell "$window" | grep -E 'WIDTH|HEIGHT' | xargs; }
size_is() { same "$(size)" "$1"; }

# The player's own `guideline` goes before the shipped one. In this, each drop clears four lines.
test_40_lines_from_the_home_screen_to_its_results_and_records() {
    mkdir -p "$XDG_DATA_HOME/mino"
    printf '%s' 'return { kind = "rules", extends = "guideline", name = "Tube", board = { width = 1 },
        pieces = { I = { shape = "#\n#\n#\n#" } }, deal = function() return "I" end }' \
        >"$XDG_DATA_HOME/mino/guideline.lua"
    open_window
    await_title Home
    press 1
    await_title "40 Lines"
    eventually drops_to Complete
    press Up Return
    await_title Records
    close_window
    same "$(mino replay "$(replays)" --verify --json | jq .lines)" 40
    same "$(jq -c '.tables[] | [.rules, .race, .best[0].won]' "$XDG_DATA_HOME/mino/records.json")" \
        '["guideline+40-lines",true,true]'
    same "$(jq -c '[.games[].lines]' "$XDG_DATA_HOME"/mino/progress/*.json)" '[40]'
}

drops_to() { title_has "$1" || { drop 2 && false; }; }

test_the_next_window_has_the_same_size_and_continues_the_game() {
    open_window
    await_title Home
    xdotool windowsize "$window" 500 700
    press Return
    eventually title_is Mino
    press Left Left Left space Escape
    await_title Menu
    press Escape
    eventually title_is Mino
    close_window
    local first
    first=$(replays)

    open_window
    eventually size_is "WIDTH=500 HEIGHT=700"
    press c
    await_title Paused
    press Return
    eventually drops_to "Game over"
    close_window
    local second bottom='.board[-1][0:3]'
    second=$(replays | grep -vF "$first")
    same "$(jq .seed "$second")" "$(jq .seed "$first")"
    same "$(mino replay "$second" --verify --json | jq "$bottom")" \
        "$(mino replay "$first" --verify --json | jq "$bottom")"
    same "$(jq .unfinished "$XDG_DATA_HOME/mino/bookmarks.json")" null
}

run_tests
