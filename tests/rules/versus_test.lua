-- The modes versus, league and race. tests/unit/versus.c has what must hold at any lag and timing,
-- and tests/unit/attack.c has league's table.

local kit = require "support.kit"

local versus = kit.tests_of(test, "guideline+versus")

local WELL, FLAT, LID = "#####.####", "###....###", "J........." -- a lid rules out a perfect clear
local QUAD = LID .. "\n" .. kit.rows(4, WELL)
local TOWER = kit.rows(19, "....##....")
local AMBER, RED = "#f2cf3a", "#ec4f55"

-- ---- The table

for lines, rows in ipairs { 0, 1, 2, 4 } do
  versus(("%d lines send %d"):format(lines, rows)) {
    board = LID .. "\n" .. kit.rows(lines, WELL), queue = "I", inputs = "cw drop wait 1",
    expect = { lines = lines, stats = { attack = rows, incoming = 0 } },
    vs = { { expect = { stats = { attack = 0, incoming = rows } } } },
  }
end

-- A long kick takes the I straight into the well, and `spin` says what is wanted.
for spin, by_lines in pairs { full = { 2, 4, 6 }, mini = { 0, 1 } } do
  for lines, rows in ipairs(by_lines) do
    versus(("a %s spin of %d sends %d"):format(spin, lines, rows)) {
      layer = { spin = function() return spin end, kicks = replace { { 0, -17 } } },
      board = kit.rows(lines, WELL), queue = "I", inputs = "cw drop",
      expect = { spin = spin, lines = lines, stats = { attack = rows } },
    }
  end
end

local combo, total = {}, 0
for clear, rows in ipairs { 0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5, 5, 5, 5 } do
  total = total + rows
  combo[clear] = { "drop", stats = { attack = total } }
end
for _, rules in ipairs { "guideline", "default" } do
  test(rules .. "+versus: a combo, whatever the scorer counts") {
    rules = rules .. "+versus", board = kit.rows(16, FLAT), queue = ("I"):rep(15), steps = combo,
  }
end

versus "a lock without a clear ends the combo but not back-to-back" {
  board = LID .. "\n" .. kit.rows(12, WELL), queue = "IOII",
  steps = {
    { "cw drop", stats = { attack = 4 } },
    { "right right right right drop cw drop", stats = { attack = 9 } },
    { "cw drop", stats = { attack = 14 } },
  },
}

versus "a plain clear ends back-to-back" {
  board = kit.rows(1, FLAT, kit.rows(9, WELL)), queue = "III", set = "options.combo_rows={}",
  inputs = "cw drop drop cw drop", expect = { lines = 9, stats = { attack = 8 } },
}

versus "a perfect clear is 10 in place of the rest" {
  board = kit.rows(8, WELL), queue = "II", inputs = "cw drop cw drop",
  expect = { board = "", stats = { attack = 14 } },
}

test "versus: each round of a cascade is a clear of the combo" {
  rules = "guideline+versus", set = "options.combo_rows={1,10}", queue = "I", inputs = "drop",
  layer = {
    settle = function(game, event)
      if event.chain > 1 then return false end
      for x = 0, 9 do game:set(x, 0, "#") end
      return true
    end,
  },
  board = LID .. "\n" .. FLAT,
  expect = { lines = 2, stats = { attack = 11 } },
}

-- ---- Garbage

versus "rows wait, ripen and rise at a lock" {
  board = QUAD, queue = "IOO", set = "options.messiness=0",
  vs = { { board = "" } },
  steps = {
    { "cw drop wait 1", vs = { { draw = { { x = -1, color = AMBER, count = 4 } } } } },
    { vs = { { "drop", stats = { incoming = 4 }, board = "...IIII..." } } },
    { "wait 28", vs = { { draw = { { x = -1, color = RED, count = 0 } } } } },
    { "wait 1", vs = { { draw = { { x = -1, color = RED, count = 4 } } } } },
    { vs = { { "drop", stats = { incoming = 0 } } } },
    { vs = { { board = kit.rows(2, "....OO....", "...IIII...", kit.rows(4, "########.#")) } } },
  },
}

for _, case in ipairs { { "versus", 10, 5 }, { "league", 8, 7 } } do
  test(("%s: %d rows rise at once"):format(case[1], case[2])) {
    rules = "guideline+" .. case[1], set = { "options.clear_rows={15}", "options.opener_pieces=0" },
    board = LID .. "\n" .. FLAT, queue = "I", inputs = "drop",
    vs = { { board = "", inputs = "wait 40 drop", expect = { stats = { incoming = case[3] } } } },
  }
end

