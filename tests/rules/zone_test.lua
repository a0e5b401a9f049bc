-- The zone: its meter, the rows that gather, and their clear.

local kit = require "support.kit"

local zone = kit.tests_of(test, "guideline+zone")
local GAP, FULL = "###....###", "###IIII###"
local QUICK = { "options.zone_lines=1", "options.zone_time=1s" }
local STACK = { GAP, GAP, GAP, ".#########" }

zone "lines charge the meter, and under a quarter the button does nothing" {
  queue = "II", board = kit.rows(2, GAP), inputs = "drop zone drop",
  expect = { lines = 2, draw = { { label = "Zone", share = 0.125 } } },
}

zone "a quarter lasts five seconds" {
  queue = "I", board = kit.rows(4, "#####.####"),
  steps = { { "cw drop", draw = { { text = "Ready" } } }, { "zone", draw = { { text = "5 s" } } } },
}

for _, rules in ipairs { "guideline+zone", "guideline+cascade+zone", "guideline+zone+square" } do
  test(rules .. ": rows gather at the floor, and clear together once time is up") {
    rules = rules, set = QUICK, queue = "IIIO", board = STACK,
    steps = {
      { "drop zone drop drop", lines = 1, board = { ".#########", FULL, FULL },
        draw = { { kind = "cell", count = 20 }, { kind = "text", text = "2" } } },
      { "wait 60", lines = 1, draw = { { text = "Last piece" } } },
      { "drop", lines = 3, draw = { { label = "Zone", share = 0 }, { kind = "cell", count = 0 } } },
    },
  }
end

test "default+zone: points count double" {
  rules = "default+zone", set = QUICK, queue = "IIIO", board = STACK,
  inputs = "drop zone drop drop wait 60 drop", expect = { score = 100 + 2 * 300 },
}

zone "it ends early when there is no more room" {
  set = "options.zone_lines=1", queue = "IIIOO",
  board = kit.rows(3, GAP, kit.rows(16, ".#########")),
  steps = { { "drop zone drop drop drop", lines = 1 }, { "drop", lines = 3, over = false } },
}

test "sprint hears of the zone's clear" {
  rules = "guideline+zone+sprint", set = { QUICK[1], QUICK[2], "options.lines=3" },
  queue = "IIIO", board = STACK, inputs = "drop zone drop drop wait 60 drop",
  expect = { won = true },
}

zone "rows that had gathered in a given position clear at the first lock" {
  queue = "O", board = kit.rows(6, FULL), inputs = "drop", expect = { lines = 6 },
}

-- Each piece drops when Down is pressed, and brings a full row with it.
local FED = {
  gravity = "0G", delays = { entry = 0, clear = 0 },
  on = { press = { feed = function(game, event)
    if event.action ~= "down" then return end
    repeat until not game:move(0, -1)
    game:insert_row(0, ("#"):rep(game.width))
    game:lock()
  end } },
}

for rules in ("nes gameboy tgm tgm2 sega sketch instant research pentomino"):gmatch("%S+") do
  test(rules .. "+zone: rows wait for the end") {
    rules = rules .. "+zone", set = { QUICK[1], "options.zone_time=60" }, layer = FED,
    steps = { { "down wait 2 zone down wait 2 down", lines = 1 }, { "wait 60 down", lines = 4 } },
  }
end
