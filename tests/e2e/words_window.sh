# The real window in Japanese.
# shellcheck disable=SC2119 # with no arguments it opens on the home screen
# shellcheck source=tests/support/e2e.bash
source "$(dirname "$0")/../support/e2e.bash"
# shellcheck source=tests/support/window.bash
source "$ROOT/tests/support/window.bash"

# Read as UTF-8, whatever the locale.
title_has() { has "$(LC_ALL=C.UTF-8 xdotool getwindowname "$window")" "$1"; }
drops_to() { title_has "$1" || { press space && false; }; }

# play_from_home HOME RESULT: 40 Lines, under rules in which each drop clears four lines. Prints the
# replay without what the clock and the seed have decided.
play_from_home() {
    rm -rf "$XDG_DATA_HOME"
    mkdir -p "$XDG_DATA_HOME/mino"
    printf %s 'return { kind = "rules", extends = "guideline", name = "Tube", board = { width = 1 },
        pieces = { I = { shape = "#\n#\n#\n#" } }, deal = function() return "I" end, countdown = 0 }' \
        >"$XDG_DATA_HOME/mino/guideline.lua"
    open_window
    await_title "$1"
    press 1
    eventually drops_to "$2"
    close_window
    mino replay "$(replays)" --verify --json | jq -c '[.lines, .won, .reason, .board]'
    jq -c '[.rules, .summary.rules, .summary.lines, keys]' "$(replays)"
    jq -c '.tables[] | [.key, .rules, .sets]' "$XDG_DATA_HOME/mino/records.json"
}

test_from_the_home_screen_to_a_result_in_both_languages() {
    play_from_home Home 'Complete - Tube · 40 Lines' >english
    unset LANGUAGE LC_ALL LC_MESSAGES
    LANG=ja_JP.UTF-8 play_from_home ホーム 'クリア - Tube · 40ライン' >japanese
    has "$(<japanese)" '[40,true,"goal reached",'
    cmp english japanese
    same "$(grep -rl ライン "$XDG_DATA_HOME" "$XDG_CONFIG_HOME")" ''
}

test_without_a_font_it_is_in_english_and_names_a_package() {
    mkdir fonts
    ln -s "$(fc-match -f '%{file}' Inter)" fonts/
    echo "<fontconfig><dir>$PWD/fonts</dir><cachedir>$PWD/cache</cachedir></fontconfig>" >fonts.conf
    LANGUAGE=ja FONTCONFIG_FILE=$PWD/fonts.conf open_window
    await_title Home
    close_window
    has "$(<.window-errors)" 'No font can show Japanese' fonts-noto-cjk
}

test_the_command_line_is_the_same_in_any_language() {
    local run=(run guideline+versus --board - --queue I --inputs 'cw right right right right drop' --draw --json)
    local board=$'#########.\n#########.\n#########.\n#########.'
    same "$(LANGUAGE=ja LANG=ja_JP.UTF-8 mino "${run[@]}" --seed 1 <<<"$board")" \
        "$(mino "${run[@]}" --seed 1 <<<"$board")"
}

run_tests