for mode, waiting in pairs { versus = 0, league = 4 } do
  test(("%s: a single leaves %d of 4 rows waiting"):format(mode, waiting)) {
    rules = "guideline+" .. mode, queue = "I", board = kit.rows(5, "JJJJJ.JJJJ"),
    inputs = "cw drop",
    vs = {
      {
        board = LID .. "\n" .. FLAT, inputs = "wait 40 drop",
        expect = { stats = { incoming = waiting } },
      },
    },
  }
end

versus "a clear cancels first, and sends the rest" {
  queue = "I", board = LID .. "\n" .. kit.rows(2, WELL), inputs = "cw drop",
  expect = { stats = { attack = 1, incoming = 3 } },
  vs = {
    { board = QUAD, inputs = "wait 9 cw drop wait 1", expect = { stats = { incoming = 0 } } },
  },
}

versus "attacks that cross on the way cancel" {
  lag = 30, queue = "I", board = LID .. "\n" .. kit.rows(2, WELL), inputs = "cw drop wait 60",
  expect = { stats = { attack = 1, incoming = 3 } },
  vs = { { board = QUAD, inputs = "wait 9 cw drop", expect = { stats = { incoming = 0 } } } },
}

versus "rows fit the board and the scale that they come to" {
  queue = "I", board = LID .. "\n" .. kit.rows(2, WELL), inputs = "cw drop",
  vs = {
    {
      rules = "guideline+league+big", set = "board.width=8", board = "", queue = "O",
      inputs = "wait 40 drop",
      expect = { board = kit.rows(4, "..OOOO..", kit.rows(2, "..######")) },
    },
  },
}

-- ---- Time

local LATE = { "options.margin_time=0", "options.margin_growth=1", "gravity=0G" }

versus "after the margin time attacks grow" {
  set = LATE, board = QUAD, queue = "I", inputs = "wait 118 cw drop", vs = { {} },
  expect = { stats = { attack = 12 }, draw = { { label = "Margin", text = "×3.00" } } },
}

versus "but not for one who is alone, whom sudden death spares too" {
  set = { "options.sudden_death=0", table.unpack(LATE) },
  board = QUAD, queue = "I", inputs = "wait 9999 cw drop",
  expect = { stats = { attack = 4 }, board = LID, over = false },
}

versus "sudden death ends a match in which nobody attacks" {
  set = { "options.sudden_death=1s", "gravity=0G" }, inputs = "wait 4000 drop drop wait 1",
  vs = { {} }, expect = { over = true, winner = 2 },
}

versus "lines do not raise the level" {
  board = kit.rows(13, WELL), queue = "III", inputs = ("cw drop "):rep(3),
  expect = { lines = 12, level = 1 },
}

versus "unless that is asked for" {
  set = "options.levels=true", board = kit.rows(13, WELL), queue = "III",
  inputs = ("cw drop "):rep(3), expect = { level = 2 },
}

-- ---- Targets

local function aims(targeting, seat, second, third)
  versus(("%s aims at seat %d"):format(targeting, seat)) {
    set = "options.targeting=" .. targeting, board = kit.rows(9, WELL), queue = "II",
    inputs = "wait 20", vs = { second, third },
    steps = {
      { draw = { { label = "Target", text = "Seat " .. seat } } },
      { "cw drop wait 1", vs = { [seat - 1] = { stats = { incoming = 3 } }, [4 - seat] = {} } },
    },
    layer = { options = { clear_rows = { 0, 1, 2, targeting == "payback" and 4 or 3 } } },
  }
end
aims("even", 2, {}, {})
aims("payback", 3, {}, { board = LID .. "\n" .. kit.rows(2, WELL), inputs = "cw drop" })
aims("weakest", 3, { inputs = "drop" }, { board = kit.rows(15, LID), inputs = "drop" })

versus "even takes turns, and passes over a seat that is out" {
  board = kit.rows(13, WELL), queue = "III", set = "options.combo_rows={}",
  vs = {
    { expect = { stats = { incoming = 9 } } },
    { board = TOWER, inputs = "drop drop", expect = { over = true } },
    { expect = { stats = { incoming = 5 } } },
  },
  steps = { { ("cw drop "):rep(3) .. "wait 1", winner = false } },
}

-- ---- Winning

versus "the last in play wins" {
  board = TOWER, queue = "OO", inputs = "drop wait 9",
  vs = { { expect = { reason = "won the match" } } },
  expect = { reason = "block out", winner = 2 },
}

versus "seats that go out in the same tick draw" {
  board = TOWER, queue = "OO", lag = 3, inputs = "drop wait 9",
  vs = { { inputs = "drop", expect = { reason = "draw" } } },
  expect = { reason = "draw", winner = false },
}

