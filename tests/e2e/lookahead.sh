#!/usr/bin/env bash
# The bot that looks ahead, what bot files can say and see, and `mino tune`.
# shellcheck source=tests/support/e2e.bash
source "$(dirname "$0")/../support/e2e.bash"

# figure FILTER SIM-ARGUMENTS...: a part of the first variant's results.
figure() { mino sim --bot lookahead "${@:2}" --json 2>/dev/null | jq -c ".variants[0] | $1"; }

# pays EXPRESSION: writes pay.lua, under which a lock scores just that.
pays() { echo "return { score = function(game, event) return $1 end }" >pay.lua; }

# share LINES SIM-ARGUMENTS...: whether four fifths of the lines come in clears of that size.
share() {
    figure "([.clears | to_entries[] | select(.key | startswith(\"$1\")).value.mean] | add) * $1
        >= 0.8 * .lines.mean and .capped == .games" "${@:2}" --games 1 --pieces 300 --think 4000
}

test_it_attacks_with_spins() {
    same "$(figure '.goal_per_piece.mean > 0.68 and .clears["2 full"].mean > 20' guideline+versus \
        --games 2 --pieces 400 --think 4000)" true
}

test_it_makes_the_clears_that_pay_on_any_width() {
    for lines in 2 4; do
        pays "event.lines == $lines and 100 or 0"
        for width in 7 10 18; do
            same "$lines $width $(share $lines guideline+./pay.lua --set board.width=$width)" "$lines $width true"
        done
    done
}

test_it_finds_the_slots_of_a_spin_that_it_was_never_told_of() {
    echo 'return { spin = function(_, event)
        local piece = event.piece
        local stuck = not (piece:fits(-1, 0) or piece:fits(1, 0) or piece:fits(0, 1))
        return stuck and piece.name == "S" and "wedge"
      end,
      score = function(_, event) return event.lines * (event.spin and 400 or 100) end }' >wedge.lua
    same "$(figure '.clears["2 wedge"].mean > 12 and .clears["2 full"] == null' guideline+./wedge.lua \
        --games 1 --pieces 300 --think 4000)" true
}

test_it_notices_when_the_pay_changes() {
    pays 'event.lines == (game.tick < 100 and 4 or 2) and 100 or 0'
    same "$(figure '.clears["4"].mean >= 4 and .clears["2"].mean >= 25' guideline+./pay.lua \
        --games 1 --pieces 250 --think 4000)" true
}

test_the_goal_can_be_any_named_value() {
    echo 'return { goal = "triples", on = { clear = function(game, event)
        game.stats.triples = (game.stats.triples or 0) + (event.lines == 3 and 1 or 0) end } }' >m.lua
    same "$(share 3 guideline+./m.lua)" true
}

test_a_longer_preview_brings_more() {
    mino sim guideline+versus --bot lookahead --think 2000 --games 3 --pieces 200 \
        --sweep preview=1,5 --json >out.json
    same "$(jq '[.variants[].stats.attack.mean] | .[1] > 1.15 * .[0]' out.json)" true
}

test_it_knows_nothing_past_the_preview() {
    local rest boards=()
    echo 'return { options = { rest = "I" }, preview = 2, actions = { hold = false },
      deal = function(game)
        local rest = game.options.rest
        return { "L", "J", "S", "Z", "O", "T", rest, rest, rest, rest }
      end }' >m.lua
    for rest in I O S; do
        mino sim guideline+./m.lua --set options.rest=$rest --bot lookahead --seed ${#boards[@]} \
            --games 1 --pieces 4 --record game.json >/dev/null
        boards+=("$(mino replay game.json --json | jq -c .board)")
    done
    same "${boards[1]} ${boards[2]}" "${boards[0]} ${boards[0]}"
}

test_it_answers_garbage_that_waits() {
    for _ in 1 2 3 4 5 6 7 8; do echo '#########.'; done >board.txt
    echo 'return { extends = "lookahead", weights = { wait = 0.1 } }' >patient.lua
    echo 'local garbage = require "mino.garbage"
      return { options = { rows = 0 },
        on = { start = { threat = function(game) garbage.add(game, game.options.rows) end } } }' >m.lua
    local flags=(guideline+versus+./m.lua --bot ./patient.lua --board board.txt --queue OIOLJO
        --games 1 --pieces 1)
    same "$(figure .lines.mean "${flags[@]}")" 0
    same "$(figure .lines.mean "${flags[@]}" --set options.rows=8)" 4
}

