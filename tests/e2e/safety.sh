#!/usr/bin/env bash
# A stranger's script can neither hang the program nor reach past it.
# shellcheck source=tests/support/e2e.bash
source "$(dirname "$0")/../support/e2e.bash"

# Reaches every hook but `style`: clears a row, holds, shifts, spins, and stacks up to the top.
play() {
    echo 'XXX....XXX' >board.txt
    mino run "$@" --board board.txt --queue IOO --set actions.hold=true --set actions.sonic=true \
        --inputs "drop hold left sonic cw $(printf 'drop %.0s' {1..40})"
}

# stopped LUA PART...: the script is a fault, and the message names it and has each part.
stopped() {
    printf '%s\n' "$1" >mod.lua
    { exits 1 play ./mod.lua && has "$err" mod.lua "${@:2}"; } || fail "from: ${1:0:300}"
}

# at KEY.PATH VALUE: the field of a table that sets the key.
at() {
    if [[ $1 == *.* ]]; then echo "${1%%.*} = { $(at "${1#*.}" "$2") }"; else echo "$1 = $2"; fi
}

SPIN='function() while true do end end'

test_runaways_end_at_load() {
    stopped "while true do pcall($SPIN) end" mod.lua:1: "work limit" "while loading"
    stopped 'local t = {} while true do t = { t } end' mod.lua:1: "memory limit"
    stopped 'local s = "x" while true do s = s .. s end' mod.lua:1: "size limit"
    stopped "return { gravity = modify($SPIN) }" mod.lua:1: limit
}

test_runaways_end_in_play() {
    local runaway
    for runaway in "while true do pcall($SPIN) end" "xpcall(error, $SPIN)" \
        "local c <close> = setmetatable({}, { __close = $SPIN }) error()" \
        'string.find(("a"):rep(40), ("a*"):rep(40) .. "b")' \
        'table.move({}, 1, 1 << 50, 2)' \
        'local s = "x" while true do s = s .. s end' \
        'local t = {} while true do t = { t } end' \
        'local function f() return 1 + f() end f()' \
        'while true do print("more") end'; do
        stopped "return { on = { lock = function() $runaway end } }" mod.lua:1: limit
    done
}

test_a_runaway_ends_in_every_hook() {
    local hook burn='function() pcall(string.rep, "", 1 << 50) end'
    for hook in deal gravity lock.{policy,delay} delays.{entry,clear} turn spin clear settle \
        credit score top_out on.{start,spawn,press,shift,turn,fall,hold,lock,clear,tick,over}; do
        stopped "return { $(at "$hook" "$burn") }" mod.lua:1: "work limit" "in one tick"
    done
    stopped "return { on = { lock = function(game) game.level = 9 end, level = $burn } }" limit
    stopped "return { on = { start = function(game) game:after(2, $burn) end } }" limit
}

test_a_runaway_ends_in_the_search_and_in_check() {
    echo "return { turn = $SPIN }" >mod.lua
    exits 1 mino perft ./mod.lua --queue TT
    has "$err" mod.lua:1: "work limit"
    exits 1 mino check ./mod.lua
    has "$out$err" mod.lua:1: "work limit"
}

test_hooks_cannot_keep_one_another_going() {
    stopped 'return { clear = function(game) game:set(0, 0, true) return { 0 } end,
                      settle = function() return true end }' limit
    stopped 'local function up(game) game.level = game.level + 1 end
             return { on = { lock = up, level = up } }' limit
}

test_a_built_in_function_as_a_hook_still_names_the_script() {
    stopped 'return { score = error }'
    stopped 'return { on = { lock = string.rep } }'
    stopped 'return { gravity = modify(math.floor) }'
}

test_cycles_of_files_are_listed() {
    echo 'return { extends = "./mod.lua" }' >other.lua
    stopped 'return { extends = "./other.lua" }' cycle other.lua
    stopped 'return { extends = "./mod.lua" }' cycle
    echo 'return require "mod"' >other.lua
    stopped 'return require "other"' cycle other.lua
}

test_long_chains_of_files_end() {
    local i
    for i in {1..140}; do
        echo "return { extends = './e$((i + 1)).lua' }" >"e$i.lua"
        echo "return (require 'r$((i + 1))')" >"r$i.lua"
    done
    exits 1 play ./e1.lua
    has "$err" "32 deep"
    exits 1 play ./r1.lua
    has "$err" .lua:1: limit
}

test_endless_and_deep_tables_are_faults() {
    local key
    for key in options pieces kicks board on extends order; do
        stopped "local t = {} t.a, t[1] = t, t return { $key = t }"
    done
    stopped 'local t = {} for _ = 1, 100000 do t = { t } end return { options = { a = t } }' deep
    stopped "return $(printf '{%.0s' {1..5000})" nested
    stopped 'local function again() return modify(again) end return { gravity = again() }' limit
}

test_a_small_table_that_unfolds_into_a_huge_one_ends() {
    echo 'local t = {}
          for _ = 1, 9 do
            local wide = {}
            for i = 1, 50 do wide[i] = t end
            t = wide
          end
          return { kicks = t }' >base.lua
    stopped 'return { extends = "./base.lua", kicks = modify(function(old) return old end) }' limit
}

test_hostile_metatables_on_rule_tables_end() {
    stopped "return { pieces = setmetatable({}, { __pairs = $SPIN }) }" limit
    stopped "return setmetatable({}, { __index = $SPIN })" limit
    stopped 'return setmetatable({}, { __pairs = function() return type, 1 end })' limit
    stopped 'return { kicks = setmetatable({ { 0, 0 } }, { __len = function() return 99 end }) }'
    stopped 'return { clear = function() return setmetatable({}, { __index = rawlen }) end }' limit
}

