# Rule files: how they stack and merge, how values may be written, and what a fault says.
# shellcheck source=tests/support/e2e.bash
source "$(dirname "$0")/../support/e2e.bash"

# rules NAME TABLE-BODY
rules() { echo "return { $2 }" >"$1.lua"; }

# refused TABLE-BODY PART...
refused() {
    rules bad "$1"
    exits 1 mino run bad.lua --inputs 'cw drop wait 1'
    has "$err" "${@:2}"
}

# The tick in which an O that rests on the floor from tick 1 is fixed.
lock_tick() {
    state 'select(.locked == 1).tick' "$@" --queue OO --set actions.sonic=true \
        --inputs 'sonic wait 130' --trace | sed -n 1p
}

test_the_one_line_mod_plays() {
    rules narrow 'extends = "default", board = { width = 6 }, lock = { delay = "1s" }'
    same "$(state .board narrow.lua --queue I --inputs drop)" '[".IIII."]'
    same "$(lock_tick narrow.lua)" 61
}

test_the_corners_example_plays() {
    cp "$ROOT/tests/fixtures/corners.lua" .
    same "$(state '[.score,.board]' corners.lua --queue V,I --inputs 'cw drop cw left,left drop')" \
        '[2,["..I.....","..IVV...","..IV...."]]'
    same "$(state .cells corners.lua --queue V --inputs 'wait 30')" '[[3,13],[3,14],[4,13]]'
}

test_delays_round_half_up() {
    local delay
    for delay in 30 500ms '500 ms' 0.5s '30 ticks' 29.5 492ms; do
        same "$(lock_tick --set "lock.delay=$delay")" 31
    done
    same "$(lock_tick --set lock.delay=25ms)" 3
}

test_gravity_does_not_drift() {
    fallen() { state '254 - .cells[0][1]' --queue O --set board.height=256 "$@"; }
    same "$(fallen --set gravity=4/256G --inputs 'wait 12799')" 199
    same "$(fallen --set gravity=4/256G --inputs 'wait 12800')" 200
    same "$(fallen --set gravity=110ms --inputs 'wait 1319')" 199
    same "$(fallen --set gravity=110ms --inputs 'wait 1320')" 200
    same "$(fallen --set gravity=20G)" 254
}

test_maps_merge_and_replace_drops_them() {
    rules less 'pieces = { S = false, Z = false, J = false, L = false, T = false, I = false }'
    same "$(state '.next | unique' less.lua --set preview=16)" '["O"]'
    rules dot 'pieces = replace { ["点"] = { shape = { "#" } } }'
    same "$(state .board guideline+dot.lua --inputs drop)" '["....点....."]'
}

test_shape_and_shapes_displace_each_other() {
    rules bar 'pieces = { T = { shape = { "##" } }, O = { shapes = { { "#" } } } }'
    same "$(state '.cells | length' tgm+bar.lua --queue T)" 2
    same "$(state '.cells | length' tgm+bar.lua --queue O)" 1
}