test_it_plays_every_rule_set_with_and_without_hands() {
    local file name
    for file in "$ROOT"/scripts/rules/*.lua; do
        name=$(basename "$file" .lua)
        same "$name $(figure .capped "$name" --think 600 --games 1 --pieces 12)" "$name 1"
        same "$name $(figure .capped "$name" --think 600 --games 1 --pieces 6 --hands 12)" "$name 1"
    done
    same "$(figure '.lines.mean > 10' guideline+big --think 2000 --games 1 --pieces 30)" true
}

test_results_do_not_depend_on_threads() {
    local flags=(guideline --think 1000 --games 5 --pieces 40)
    same "$(figure . "${flags[@]}" --threads 1)" "$(figure . "${flags[@]}" --threads 3)"
}

test_a_function_sees_the_queue_the_hold_the_spin_and_the_reward() {
    printf '%s\n' '####......' '###...####' '####.#####' >board.txt
    echo 'return { evaluate = function(move)
        if move.spin and move.lines == 2 then
          print(move.hold, move.held, table.concat(move.queue), move.spin, move.reward)
        end
        return move.reward
      end }' >greedy.lua
    exits 0 mino sim guideline --bot ./greedy.lua --board board.txt --queue OTSZLJ --games 1 \
        --pieces 1 --json
    has "$err" 'true O SZLJ full 1200'
    same "$(jq .variants[0].score.mean <<<"$out")" 1200
}

test_a_file_extends_a_bot_and_may_bring_hands() {
    echo 'return { extends = "lookahead", think = 300, hands = 6, reaction = "100ms" }' >own.lua
    mino sim guideline --bot ./own.lua --games 1 --pieces 20 --json >own.json
    same "$(jq -c '.variants[0] | [.ticks.mean, .score.mean]' own.json)" \
        "$(figure '[.ticks.mean, .score.mean]' guideline --think 300 --hands 6 --reaction 100ms \
            --games 1 --pieces 20)"
}

test_faults_in_a_bot_file_name_their_place() {
    local case
    for case in 'extends = "nobody"|extends: there is no bot "nobody"' \
        'extends = "./bad.lua"|goes round in a cycle' \
        'extends = "lookahead", think = 0|think: expected a whole number of positions' \
        'extends = "lookahead", weights = { hole = 1 }|did you mean "holes"' \
        'extends = "bcts", think = 9|no such feature for a bot that has `think`' \
        'extends = "bcts", reaction = 9|reaction: expected a time'; do
        echo "return { ${case%|*} }" >bad.lua
        exits 1 mino sim --bot ./bad.lua
        has "$err" .lua: "${case#*|}"
    done
}

TUNE=(tune pentomino --set board.width=5 --set board.height=10 --rounds 6 --games 12 --trials 200)

test_tuning_improves_a_bot_and_repeats() {
    echo 'return { weights = { landing_height = -0.2, holes = -1, bumpiness = 0.1 } }' >poor.lua
    exits 0 mino "${TUNE[@]}" --bot ./poor.lua --out tuned.lua --threads 2
    has "$err" 'round 6 of 6' '200 games on fresh seeds' 'the new weights are better'
    same "$(mino "${TUNE[@]}" --bot ./poor.lua --threads 1 --trials 2 2>/dev/null)" "$(<tuned.lua)"
    mino sim "${TUNE[@]:1:5}" --seed 5000 --sweep bot=./poor.lua,./tuned.lua --json >sim.json
    same "$(jq '.variants[1].pieces.ci95[0] > .variants[0].pieces.ci95[1]' sim.json)" true
}

test_tuning_keeps_what_a_bot_is_and_spares_other_files() {
    mino tune guideline --bot lookahead --think 60 --rounds 1 --games 1 --pieces 15 --trials 2 \
        --json --out tuned.lua >out.json
    same "$(jq -c '[.aim, .rounds, .games, (.weights | has("slot_pay"))]' out.json)" '["score",1,2,true]'
    same "$(mino sim --bot ./tuned.lua --games 1 --pieces 3 --json | jq .variants[0].think)" 60
    echo 'return {}' >mine.lua
    exits 2 mino tune --out mine.lua
    has "$err" 'mine.lua exists and is not a bot that `mino tune` wrote'
    exits 1 mino tune guideline --bot tbp:true
    has "$err" 'an outside bot has no weights'
}

test_tuning_says_when_it_cannot_do_what_was_asked() {
    local short=(--rounds 1 --games 1 --pieces 3 --trials 2)
    exits 0 mino tune guideline --set goal=atack "${short[@]}"
    has "$err" 'earned no atack, so it was tuned for lines'
    exits 0 mino tune guideline+sprint "${short[@]}"
    has "$err" 'depends on time' 'earned no win'
}

test_a_tuned_file_finds_the_function_that_it_extends() {
    local short=(--rounds 1 --games 1 --pieces 3 --trials 2)
    mkdir bots
    echo 'return { evaluate = function(move) return move.value end }' >bots/own.lua
    mino tune --bot bots/own.lua "${short[@]}" >piped.lua
    mino tune --bot bots/own.lua "${short[@]}" --out bots/beside.lua
    has "$(<piped.lua)" 'extends = "bots/own.lua"'
    exits 0 mino sim --sweep bot=piped,bots/beside.lua --games 1 --pieces 3
}

run_tests
