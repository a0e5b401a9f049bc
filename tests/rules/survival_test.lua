-- The Survival mode: when garbage rises, what warns of it, and how the game ends.

local function left(rows) return { rows_left = rows } end
local STILL = "gravity=0G"

test "each row comes sooner than the last" {
  rules = "guideline+survival", set = STILL,
  steps = {
    { "wait 359", board = "", stats = left(60) }, { "wait 1", stats = left(59) },
    { "wait 347", stats = left(59) }, { "wait 1", stats = left(58) },
    { "wait 336", stats = left(58) }, { "wait 1", stats = left(57) },
  },
}

test "the meter fills, and in the last second the floor glows but for the gap" {
  rules = "guideline+survival", set = STILL,
  steps = {
    { "wait 180",
      draw = { { kind = "meter", share = 0.5, text = "3.0" }, { kind = "cell", count = 0 } } },
    { "wait 150", draw = { { kind = "cell", y = 0, count = 9 } } },
  },
}

test "under Big the gap is a block wide" {
  rules = "guideline+survival+big", set = STILL, inputs = "wait 330",
  expect = { draw = { { kind = "cell", count = 8 } } },
}

test "it is won by outlasting the last row" {
  rules = "guideline+survival", set = { STILL, "options.rows=1" },
  steps = { { "wait 707", over = false }, { "wait 1", won = true, reason = "survived" } },
}

test "a given board stays" {
  rules = "guideline+survival", board = "OO........", expect = { board = "OO........" },
}

for _, rules in ipairs {
  "default", "gameboy", "guideline", "instant", "nes", "pentomino", "research", "sega", "sketch",
  "tgm", "guideline+big", "guideline+cascade",
} do
  test(rules .. ": it is lost by doing nothing") {
    rules = rules .. "+survival", set = { STILL, "options.seconds=1" }, inputs = "wait 2400",
    expect = { over = true, won = false },
  }
end
