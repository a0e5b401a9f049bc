-- The shipped modes and mods. tests/unit/stacks.c plays each on every rule set.

local facts = require "support.facts"
local kit = require "support.kit"

local GAP = "###....###" -- a flat I fills it

local function on(layer)
  return kit.tests_of(test, "guideline+" .. layer)
end

for mode, goal in pairs { marathon = 150, sprint = 40 } do
  on(mode)(("it is won at %d lines"):format(goal)) {
    layer = kit.starting { lines = goal - 2 }, queue = "II", board = kit.rows(2, GAP),
    steps = { { "drop", over = false, stats = { lines_left = 1 } },
              { "drop", over = true, won = true, lines = goal } },
  }
end

-- At level 9 the O is down in two seconds, and at level 1 in twenty.
for stack, falls in pairs { ["guideline+sprint"] = true, ["guideline+40-lines"] = false } do
  test(stack .. (falls and ": gravity rises with the level" or ": gravity stays as it began")) {
    rules = stack, queue = "IO", board = GAP, set = "lock.delay=1",
    layer = { on = { clear = { leap = function(game) game.level = 9 end } } },
    inputs = "drop wait 130", expect = { level = 9, locked = falls and 2 or 1 },
  }
end

test "sketch+sprint: rows clear, or there would be no goal" {
  rules = "sketch+sprint", set = "options.lines=1", queue = "I", board = GAP,
  inputs = ("down "):rep(20) .. "wait 15", expect = { won = true },
}

on "ultra" "it ends after two minutes" {
  set = "gravity=0G",
  steps = { { stats = { time_left = "2:00" } }, { "wait 3660", stats = { time_left = "0:59" } },
            { "wait 3539", over = false },
            { "wait 1", won = true, stats = { time_left = "0:00" } } },
}

test "nes+ultra: the time is by the rules' own rate" {
  rules = "nes+ultra", set = { "gravity=0G", "options.time=100s" }, inputs = "wait 9999",
  expect = { tick = 6010, won = true },
}

