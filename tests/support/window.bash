# Drives the real window on a display of the test's own. Source it after e2e.bash.

export SDL_RENDER_DRIVER=software SDL_FRAMEBUFFER_ACCELERATION=0 SDL_AUDIODRIVER=dummy
export DBUS_SESSION_BUS_ADDRESS=disabled: # SDL would look for the desktop's, and libdbus leak
export LANGUAGE=en
unset WAYLAND_DISPLAY SDL_VIDEODRIVER

# eventually COMMAND...: tries until it succeeds, for 30 s at most.
eventually() {
    local deadline=$((SECONDS + 30))
    until "$@" 2>/dev/null; do
        ((SECONDS < deadline)) || { "$@" || fail "never happened: $*"; } || return
        sleep 0.03
    done
}

# Everything that the test has started ends with it.
open_display() {
    trap 'kill $(jobs -p) 2>/dev/null || true; wait' EXIT
    Xvfb -displayfd 3 -screen 0 900x740x24 -nolisten tcp -noreset 3>.display 2>/dev/null &
    eventually grep -q . .display
    DISPLAY=:$(<.display)
    export DISPLAY
}

find_window() { window=$(xdotool search --all --pid "$pid" --name 'Mino$'); }

# open_window ARGUMENTS...: sets $pid and $window, and gives the window the focus.
open_window() {
    [[ -e .display ]] || open_display
    "$MINO" "$@" 2>>.window-errors &
    pid=$!
    eventually find_window
    xdotool windowfocus --sync "$window"
}

# close_window [SIGNAL]
close_window() {
    kill -"${1:-TERM}" "$pid"
    wait "$pid" || fail "the window ended with status $?: $(<.window-errors)"
}

title_is() { same "$(xdotool getwindowname "$window")" "$1"; }
title_has() { has "$(xdotool getwindowname "$window")" "$1"; }
await_title() { eventually title_has "$1"; }

press() { xdotool key --delay 30 "$@"; }

screenshot() { import -silent -window "$window" "$1"; }

replays() { find "$XDG_DATA_HOME" "$XDG_STATE_HOME" -path '*/replays/*' -type f 2>/dev/null || true; }
