-- The first Grand Master, to the tick, and the kicks of the third.

local facts = require "support.facts"
local kit = require "support.kit"

local tgm = kit.tests_of(test, "tgm")
local PLACED = "tgm+support/placed"

-- Turns a piece whose box is at (3,1), with only the given cells of that box and around it filled.
local function turn(rules, name, from, key, filled, to, dx, dy)
  local rows = {}
  for y = 1, 6 do rows[y] = ".........." end
  for _, cell in ipairs(kit.moved(filled, 3, 1)) do
    local row = rows[6 - cell[2]]
    rows[6 - cell[2]] = row:sub(1, cell[1]) .. "#" .. row:sub(cell[1] + 2)
  end
  return {
    rules = rules .. "+support/placed", set = kit.at(3, 1, from), queue = name, board = rows,
    inputs = key, expect = { cells = kit.moved(facts.ars[name][to], 3 + dx, 1 + (dy or 0)) },
  }
end

tgm "a turn kicks right"(turn("tgm", "S", "0", "cw", { { 0, 2 } }, "R", 1))
tgm "either turn tries right first"(turn("tgm", "Z", "0", "ccw", { { 2, 2 } }, "L", 1))
tgm "and then left"(turn("tgm", "T", "R", "cw", { { 2, 0 } }, "2", -1))
tgm "an I never kicks"(turn("tgm", "I", "0", "cw", { { 2, 0 } }, "0", 0))
tgm "there is no floor kick"(turn("tgm", "T", "R", "cw", { { 0, 0 }, { 2, 0 } }, "R", 0))

for _, name in ipairs { "J", "L", "T" } do
  for _, from in ipairs { "0", "2" } do
    local key = (name == "L") == (from == "0") and "ccw" or "cw" -- a kick right would fit
    tgm(("%s in %s does not kick off the centre column"):format(name, from))(
      turn("tgm", name, from, key, { { 1, 2 } }, from, 0))
  end
end

tgm "an L kicks if it is blocked off-centre first"(
  turn("tgm", "L", "0", "cw", { { 0, 2 }, { 1, 0 } }, "R", 1))
tgm "but not if a centre cell comes first in reading order"(
  turn("tgm", "J", "0", "ccw", { { 1, 2 }, { 2, 2 } }, "0", 0))
tgm "a turn out of R or L has no such rule"(turn("tgm", "J", "L", "ccw", { { 0, 1 } }, "2", 1))

local LOCK = 'options.at={{0,0,"0"}}' -- an O that Down locks at once

tgm "a held turn key turns the next piece as it appears" {
  rules = PLACED, set = LOCK, queue = "OT", inputs = "down +cw wait 30",
  expect = { piece = "T", orientation = "R", left = 3 },
}

tgm "but without kicks" {
  rules = PLACED, set = LOCK, queue = "OI", board = kit.rows(18, ".....#...."),
  inputs = "down +cw wait 30", expect = { piece = "I", orientation = "0", over = false },
}

tgm "a turn comes before a shift" {
  rules = PLACED, set = kit.at(-2, 5, "R"), queue = "I", inputs = "right,cw",
  expect = { orientation = "R", left = 1 },
}

tgm "at 20G a turn and a shift in one frame both come before the fall" {
  set = "level=500", queue = "I", board = kit.rows(2, "#####.....", kit.rows(4, "#####.###.")),
  inputs = "right,cw", expect = { orientation = "R", left = 6, bottom = 4 }, -- not in the well
}

tgm "at 20G a piece appears landed" { set = "level=500", queue = "T", expect = { bottom = 0 } }

tgm "lock delay is 30, and neither shift nor turn restarts it" {
  set = "level=500", queue = "T",
  steps = { { "wait 9 left wait 9 cw wait 9", locked = 0 }, { "wait 1", locked = 1 } },
}

tgm "a step down does" {
  set = "level=500", queue = "O", board = "#####.....",
  steps = { { "wait 20 right", bottom = 0 }, { "wait 29", locked = 0 }, { "wait 1", locked = 1 } },
}

tgm "soft drop is 1G, and locks a resting piece" {
  queue = "O", steps = { { "+down wait 18", bottom = 0, locked = 0 }, { "wait 1", locked = 1 } },
}

tgm "ARE is 30" {
  rules = PLACED, set = LOCK, queue = "OT",
  steps = { { "down wait 29", piece = false }, { "wait 1", piece = "T" } },
}

tgm "a clear adds 41" {
  rules = PLACED, set = LOCK, queue = "OT", board = "..########",
  steps = { { "down wait 70", piece = false }, { "wait 1", piece = "T" } },
}

