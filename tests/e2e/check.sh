# mino check
# shellcheck source=tests/support/e2e.bash
source "$(dirname "$0")/../support/e2e.bash"

# checks STATUS TEXT-OF-A-FILE [FLAGS]
checks() {
    echo "$2" >mod.lua
    exits "$1" mino check mod.lua --games 2 "${@:3}"
}

test_all_that_is_shipped_is_clean() {
    local names stacks
    mapfile -t names < <(mino list --json | jq -r '.[].name')
    stacks=(guideline+mirror srs-plus+mirror+big tgm+tgm3-kicks+invisible nes+add-pentominoes)
    exits 0 mino check "${names[@]}" "${stacks[@]}" --games 2 --json
    same "$(jq -sc '[.[].warnings[]]' <<<"$out")" '[]'
    same "$(jq -s length <<<"$out")" $((${#names[@]} + ${#stacks[@]}))
}

test_all_faults_come_at_once_each_in_its_layer() {
    printf 'return {\n  lock = { dealy = 3 },\n  preview = 99,\n}' >base.lua
    checks 1 $'return {\n  extends = "base.lua",\n  board = { widht = 3 },\n}' --set gravity=fast
    has "$out" 'base.lua:2: lock.dealy: unknown key; did you mean "delay"?' 'base.lua:3: preview: ' \
        'mod.lua:3: board.widht: ' '--set gravity=fast: gravity: expected' 'mod.lua: 4 faults'
    exits 1 mino check mod.lua --json
    same "$(jq -c '[.ok, (.faults[0] | .file, .line, .path)]' <<<"$out")" \
        '[false,"mod.lua",3,"board.widht"]'
}

test_a_bad_file_hides_no_other() {
    printf 'return {\n  a = = 1 }' >bad.lua
    exits 1 mino check bad.lua missing tgm --games 1 --json
    same "$(jq -sc '[.[].ok], (.[0].faults[0] | [.file, .line])' <<<"$out" | xargs)" \
        '[false,false,true] [bad.lua,2]'
}

test_every_hook_is_reached() {
    local hook
    for hook in deal turn spin gravity clear settle credit score top_out style \
        allow lock.{policy,delay} delays.{entry,clear} handling.{das,arr,soft_drop} \
        on.{start,spawn,press,shift,turn,fall,hold,lock,clear,level,tick,over,release,draw}; do
        local value='function() error("boom") end'
        [[ $hook == *.* ]] && value="{ ${hook#*.} = $value }"
        checks 1 "return { extends = 'guideline', ${hook%.*} = $value }"
        has "$out" "mod.lua:1: $hook: boom"
    done
}

test_rare_events_are_reached() {
    local when
    for when in 'event.lines == 4' 'event.spin and event.lines > 0' 'event.empty' \
        'game.level > 20' 'event.soft > 0' 'game.tick > game:ticks "3min"'; do
        checks 1 "return { extends = 'guideline', on = { lock = function(game, event)
            if $when then error('boom') end end } }"
    done
    checks 1 'return { extends = "sprint", on = { over = function(g) assert(not g.won) end } }'
}

test_faults_in_several_hooks_come_at_once_with_remedies() {
    checks 1 'return { on = {
        lock = { mine = function(game) return game.piece.x end },
        level = function(_, event) return event.form + 1 end,
        start = function(game) game:after(5, function() error("boom") end) end,
    } }'
    has "$out" 'mod.lua:2: on.lock.mine: ' 'game.piece is nil between pieces' \
        'mod.lua:3: on.level: ' 'check the spelling of "form"' 'mod.lua:4: game:after: boom' \
        '3 faults'
}

test_a_fault_at_the_start_hides_no_other() {
    checks 1 'local function boom() error("boom") end
        return { deal = boom, gravity = boom, on = { start = boom, spawn = boom, clear = boom } }'
    has "$out" 'deal: boom' 'gravity: boom' 'on.start: boom' 'on.spawn: boom' 'on.clear: boom'
}

test_a_fault_in_a_module_names_the_layer_that_set_the_hook() {
    echo 'return function() error("boom") end' >hook.lua
    checks 1 $'local hook = require "hook"\nreturn { score = hook }'
    has "$out" 'hook.lua:1: score: boom (set in mod.lua:2; seed 0, tick '
}

test_a_runaway_is_a_fault() {
    checks 1 'return { on = { clear = function() while true do end end } }'
    has "$out" 'mod.lua:1: on.clear: ' limit '1 fault '
}

