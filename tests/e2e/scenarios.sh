#!/usr/bin/env bash
# mino test, and the scenarios that `mino run --as-test` writes.
# shellcheck source=tests/support/e2e.bash
source "$(dirname "$0")/../support/e2e.bash"

# refuses BODY PART...: a test with this body fails, and says these things.
refuses() {
    echo "test 'x' { $1 }" >a_test.lua
    exits 1 mino test a_test.lua
    has "$out" "a_test.lua:1: " "${@:2}"
}

two_tests() {
    cat >a_test.lua <<'LUA'
test "Good one" { rules = "guideline", queue = "O", inputs = "drop", expect = { locked = 1 } }

test "bad <&\"> # TODO" {
  rules = "guideline", queue = "T", board = "#.........",
  steps = { { "left", left = 2 }, { "drop", score = 1, board = { "..T.......", "#TTT......" } } },
}
LUA
}

test_a_failure_has_its_place_its_tick_and_both_boards() {
    two_tests
    exits 1 mino test a_test.lua
    same "$out" 'FAIL bad <&"> # TODO
  a_test.lua:3: step 2, tick 2: score: expected 1, got 38
  board: the rows marked < differ
      expected       actual
    1 |..T.......|   |...T......|  <
    0 |#TTT......|   |#.TTT.....|  <

1 passed, 1 failed'
}

test_every_expectation_can_fail() {
    local wrong
    for wrong in tick=2 locked=1 lines=1 score=1 level=2 left=0 bottom=0 over=true won=true \
        'piece="T"' piece=false 'orientation="R"' 'hold="T"' 'spin="full"' 'reason="x"' 'next="O"' \
        'next={}' 'cells={}' 'cells={{4,18},{4,19},{5,18}}' 'stats={a=1}' 'board="#........."' \
        'board="@@........"' 'board="..."'; do
        refuses "queue = 'OT', inputs = 'wait 1', expect = { $wrong }" "tick 1: ${wrong%%=*}"
    done
}

test_boards_and_queues_may_be_written_in_any_of_their_forms() {
    cat >a_test.lua <<'LUA'
for _, next in ipairs { "IOSZJ", "I,O,S,Z,J", { "I", "O", "S", "Z", "J" } } do
  test "forms" {
    rules = "guideline+20g", queue = "TIOSZJ", board = { "X_________", "j........#" },
    expect = { next = next, board = "..........\n  x___@_____\n  J..@@@...#\n\n" },
  }
end
LUA
    same "$(mino test a_test.lua)" "3 passed, 0 failed"
}

test_mistakes_in_a_test_are_named() {
    refuses "" "expects nothing"
    refuses "inputs = 'drop', expect = { hold = nil }, steps = { { 'drop' } }" "expects nothing"
    refuses "expect = { stats = {} }" "stats: expected named values"
    refuses "input = 'drop', expect = { score = 0 }" 'did you mean "inputs"?'
    refuses "expect = { scoer = 0 }" 'expect: unknown key "scoer"; did you mean "score"?'
    refuses "steps = { { 'drop', colour = 0 } }" 'step 1: unknown key "colour"; there are board,'
    refuses "'drop', expect = { score = 0 }" '"drop" needs a key'
    refuses "expect = { score = '0' }" 'score: expected a number; got "0"'
    refuses "seed = -1, expect = { score = 0 }" "seed: expected a whole number"
    refuses "seed = 'x', expect = { score = 0 }" "seed: expected a whole number"
    refuses "inputs = 'dorp', expect = { score = 0 }" '"dorp" is not an action'
    refuses "board = '##', expect = { score = 0 }" "the board is 10 wide"
    refuses "rules = 'nope', expect = { score = 0 }" 'nothing is named "nope"'
    refuses "layer = { gravty = '1G' }, expect = { score = 0 }" 'did you mean "gravity"?'
    refuses "rules = 'nes', inputs = 'left drop', expect = { locked = 1 }" 'do not offer "drop"'
    refuses "fault = 'boom'" 'expected one that says "boom", got none'
    refuses "rules = 'nope', fault = 'boom'" 'got rules: nothing is named'
}

