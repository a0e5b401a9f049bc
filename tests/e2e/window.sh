#!/usr/bin/env bash
# The window under Xvfb, with real keys.
# shellcheck disable=SC2031 # each test runs in the subshell that sets its XDG folders
# shellcheck source=tests/support/e2e.bash
. "$(dirname "$0")/../support/e2e.bash"
# shellcheck source=tests/support/window.bash
. "$ROOT/tests/support/window.bash"

# add_mod NAME TABLE
add_mod() {
    mkdir -p "$XDG_DATA_HOME/mino"
    echo "return $2" >"$XDG_DATA_HOME/mino/$1.lua"
}

# Sets $left, $top and $width to those of the box around the window's magenta pixels.
find_magenta() {
    screenshot shot.ppm
    read -r width _ left top < <(convert shot.ppm -fuzz 20% -fill black +opaque '#ff00ff' \
        -format '%@\n' info: | tr 'x+' '  ')
    ((width > 0))
}

magenta_is_low() { find_magenta && ((top > 600)); }

test_real_keys_stack_a_piece_that_shows_in_a_screenshot() {
    add_mod pink '{ ghost = false, gravity = "100s", pieces = { O = { color = "#ff00ff" } } }'
    open_window play default+pink --queue OIIIIIIII
    find_magenta
    ((top < 200)) || fail "the piece starts at y = $top"
    local start=$left cell=$(((width + 1) / 2))
    press Left Left space
    eventually magenta_is_low
    same $(((start - left + cell / 2) / cell)) 2
    close_window
    same "$(mino replay "$(replays)" --verify --json | jq -c .board)" '["..OO......","..OO......"]'
}

test_from_the_library_to_a_record_and_a_verified_replay() {
    add_mod zz-tiny '{ name = "Tiny", board = { height = 4 }, on = { lock = function(game)
        game.score = game.score + 7 end } }'
    open_window
    await_title Home
    press End Left Left Left Left Left Return
    await_title "All games"
    press End Return
    await_title Tiny
    press space space space space space space space space
    await_title "Game over"
    local replay score
    replay=$(replays)
    score=$(mino replay "$replay" --verify --json | jq 'select(.over) | .score')
    ((score >= 7))
    has "$(cat "$XDG_DATA_HOME/mino/records.json")" zz-tiny "\"score\": $score" "${replay##*/}"
    press Escape Down Down Down Down Return
    await_title Records
    press Return
    await_title "Replay of"
    close_window
}


test_a_game_key_starts_the_default_game_and_does_nothing_else() {
    open_window play
    title_has Ready
    press space
    eventually title_is Mino
    press Escape
    await_title Menu
    close_window
    same "$(replays | xargs -r "$MINO" replay --verify --json | jq -s 'map(.locked) | add // 0')" 0
}

test_a_signal_saves_the_game_under_way() {
    local signal
    add_mod pink '{ ghost = false, pieces = { O = { color = "#ff00ff" } } }'
    for signal in TERM INT; do
        open_window play default+pink --queue OIIIIIIII
        press space
        eventually magenta_is_low
        close_window "$signal"
        same "$(mino replay "$(replays)" --verify --json | jq -c '[.locked, .over]')" '[1,false]'
        rm "$(replays)"
    done
}

test_losing_the_display_saves_the_game_under_way() {
    open_display
    local server=$!
    add_mod pink '{ ghost = false, pieces = { O = { color = "#ff00ff" } } }'
    ASAN_OPTIONS=detect_leaks=0 open_window play default+pink --queue OIIIIIIII
    press space
    eventually magenta_is_low
    kill "$server"
    wait "$pid" || true
    same "$(mino replay "$(replays)" --verify --json | jq .locked)" 1
}

test_two_windows_share_the_keys_and_the_records() {
    open_window play default --set board.height=4
    local first=$window first_pid=$pid
    open_window play default --set board.height=4
    press space space space space space space space space
    await_title "Game over"
    local second_pid=$pid
    window=$first pid=$first_pid
    await_title Paused
    xdotool windowfocus --sync "$window"
    press Return space space space space space space space space
    await_title "Game over"
    close_window
    pid=$second_pid close_window
    same "$(jq '[.. | .replay? | strings] | unique | length' "$XDG_DATA_HOME/mino/records.json")" 2
    same "$(jq '.games | length' "$XDG_DATA_HOME"/mino/progress/*.json)" 2
}

test_a_disk_that_takes_nothing_is_reported_and_the_game_goes_on() {
    touch file
    export XDG_DATA_HOME=$PWD/file XDG_STATE_HOME=$PWD/file
    open_window play default --set board.height=4
    press space space space space space space space space
    await_title "Game over"
    has "$(<.window-errors)" "The replay was not saved" "The record was not saved"
    press r
    eventually title_is Mino
    close_window
}

