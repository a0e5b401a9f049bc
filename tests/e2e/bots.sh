#!/usr/bin/env bash
# How bots play, seen through `mino sim`.
# shellcheck source=tests/support/e2e.bash
source "$(dirname "$0")/../support/e2e.bash"

# figure FILTER SIM-ARGUMENTS...: a part of the first variant's results.
figure() { mino sim "${@:2}" --json 2>/dev/null | jq -c ".variants[0] | $1"; }

test_bcts_reproduces_the_paper() {
    local games=400
    [[ -z ${SANITIZE:-} ]] || games=40
    same "$(figure '.lines.ci95[0] < 3800 and 3800 < .lines.ci95[1] and .capped == 0' \
        research --set board.height=10 --bot bcts --moves drop --games $games)" true
}

test_bots_play_every_shipped_file() {
    local file name stacks=() hands
    for file in "$ROOT"/scripts/{rules,mods}/*.lua; do
        name=$(basename "$file" .lua)
        [[ $file == */rules/* ]] || name=guideline+$name
        [[ $name == *morph ]] || stacks+=("$name")
    done
    for hands in --seed=1 --hands=8; do
        mino sim "${stacks[@]}" --games 1 --pieces 25 $hands --json >all.json
        same "$(jq -c '[.variants[] | select(.endings | .capped or .won | not) | .rules]' all.json)" '[]'
        same "$(jq -c '[.variants[] | select(.lines.mean == 0) | .rules]' all.json)" '["instant","sketch","guideline+openers"]'
        same "$(figure .capped morph --games 1 --pieces 3 $hands)" 1
    done
}

test_bots_play_boards_of_any_size() {
    local hands
    for hands in --seed=1 --hands=30; do
        same "$(figure '.capped == 1 and .lines.mean >= 1' guideline --set board.width=64 \
            --set board.height=256 --set board.hidden=64 --games 1 --pieces 60 $hands)" true
        same "$(figure '.endings | keys' guideline --set board.width=4 --set board.height=1 \
            --games 2 $hands)" '["lost"]'
    done
}

test_big_pieces_are_played_as_well_as_small_ones() {
    same "$(figure .capped guideline+big --games 4 --pieces 600)" 4
}

test_a_game_ends_where_pieces_may_overlap() {
    local moves
    for moves in --moves=all --moves=drop --hands=10; do
        same "$(figure '.endings | keys' nes --set clear=false --games 2 $moves)" '["lost"]'
        same "$(figure '.endings | keys' sketch --games 2 $moves)" '["lost"]'
    done
}

test_a_bot_avoids_the_top_while_it_can() {
    echo 'return { weights = { landing_height = 1 } }' >tower.lua
    local small=(--set board.width=4 --set board.height=4 --set clear=false)
    same "$(figure .pieces.mean research "${small[@]}" --bot tower.lua --moves drop \
        --queue OOOOOO --games 1)" 5
}

test_a_bot_avoids_what_a_script_punishes() {
    echo 'return { on = { lock = function(game, event)
        if event.piece.orientation ~= "0" then game:lose("turned") end end } }' >flat.lua
    same "$(figure '[.capped, .pieces.mean]' research+flat.lua --games 3 --pieces 12)" '[3,12]'
}

test_a_bot_uses_hold_even_without_a_preview() {
    local preview
    for preview in 0 1; do
        mino sim guideline --set preview=$preview --set board.width=5 --games 20 --pieces 300 \
            --sweep actions.hold=false,true --json >hold.json
        same "$(jq '.variants[1].difference.pieces.ci95[0] > 0' hold.json)" true
    done
}

test_only_all_moves_tuck() {
    printf '%s\n' '#.........' '....######' '....######' >board.txt
    echo 'return { evaluate = function(move) return -move.left - 10 * move.bottom end }' >left.lua
    same "$(figure .lines.mean research --board board.txt --queue OO --pieces 2 --games 1 \
        --bot left.lua)" 2
    same "$(figure .lines.mean research --board board.txt --queue OO --pieces 2 --games 1 \
        --bot left.lua --moves drop)" 0
}

test_short_lock_delays_are_harder_for_hands() {
    mino sim guideline+20g --hands 6 --sweep lock.delay=30,5 --games 5 --pieces 100 --json >d.json
    same "$(jq '.variants[1].difference.pieces.ci95[1] < -50' d.json)" true
}

test_a_slow_reaction_is_harder() {
    same "$(figure .capped guideline+20g --hands 10 --reaction 200ms --games 2 --pieces 60)" 2
    same "$(figure .capped guideline+20g --hands 10 --reaction 31 --games 2 --pieces 60)" 0
}

test_a_game_that_cannot_go_on_is_abandoned() {
    exits 1 mino sim --set gravity=0G --set 'actions={drop=false,down=false}' --hands 5 --games 1
    has "$out" abandoned
    has "$err" 'no piece was fixed in an hour of play'
}

test_a_recorded_game_replays_without_the_bot() {
    cp "$ROOT/scripts/bots/bcts.lua" own.lua
    local score
    score=$(figure .score.mean guideline+20g --bot own.lua --hands 7 --games 1 --pieces 40 \
        --record game.json)
    same "$(figure .score.mean guideline+20g --bot own.lua --hands 7 --games 1 --pieces 40)" "$score"
    rm own.lua
    same "$(mino replay game.json --verify --json | jq -c '[.locked, .score]')" "[40,$score]"

    mino sim nes tgm --games 2 --seed 8 --pieces 5 --record games >/dev/null
    same "$(echo games/*)" "$(echo games/variant-{1,2}-seed-{8,9}.json)"
    mino replay games/variant-2-seed-9.json --verify
}

test_a_function_can_say_what_weights_do() {
    cat >own.lua <<'LUA'
return {
  weights = { holes = -4, wells = -1 },
  evaluate = function(move)
    local total = 0
    for _, height in ipairs(move.heights) do total = total + height end
    assert(total == move.total_height and #move.rows == move.height)
    return move.value - move.landing_height + move.eroded_cells - move.row_transitions
      - move.column_transitions
  end,
}
LUA
    local game=(guideline --set board.width=6 --games 2 --pieces 100)
    same "$(figure . "${game[@]}" --bot own.lua)" "$(figure . "${game[@]}")"
}

# shellcheck disable=SC2031 # each test has a subshell to itself
test_bots_are_found_by_name_in_the_users_folder() {
    mkdir -p "$XDG_DATA_HOME/mino/bots"
    printf '\xef\xbb\xbfreturn {\r\n weights = { landing_height = 1 } }\r\n' \
        >"$XDG_DATA_HOME/mino/bots/tower.lua"
    same "$(figure .capped --bot tower --games 1 --pieces 200)" 0
}

test_a_bot_avoids_an_ending_that_a_script_counts_toward() {
    local hook hands
    # The third flat I loses, whichever hook counts them.
    for hook in 'on = { lock = count }' 'score = count'; do
        echo 'local flat = 0
            local function count(game, event)
              local piece = event.piece
              local lies = piece.orientation == "0" or piece.orientation == "2"
              if piece.name == "I" and lies then flat = flat + 1 end
              game.stats.flat = flat
              if flat == 3 then game:lose() end
            end
            return { extends = "guideline", '"$hook }" >flat.lua
        for hands in '' --hands=20; do
            mino sim flat.lua $hands --games 1 --pieces 150 --record game.json >/dev/null
            same "$(mino replay game.json --json | jq -c '[.locked, .stats.flat]')" '[150,2]'
        done
    done
}

test_the_search_turns_by_the_games_own_variables() {
    # Without turns, as this rule is until it has seen a spawn, no bot lasts.
    echo 'local on = false
        return { extends = "guideline", on = { spawn = function() on = true end },
          turn = function(_, event) return on and event.piece:kick() end }' >late.lua
    same "$(figure .capped late.lua --games 1 --pieces 150)" 1
}

test_hands_follow_a_count_that_their_own_moves_change() {
    # A third turn of one piece loses. Tries that shared the count would all run into that.
    echo 'local turns = 0
        return { extends = "guideline", on = { spawn = function() turns = 0 end,
          turn = function(game) turns = turns + 1 if turns == 3 then game:lose() end end } }' >few.lua
    local game=(--hands 20 --games 2 --pieces 100)
    same "$(figure '[.capped, .lines.mean > 35]' few.lua "${game[@]}")" '[2,true]'
}

test_a_bot_does_not_foresee_chance() {
    # Half of all locks lose, by a draw that a bot with the real generator could dodge.
    echo 'return { extends = "guideline", on = { lock = function(game, event)
        for _ = 0, event.piece.x + 2 do math.random() end
        if math.random(2) == 1 then game:lose() end end } }' >coin.lua
    same "$(figure '.pieces.mean < 3' coin.lua --games 100 --pieces 50)" true
}

test_a_wrong_bot_file_is_explained() {
    refused() {
        printf '%b' "$1" >own.lua
        exits 1 mino sim --bot own.lua --games 1 --pieces 2
        has "$err" "${@:2}"
    }
    refused 'return {\nweights = {\nhole = 1 } }' 'own.lua:3' 'did you mean "holes"'
    refused 'return { weights = { holes = "x" } }' 'own.lua:1' 'expected a number'
    refused 'return { weights = { holes = 0/0 } }' 'NaN'
    refused 'return { weights = {}, evalute = print }' 'did you mean "evaluate"'
    refused 'return 4' 'a bot file returns'
    refused 'return {\nevaluate = function() end }' 'own.lua:2' 'to be a number' 'seed 0'
    refused 'return { evaluate = function() while true do end end }' 'own.lua:1'
    refused 'io.open("x", "w")' 'own.lua:1'
    exits 1 mino sim --bot nobody
    has "$err" 'no bot is named "nobody"'
}

test_what_a_bot_file_prints_is_shown() {
    echo 'print("loaded")
          return { evaluate = function(move) print(move.piece, move.left) return 0 end }' >own.lua
    exits 0 mino sim research --bot own.lua --queue O --games 1 --pieces 1
    same "$(head -3 <<<"$err" | xargs)" "loaded O 0 O 1"
    exits 0 mino sim research --bot own.lua --games 2 --pieces 1
    lacks "$err" loaded
    has "$err" "use --games 1"
    echo 'print("so far"); error("no further")' >own.lua
    exits 1 mino sim --bot own.lua
    has "$err" "so far" "no further"
}

test_rules_without_pieces_are_refused_and_spare_ones_have_no_drought() {
    exits 1 mino sim --set deal=false
    has "$err" 'deal no pieces'
    same "$(mino sim pairs --games 1 --pieces 5 --json 2>/dev/null |
        jq -c '.variants[0].droughts | keys')" '["pair"]'
}

run_tests