test "race+sprint: the first to the goal wins, though the news comes late" {
  rules = "guideline+race+sprint", set = "options.lines=4", lag = 20, board = QUAD, queue = "I",
  inputs = "wait 1 cw drop wait 30", expect = { lines = 4, reason = "beaten", winner = 2 },
  vs = { { inputs = "cw drop" } },
}

test "dig+race: both dig the same row, and the first one through wins" {
  rules = "guideline+dig+race", set = "options.rows=1", queue = "I", vs = { {} },
  steps = {
    { board = "######.###", vs = { { board = "######.###" } } },
    { "cw drop wait 9", vs = { { "cw right drop" } }, reason = "beaten", winner = 2 },
  },
}

for mode, goal in pairs { ultra = "options.time=1s", marathon = "options.lines=4" } do
  test(("race+%s: the highest score wins, and sends nothing"):format(mode)) {
    rules = "guideline+race+" .. mode, set = goal, queue = "IIII",
    board = kit.rows(5, FLAT), inputs = "drop drop drop drop wait 70", expect = { winner = 2 },
    vs = { { board = kit.rows(4, WELL), inputs = "wait 9 cw drop", expect = { board = "" } } },
  }
end

test "nes+race: the one who is left plays on until the score is passed" {
  rules = "nes+race", queue = "III", board = kit.rows(19, "...#......"), set = "gravity=1G",
  layer = { on = { start = function(game) game.score = game.seat == 1 and 50 or 0 end } },
  vs = { { board = kit.rows(3, FLAT) } },
  steps = {
    { "wait 45", over = true, winner = false, vs = { { lines = 1, over = false } } },
    { "wait 100", winner = 2, vs = { { lines = 2, score = 80 } } },
  },
}

-- ---- Mods

for mode, rows in pairs { versus = 9, league = 11 } do
  test(mode .. ": a mod wraps the attack") {
    rules = "guideline+" .. mode, board = QUAD, queue = "I", inputs = "cw drop wait 1",
    layer = {
      options = {
        attack = modify(function(attack)
          return function(game, clear) return 2 * attack(game, clear) + 1.5 end
        end),
      },
    },
    vs = { { expect = { stats = { incoming = rows } } } },
  }
end

for set, fault in pairs {
  ["options.targeting=all"] = 'options.targeting: expected "even"',
  ["options.garbage_cap=-1"] = "options.garbage_cap: expected a number from 0; got -1",
  ["options.combo_rows={'a'}"] = "options.combo_rows: expected a list of numbers",
  ["options.attack=false"] = "options.attack: expected a function; got false",
  ["options.multiplier=1e400"] = "options.multiplier: expected a number from 0; got inf",
  ["options.margin_time=soon"] = "options.margin_time: expected a time",
} do
  versus("refuses " .. set) { set = set, fault = fault }
end

versus "an attack that is no number is a fault of its seat" {
  board = QUAD, queue = "I", fault = "to answer with a number; got many (in seat 2)",
  vs = {
    {
      layer = { extends = "guideline+versus", options = { attack = function() return "many" end } },
      inputs = "cw drop",
    },
  },
}

local library, garbage = require "mino.versus", require "mino.garbage"

local function at_lock(act) return { on = { lock = { own = act } } } end

versus "a mod's rows and parts are rounded down" {
  layer = at_lock(function(game)
    library.attack(game, 4.9, { 1.5, -2, 1.5 })
    garbage.add(game, 2.5)
  end),
  inputs = "drop wait 1", expect = { stats = { attack = 4, incoming = 2 } },
  vs = { { expect = { stats = { incoming = 4 } } } },
}

for fault, act in pairs {
  ["versus.attack: expected a number of rows; got nil"] = function(game) library.attack(game) end,
  ["garbage.add: expected a number of rows; got 2x"] = function(game) garbage.add(game, "2x") end,
  ["parts: expected a number of rows; got x"] = function(game) library.attack(game, 2, { "x" }) end,
  ["parts: expected a list"] = function(game) library.attack(game, 2, 2) end,
} do
  versus("refuses: " .. fault) { layer = at_lock(act), inputs = "drop", fault = fault }
end

for _, kind in ipairs { "attack", "danger", "result" } do
  versus("a mod's own message cannot be of the kind " .. kind) {
    layer = at_lock(function(game) game:send { kind = kind, rows = 2 } end),
    inputs = "drop wait 1", vs = { {} },
    fault = ("seat 1 sent a message of kind %q, which is the libraries' own"):format(kind),
  }
end