test_finding_no_test_is_a_failure() {
    mkdir empty
    echo "local x = 1" >none.lua
    echo "test 'x' {" >broken.lua
    two_tests
    exits 1 mino test empty
    has "$out" "no file named *_test.lua"
    exits 1 mino test none.lua
    has "$out" "there is no test here"
    exits 1 mino test missing.lua
    has "$out" "missing.lua: cannot open"
    exits 1 mino test a_test.lua --filter nothing
    has "$err" 'no test has "nothing"'
    exits 1 mino test broken.lua a_test.lua --filter good
    has "$out" "broken.lua:" "1 passed, 1 failed"
    exits 2 mino test
}

test_a_file_that_never_ends_is_stopped() {
    echo "while true do end" >a_test.lua
    exits 1 mino test .
    has "$out" "a_test.lua:1:" limit
}

test_folders_are_searched_and_paths_start_at_the_test() {
    mkdir -p mod+s/tests/deep
    echo "return { board = { width = 6 } }" >mod+s/narrow.lua
    echo "return { board = { width = 4 } }" >mod+s/tests/beside.lua
    echo "error 'a name comes before a file'" >mod+s/tests/guideline.lua
    cat >mod+s/tests/a_test.lua <<'LUA'
test "up" { rules = "guideline+../narrow.lua+20g", queue = "O", expect = { left = 2, bottom = 0 } }
test "beside" { rules = "guideline+beside", queue = "O", expect = { left = 1 } }
LUA
    echo 'test "deep" { rules = "../../narrow", queue = "O", expect = { left = 2 } }' \
        >mod+s/tests/deep/b_test.lua
    ln -s .. mod+s/tests/loop
    same "$(mino test mod+s/)" "3 passed, 0 failed"
    same "$(cd mod+s/tests && mino test a_test.lua deep)" "3 passed, 0 failed"

    echo "return {}" >here.lua
    echo 'test "x" { rules = "here.lua", expect = { score = 0 } }' >mod+s/c.lua
    exits 1 mino test mod+s/c.lua
    has "$out" 'nothing is named "here.lua"'
}

test_an_inline_layer_may_have_functions_and_each_test_starts_afresh() {
    cat >a_test.lua <<'LUA'
local count = 0
for points = 1, 3 do
  test("scores " .. points) {
    layer = { extends = "guideline", score = function() count = count + points; return count end },
    set = "on.fall.drop_points=false", inputs = "drop drop", expect = { score = 3 * points },
  }
end
test "a fault" {
  layer = { on = { lock = function() print "said"; error "boom" end } }, inputs = "drop",
  fault = "a_test.lua:9: boom",
}
LUA
    exits 0 mino test a_test.lua --verbose
    has "$out" "ok   scores 3" "4 passed"
    same "$err" said
}

test_set_changes_every_test() {
    two_tests
    exits 0 mino test a_test.lua --filter GOOD
    exits 1 mino test a_test.lua --filter GOOD --set actions.drop=false
}

test_tap_json_and_junit() {
    two_tests
    exits 1 mino test a_test.lua --tap --junit report.xml
    same "$(grep -v '^# ' <<<"$out")" 'ok 1 - Good one
not ok 2 - bad <&"> \# TODO
1..2'
    has "$(<report.xml)" 'tests="2" failures="1"' 'name="bad &#60;&#38;&#34;&#62; # TODO"' \
        'line="3"' '<failure message="step 2, tick 2: score: expected 1, got 38">'
    exits 1 mino test a_test.lua --junit -
    same "$out" "$(<report.xml)"
    exits 1 mino test a_test.lua --json
    same "$(jq -c '[.passed, .failed, .tests[1].line, .tests[0].failure]' <<<"$out")" "[1,1,3,null]"
    exits 2 mino test . --junit a_test.lua
    exits 1 mino test a_test.lua --filter good --junit a_test.lua/folder.xml
}

