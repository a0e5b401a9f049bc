#!/usr/bin/env bash
# mino run --record, and mino replay --verify.
# shellcheck source=tests/support/e2e.bash
source "$(dirname "$0")/../support/e2e.bash"

MOVES='left cw drop hold +right wait 20 -right drop wait 90 ccw drop'

record() { mino run "${@:-guideline}" --inputs "$MOVES" --record game.json >/dev/null; }

# refused FILTER PART: the replay, changed by jq, is refused with a message that has PART.
refused() {
    jq "$1" game.json >changed.json
    exits 1 mino replay changed.json --verify
    has "$err" changed.json "$2"
}

test_verify_prints_what_run_printed() {
    local rules
    echo '##..######' >board.txt
    for rules in default guideline nes tgm+big; do
        local run=(run "$rules" --seed 9 --queue OT --set lock.delay=5 --inputs "$MOVES")
        [[ $rules == guideline ]] && run+=(--board board.txt)
        exits 0 mino "${run[@]}" --record game.json
        same "$(mino "${run[@]}")" "$out"
        same "$(mino replay game.json --verify)" "$out"
        same "$(mino replay game.json --verify --json)" "$(mino "${run[@]}" --json)"
    done
}

test_a_replay_needs_no_scripts_and_names_no_folder() {
    mkdir -p 'my mods/parts' "$XDG_DATA_HOME/mino" nothing
    echo 'return 77' >'my mods/parts/bonus.lua'
    echo 'return { board = { width = 7 } }' >"$XDG_DATA_HOME/mino/seven.lua"
    cat >'my mods/点数.lua' <<'LUA'
local bonus = require "parts.bonus"
return { extends = "guideline", on = { lock = function(game) game.score = bonus end } }
LUA
    record "$PWD/my mods/点数.lua+seven"
    rm -r 'my mods' "$XDG_DATA_HOME"
    same "$(MINO_SCRIPTS=nothing mino replay game.json --json | jq -c '[.score, (.board[0] | length)]')" '[77,7]'
    same "$(jq -r .summary.rules game.json)" 点数+seven
    lacks "$(<game.json)" "$(dirname "$PWD")"
    lacks "$(<game.json)" "$ROOT"
}

test_every_bit_of_the_seed_survives_other_programs() {
    record guideline --seed 9223372036854775807
    jq . game.json | sed 's/$/\r/' >pretty.json
    same "$(jq -r .seed pretty.json)" 9223372036854775807
    exits 0 mino replay pretty.json --verify
}

test_the_first_tick_that_differs_is_named() {
    mino run guideline --queue TTT --inputs 'wait 4 left wait 36 cw drop' --record game.json >/dev/null
    refused '.events |= map(.[1] |= sub("cw"; "ccw"))' 'at tick 42'
    refused '.events |= map(if .[0] == 5 then .[0] = 9 else . end)' 'at tick 5'
    refused '.events |= [[3, "+right"], [3, "-right"]] + .' 'at tick 3'
    refused '.rules[0].sets = ["gravity=20 ticks"]' 'at tick 0, in what is not on screen'
    refused '.rules[0].sets = ["gravity=20 ticks"] | del(.marks)' 'at tick 20'
    refused '.rules[0].sets = ["gravity=20 ticks"] | .marks.method = 0' 'at tick 20'
    refused '.marks.ticks = 5' 'damaged: "marks"'
    refused '.seed = "1"' 'at tick 0'
}

test_a_drift_in_a_scripts_variable_shows_at_once() {
    echo 'local n = { 0 } return { on = { tick = function(game)
        if game.tick == 50 then n[1] = 7 end
        if game.tick == 500 then game.score = n[1] + math.random(9) end end } }' >count.lua
    mino run count.lua --inputs 'wait 600' --record game.json >/dev/null
    refused '.scripts[].text |= sub("= 7 end"; "= 8 end")' 'at tick 50, in what is not on screen'
    refused '.scripts[].text |= sub("= 7 end"; "= 7 math.random() end")' 'at tick 50, in what'
}

test_a_replay_of_a_failure_shows_the_failure() {
    printf 'return { on = { turn = function()\nerror("oops") end } }' >bad.lua
    exits 1 mino run bad.lua --inputs 'left cw' --record game.json
    exits 1 mino replay game.json --verify
    has "$err" bad.lua:2 oops
    lacks "$err" differs
}

test_a_replay_that_misstates_its_game_does_not_verify() {
    record
    local key
    for key in score lines locked level seconds; do
        refused ".summary.$key += 1" "summary.$key is"
    done
    refused '.summary.won = true' summary.won
    refused '.summary.over = true' summary.over
    refused '.summary.rules = "tgm"' summary.rules
    refused '.events = [[1, "paint", 10, 0, true]] + .events' 'tick 1 lies off the board'
    refused '.events = [[1, "paint", 0, -1, "T"]] + .events' 'off the board'
    refused '.events = [[1, "place", "T", "0", 8, 0]] + .events' 'off the board'
}

test_a_damaged_replay_is_refused() {
    record
    head -c 3000 game.json >short.json
    exits 1 mino replay short.json --verify
    has "$err" short.json damaged
    exits 1 mino replay missing.json --verify
    has "$err" missing.json
    refused '.version = 3' 'a newer Mino'
    refused '.rules[0].edition = 99' 'a newer Mino'
    refused 'del(.rules[0].edition)' edition
    refused '.format = "mino records"' 'not a mino replay'
    refused '.seed = "18446744073709551616"' seed
    refused '.summary.ticks = 2000000000' 'longer than the limit'
    refused '.checksums = []' checksums
    refused '.checksums += [0, 0]' checksums
    refused '.events |= reverse' event
    refused '.events[0] = [0, "+left"]' 'event 1'
    refused '.events[0] = [1, "+jump"]' 'event 1'
    refused '.events[0] = [1, "next", "Q"]' 'event 1'
    refused '.events[0] = [1, "place", "T", "0", 99999, 0]' 'event 1'
    refused '.events[0] = [1, "reload"]' rules
    refused '.rules[0].files[0] = 999' scripts
    refused '.rules[0].links[0][2] = 999' links
    refused '.rules[0].stack = "/a/path"' rules
    refused '.board = "?"' board
}

test_any_key_may_be_missing_or_wrong() {
    local key value
    record
    for key in summary seed untimed rules scripts events checksums 'rules[0].'{stack,sets,files,links}; do
        for value in null '[[]]'; do
            refused ".$key = $value" damaged
        done
    done
}

test_a_strangers_scripts_stay_in_the_sandbox() {
    echo 'return { name = "from the disk" }' >other.lua
    record
    refused '.scripts[0].text = "while true do end"' limit
    refused '.scripts[0].text = "return { extends = \"./other.lua\" }"' other.lua
    refused '.scripts[0] = {name: "\u001b[2J", text: "error(\"\\27[2J\")"}' '[2J'
    lacks "$err" $'\e'
}

test_a_replay_that_cannot_be_written_is_reported() {
    touch file
    exits 1 mino run --inputs drop --record file/game.json
    has "$err" 'file/game.json: cannot save'
}

# The fixtures are never made again: they stand for the files that players have kept.
test_replays_of_every_version_still_verify() {
    local replay
    for replay in "$ROOT"/tests/fixtures/replay-*.json; do
        exits 0 mino replay "$replay" --json
        same "$(jq -c '[.tick, .score, .lines, .locked, .over]' <<<"$out")" \
            "$(jq -c '.summary | [.ticks, .score, .lines, .locked, .over]' "$replay")"
    done
}

run_tests
