-- The NES game, to the tick.

local deal = require "mino.deal"
local kit = require "support.kit"

local nes = kit.tests_of(test, "nes")
local PLACED = "nes+support/placed"

nes "the first piece hangs for 96 frames" {
  queue = "O",
  steps = { { "wait 96", bottom = 18 }, { "wait 1", bottom = 17 }, { "wait 47", bottom = 17 },
            { "wait 1", bottom = 16 } },
}

nes "Down ends the wait" {
  queue = "O", set = "options.level=19", inputs = "down wait 9", expect = { bottom = 13 },
}

for level, frames in pairs {
  [0] = 48, 43, 38, 33, 28, 23, 18, 13, 8, 6, 5, 5, 5, 4, 4, 4, 3, 3, 3, 2, [28] = 2, [29] = 1,
  [40] = 1,
} do
  nes(("level %d falls a row in %d frames"):format(level, frames)) {
    queue = "O", set = "options.level=" .. level, inputs = "wait 97",
    steps = { { kit.wait(10 * frames - 1), bottom = 8, level = level }, { "wait 1", bottom = 7 } },
  }
end

nes "the second piece does not hang" {
  rules = PLACED, set = kit.at(0, 0, "0"), queue = "OO",
  steps = { { "wait 97", locked = 1 }, { "wait 57", bottom = 18 }, { "wait 1", bottom = 17 } },
}

nes "there is one preview, and no hold or hard drop" {
  queue = "TIO", inputs = "hold drop sonic flip",
  expect = { piece = "T", orientation = "0", bottom = 18, next = "I", hold = false },
}

nes "there are no kicks" {
  rules = PLACED, set = kit.at(-1, 5, "L"), queue = "T", inputs = "cw ccw",
  expect = { orientation = "L", left = 0 },
}

nes "DAS is 16 frames, and then 6" {
  queue = "O",
  steps = { { "+left wait 1", left = 3 }, { "wait 15", left = 3 }, { "wait 1", left = 2 },
            { "wait 5", left = 2 }, { "wait 1", left = 1 } },
}

nes "a blocked shift charges DAS, so the piece slips in under an overhang" {
  rules = PLACED, set = { kit.at(1, 1, "0"), "gravity=4 ticks" }, queue = "O",
  board = { "#.........", "..........", ".........." },
  steps = { { "+left wait 4", left = 1, bottom = 0 }, { "wait 1", left = 0 } },
}

nes "the charge stands still between pieces, and serves either direction" {
  rules = PLACED, set = kit.at(0, 0, "0"), queue = "OO",
  steps = { { "left +down wait 3 -down +right wait 10", tick = 14, piece = "O", left = 4 },
            { "wait 1", left = 5 }, { "wait 5", left = 5 }, { "wait 1", left = 6 } },
}

nes "a direction pressed between pieces gains no charge there" {
  rules = PLACED, set = kit.at(0, 0, "0"), queue = "OO",
  steps = { { "+down wait 3 -down +left wait 25", left = 4 }, { "wait 1", left = 3 } },
}

nes "Right beats Left" {
  queue = "O", inputs = "+right wait 1 +left wait 16", expect = { left = 6 },
}

nes "Down disables shifting" { queue = "O", inputs = "+down wait 1 left", expect = { left = 4 } }

nes "a shift comes before a turn" {
  rules = PLACED, set = kit.at(-1, 5, "L"), queue = "T", inputs = "cw,right",
  expect = { orientation = "0", left = 0 },
}

nes "an auto-repeat comes before a turn" {
  rules = PLACED, set = kit.at(1, 5, "L"), queue = "T",
  steps = { { "+left wait 16", left = 1 }, { "cw", orientation = "L", left = 0 } },
}

nes "a turn comes before a soft drop's step" {
  rules = PLACED, set = kit.at(3, 1, "0"), queue = "I", board = kit.rows(2, "#####.###."),
  inputs = "+down wait 2 cw", expect = { orientation = "R", locked = 0, bottom = 0 },
}

nes "soft drop first acts 2 frames after the press, and then every 2" {
  queue = "O",
  steps = { { "+down wait 2", bottom = 18 }, { "wait 1", bottom = 17 }, { "wait 1", bottom = 17 },
            { "wait 1", bottom = 16 } },
}

nes "another direction stops a soft drop for good" {
  queue = "O", inputs = "+down wait 3 +left wait 2 -left wait 10", expect = { bottom = 17 },
}

nes "Down must be pressed alone" {
  queue = "O", inputs = "+left wait 1 +down wait 1 -left wait 10", expect = { bottom = 18 },
}

nes "a piece locks when a step down fails" {
  rules = PLACED, set = kit.at(4, 1, "0"), queue = "O",
  steps = { { "wait 144", bottom = 0, locked = 0 }, { "wait 1", locked = 1 } },
}

