#!/usr/bin/env bash
# Links in the real window: from the command line, from the menu, and by Ctrl+V.
# shellcheck source=tests/support/e2e.bash
source "$(dirname "$0")/../support/e2e.bash"
# shellcheck source=tests/support/window.bash
source "$ROOT/tests/support/window.bash"

clipboard() { xclip -o -selection clipboard; }
clipboard_has() { has "$(clipboard)" "$1"; }

paste_text() {
    xclip -quiet -selection clipboard <<<"$1" 2>/dev/null &
    eventually clipboard_has "$1"
    press ctrl+v
}

test_a_visitor_plays_edits_and_shares_on() {
    echo 'return { extends = "guideline", name = "Narrow", board = { width = 6 } }' >mod.lua
    local link folder
    link=$(mino link mod.lua)
    rm mod.lua
    MINO_SITE=https://example.org/ open_window play "$link"
    await_title 'Ready - Narrow'
    folder=$(mino link "$link" --json | jq -r .folder)
    sed -i s/Narrow/Edited/ "$folder/mod.lua"
    await_title Edited
    press Escape End Up Up Return Return
    eventually clipboard_has 'https://example.org/#mino1='
    has "$(mino show "$(mino link "$(clipboard)" --json | jq -r .rules)")" Edited

    paste_text "${link:0:60}"
    eventually grep -q 'Not pasted: the link is cut short' .window-errors
    paste_text "Try <$link>."
    await_title 'Ready - Narrow'
    grep -q Edited "$folder/mod.lua"
    paste_text "$(<"$ROOT/tests/fixtures/link-v1-replay.txt")"
    await_title 'Replay of'
    close_window TERM
}

run_tests
