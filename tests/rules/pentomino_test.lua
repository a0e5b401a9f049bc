-- The 18 one-sided pentominoes, as a rule set and as a layer.

local kit = require "support.kit"

local pentomino = kit.tests_of(test, "pentomino")

-- Rows from the top, and how many orientations differ.
local PIECES = {
  I5 = { "#####", 2 }, X5 = { ".#./###/.#.", 1 }, T5 = { "###/.#./.#.", 4 },
  U5 = { "#.#/###", 4 }, V5 = { "#../#../###", 4 }, W5 = { "#../##./.##", 4 },
  F5 = { ".##/##./.#.", 4 }, F5m = { "##./.##/.#.", 4 },
  L5 = { "...#/####", 4 }, L5m = { "#.../####", 4 },
  N5 = { "##../.###", 4 }, N5m = { "..##/###.", 4 },
  P5 = { "##/##/#.", 4 }, P5m = { "##/##/.#", 4 },
  Y5 = { "..#./####", 4 }, Y5m = { ".#../####", 4 },
  Z5 = { "##./.#./.##", 2 }, Z5m = { ".##/.#./##.", 2 },
}

-- Counts the distinct shapes that the live piece takes.
local seen = {}
local function count_shape(game)
  local cells, shape, count = game.piece:cells(), "", 0
  for _, cell in ipairs(cells) do shape = shape .. cell.x - cells[1].x .. cell.y - cells[1].y end
  seen[shape] = true
  for _ in pairs(seen) do count = count + 1 end
  game.stats.shapes = count
end

for name, piece in pairs(PIECES) do
  local rows = {}
  for row in piece[1]:gmatch("[^/]+") do
    rows[#rows + 1] = row:gsub("#", "@") .. ("."):rep(10 - #row)
  end
  pentomino(("%s is %s, in %d orientations"):format(name, piece[1], piece[2])) {
    queue = name, layer = { actions = { sonic = true }, on = { turn = count_shape } },
    inputs = "cw cw cw cw left left left left sonic",
    expect = { board = rows, stats = { shapes = piece[2] } },
  }
end

local function kinds(names)
  local count = 0
  table.sort(names)
  for i, name in ipairs(names) do count = count + (name == names[i - 1] and 0 or 1) end
  return count
end

pentomino "a bag has all 18" {
  layer = kit.dealt(18, kinds), inputs = "wait 18", expect = { stats = { verdict = 18 } },
}

pentomino "five lines go on where the score table ends" {
  set = "on.fall.drop_points=false", queue = "I5", board = kit.rows(6, "####.#####"),
  inputs = "cw drop", expect = { lines = 5, score = 1100 },
}

pentomino "the long piece kicks off a wall" {
  queue = "I5", inputs = "cw left left left left cw", expect = { orientation = "2", left = 0 },
}

for _, rules in ipairs { "default", "guideline", "nes", "gameboy", "sega", "tgm" } do
  test(rules .. "+add-pentominoes: the dealer gives all 25 pieces") {
    rules = rules .. "+add-pentominoes", layer = kit.dealt(400, kinds), inputs = "wait 400",
    expect = { stats = { verdict = 25 } },
  }
end
