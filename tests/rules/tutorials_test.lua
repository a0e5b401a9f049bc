-- The two source games, and the whole game that is made of them.

local kit = require "support.kit"

local sketch = kit.tests_of(test, "sketch")
local instant = kit.tests_of(test, "instant")
local default = kit.tests_of(test, "default")

local SPAWNS = {
  I = { "...@@@@...", ".........." },
  O = { "....@@....", "....@@...." },
  S = { ".....@@...", "....@@...." },
  Z = { "....@@....", ".....@@..." },
  J = { "....@@@...", "......@..." },
  L = { "....@@@...", "....@....." },
  T = { "....@@@...", ".....@...." },
}

for _, of in ipairs { sketch, instant, default } do
  for name, rows in pairs(SPAWNS) do
    of(name .. " appears under the top") {
      queue = name, expect = { board = kit.rows(1, rows[1], rows[2], kit.rows(18, "..........")) },
    }
  end

  of "each piece is as likely as any other, and may repeat" {
    inputs = "wait 3500", expect = { stats = { verdict = true } },
    layer = kit.dealt(3500, function(seen)
      local counts = { repeats = 0 }
      for i, name in ipairs(seen) do
        counts[name] = (counts[name] or 0) + 1
        counts.repeats = counts.repeats + (name == seen[i - 1] and 1 or 0)
      end
      for _, key in ipairs { "I", "O", "S", "Z", "J", "L", "T", "repeats" } do
        if math.abs(counts[key] - 500) > 85 then return key end -- four standard deviations
      end
      return true
    end),
  }

  of "the game ends when a new piece overlaps the stack" {
    queue = "T", board = kit.rows(19, ".....#...."), expect = { over = true },
  }
end

for _, rules in ipairs { "sketch", "instant", "default" } do
  local function kick(name, board, left, bottom)
    return test(("%s: a turn kicks %s"):format(rules, name)) {
      rules = rules .. "+support/placed", set = kit.at(3, 0, "0"), queue = "I", board = board,
      inputs = "ccw", expect = { orientation = "L", left = left, bottom = bottom },
    }
  end
  kick("left first", "....#.....", 3, 0)
  kick("right second", "...##.....", 5, 0)
  kick("up last", "...###....", 4, 1)
end

sketch "the ceiling is solid, and the one turn is counter-clockwise" {
  queue = "T", steps = { { "ccw", orientation = "0" }, { "down cw ccw", orientation = "L" } },
}

sketch "a piece stopped in tick 105 is fixed in tick 120, and gravity keeps its beat" {
  queue = "OO", board = kit.rows(12, "....#....."),
  steps = { { "wait 119", locked = 0 }, { "wait 1", locked = 1 }, { "wait 14", bottom = 18 },
            { "wait 1", bottom = 17 } },
}

sketch "a shift makes a stopped piece move again" {
  rules = "sketch+support/placed", set = kit.at(3, -1, "0"), queue = "O",
  steps = { { "down wait 10 left wait 17", locked = 0 }, { "wait 1", locked = 1 } },
}

sketch "a shift and a failed step in one tick do not refill the counter" {
  rules = "sketch+support/placed", set = kit.at(3, -1, "0"), queue = "O",
  steps = { { "down wait 4 left,down wait 9", locked = 0 }, { "wait 1", locked = 1 } },
}

for _, of in ipairs { sketch, instant } do
  of "full rows stay" {
    queue = "I", board = "###....###", inputs = ("down "):rep(20) .. "wait 15",
    expect = { board = "###IIII###", lines = 0 },
  }
end

instant "it falls every 12 ticks, on a beat that a new piece does not restart" {
  queue = "OO",
  steps = { { "wait 11", bottom = 18 }, { "wait 1", bottom = 17 },
            { ("down "):rep(17), tick = 29, locked = 1, bottom = 18 }, { "wait 6", bottom = 18 },
            { "wait 1", bottom = 17 } },
}

instant "a failed step down fixes the piece, and a blocked shift never does" {
  rules = "instant+support/placed", set = kit.at(-1, -1, "0"), queue = "O",
  steps = { { "left left wait 9", locked = 0 }, { "wait 1", locked = 1 } },
}

instant "cells above the top are discarded" {
  rules = "instant+support/placed", set = kit.at(-1, 18, "0"), queue = "OO",
  board = kit.rows(19, "#........."), inputs = "down",
  expect = { over = false, board = "OO........\n" .. kit.rows(19, "#.........") },
}

default "a new piece can turn both ways" {
  queue = "I", steps = { { "cw", orientation = "R" }, { "ccw ccw", orientation = "L" } },
}

default "it falls a row a second at level 1" {
  queue = "O", steps = { { "wait 59", bottom = 18 }, { "wait 1", bottom = 17 } },
}

default "a piece locks a second after it last moved or turned, without limit" {
  rules = "default+20g", queue = "O",
  steps = { { ("wait 58 left wait 58 cw wait 58 right "):rep(20) .. "wait 59", locked = 0 },
            { "wait 1", locked = 1 } },
}

for lines, points in ipairs { 100, 300, 500, 800 } do
  default(("%d lines score %d x level"):format(lines, points)) {
    set = "level=2", queue = "I", board = kit.rows(lines, "#####.####"), inputs = "cw drop",
    expect = { lines = lines, score = 2 * points },
  }
end

default "ten lines make a faster level" {
  layer = kit.starting { lines = 9 }, queue = "IO", board = "###....###",
  steps = { { "drop", level = 2, score = 100, bottom = 18 }, { "wait 50", bottom = 17 } },
}