# ready_picture ARGUMENTS...: a checksum of what the window shows before the game starts.
ready_picture() {
    open_window play --seed 1 "$@"
    screenshot shot.ppm
    close_window
    picture=$(cksum <shot.ppm)
}

bind_ccw() {
    mkdir -p "$XDG_CONFIG_HOME/mino"
    echo "{\"format\": \"mino settings\", \"version\": 1, \"keys\": {\"ccw\": [\"$1\"]}}" \
        >"$XDG_CONFIG_HOME/mino/settings.json"
}

# The key in QWERTY's Z place has a W on it in AZERTY.
test_azerty_shows_its_own_key_names() {
    bind_ccw W
    ready_picture
    local shows_w=$picture
    bind_ccw Z
    ready_picture
    [[ $picture != "$shows_w" ]] || fail "the key's name is not on the screen"
    setxkbmap fr
    ready_picture
    same "$picture" "$shows_w"
}

# A font without these characters would draw both names as the same two boxes.
test_japanese_names_are_drawn() {
    [[ $(fc-list :lang=ja) ]] || fail "this test needs a Japanese font, such as Noto Sans CJK"
    add_mod one '{ name = "落下" }'
    add_mod two '{ name = "回転" }'
    ready_picture default+one
    local first=$picture
    ready_picture default+two
    [[ $picture != "$first" ]] || fail "two names look the same"
}

# SDL's disk driver writes to a file what would have been heard.
test_a_drop_makes_a_sound_and_no_audio_device_is_no_error() {
    SDL_AUDIODRIVER=disk SDL_DISKAUDIOFILE=sound.raw open_window play default
    eventually test -s sound.raw
    silent
    press space
    eventually sounded
    close_window

    rm .window-errors
    SDL_AUDIODRIVER=alsa AUDIODEV=nosuch open_window play default
    press space Escape
    await_title Menu
    close_window
    same "$(<.window-errors)" ""
}

silent() { same "$(tr -d '\0' <sound.raw | wc -c)" 0; }
sounded() { ! silent; }

clipboard_has() { has "$(xclip -o -selection clipboard)" "$1"; }

test_a_position_is_copied_and_pasted_as_a_fumen() {
    echo "LLL....OO." >board.txt
    open_window play guideline --board board.txt --queue TIZSJO
    press ctrl+c
    eventually clipboard_has v115@
    xclip -o -selection clipboard >copied
    close_window
    rm -rf "$XDG_DATA_HOME"

    xclip -quiet -selection clipboard copied 2>/dev/null &
    eventually clipboard_has v115@
    open_window play guideline
    press ctrl+v
    await_title Ready
    press Return space
    eventually copies_another
    close_window
    has "$(replays | xargs -n1 "$MINO" replay --verify --json | jq -c '[.piece, .board]')" \
        '["I",["....T.....","LLLTTT.OO."]]'
}

test_shortcuts_work_on_a_russian_layout() {
    open_display
    setxkbmap ru
    open_window play guideline
    press 37+54 # the key codes of Ctrl, and of the key that is C in the US
    eventually clipboard_has v115@
    close_window
}

test_the_window_outlives_a_limit_on_file_size() {
    open_display
    ulimit -S -f 1
    open_window play guideline
    press space space
    eventually copies_a_board
    close_window
    has "$(<.window-errors)" "cannot save: File too large"
    same "$(replays)" ""
}

copies_a_board() { press ctrl+c && clipboard_has v115@ && ! clipboard_has v115@vh; }

copies_another() { press ctrl+c && clipboard_has v115@ && ! clipboard_has "$(<copied)"; }

test_a_bot_plays_a_game_that_sets_no_record_and_replays_without_it() {
    open_window play guideline+marathon --set options.lines=1 --bot dellacherie --hands 60
    await_title Complete
    close_window
    same "$(mino replay "$(replays)" --verify --json | jq '.lines > 0')" true
    [[ ! -e $XDG_DATA_HOME/mino/records.json ]]
}

test_the_window_answers_while_an_outside_bot_is_silent() {
    open_window play guideline --bot 'tbp:echo $$ >bot.pid; exec sleep 100'
    eventually test -s bot.pid
    press Escape
    await_title Menu
    close_window
    exits 1 kill -0 "$(<bot.pid)"
}

test_without_a_display_it_points_to_run() {
    unset DISPLAY XDG_RUNTIME_DIR
    exits 1 mino
    has "$err" "no display" "mino run"
    same "$out" ""
}

test_a_wrong_command_line_is_reported_before_a_window_is_needed() {
    unset DISPLAY XDG_RUNTIME_DIR
    exits 1 mino play nosuch
    has "$err" nosuch
    exits 2 mino play default --hands 6
    has "$err" --bot
}

run_tests
