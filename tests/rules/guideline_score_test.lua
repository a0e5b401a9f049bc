-- Each row of Guideline's score table. Pieces start where they lock, so that drops add nothing.

local kit = require "support.kit"

local RULES = "guideline+support/placed"
local WELL, SPARE = "#########.", "#........." -- a spare cell keeps a clear from being perfect

local function upright_i(lines)
  return { queue = "I", at = { 7, 0, "R" }, inputs = "drop", lines = lines,
           board = kit.rows(5 - lines, SPARE) .. kit.rows(lines, WELL) }
end

local function t_spin(spin, lines, at, turn, board)
  return { queue = "T", at = at, inputs = turn .. " drop", board = board, lines = lines,
    spin = spin }
end

local function perfect(lines, queue, at, board)
  return { queue = queue, at = at, inputs = "drop", board = board, lines = lines }
end

local TRIPLE = { "##........", "#.........", "#.########", "#..#######", "#.########" }

local ROWS = {
  { "no line", 0, upright_i(0) },
  { "a single", 100, upright_i(1) },
  { "a double", 300, upright_i(2) },
  { "a triple", 500, upright_i(3) },
  { "four lines", 800, upright_i(4) },
  { "a mini T-spin", 100, t_spin("mini", 0, { 0, 0, "0" }, "cw", { ".########." }) },
  { "a mini T-spin single", 200, t_spin("mini", 1, { 0, 0, "0" }, "cw", { ".#########" }) },
  { "a mini T-spin double", 400,
    t_spin("mini", 2, { 3, 2, "2" }, "ccw",
      { "...##.....", "..........", "####......", "####..####", "####.#####" }) },
  { "a T-spin", 400,
    t_spin("full", 0, { 3, 0, "R" }, "cw", { "####......", "###...###.", "####.####." }) },
  { "a T-spin single", 800,
    t_spin("full", 1, { 3, 0, "R" }, "cw", { "####......", "###...###.", "####.#####" }) },
  { "a T-spin double", 1200,
    t_spin("full", 2, { 3, 0, "R" }, "cw", { "####......", "###...####", "####.#####" }) },
  { "a T-spin triple", 1600, t_spin("full", 3, { 1, 2, "0" }, "cw", TRIPLE) },
  { "a perfect single", 100 + 800, perfect(1, "I", { 3, -2, "0" }, "###....###") },
  { "a perfect double", 300 + 1200, perfect(2, "O", { 8, 0, "0" }, kit.rows(2, "########..")) },
  { "a perfect triple", 500 + 1800,
    perfect(3, "J", { 7, 0, "R" }, { "########..", "########.#", "########.#" }) },
  { "a perfect four", 800 + 2000, perfect(4, "I", { 7, 0, "R" }, kit.rows(4, WELL)) },
}

for _, level in ipairs { 1, 3 } do
  for _, row in ipairs(ROWS) do
    local name, points, how = table.unpack(row)
    test(("guideline: %s scores %d at level %d"):format(name, points * level, level)) {
      rules = RULES, set = { kit.at(table.unpack(how.at)), "level=" .. level },
      queue = how.queue, board = how.board, inputs = how.inputs,
      expect = { score = points * level, lines = how.lines, spin = how.spin or false },
    }
  end
end

-- Plays with no points for drops.
local function chain(name, body)
  body.rules, body.set = body.rules or "guideline", { "on.fall.drop_points=false", body.set }
  return test("guideline: " .. name)(body)
end

local FOUR, ASIDE = "cw drop", "+left wait 20 -left drop"

chain("back-to-back fours score half as much again, with a combo", {
  queue = "II", board = kit.rows(9, "#####.####"),
  steps = { { FOUR, score = 800 }, { FOUR, score = 800 + 1200 + 50 } },
})

chain("a piece that clears nothing ends a combo, but not back-to-back", {
  queue = "IOI", board = kit.rows(9, "#####.####"),
  steps = { { FOUR .. " " .. ASIDE, score = 800 }, { FOUR, score = 800 + 1200 } },
})

chain("a plain single ends back-to-back", {
  rules = RULES, set = 'options.at={{7,5,"R"},{3,2,"0"},{7,0,"R"}}', queue = "III",
  board = kit.rows(1, SPARE) .. kit.rows(4, WELL, "###....###\n") .. kit.rows(4, WELL),
  steps = { { "drop drop", score = 800 + 100 + 50 }, { "drop", score = 950 + 800 + 100 } },
})

chain("a back-to-back perfect four earns 3200", {
  queue = "II", board = kit.rows(8, "#####.####"), inputs = FOUR .. " " .. FOUR,
  expect = { score = 800 + 1200 + 3200 + 50, board = "" },
})

chain("a T-spin with lines is back-to-back after a four", {
  rules = RULES, set = 'options.at={{7,3,"R"},{3,0,"R"}}', queue = "IT",
  board = kit.rows(4, WELL, "####.....#", "###...####", "####.#####"),
  steps = { { "drop", score = 800 }, { "cw drop", score = 800 + 1800 + 50 } },
})

chain("a combo adds 50 a step, times the level", {
  set = "level=2", queue = "OOO", board = kit.rows(7, "####..####"),
  steps = { { "drop", score = 600 }, { "drop", score = 1200 + 100 },
            { "drop", score = 1900 + 200 } },
})

chain("a clear scores by the level before it", {
  layer = kit.starting { lines = 9 }, queue = "I", board = kit.rows(1, SPARE, "###....###"),
  inputs = "drop", expect = { score = 100, level = 2 },
})

test "guideline: drops score 1 and 2 a row, at any level" {
  rules = "guideline", set = "level=5", queue = "O",
  steps = { { "down down down", score = 3, bottom = 16 }, { "drop", score = 3 + 32 } },
}

test "guideline: gravity scores nothing" {
  rules = "guideline", queue = "O", inputs = "wait 120", expect = { bottom = 17, score = 0 },
}

local SLOT = { "####......", "###...####", "####.#####" }

test "guideline: a T that does not turn last is no spin" {
  rules = RULES, set = kit.at(3, 0, "2"), queue = "T", board = SLOT, inputs = "drop",
  expect = { spin = false, score = 300 },
}

test "guideline: a T that falls after its turn is no spin" {
  rules = "guideline", queue = "T", board = { "####......", "####..####", "####.#####" },
  inputs = "cw drop", expect = { spin = false, lines = 2 },
}

test "guideline: two corners are no spin" {
  rules = RULES, set = kit.at(3, 0, "R"), queue = "T", board = { SLOT[2], SLOT[3] },
  inputs = "cw drop", expect = { spin = false, lines = 2 },
}

test "guideline: only a T spins" {
  rules = RULES, set = kit.at(3, 0, "R"), queue = "L",
  board = { "####.#....", "###...####", "###...####" },
  inputs = "cw drop", expect = { spin = false, locked = 1 },
}

test "guideline: the kick one across and two down makes a mini a full T-spin" {
  rules = RULES, set = kit.at(1, 2, "0"), queue = "T", inputs = "cw drop",
  board = { "##........", "#.........", "#.########", "#..#######", "#..#######" },
  expect = { spin = "full", lines = 2, score = 1200 },
}
