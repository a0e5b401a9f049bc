#!/usr/bin/env bash
# What Ctrl+V makes of the clipboard.
# shellcheck source=tests/support/e2e.bash
source "$(dirname "$0")/../support/e2e.bash"
# shellcheck source=tests/support/window.bash
source "$ROOT/tests/support/window.bash"

clipboard_is() { same "$(xclip -o -selection clipboard)" "$1"; }

paste_text() {
    xclip -quiet -selection clipboard <<<"$1" 2>/dev/null &
    eventually clipboard_is "$1"
    press ctrl+v
}

test_prose_is_explained_unless_it_holds_a_fumen() {
    open_window play guideline
    paste_text 'Dear all'
    eventually grep -q 'Not pasted: Ctrl+V takes a fumen' .window-errors
    eventually grep -q '"D" in column 1' .window-errors
    paste_text 'Dear all, try (v115@HhD8FeC8CeH8AeE8JeFLJ).'
    await_title Ready
    close_window TERM
}

run_tests
