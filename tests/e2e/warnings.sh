# Mistakes that a game gets over are reported, and faults keep their cause.
# shellcheck source=tests/support/e2e.bash
source "$(dirname "$0")/../support/e2e.bash"

mod() { printf 'return { extends = "guideline",\n%s }\n' "$1" >mod.lua; }

# warns TABLE-BODY PART...: `check` warns once, at line 2.
warns() {
    mod "$1"
    exits 0 mino check mod.lua --games 1
    has "$out" 'warning: mod.lua:2: ' 'ok, 1 warning ' "${@:2}"
}

clean() {
    mod "$1"
    exits 0 mino check mod.lua --games 1
    lacks "$out" warning
}

# fails TABLE-BODY PART...
fails() {
    mod "$1"
    exits 1 mino run mod.lua --inputs 'cw drop'
    has "$err" 'mod.lua:2: ' "${@:2}"
}

test_a_write_to_what_is_only_to_be_read() {
    warns 'on = { start = function(g) g.rules.lock.resets = 0 end }' 'game.rules.lock.resets was'
    exits 0 mino check mod.lua --games 1 --json
    same "$(jq -c '.warnings[0] | [.file, .line]' <<<"$out")" '["mod.lua",2]'
    warns 'on = { level = function(g) g.rules.gravity = "20G" end }' game.rules.gravity
    warns 'options = { n = 1 }, on = { lock = function(g) g.options.n = 2 end }' game.options.n
    warns 'on = { start = function(g) table.remove(g.pieces) end }' game.pieces
    warns 'on = { clear = function(_, e) e.lines = 9 end }' event.lines '`credit`'
    warns 'on = { press = function(_, e) e.action = "cw" end }' event.action '`allow`'
    warns 'style = function(_, cell) cell.color = 5 end' event.color
    clean 'on = { lock = function(_, e) e.note = 1 end }'
}

test_a_key_that_a_cell_does_not_have() {
    warns 'on = { start = function(g) g:set(0, 0, { colour = "#f00" }) end }' '"colour"' '"color"?'
    exits 0 mino run mod.lua
    has "$err" 'warning: mod.lua:2: game:set ignores the key "colour"'
    warns 'on = { start = function(g) g:set(0, 0, { name = "T" }) end }' 'a cell has piece'
    local copy='on = { start = function(g) g:set(0, 0, "T") local c = g:cell(0, 0)'
    warns "$copy c.colour = 1 g:set(1, 0, c) end }" '"color"?'
    clean "$copy c.group = 1 g:set(1, 0, c) end }"
}

test_an_id_that_may_be_a_pieces() {
    warns 'on = { lock = function(g) if g.locked == 9 then g:set(0, 0, { id = 3 }) end end }' 1000000000
    clean 'on = { lock = function(g) g:set(0, 0, { id = 1000000000 + g.locked }) end }'
}

test_text_that_is_cut_short() {
    local long='("0123456789"):rep(60)'
    warns "on = { start = function(g) g.stats.map = $long end }" game.stats.map '47 bytes'
    warns "on = { start = function(g) g.stats[$long] = 1 end }" 'a name in game.stats'
    warns "on = { lock = function(g) g:announce($long) end }" call-out '95 bytes'
    warns "on = { lock = function(g) g:lose($long) end }" 'a reason'
    warns "spin = function() return $long end" "spin's name"
    warns "description = $long" '511 bytes'
    clean 'on = { start = function(g) g.stats.map = ("x"):rep(47) end }'
}

test_an_answer_that_nobody_hears() {
    warns 'on = { press = function() return false end }' on.press '`allow`'
    warns 'on = { hold = function() return false end }' 'cannot cancel'
    warns 'on = { clear = function() return 100 end }' '`score`'
    warns 'lock = { policy = function(g) if g.piece.resting then return true end end }' 'game:lock()'
    clean 'on = { shift = function(g) return g:move(0, -99) end }'
}

test_a_word_that_a_field_never_holds() {
    warns 'style = function(_, c) if c.role == "empty" then return 1 end end' theme.board
    warns 'on = { press = function(_, e) if e.action == "rigth" then print() end end }' '"right"?'
    warns 'on = { tick = function(g) if g.phase ~= "playing" then return end end }' falling
    warns 'lock = { policy = function(g, motion) if motion == "landed" then g:lock() end end }' land
    clean 'on = { start = function() local a = { phase = "boss" } assert(a.phase == "boss") end }'
}

test_an_empty_kick_list() {
    warns 'kicks = { T = {} }' '"never"'
    clean 'kicks = { T = "never" }'
    exits 0 mino show mod.lua --svg -
    exits 3 mino diff guideline mod.lua
    has "$out" never
}

test_a_loop_of_hooks_is_blamed_on_one() {
    fails 'on = { spawn = function(g) g:lock() end }, clear = function(_, e) return e.piece:cells() end' \
        'the script passed the'
}

test_an_error_that_is_raised_again_and_again_keeps_its_cause() {
    local again='local function f() local ok, e = pcall(f) if not ok then error(e) end end'
    fails "on = { start = function() $again f() end }" nested
    ((${#err} < 200))
    fails 'on = { start = function() error(("x"):rep(9000) .. " the cause") end }' 'the cause'
}

test_a_wrong_argument_is_named_in_the_games_words() {
    fails 'on = { turn = function(g) g.piece:copy():kick() end }' 'only inside `turn`'
    fails 'on = { turn = function(g) g:put() end }' 'expected a piece'
    fails 'on = { turn = function(g) g.piece.fits() end }' colon
    fails 'on = { turn = function(g) g.piece:copy().orientation = 1 end }' 'not one of 0, R, 2, L'
    fails 'on = { turn = function(g) g:held() end }' 'an action must be a string'
    fails 'on = { turn = function(g) g:act("jump") end }' '"jump" is not one of left, right'
    fails 'on = { turn = function(g) g:announce() end }' 'a call-out must be a string'
    fails 'on = { turn = function(g) g:win({}) end }' 'a reason must be a string'
    fails 'on = { turn = function(g) g.stats[true] = 1 end }' 'a name in game.stats'
}

run_tests