test_hooks_that_play_never_calls_are_named() {
    checks 0 'return { on = { hold = function() end } }'
    has "$out" 'never called: on.hold'
}

test_rules_that_never_get_going() {
    checks 0 'return { deal = function() end }'
    has "$out" 'warning: mod.lua: every game ended before a piece was fixed'
}

test_an_error_while_loading_has_a_remedy() {
    checks 1 'return { preview = modify(function(_, rules) return rules.bord.width end) }'
    has "$out" 'mod.lua:1: ' 'check the spelling of "bord"'
    checks 1 'while true do end'
    has "$out" 'mod.lua:1: ' limit
}

test_a_piece_that_cannot_spawn() {
    checks 0 $'return {\n  board = { width = 3 } }'
    has "$out" 'warning: mod.lua:2: board.width: I cannot spawn' 'ok, 1 warning '
    checks 0 'return { extends = "sega", pieces = { T = { spawn = { 0, 1 } } } }'
    has "$out" 'mod.lua:1: pieces.T.spawn: T cannot spawn: it reaches row 20' 'ok, 1 warning '
}

test_a_kick_that_can_never_be_taken() {
    checks 0 'return { kicks = { { 0, 0 }, { 1, 0 }, { 1, 0 }, { 30, 0 } } }'
    has "$out" 'kicks[3]: the kick { 1, 0 } can never be taken: it repeats kick 2' \
        'kicks[4]: the kick { 30, 0 } can never be taken: it leaves the board' '2 warnings'
    checks 0 'return { kicks = { O = { { 0, 0 }, { 0, 1 } } } }'
    has "$out" 'kicks.O[2]: the kick { 0, 1 } can never be taken: wherever it fits'
    checks 0 'return { kicks = { ["RL"] = { { 0, 0 }, { 0, 1 } } } }'
    has "$out" 'half-turn kicks can never be taken; add actions = { flip = true }' '1 warning '
}

test_inherited_kicks_may_be_spare() {
    checks 0 'return { pieces = replace { O = { shape = { "##", "##" } } } }'
    lacks "$out" warning
    checks 0 'return { extends = "srs-plus", actions = { flip = false } }'
    lacks "$out" warning
    checks 0 'local function more(list) table.insert(list, { 0, 3 }) return list end
        return { extends = "guideline",
          kicks = modify(function(old) return require("mino.tables").map_kicks(old, more) end) }'
    lacks "$out" warning
}

test_a_turn_that_a_table_lacks() {
    checks 0 $'return { extends = "guideline",\n  actions = { flip = true } }'
    has "$out" 'mod.lua:2: actions.flip: kicks.all lacks ["02"], ["20"], ["LR"], ["RL"]'
    checks 0 'local k = { { 0, 0 }, { 1, 0 } }
        return { kind = "rules", pieces = { V = { shape = { "#.", "##" } } },
          actions = { ccw = false }, kicks = { ["0R"] = k, ["R2"] = k, ["2L"] = k } }'
    has "$out" 'mod.lua:3: ' 'kicks lacks ["L0"]:'
}

test_a_turn_or_spin_that_is_not_pure() {
    checks 0 'local n = 0 return { turn = function(_, e) n = n + 1 return e.piece:kick() end }'
    has "$out" 'mod.lua:1: turn: not pure: it changes a variable'
    checks 0 'local log = {} return { spin = function() table.insert(log, 1) end }'
    has "$out" 'spin: not pure: it changes a variable'
    checks 0 'return { turn = function(_, e) return math.random(2) == 1 and e.piece:kick() end }'
    has "$out" 'turn: not pure: its answer depends'
    checks 0 'local last
        return { on = { press = function(_, e) last = e.action end },
                 spin = function() return last end }'
    lacks "$out" warning
    checks 1 'return { turn = function(game) game.score = 1 end }'
    has "$out" 'turn must be pure'
}

test_a_style_may_read_what_other_hooks_set() {
    checks 0 'local hot = false
        return { on = { clear = function() hot = true end },
          style = function() return hot and "#f00" end }'
    lacks "$out" warning
    checks 0 'local calls = 0 return { style = function() calls = calls + 1 return calls % 9 end }'
    lacks "$out" warning
    checks 0 'return { style = function() return nil, math.random(2) - 1 end }'
    lacks "$out" warning
}