test_shapes_may_be_one_indented_string() {
    cat >hook.lua <<'END'
return { pieces = { H = { color = "#FA0", shape = [[

    ##.
	.#.  
]] }, K = { color = { 255, 170, 0 }, shapes = { [[
    #
    #]], { "##" } } } } }
END
    same "$(state .board hook.lua --queue HK --inputs 'drop cw drop')" \
        '[".....KK...","....HH....",".....H...."]'
}

test_kicks_merge_in_each_form() {
    kicked() { state '.cells[0][0]' guideline --queue "$1" --inputs "$2" "${@:3}"; }
    same "$(kicked T cw)$(kicked I cw)" 45
    same "$(kicked I cw --set 'kicks={{2,0}}')" 7
    same "$(kicked I cw --set 'kicks={["0R"]={{2,0}}}')" 7
    same "$(kicked I ccw --set 'kicks={["0R"]={{2,0}}}')" 4
    same "$(kicked T cw --set 'kicks.T.0R={{1,0}}')$(kicked J cw --set 'kicks.T.0R={{1,0}}')" 54
    same "$(kicked T cw --set 'kicks.all["0R"][1]={3,0}')" 7
    same "$(kicked T ccw --set 'kicks={{1,0}}' --set 'kicks.T.0R={{2,0}}')" 4
}

test_modify_sees_the_options_as_set() {
    rules wide 'options = { extra = 1 },
        board = { width = modify(function(old, rules) return old + rules.options.extra end) }'
    same "$(state '.board[0] | length' wide.lua --inputs drop)" 11
    same "$(state '.board[0] | length' wide.lua --inputs drop --set options.extra=5)" 15
    exits 1 mino run wide.lua --set options.exta=5
    has "$err" '--set options.exta=5: options.exta: unknown key' 'did you mean "extra"?'
    exits 1 mino run wide.lua --set options.extra=many
    has "$err" 'options.extra: expected a number; got "many"'
}

test_listeners_run_base_first_and_named_ones_can_go() {
    rules a 'on = { start = { z = function() print("a") end } }'
    rules b 'extends = "a.lua", on = { start = function() print("b") end }'
    rules c 'extends = { "./a.lua", "b" }, on = { start = { a = function() print("c") end } }'
    rules d 'on = { start = { z = false } }'
    same "$(mino run c.lua+a.lua 2>&1 >/dev/null | xargs)" 'a b c'
    same "$(mino run c.lua+d.lua 2>&1 >/dev/null | xargs)" 'b c'
}

test_a_wrapped_dealer_gives_one_piece_at_a_time() {
    rules every 'deal = modify(function(deal)
        local count = 0
        return function(game) count = count + 1 return count % 2 == 0 and "I" or deal(game) end
    end)'
    same "$(state .next guideline+every.lua)" \
        "$(state '["I", .next[0], "I", .next[1], "I"]' guideline)"
}

test_a_wrapped_clear_is_a_function() {
    rules pass 'clear = modify(function(clear) return function(...) return clear(...) end end)'
    echo '###....###' >board.txt
    same "$(state .lines pass.lua --board board.txt --queue I --inputs drop)" 1
    same "$(state .lines instant+pass.lua --board board.txt --queue I --inputs 'wait 240')" 0
}

test_a_script_can_change_the_preview() {
    rules shop 'on = { hold = function(game)
        game.next[2] = "O"
        print(#game.next, table.concat(game.next))
    end }'
    exits 0 mino run guideline+shop.lua --queue TSZLJIT --inputs hold --json
    same "$err $(jq -c .next <<<"$out")" '5 ZOJIT ["Z","O","J","I","T"]'
    refused 'on = { spawn = function(game) game.next[2] = "I" end }' 'bad.lua:1: game.next[2]'
}

test_modify_gets_the_value_in_effect() {
    rules slow 'lock = { delay = modify(function(ticks) return ticks * 2 end) }'
    same "$(lock_tick guideline+slow.lua)" 61
    same "$(state '.cells[0][0]' guideline --queue T --inputs cw --set 'kicks.T.0R[1]={2,0}')" 6
    rules none 'pieces = { T = modify(function() return false end) }'
    exits 1 mino run none.lua --queue T
    has "$err" '"T", is not in these rules'
}

test_false_removes_all_of_an_events_listeners() {
    same "$(state .score guideline --inputs drop --set on.fall=false)" 0
}

test_set_reaches_into_an_option() {
    rules deep 'options = { t = { a = 1, b = 2 } },
        level = modify(function(_, rules) return rules.options.t.a + rules.options.t.b end)'
    same "$(state .level deep.lua --set options.t.a=5)" 7
    exits 1 mino run deep.lua --set options.t.c=5
    has "$err" 'the value there has no c'
    refused 'options = { t = { a = replace {} } }' 'options.t: an option is one value'
}

test_set_takes_one_literal() {
    exits 1 mino run --set lock.delay=1,5
    has "$err" 'got "1,5"'
    exits 1 mino run --set 'handling.mutes.down={left,right}'
    has "$err" 'got "{left,right}"'
}

test_a_stack_has_one_rule_set_and_it_comes_first() {
    exits 1 mino run tgm+nes
    has "$err" 'nes.lua: this is a second rule set'
    exits 1 mino run big+tgm
    has "$err" 'tgm.lua: this is a rule set, so it must come first'
    refused 'extends = { "tgm", "nes" }' 'bad.lua:1: extends: "nes" is a second rule set'
    refused 'extends = { "20g", "nes" }' '"nes" is a rule set, so it must come first'
    exits 1 mino run tgm+nothing
    has "$err" 'nothing is named "nothing"'
}

test_a_path_that_exists_is_taken_whole() {
    rules 'c++ mod' 'level = 7'
    same "$(state .level 'c++ mod.lua')" 7
    same "$(state .level 'tgm+c++ mod.lua+big')" 7
}

test_a_file_that_extends_its_own_name_gets_the_shipped_one() {
    mkdir -p "$XDG_DATA_HOME/mino"
    rules "$XDG_DATA_HOME/mino/guideline" 'extends = "guideline", preview = 2'
    same "$(state '[(.next | length), .hold]' guideline --queue T --inputs hold)" '[2,"T"]'
}

test_garbage_never_shifts_the_pieces() {
    rules noisy 'on = { spawn = function() math.random(9) end }'
    same "$(state .next guideline+dig+noisy.lua --inputs 'drop drop drop')" \
        "$(state .next guideline --inputs 'drop drop drop')"
}

test_a_fault_names_the_file_line_and_key() {
    cat >bad.lua <<'END'
local delay = 3 -- delay = { lock =
return {
  extends = "guideline",
  lock = {
    delay = "soon",
    dealy = delay,
  },
  pieces = { T = { color = "red" },
             S = { color = "#12" } },
  width = 4,
}
END
    exits 1 mino run bad.lua+big
    has "$err" 'bad.lua:5: lock.delay: expected a delay' 'got "soon"' \
        'bad.lua:6: lock.dealy: unknown key; did you mean "delay"?' \
        'bad.lua:8: pieces.T.color: expected a colour' 'bad.lua:9: pieces.S.color' \
        'bad.lua:10: width: unknown key; did you mean "board.width"?'
}

test_wrong_values_name_their_cause() {
    refused 'gravity = 48' 'gravity: expected a speed with a unit'
    refused 'board = { width = 65 }' 'board.width: expected a whole number from 1 to 64; got 65'
    refused 'board = { width = "8" }' 'got "8"'
    refused 'board = { height = 0/0 }' 'got NaN'
    refused 'api = 2' 'api: expected 1'
    refused 'kicks = { -1, 0 }' 'kicks: expected a list of offsets'
    refused 'kicks = { { 0, 0 }, { 1 } }' 'kicks[2]: expected an offset'
    refused 'kicks = { t = { { 0, 0 } } }' 'kicks.t: unknown key' 'did you mean "T"?'
    refused 'pieces = replace {}' 'pieces: there are none'
    refused 'pieces = { P = { shape = { "##", "#" } } }' 'pieces.P.shape: ragged rows'
    refused 'pieces = { P = { shape = { "#　#" } } }' 'full-width'
    refused 'pieces = { P = { color = "#fff" } }' 'pieces.P: a piece needs a shape'
    refused 'pieces = { I5 = { shape = { "#####" } } }' 'the letter "I" is taken by I'
    refused 'on = { lcok = print }' 'on.lcok: unknown key; did you mean "lock"?'
    refused 'on = { move = print }' 'on.move: unknown key; the keys here are start, spawn'
    refused 'on = { lock = 3 }' 'bad.lua:1: on.lock: expected a function'
    refused 'level = modify(function() end)' 'bad.lua:1: level: the function given to modify'
    echo 'local rules = {}' >bad.lua
    exits 1 mino run bad.lua
    has "$err" 'bad.lua: the file returns nothing'
}

test_wrong_answers_and_calls_name_their_hook() {
    refused 'deal = function() return "Q" end' 'bad.lua:1: deal: expected' 'got "Q"'
    refused 'gravity = function() return 3 end' 'bad.lua:1: gravity: expected'
    refused 'score = function() return 0.5 end' 'bad.lua:1: score: expected' 'got 0.5'
    refused 'turn = function() return {} end' 'bad.lua:1: turn: expected'
    refused 'clear = function() return { -1 } end' 'bad.lua:1: clear: expected'
    refused 'turn = function(game) game.score = 1 end' 'bad.lua:1: turn must be pure'
    refused 'on = { lock = function(game) game.scroe = 1 end }' 'did you mean "score"?'
    refused 'on = { lock = function(game) game.tick = 1 end }' 'game.tick cannot be set'
    refused 'on = { lock = function(game) game.filled(1, 2) end }' 'with a colon'
    refused 'on = { spawn = function(game) game.piece.vars.n = 1 end }' 'vars = { n = 0 }'
}

test_the_largest_rules_load_and_play() {
    cat >huge.lua <<'END'
local pieces, kicks = {}, {}
for i = 1, 90 do
  local name, rows, list = utf8.char(0x3040 + i), {}, {}
  for y = 1, 8 do rows[y] = "########" end
  for k = 1, 32 do list[k] = { k - 1, 0 } end
  pieces[name], kicks[name] = { shapes = { rows, rows, rows, rows } }, { ["0R"] = list, ["0L"] = list }
end
return { board = { width = 64, height = 256, hidden = 64 }, scale = 4, pieces = replace(pieces),
  kicks = kicks }
END
    same "$(state .lines huge.lua --inputs 'cw +left wait 99 -left drop +right wait 99 drop')" 32
}

run_tests