test_files_outside_the_folder_are_refused() {
    local ask script
    mkdir -p inside/sub inside-too
    echo 'print("was run") return {}' | tee outside.lua inside-too/a.lua >inside/notes.txt
    ln -s ../outside.lua inside/link.lua
    ln -s .. inside/up
    ln -s notes.txt inside/notes.lua
    mkfifo inside/pipe.lua
    printf '\033LuaT\0\031\223\r\n\032\n' >inside/compiled.lua
    for ask in ../outside.lua ../outside "$PWD/outside.lua" sub/../../outside.lua link ./link.lua \
        up/outside.lua ../inside-too/a.lua ./notes.txt notes pipe ./pipe.lua compiled; do
        for script in "return { extends = '$ask' }" "return require '$ask'"; do
            echo "$script" >inside/mod.lua
            exits 1 play inside/mod.lua
            has "$err" mod.lua
            lacks "$out$err" "was run"
        done
    done
    cp outside.lua inside/sub/fine.lua
    echo 'return require "sub.fine"' >inside/mod.lua
    exits 0 play inside/mod.lua
    has "$err" "was run"
}

test_a_script_cannot_learn_what_lies_outside() {
    mkdir inside
    echo 'return {}' >exists.lua
    echo 'local function answer(name)
            return (select(2, pcall(require, "../" .. name .. ".lua")):gsub(name, "X"))
          end
          assert(answer "exists" == answer "absent", answer "exists")
          return {}' >inside/mod.lua
    exits 0 play inside/mod.lua
}

test_escape_codes_never_reach_the_terminal() {
    local script command codes='\27[31m\u{9b}2J\r\a'
    # shellcheck disable=SC2031 # each test has a subshell to itself
    local -x XDG_DATA_HOME=$PWD
    mkdir mino
    for script in 'print(e) return { name = e, description = e, options = { a = e } }' \
        'error(e)' 'return { [e] = 1 }' 'return { gravity = e }' 'return { extends = e }' \
        'return { pieces = { [e] = { shape = { "#" } } } }' \
        'return { pieces = replace { A = { shape = { "#" }, letter = "\u{9b}" } } }' \
        'return { pieces = replace { ["A\u{9b}"] = { shape = { "#" } } } }' \
        'return { on = { start = function(g) g.stats[e] = e g:announce(e) g:win(e) end } }'; do
        echo "local e = '$codes' $script" >mino/mod.lua
        for command in 'run mod --inputs drop' 'run mod --inputs drop --json' list \
            'perft mod --queue T' 'show mod' 'check mod'; do
            # shellcheck disable=SC2086
            mino $command >shown 2>&1 || [[ $? == [13] ]] || fail "mino $command: $(<shown)"
            if LC_ALL=C grep -q $'[\033\r\a]\\|\xc2\x9b' shown; then
                fail "mino $command shows a control character for: $script"
            fi
        done
    done
}

seeded_game() {
    mino run ./mod.lua --seed "$1" --inputs 'drop left drop cw drop drop' --trace --json | cksum
}

test_the_same_seed_gives_the_same_game_in_fresh_processes() {
    cat >mod.lua <<'LUA'
return {
  deal = function(game)
    local boxes, list = {}, {}
    for name in pairs(game.rules.pieces) do boxes[{ name = name, rank = math.random(2) }] = true end
    for _ = 1, 40 do
      for box in pairs(boxes) do list[#list + 1] = box end
    end
    table.sort(list, function(a, b) return a.rank < b.rank end)
    game.stats.text = tostring(boxes) .. next(game.rules.pieces)
    return list[math.random(#list)].name
  end,
}
LUA
    local first other
    first=$(seeded_game 7) other=$(seeded_game 8)
    for _ in {2..20}; do same "$(seeded_game 7)" "$first"; done
    [[ $other != "$first" ]] || fail "the seed makes no difference"
}

test_the_largest_rules_fit_the_limits() {
    cat >mod.lua <<'LUA'
local pieces, kicks, sides = {}, {}, { "0", "R", "2", "L" }
for i = 1, 90 do
  local name, shape = utf8.char(0x4E00 + i), {}
  for row = 1, 8 do shape[row] = "########" end
  pieces[name], kicks[name] = { shapes = { shape, shape, shape, shape } }, {}
  for _, from in ipairs(sides) do
    for _, to in ipairs(sides) do
      local offsets = {}
      for k = 1, 32 do offsets[k] = { k - 1, i % 5 } end
      kicks[name][from .. to] = from ~= to and offsets or nil
    end
  end
end
return { board = { width = 64, height = 256, hidden = 64 }, pieces = replace(pieces),
         kicks = replace(kicks) }
LUA
    same "$(state .locked ./mod.lua --inputs 'cw drop')" 1
}

test_a_cascade_on_the_largest_board_fits_the_limits() {
    cat >mod.lua <<'LUA'
return {
  board = { width = 64, height = 256, hidden = 64 },
  on = { start = function(game)
    for y = 0, 240 do
      for x = 0, 63 do game:set(x, y, y == 0 or (x + y) % 2 == 0) end
    end
  end },
}
LUA
    same "$(state '.lines > 0' cascade+./mod.lua --inputs 'drop wait 5')" true
}

run_tests