-- Says how many rows have exactly one gap, which is not straight above the last.
local function count_fair_rows(game)
  local fair, last = 0, nil
  for y = 0, game.top - 1 do
    local gaps = {}
    for x = 0, game.width - 1 do gaps[#gaps + 1] = not game:filled(x, y) and x or nil end
    fair, last = fair + (#gaps == 1 and gaps[1] ~= last and 1 or 0), gaps[1]
  end
  game.stats.fair = fair
end

for seed = 1, 5 do
  on "dig"("there are ten rows with a gap each, seed " .. seed) {
    seed = seed, layer = { on = { start = count_fair_rows } },
    expect = { stats = { fair = 10, garbage_left = 10 } },
  }
end

on "dig" "it is won when the garbage is gone" {
  set = { "options.rows=1", "board.width=2", "pieces=replace{A={shape={'##','#.'}}}" },
  layer = { on = { start = function(game)
    game:set(0, 0, nil)
    game:set(1, 0, "#")
  end } },
  steps = { { over = false }, { "drop", won = true, stats = { garbage_left = 0 } } },
}

for _, rules in ipairs { "guideline", "nes", "tgm", "sketch" } do
  test(rules .. "+zen: topping out sweeps the board") {
    rules = rules .. "+zen", queue = "OO", inputs = "wait 70",
    board = kit.rows(rules == "guideline" and 21 or 20, "....#....."),
    expect = { over = false, board = "" },
  }
end

on "zen" "gravity stays gentle" {
  set = "level=19", queue = "O", inputs = "wait 119", expect = { bottom = 18 },
}

on "20g" "a piece is on the ground after every spawn and move" {
  queue = "O", board = kit.rows(3, "#####....."),
  steps = { { bottom = 3 }, { "right", bottom = 0 } },
}

on "big" "blocks, shifts and kicks are twice the size" {
  queue = "T", inputs = "left cw drop",
  expect = { board = { "..TT......", "..TT......", "..TTTT....", "..TTTT....", "..TT......",
                       "..TT......" } },
}

on "big" "a kick off the wall is two columns" {
  queue = "T", inputs = "cw left left cw", expect = { orientation = "2", left = 0 },
}

for _, stack in ipairs { "tgm+big+sprint", "tgm+sprint+big" } do
  test(stack .. ": four rows score and count as two lines") {
    rules = stack, queue = "O", board = kit.rows(5, "##....####"), inputs = "+down wait 17",
    expect = { lines = 2, level = 2, score = (1 + 16) * 2 * 3, stats = { lines_left = 38 } },
  }
end

on "invisible" "the game itself is the same" {
  queue = "I", board = kit.rows(2, GAP), inputs = "drop", expect = { board = GAP, lines = 1 },
}

on "cascade" "loose cells fall after a clear, and can clear again" {
  queue = "I", board = { "J.........", GAP, ".#########" }, inputs = "drop",
  expect = { lines = 2, board = "" },
}

on "cascade" "what is left of a piece falls as one" {
  queue = "OI", board = { GAP, "#..#......" }, inputs = "left left left left drop",
  steps = { { "drop", board = { "OO........", "OO........", "#..#......" } } },
}

on "cascade" "nothing falls without a clear" {
  queue = "O", board = { "J.........", ".........." }, inputs = "drop",
  expect = { board = { "J...OO....", "....OO...." } },
}

-- In a mirror the same game, with left for right and cw for ccw, gives the mirrored cells.
for name, shapes in pairs(facts.srs) do
  local steps, x, y = {}, name == "O" and 4 or 3, name == "O" and 19 or name == "I" and 17 or 18
  for to in ("R2L0"):gmatch(".") do
    local cells = kit.moved(shapes[to], x, y)
    for _, cell in ipairs(cells) do cell[1] = 9 - cell[1] end
    table.insert(steps, { "ccw", cells = cells })
  end
  on "mirror"(name .. " is its mirror image") { queue = name, steps = steps }
end

on "mirror" "kicks are mirrored: SRS takes this I off the floor by (+1,+2)" {
  rules = "guideline+mirror+20g", queue = "I", inputs = "ccw",
  expect = { left = 9 - 6, bottom = 0 },
}

-- P5 is two wide in a box of three, whose left two columns it takes: 4 and 5 of the board.
test "pentomino: P5 turns about column 5" {
  rules = "pentomino", queue = "P5", inputs = "cw",
  expect = { cells = { { 4, 21 }, { 5, 21 }, { 6, 21 }, { 5, 20 }, { 6, 20 } } },
}

test "pentomino+mirror: and its image about column 4" {
  rules = "pentomino+mirror", queue = "P5", inputs = "ccw",
  expect = { cells = { { 5, 21 }, { 4, 21 }, { 3, 21 }, { 4, 20 }, { 3, 20 } } },
}

test "tgm+mirror: drawn orientations change places" {
  rules = "tgm+mirror", queue = "J", inputs = "ccw +down wait 19",
  expect = { board = { ".....J....", ".....J....", ".....JJ..." } },
}

local puzzle = on "puzzle"

puzzle "the given pieces empty the board" {
  steps = {
    { piece = "L", next = "JO", board = kit.rows(3, GAP) },
    { "cw left drop ccw right right drop drop", won = true, reason = "solved", board = "" },
  },
}

puzzle "it is lost when the pieces run out" {
  inputs = "drop drop drop", expect = { over = true, won = false, reason = "out of pieces" },
}

puzzle "its options make another puzzle" {
  set = { 'options.queue={"I"}', 'options.board={"#....#"}' }, inputs = "drop",
  expect = { won = true },
}

test "pentomino+puzzle: it is refused with a reason" {
  rules = "pentomino+puzzle", fault = "needs rules with a piece named L",
}

for side, left in pairs { left = 3, right = 5 } do
  on "steer"(("holding %s kicks that way"):format(side)) {
    rules = "guideline+steer+support/placed", queue = "T", board = { "....#.....", ".........." },
    set = { kit.at(side == "left" and 4 or 2, 1, "0"), "handling.das=99" },
    inputs = "+" .. side .. " wait 1 cw", expect = { orientation = "R", left = left },
  }
end

on "steer" "with no direction held the usual kicks apply" {
  rules = "guideline+steer+support/placed", queue = "T", board = { "....#.....", ".........." },
  set = kit.at(3, 1, "0"), inputs = "cw", expect = { orientation = "R", left = 3 },
}

on "morph" "a turn changes the piece into the next by name, or the one before" {
  queue = "J",
  steps = { { "cw", piece = "L", cells = kit.moved(facts.srs.L.R, 3, 18) },
            { "ccw ccw", piece = "I" }, { "ccw", piece = "Z" } },
}

on "morph" "a piece whose next shape has no room turns as itself" {
  rules = "guideline+morph+support/placed", queue = "O", set = kit.at(4, 0, "0"),
  board = kit.rows(4, "##########", kit.rows(2, "####..####")),
  inputs = "cw", expect = { piece = "O", orientation = "R" },
}