test_a_misspelt_field_that_would_read_as_nil() {
    checks 0 'return { options = { turns = 2 }, on = { lock = function(game, event) -- event.spn
        if event.line == 4 or game.options.turn then print(event.combo, game.options.other) end
        event.point = 1 print(event.point)
    end } }'
    has "$out" 'mod.lua:2: event.line is always nil; did you mean "lines"?' \
        'mod.lua:2: options.turn is always nil; did you mean "turns"?' '2 warnings'
}

test_arithmetic_that_differs_between_systems() {
    local name
    for name in sin cos tan asin acos atan exp log; do
        checks 0 $'return { on = {\n  late = function(game) game.stats.a = math.'$name'(0.5) end } }'
        has "$out" "warning: mod.lua:2: the last digit of math.$name differs" "1 warning"
    done
    checks 0 $'--[[ 1.5 ^ 3\n]] local text = "^a" .. [[\n^]]\nlocal a = 2 ^ (#text / 12)\nreturn {}'
    has "$out" "mod.lua:4: the last digit of ^ differs" "1 warning"
    checks 0 'local n = 3 return { preview = 2 ^ (n // 2) // 1, options = { a = 0.3 ^ 2 + math.sqrt(n) } }'
    lacks "$out" warning
    echo $'local sin = math.sin\nreturn function(x) return sin(x) end' >wave.lua
    checks 0 'local wave = require "wave" return { options = { a = wave(1) } }'
    has "$out" "wave.lua:2: the last digit of math.sin"
}

test_arithmetic_that_only_draws_may_differ() {
    local helpers=$'local cos = math.cos\nlocal function wave(t) return cos(t) ^ 3 end\n'
    helpers+=$'local function paint(game) local _ = wave(game.tick) end\n'
    checks 0 "${helpers}return { on = { draw = paint }, style = function() local _ = math.exp(1) end }"
    lacks "$out" warning
    checks 0 "${helpers}return { on = { draw = paint, lock = function() wave(1) end } }"
    has "$out" "mod.lua:2: the last digit of math.cos" "mod.lua:2: the last digit of ^"
    checks 0 $'local function draw() return math.log(2) > 0 and "T" or "I" end\nreturn { deal = draw }'
    has "$out" "mod.lua:1: the last digit of math.log"
}

test_a_cache_is_pure() {
    checks 0 'local cache = {}
        return { turn = function(_, e)
          cache[e.to] = cache[e.to] or { { 0, 0 }, { 1, 0 } }
          return e.piece:kick(cache[e.to])
        end }'
    lacks "$out" warning
}

test_rules_that_know_of_seats_play_matches() {
    checks 1 'return { on = { lock = function(game) game:send { rows = 1 } end,
        receive = function(game, event) if game.seat == 2 then print(event.message.row + 1) end end,
        late = function() error("too late") end } }'
    has "$out" 'mod.lua:2: on.receive: attempt to perform arithmetic' '(seat 2 of 2, lag 5, seed 0, ' \
        'mod.lua:3: on.late: too late (seat ' '2 faults (2 games, 1 match, '
    checks 1 'return { on = { start = function(game) assert(game.seats < 8, "crowded") end } }' --games 8
    has "$out" 'crowded (seat 1 of 8, '
    exits 0 mino check versus race nes --games 1 --json
    same "$(jq -sc 'map(.matches), .[0].unreached + .[1].unreached' <<<"$out")" $'[1,1,0]\n[]'
}

test_the_seed_chooses_the_games() {
    same "$(mino check tgm --games 1 --seed 5)" "$(mino check tgm --games 1 --seed 5)"
    [[ $(mino check tgm --games 1 --seed 5) != "$(mino check tgm --games 1 --seed 6)" ]]
}

test_a_scripts_text_stays_text() {
    checks 1 'return { ["\27[31m"] = 1 }'
    lacks "$out" $'\e'
    checks 1 'return { on = { lock = function() error("\27[31m\255") end } }'
    lacks "$out" $'\e'
}

test_a_bots_file_is_told_from_rules() {
    checks 1 'return { weights = { holes = -1 } }'
    has "$out" "goes after --bot"
}

test_a_goal_that_no_game_sets() {
    checks 0 'return { goal = "gems",
        on = { start = function(game) game.stats.gem, game.stats.gems = 0, "none" end } }'
    has "$out" 'warning: mod.lua:1: goal: no game had a number in game.stats.gems'
    checks 0 'return { goal = "gems", on = { lock = function(game) game.stats.gems = 0.5 end } }'
    lacks "$out" warning
}

run_tests
