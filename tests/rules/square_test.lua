-- Gold and silver squares: what makes one, and what it is worth.

local kit = require "support.kit"

local square = kit.tests_of(test, "default+square")
local GOLD, SILVER = "#ffe08a", "#eef3fa"
local PIT = kit.rows(4, "###....##.")

local function edges(color, count) return { { kind = "outline", color = color, count = count } } end

square "four of a kind make gold" {
  queue = "IIII", board = PIT,
  steps = { { "drop drop drop", draw = {} }, { "drop", draw = edges(GOLD, 16) } },
}

square "a mixture makes silver" {
  queue = "IIOO", board = PIT, inputs = "drop drop left drop right drop",
  expect = { draw = edges(SILVER, 16) },
}

square "a piece that sticks out makes none" {
  rules = "guideline+square", queue = "OOIOO",
  inputs = "left drop right drop drop left drop right drop", expect = { draw = {} },
}

square "a square may be cleared as it is made" {
  queue = "IIII", board = { "###....###", "###....##.", "###....##.", "###....##." },
  inputs = "drop drop drop drop", expect = { score = 100 + 1000, draw = edges(GOLD, 12) },
}

square "each row of a given silver square earns 500" {
  rules = "guideline+square", layer = { on = { fall = { drop_points = false } } }, queue = "I",
  board = { "#.........", "OOOO#.####", "OOOO#.####", "IIII#.####", "IIII#.####" },
  inputs = "cw drop", expect = { score = 800 + 4 * 500 },
}

square "what is left of a piece makes none" {
  rules = "guideline+square", queue = "OOIII", board = "###....###",
  inputs = "left drop right drop drop drop drop", expect = { lines = 1, draw = {} },
}

square "garbage makes none" {
  queue = "O", board = kit.rows(4, "####......"), inputs = "drop", expect = { draw = {} },
}

square "big pieces make a big square" {
  rules = "guideline+big+square", queue = "IIII", inputs = "drop drop drop drop",
  expect = { draw = edges(GOLD, 64) },
}

square "its edge fades with an invisible stack" {
  rules = "guideline+square+invisible", queue = "IIII", inputs = "drop drop drop drop wait 60",
  expect = { draw = { { kind = "outline", opacity = 0, count = 16 } } },
}

square "a square that waits in the zone is paid for once" {
  rules = "default+square+zone", set = { "options.zone_lines=1", "options.zone_time=1s" },
  queue = "IIIIIO", board = kit.rows(2, "###....###", kit.rows(3, "###....##.")),
  layer = { on = { start = function(game) game:insert_row(0, "##########") end } },
  steps = { { "drop zone drop drop drop", score = 100, lines = 1 },
            { "wait 60 drop", score = 100 + 2 * (300 + 1000), lines = 3 } },
}