for row, frames in pairs {
  [1] = 10, [2] = 12, [5] = 12, [6] = 14, [9] = 14, [10] = 16, [13] = 16, [14] = 18, [19] = 18,
} do
  nes(("a pivot in row %d makes ARE %d"):format(row, frames)) {
    rules = PLACED, set = kit.at(0, row - 1, "0"), queue = "OT",
    board = kit.rows(row - 1, "#........."),
    steps = { { "+down wait 3", locked = 1 }, { kit.wait(frames - 1), piece = false },
              { "wait 1", piece = "T" } },
  }
end

nes "the pivot decides ARE, not the lowest cell" {
  rules = PLACED, set = kit.at(-2, 1, "R"), queue = "IT", board = "#.........",
  steps = { { "+down wait 3", locked = 1 }, { "wait 11", piece = false },
            { "wait 1", piece = "T" } },
}

for lock_tick, frames in pairs { [4] = 20, [5] = 19, [6] = 18, [7] = 17 } do
  nes(("a clear in frame %d takes %d frames more"):format(lock_tick, frames)) {
    rules = PLACED, set = kit.at(0, 0, "0"), queue = "OT", board = "..########",
    steps = { { kit.wait(lock_tick - 3) .. "+down wait 3", lines = 1 },
              { kit.wait(frames + 9), piece = false }, { "wait 1", piece = "T" } },
  }
end

local function clearing(lines, body)
  body.rules, body.set, body.queue = PLACED, { kit.at(7, 0, "R"), body.set }, "I"
  body.board, body.inputs = kit.rows(lines, "#########."), "+down wait 3"
  return body
end

for lines, points in ipairs { 40, 100, 300, 1200 } do
  for _, level in ipairs { 0, 9 } do
    nes(("%d lines score %d x %d"):format(lines, points, level + 1))(clearing(lines, {
      set = "options.level=" .. level, expect = { lines = lines, score = points * (level + 1) },
    }))
  end
end

nes "lines score by the level after them"(clearing(4, {
  layer = kit.starting { lines = 8 }, expect = { level = 1, score = 2400 },
}))

nes "the score stops at 999999"(clearing(4, {
  layer = kit.starting { score = 999000 }, expect = { score = 999999 },
}))

nes "a soft drop of 18 rows is added in binary, and so reads as 12" {
  queue = "O", inputs = "+down wait 39", expect = { locked = 1, score = 12 },
}

nes "only its last unbroken part counts" {
  queue = "O", inputs = "+down wait 21 -down wait 1 +down wait 19",
  expect = { locked = 1, score = 8 },
}

nes "a soft drop that is let go scores nothing" {
  queue = "O", inputs = "+down wait 37 -down wait 48", expect = { locked = 1, score = 0 },
}

for start, first in pairs { [0] = 10, [5] = 60, [9] = 100, [15] = 100, [16] = 110, [18] = 130,
                            [19] = 140 } do
  for lines, gain in pairs { [first - 1] = 0, [first] = 1, [first + 9] = 1, [first + 10] = 2 } do
    nes(("from level %d, %d lines make level %d"):format(start, lines, start + gain))(clearing(1, {
      set = "options.level=" .. start, layer = kit.starting { lines = lines - 1 },
      expect = { level = start + gain },
    }))
  end
end

nes "the game ends when a piece locks on the stack, not when it appears there" {
  queue = "O", board = kit.rows(20, "....#....."),
  steps = { { "wait 96", over = false }, { "wait 1", over = true } },
}

-- The dealer's published check values.

nes "the register goes from 8988 to 44C4, 2262 ..." {
  layer = { on = { start = function(game)
    local register, seen = 0x8988, {}
    for i = 1, 8 do
      register = deal.nes_step(register)
      seen[i] = ("%04X"):format(register)
    end
    game.stats.seen = table.concat(seen, " ")
  end } },
  expect = { stats = { seen = "44C4 2262 1131 0898 044C 0226 0113 8089" } },
}

nes "the register's period is 32767" {
  layer = { level = modify(function()
    local register, steps = deal.nes_step(0x8988), 1
    while register ~= 0x8988 do register, steps = deal.nes_step(register), steps + 1 end
    return steps
  end) },
  expect = { level = 32767 },
}

local twenty = kit.dealt(20, table.concat)
twenty.deal = deal.nes { register = 0x8988, steady = true }
nes "twenty rounds of pick and step give ZILTJTZTJZOTOZJTJZOT" {
  layer = twenty, inputs = "wait 20", expect = { stats = { verdict = "ZILTJTZTJZOTOZJTJZOT" } },
}

-- With a piece in every frame, the register's step in every frame is a step for every piece.
local timed = kit.dealt(20, table.concat)
timed.deal = deal.nes { register = 0x8988 }
nes "the register steps once a frame" {
  layer = timed, inputs = "wait 20", expect = { stats = { verdict = "ZILTJTZTJZOTOZJTJZOT" } },
}

-- After Z and I the register is 44C4. Seven frames on it is 8089, and (0x80 + 3) mod 8 is the O.
nes "so the pieces depend on the player's timing" {
  rules = PLACED, set = { kit.at(0, 0, "0"), "delays.entry=4" },
  layer = { deal = deal.nes { register = 0x8988 } },
  steps = { { piece = "Z", next = "I" }, { "+down wait 7", piece = "I", next = "O" } },
}
