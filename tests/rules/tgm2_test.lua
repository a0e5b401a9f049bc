-- The Absolute Plus's Master mode: its timings, score, grades and credit rolls.

local kit = require "support.kit"

local tgm2 = kit.tests_of(test, "tgm2")
local GAP, WELL, REST = "###....###", "#####.####", "#........."

for level, want in pairs { -- entry, entry after a clear, clear, DAS, lock delay
  [490] = { 25, 25, 40, 15, 30 }, [500] = { 25, 25, 25, 9, 30 }, [600] = { 25, 16, 16, 9, 30 },
  [700] = { 16, 12, 12, 9, 30 }, [800] = { 12, 6, 6, 9, 30 }, [900] = { 12, 6, 6, 7, 17 },
} do
  local set = { "level=" .. level, "gravity=20G" }
  tgm2("the entry delay at " .. level) {
    set = set, queue = "OT",
    steps = { { "down" .. kit.wait(want[1] - 1), piece = false }, { "wait 1", piece = "T" } },
  }
  tgm2("the delays after a clear at " .. level) {
    set = set, queue = "IT", board = GAP,
    steps = { { "down" .. kit.wait(want[2] + want[3] - 1), piece = false },
              { "wait 1", piece = "T" } },
  }
  tgm2("DAS at " .. level) {
    set = set, queue = "O",
    steps = { { "+left" .. kit.wait(want[4]), left = 3 }, { "wait 1", left = 2 } },
  }
  tgm2("the lock delay at " .. level) {
    set = set, queue = "O",
    steps = { { kit.wait(want[5] - 1), locked = 0 }, { "wait 1", locked = 1 } },
  }
end

tgm2 "a sonic drop does not lock" {
  queue = "O", inputs = "sonic", expect = { bottom = 0, locked = 0 },
}

tgm2 "a clear scores for the sonic drop, the level after it and speed" {
  queue = "I", board = { REST, GAP }, inputs = "sonic down",
  expect = { score = (1 + 2 * 19) + 1 + 7 * 29 },
}

tgm2 "a slow piece has no speed bonus, and an empty board is worth four times" {
  set = "level=100", queue = "I", board = GAP, layer = { gravity = "0G" },
  inputs = "wait 40 sonic down", expect = { score = (26 + 2 * 19) * 4 + 51 },
}

tgm2 "the first piece is no S, Z or O, and repeats are rare" {
  layer = kit.dealt(700, function(seen)
    local repeats = 0
    for i = 2, #seen do repeats = repeats + (seen[i] == seen[i - 1] and 1 or 0) end
    return not seen[1]:find("[SZO]") and repeats < 15
  end),
  inputs = "wait 1500", expect = { stats = { verdict = true } },
}

local function points(count) return { { label = "Grade points", text = tostring(count) } } end

tgm2 "two tetrises make grade 8" {
  queue = "II", board = kit.rows(8, WELL),
  steps = { { "cw sonic down", draw = points(50), stats = { grade = "9" } },
            { "wait 65 cw sonic down", draw = points(0), stats = { grade = "8" } } },
}

tgm2 "points drain while a piece is in play" {
  queue = "I", board = GAP,
  steps = { { "sonic down wait 188", draw = points(10) }, { "wait 1", draw = points(9) } },
}

tgm2 "a combo multiplies points, and stops the drain" {
  queue = "OO", board = kit.rows(4, "####..####"),
  inputs = "sonic down wait 400 sonic down", expect = { draw = points(20 + 28) },
}

tgm2 "every 250 levels multiply them too" {
  set = "level=750", queue = "I", board = GAP, inputs = "down", expect = { draw = points(40) },
}

-- Plays to level 999 by giving each piece full rows: four, unless `how.lines` has another number
-- for the section. A piece takes a second, and `how.slow` adds frames to a section.
local function master(how)
  local slow = {}
  local function feed(game)
    if game.level >= 999 then return end
    for _ = 1, (how.lines or {})[game.level // 100] or 4 do game:insert_row(0, "##########") end
    game:lock()
  end
  local function entry(game)
    local section = game.level // 100
    local extra = not slow[section] and (how.slow or {})[section] or 0
    slow[section] = true
    return (how.frames or 60) + extra
  end
  local function sweep(game)
    while game.top > 0 do game:remove_row(0) end
    if game.level >= 999 and how.dies and game.lines == game.stats.before then game:lose() end
    game.stats.before = game.lines
  end
  return {
    gravity = "20G", delays = { entry = entry, clear = 0 },
    on = { spawn = { feed = feed }, lock = { sweep = sweep } },
  }
end

for name, case in pairs {
  ["lasting out the M roll is a GM"] = { "GM", "green" },
  ["losing in it is an M"] = { "M", "green", dies = true },
  ["losing in the fading roll is a green line"] = { "S9", "green", dies = true, slow = { 2900 } },
  ["an early section may take 65 seconds"] = { "GM", "green", slow = { 2600 } },
  ["but no more"] = { "S9", "orange", slow = { 2800 } },
  ["the sixth is held to their mean"] = { "S9", "orange", slow = { [5] = 200 } },
  ["a later one may lose under 2 seconds"] = { "GM", "green", slow = { [7] = 100 } },
  ["the last is held to the one before"] = { "S9", "orange", slow = { [9] = 200 } },
  ["a section needs its tetrises"] = { "S9", "orange", lines = { 3 } },
  ["the whole must be within 8:45"] = { "S9", "orange", frames = 170 },
} do
  tgm2(name) {
    layer = master(case), inputs = "wait 40000",
    expect = { level = 999, won = not case.dies, stats = { grade = case[1], line = case[2] } },
  }
end

tgm2 "level 999 sweeps the board, and the roll follows a pause" {
  set = "level=998", queue = "IO", board = { REST, GAP },
  steps = { { "down", board = "", over = false }, { "wait 155", piece = false },
            { "wait 1", piece = "O", draw = { { label = "Credit roll", share = 1 } } } },
}

tgm2 "a section's time stays on show" {
  set = "level=99", queue = "I", board = GAP, inputs = "wait 59 sonic down wait 30",
  expect = { draw = { { label = "000", text = "0:01.00" }, { label = "100", text = "0:00.51" } } },
}

for age, percent in pairs { [240] = 100, [270] = 50, [300] = 0 } do
  tgm2(("in the roll a cell of %d frames shows at %d%%"):format(age, percent)) {
    set = "level=999", inputs = "wait 1", expect = { stats = { shown = percent } },
    layer = { on = { tick = function(game)
      local _, opacity = game.rules.style(game, { role = "fixed", age = age })
      game.stats.shown = math.floor(100 * opacity)
    end } },
  }
end

local watched = master {}
watched.on.spawn.look = function(game)
  for age = 2, 3 do
    game.stats["age_" .. age] = select(2, game.rules.style(game, { role = "fixed", age = age }))
  end
end

tgm2 "in the M roll a cell is gone after three frames" {
  layer = watched, inputs = "wait 13000",
  expect = { level = 999, over = false, stats = { age_2 = 1, age_3 = 0 } },
}