tgm "DAS is 15, and then every frame" {
  queue = "O",
  steps = { { "+left wait 15", left = 3 }, { "wait 1", left = 2 }, { "wait 1", left = 1 } },
}

tgm "DAS charges during ARE" {
  rules = PLACED, set = LOCK, queue = "OO",
  steps = { { "down +right wait 30", left = 4 }, { "wait 1", left = 5 }, { "wait 1", left = 6 } },
}

tgm "there is one preview, and no hold or hard drop" {
  queue = "TIO", inputs = "hold drop sonic", expect = { piece = "T", bottom = 18, next = "I" },
}

local GRAVITY = {
  { 0, 4 }, { 30, 6 }, { 35, 8 }, { 40, 10 }, { 50, 12 }, { 60, 16 }, { 70, 32 }, { 80, 48 },
  { 90, 64 }, { 100, 80 }, { 120, 96 }, { 140, 112 }, { 160, 128 }, { 170, 144 }, { 200, 4 },
  { 220, 32 }, { 230, 64 }, { 233, 96 }, { 236, 128 }, { 239, 160 }, { 243, 192 }, { 247, 224 },
  { 251, 256 }, { 300, 512 }, { 330, 768 }, { 360, 1024 }, { 400, 1280 }, { 420, 1024 },
  { 450, 768 }, { 500 },
}
for i = 1, #GRAVITY - 1 do
  local speed = GRAVITY[i][2]
  local frames = math.min(256, 250 * 256 // speed) -- the frame of the spawn is the first
  for _, level in ipairs { GRAVITY[i][1], GRAVITY[i + 1][1] - 1 } do
    tgm(("level %d falls at %d/256G"):format(level, speed)) {
      set = { "level=" .. level, "board.height=256" }, queue = "O", inputs = kit.wait(frames - 1),
      expect = { bottom = 254 - frames * speed // 256 },
    }
  end
end

for level, after in pairs {
  [0] = 1, [98] = 99, [99] = 99, [899] = 899, [997] = 998, [998] = 998,
} do
  tgm(("a new piece takes level %d to %d"):format(level, after)) {
    rules = PLACED, set = { LOCK, "level=" .. level }, queue = "OO",
    steps = { { "down wait 29", level = level }, { "wait 1", level = after } },
  }
end

local function clearing(lines, body)
  body.rules, body.set, body.queue = PLACED, { kit.at(7, 0, "R"), body.set }, "I"
  body.board = body.board or kit.rows(5 - lines, "#.........") .. kit.rows(lines, "#########.")
  body.inputs = (body.inputs or "") .. " down"
  return body
end

tgm "lines pass a level stop"(clearing(2, { set = "level=99", expect = { level = 101 } }))
tgm "level 999 ends the game"(clearing(4, {
  set = "level=998", expect = { level = 999, over = true, won = true },
}))

-- (ceil((level + lines) / 4) + soft) x lines x combo x bravo, where combo is 2 x lines - 1 here.
for lines, points in ipairs { 26 * 1 * 1, 26 * 2 * 3, 26 * 3 * 5, 27 * 4 * 7 } do
  tgm(("%d lines at level 101 score %d"):format(lines, points))(clearing(lines, {
    set = "level=101", expect = { score = points },
  }))
end

tgm "an emptied field scores four times"(clearing(4, {
  board = kit.rows(4, "#########."), expect = { score = 1 * 4 * 7 * 4 },
}))

tgm "soft-dropped rows count, and a combo grows until a piece clears nothing" {
  queue = "OOOO", board = kit.rows(7, "####..####"),
  steps = {
    { "+down wait 19 -down", score = (1 + 18) * 2 * 3 },
    { "wait 71 +down wait 19 -down", level = 5, score = 114 + (2 + 18) * 2 * 5 },
    { "wait 71 +left wait 20 -left +down wait 16 -down", locked = 3, score = 314 },
    { "wait 30 +down wait 19", level = 9, score = 314 + (3 + 18) * 2 * 3 },
  },
}

local GRADES = {
  { "9", 0 }, { "8", 400 }, { "7", 800 }, { "6", 1400 }, { "5", 2000 }, { "4", 3500 },
  { "3", 5500 }, { "2", 8000 }, { "1", 12000 }, { "S1", 16000 }, { "S2", 22000 }, { "S3", 30000 },
  { "S4", 40000 }, { "S5", 52000 }, { "S6", 66000 }, { "S7", 82000 }, { "S8", 100000 },
  { "S9", 120000 },
}

-- An inline layer that sets { level, score } in the given ticks, with no piece in the way.
local function career(moments)
  return {
    gravity = "0G",
    on = { start = function(game)
      for tick, values in pairs(moments) do
        game:after(tick, function() game.level, game.score = values[1], values[2] end)
      end
    end },
  }
end

for i = 2, #GRADES do
  local grade, score = table.unpack(GRADES[i])
  tgm(("%d points are grade %s"):format(score, grade)) {
    layer = career { { 1, score - 1 }, { 2, score } },
    steps = { { "wait 1", stats = { grade = GRADES[i - 1][1] } },
              { "wait 1", stats = { grade = grade } } },
  }
end

local GATES = { -- level, points, seconds
  { 300, 12000, 4 * 60 + 15 }, { 500, 40000, 7 * 60 + 30 }, { 999, 126000, 13 * 60 + 30 },
}
local function grand_master(name, grade, late, short)
  local moments = {}
  for i, gate in ipairs(GATES) do
    moments[gate[3] * 60 + (i == late and 1 or 0)] = { gate[1], gate[2] - (i == short and 1 or 0) }
  end
  return tgm(name) {
    layer = career(moments), inputs = "wait 50000",
    expect = { won = true, stats = { grade = grade } },
  }
end

grand_master("GM takes all three gates, each just in time and with just the points", "GM")
for i, gate in ipairs(GATES) do
  grand_master(("a frame late at level %d is no GM"):format(gate[1]), "S9", i)
  grand_master(("a point short at level %d is no GM"):format(gate[1]), "S9", nil, i)
end

tgm "the game ends when a new piece overlaps the stack" {
  queue = "T", board = kit.rows(19, "....#....."), expect = { over = true, won = false },
}

for seed = 1, 20 do
  tgm("the first piece is I, J, L or T, seed " .. seed) {
    seed = seed, expect = { stats = { verdict = true } },
    layer = kit.dealt(1, function(seen) return seen[1]:find("[IJLT]") ~= nil end),
  }
end

-- Four draws all hit a history of four kinds with a chance of (4/7)^4, or 10.7%, and less often
-- when it holds a kind twice. Three draws would repeat in about 16% of pieces, and five in 5.6%.
tgm "about one piece in ten repeats one of the last four" {
  inputs = "wait 3000", expect = { stats = { verdict = true } },
  layer = kit.dealt(3000, function(seen)
    local repeats = 0
    for i = 5, #seen do
      if table.concat(seen, "", i - 4, i - 1):find(seen[i]) then repeats = repeats + 1 end
    end
    return repeats > 0.075 * #seen and repeats < 0.12 * #seen
  end),
}

-- The first and the last 20 of 1000 pieces from Shiromino's randomizer.
for state, pieces in pairs {
  [0] = "JILSIJZLOTIZJOSTLIZS ILOZJSLIOJZZTISJLZIT",
  [1] = "LSIOZJLIOTZJILSJOZIS SIZJTOTSZJZTOZLJITOS",
  [4294967295] = "TILSZTJOLZTIJJOLISZJ TSIZJOITJZLSIOZJLSII",
} do
  tgm("the arcade's generator from state " .. state) {
    set = "options.generator=" .. state, inputs = "wait 1000",
    expect = { stats = { verdict = pieces } },
    layer = kit.dealt(1000, function(seen)
      return table.concat(seen, "", 1, 20) .. " " .. table.concat(seen, "", 981)
    end),
  }
end

tgm "a generator that is no number is refused" {
  set = "options.generator=arcade", inputs = "wait 1", fault = "true, false or a whole number",
}

local TGM3 = "tgm+tgm3-kicks"
local tgm3 = kit.tests_of(test, TGM3)

tgm3 "a flat I kicks one right"(turn(TGM3, "I", "R", "cw", { { 0, 2 } }, "0", 1))
tgm3 "then two right"(turn(TGM3, "I", "R", "cw", { { 1, 2 } }, "0", 2))
tgm3 "then one left"(turn(TGM3, "I", "R", "cw", { { 3, 2 } }, "0", -1))
tgm3 "a resting I kicks one up"(turn(TGM3, "I", "0", "cw", { { 0, 1 }, { 2, 0 } }, "R", 0, 1))
tgm3 "or two"(turn(TGM3, "I", "0", "cw", { { 2, 1 } }, "R", 0, 2))
tgm3 "but not in the air"(turn(TGM3, "I", "0", "cw", { { 2, 0 } }, "0", 0))
tgm3 "a T kicks up to point up"(turn(TGM3, "T", "R", "cw", { { 0, 0 }, { 2, 0 } }, "2", 0, 1))

tgm3 "each piece has one floor kick" {
  set = "level=500", queue = "II",
  steps = {
    { "cw", orientation = "R" }, { "cw", orientation = "2", bottom = 0 },
    { "cw", orientation = "2" },
    { "down wait 30 cw", locked = 1, orientation = "R" },
  },
}