test_a_name_cannot_forge_a_result_or_drive_the_terminal() {
    printf '%s\n' 'test "a\nok 2\27[2J\255" { expect = { piece = "\nok 3\27" } }' >a_test.lua
    exits 1 mino test a_test.lua --tap
    same "$(grep -c '^ok' <<<"$out" || :)" 0
    lacks "$out" $'\e'
}

test_a_file_from_windows() {
    two_tests
    sed 's/$/\r/' a_test.lua | iconv -t UTF-16 >b_test.lua
    exits 1 mino test a_test.lua
    local clean=$out
    exits 1 mino test b_test.lua
    same "${out/b_test/a_test}" "$clean"
}

test_a_run_as_a_test_passes_and_pins_the_run() {
    local rules inputs
    inputs="$(printf 'left,cw +right wait 13 -right hold drop +down wait 40 -down %.0s' {1..12})"
    printf '\n  #.#.#.#.#X\r\n' >board.txt
    for rules in guideline+sprint tgm nes pentomino+dig; do
        mino run $rules --seed 18446744073709551615 --board board.txt --inputs "$inputs" \
            --set 'gravity="2 ticks"' --as-test >a_test.lua
        exits 0 mino test a_test.lua
        exits 1 mino test a_test.lua --set board.height=19
    done
}

test_a_match_names_the_seat() {
    refuses 'vs = { {}, { inputs = "drop", expect = { locked = 2 } } }' 'seat 3, tick 1: locked: expected 2'
    refuses 'vs = { {} }, steps = { { vs = { { "drop", locked = 0 } } } }' 'step 1, seat 2, tick 1: '
    refuses 'vs = { { inputs = "jump" } }, expect = { tick = 0 }' 'not an action' '(in seat 2)'
    refuses 'vs = { { rules = "none" } }, expect = { tick = 0 }' 'nothing is named' '(in seat 2)'
    refuses 'vs = { { board = "#" } }, expect = { tick = 0 }' 'board:1: ' '(in seat 2)'
    refuses 'vs = { { queue = "?" } }, expect = { tick = 0 }' '(in seat 2)'
    refuses 'vs = { { seed = 1 } }' 'seat 2: unknown key "seed"'
    refuses 'steps = { { vs = { { tick = 0 } } } }' 'step 1: there is no seat 2'
    refuses 'vs = { {} }, steps = { { vs = { { "drop" } } } }' 'expects nothing'
    refuses 'vs = { {}, {}, {}, {}, {}, {}, {}, {} }' 'up to 7 more seats'
    refuses 'lag = "soon"' 'lag: expected a number of ticks'
    refuses 'lag = -1' 'lag: expected a number of ticks'
}

test_a_match_as_a_test_passes_and_pins_every_seat() {
    printf 'J.........\n####..####\n####..####\n' >board.txt
    mino run guideline+versus --board board.txt --queue O --inputs 'drop wait 9' --lag 8 \
        --vs 'keys:wait 3 left' --vs keys:drop --vs-rules srs-plus+league --as-test >a_test.lua
    exits 0 mino test a_test.lua
    sed -i 's/lag = 8/lag = "133ms"/' a_test.lua
    exits 0 mino test a_test.lua
    sed -i 's/133ms/150ms/' a_test.lua
    exits 1 mino test a_test.lua
    has "$out" 'stats.incoming: expected 1, got 0'
    exits 2 mino run versus --vs dellacherie --as-test
}

test_a_run_as_a_test_quotes_what_users_wrote() {
    cat >'my "mod\.lua' <<'LUA'
return {
  pieces = replace { ['"\\'] = { letter = "]", shape = { "##" } }, ["日"] = { shape = { "#" } } },
  on = { start = function(game) game.stats["end ]]"] = '"\\'; game.stats.half = 0.1 end },
}
LUA
    mino run 'my "mod\.lua' --queue ']日' --inputs 'drop drop' --as-test >a_test.lua
    exits 0 mino test a_test.lua
}

run_tests
