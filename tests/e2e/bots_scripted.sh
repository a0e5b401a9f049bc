#!/usr/bin/env bash
# Bots and the lab under `allow`, buttons, resizes, and pieces with their own scale or colours.
# shellcheck source=tests/support/e2e.bash
source "$(dirname "$0")/../support/e2e.bash"
# shellcheck source=tests/support/tbp.bash
source "$ROOT/tests/support/tbp.bash"

# figure FILTER SIM-ARGUMENTS...: a part of the results of one game.
figure() { mino sim "${@:2}" --games 1 --json | jq -c ".variants[0] | $1"; }

# survives RULES PIECES FLAGS...
survives() { same "$(figure .capped "$1" --pieces "${@:2}")" 1; }

WAYS=(--moves=all --moves=drop --hands=20)

test_a_refused_turn_is_not_used() {
    echo 'return { allow = function(_, e) return e.action ~= "cw" and e.action ~= "ccw"
        and e.action ~= "flip" end,
      on = { lock = function(game, e) assert(e.piece.orientation == "0", "turned") end } }' >m.lua
    for way in "${WAYS[@]}"; do survives guideline+./m.lua 12 "$way"; done
}

test_a_refused_hold_is_not_used() {
    echo 'return { allow = function(_, e) return e.action ~= "hold" end }' >m.lua
    for way in "${WAYS[@]}"; do survives guideline+./m.lua 40 "$way"; done
}

test_the_other_way_round_is_found() {
    echo 'return { allow = function(_, e) return e.action ~= "ccw" end }' >m.lua
    for way in --moves=all --moves=drop; do
        same "$(figure .lines.mean guideline+./m.lua --pieces 60 $way)" \
            "$(figure .lines.mean guideline --pieces 60 $way)"
    done
}

test_presses_are_counted() {
    echo 'local shifts, start = 0, 0
      return { allow = function(_, e)
        if e.action ~= "left" and e.action ~= "right" then return e.action == "drop" end
        shifts = shifts + 1
        return shifts <= 2
      end, on = { spawn = function(game) shifts, start = 0, game.piece.x end,
        lock = function(_, e) assert(math.abs(e.piece.x - start) <= 2, "too far") end } }' >m.lua
    for way in "${WAYS[@]}"; do survives guideline+./m.lua 10 "$way"; done
}

test_hands_do_without_a_refused_drop() {
    echo 'return { gravity = "0G", allow = function(_, e) return e.action ~= "drop" end }' >m.lua
    survives guideline+./m.lua 20 --hands 10
}

test_hands_press_again_after_a_refusal() {
    echo 'return { allow = function(game) return game.tick % 3 == 0 end }' >m.lua
    survives guideline+./m.lua 80 --hands 60
}

test_a_resized_board_is_played_like_one_of_that_size() {
    local size
    for size in 6,12 18,24; do
        echo "return { on = { start = function(game) game:resize($size) end } }" >m.lua
        for way in "${WAYS[@]}"; do
            same "$(figure '[.lines, .score]' guideline+./m.lua --pieces 60 "$way")" \
                "$(figure '[.lines, .score]' guideline --pieces 60 "$way" \
                    --set "board.width=${size%,*}" --set "board.height=${size#*,}")"
        done
    done
}

test_the_board_may_keep_changing() {
    echo 'return { on = { lock = function(game)
      game:resize(8 + game.locked // 5 % 4 * 4, 20 + game.locked % 3)
      if game:cell(17, 0) then game.stats.far = 1 end
      assert(game.locked < 60 or game.stats.far, "the new columns went unused") end } }' >m.lua
    for way in "${WAYS[@]}"; do survives guideline+./m.lua 60 "$way"; done
    echo 'return { on = { lock = function(game) game:resize(4 + game.locked % 7 * 9, 8) end } }' \
        >m.lua
    exits 0 mino check guideline+./m.lua
}

test_an_outside_bot_gets_no_refused_move() {
    echo 'return { allow = function(_, e) return e.action == "drop" end }' >m.lua
    exits 1 mino sim guideline+./m.lua --games 1 --pieces 3 --bot "$MOCK"
    has "$out$err" "suggested an illegal move"
}

test_an_outside_bot_resigns_on_a_board_it_cannot_be_told_of() {
    echo 'return { on = { lock = function(game) game:resize(12, 20) end } }' >m.lua
    exits 1 mino sim guideline+./m.lua --games 1 --pieces 3 --bot "$MOCK"
    has "$out$err" "they have 12"
}

test_own_scales_weigh_like_the_rules_scale() {
    local own=() name board=(--set board.width=20 --set board.height=40 --set step=2 --pieces 60)
    for name in I J L O S T Z; do own+=(--set "pieces.$name.scale=2"); done
    same "$(figure '[.lines, .score]' guideline "${board[@]}" "${own[@]}")" \
        "$(figure '[.lines, .score]' guideline "${board[@]}" --set scale=2)"
}

test_check_presses_buttons() {
    echo 'return { buttons = { zap = {} },
      on = { press = function(_, e) assert(e.action ~= "zap", "zapped") end } }' >m.lua
    exits 1 mino check guideline+./m.lua
    has "$out$err" zapped
}

test_diff_presses_buttons_by_name() {
    local layer='return { buttons = { %s zap = {} }, on = { press = function(game, e)
      if e.action == "zap" then game.score = game.score + %d end end } }'
    # shellcheck disable=SC2059
    { printf "$layer" '' 1 >a.lua && printf "$layer" 'aim = {},' 2 >b.lua; }
    exits 3 mino diff guideline+./a.lua guideline+./b.lua
    has "$out" 'inputs = "zap"' 'score  2' buttons.aim
}

test_fumen_refuses_a_game_that_changed_width() {
    echo 'return { on = { lock = function(game) game:resize(12, 20) end } }' >m.lua
    exits 0 mino run guideline --inputs "drop drop" --fumen
    exits 1 mino run guideline+./m.lua --inputs "drop drop" --fumen
    has "$err" "they have 12"
}

test_warnings_know_scale_and_resize() {
    local kick='kicks = { I = { { 0, 0 }, { 8, 0 } } }'
    echo "return { $kick, pieces = { I = { scale = 3 } } }" >m.lua
    has "$(mino check guideline+./m.lua 2>&1 || true)" "I cannot spawn" "leaves the board"
    echo "return { $kick, pieces = { I = { scale = 3 } },
      on = { start = function(game) game:resize(40, 40) end } }" >m.lua
    exits 0 mino check guideline+./m.lua
    lacks "$out$err" "cannot spawn"
    lacks "$out$err" "leaves the board"
}

test_hands_repeat_at_the_pace_of_a_function() {
    echo 'return { handling = { das = function() return 600 end } }' >m.lua
    same "$(figure .ticks guideline+./m.lua --pieces 30 --hands 4)" \
        "$(figure .ticks guideline --set handling.das=600 --pieces 30 --hands 4)"
}

test_show_knows_colours_and_scale() {
    echo 'return { pieces = { D = { shape = { "ab", ".." }, color = "#111", scale = 2, spare = true,
      colors = { a = "#f00", b = "#00f" } } } }' >m.lua
    has "$(mino show guideline+./m.lua)" "D, scale 2, spare" "a b"
    same "$(mino show guideline+./m.lua --json | jq -c '.pieces[0] | [.colors.a, .scale]')" \
        '["#ff0000",2]'
    has "$(mino show guideline+./m.lua --svg -)" 'fill="#ff0000"' 'fill="#0000ff"'
}

run_tests
