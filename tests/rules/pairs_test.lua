-- The colour-matching game: splitting, groups, chains and their score.

local kit = require "support.kit"

local game = kit.tests_of(test, "pairs")
local RED, GREEN = "#ec4f55", "#5ccb52"

local function dealing(top, bottom)
  return { deal = function() return { name = "pair", colors = { a = top, b = bottom } } end }
end

game "a pair splits as it lands" {
  layer = dealing(RED, GREEN), board = { "..B...", "..A..." }, inputs = "cw drop",
  expect = { board = { "..G...", "..B...", "..AR.." }, score = 0 },
}

game "a full row stays, and so do three of a colour" {
  layer = dealing(GREEN, RED), board = "RR.BAB", inputs = "drop",
  expect = { board = { "..G...", "RRRBAB" }, lines = 0 },
}

game "four pop, and the rest falls a moment later" {
  layer = dealing(GREEN, RED), board = "RR.R..",
  steps = { { "drop", score = 40, lines = 1, board = { "..G...", "......" } },
            { "wait 15", board = "..G..." } },
}

game "a half that has split off counts where it ends up" {
  layer = dealing(RED, GREEN), board = { "..B...", "..B..R", "..A.RR" }, inputs = "cw drop",
  expect = { score = 40 },
}

game "two colours at once have a bonus" {
  layer = dealing(GREEN, RED), board = { "GG.G..", "RR.RB." }, inputs = "drop wait 99",
  expect = { score = 10 * 8 * 3, stats = { best_chain = 1 } },
}

game "the second link of a chain is worth eight times" {
  layer = dealing(GREEN, RED), board = { "R.....", "RR.GGG" }, inputs = "drop wait 99",
  expect = { score = 40 + 40 * 8, lines = 2, board = "", stats = { best_chain = 2 } },
}

game "a bigger group has a bonus" {
  layer = dealing(RED, RED), board = "RR.RR.", inputs = "drop", expect = { score = 60 * 3 },
}

game "garbage goes with a group that it touches" {
  layer = dealing(RED, RED), board = "RR.###", inputs = "drop", expect = { board = "....##" },
}

game "a turn pushes off the wall" {
  inputs = "left left ccw", expect = { orientation = "L", left = 0 },
}

game "the game ends when the third column is full" {
  board = kit.rows(12, "..#..."), inputs = "wait 1", expect = { over = true },
}

game "big blocks count as one cell each" {
  rules = "pairs+big", layer = dealing(RED, RED),
  steps = { { "drop wait 9", score = 0 }, { "drop", score = 40, board = "" } },
}

for colors = 3, 6 do
  local seen, count = {}, 0
  local function note(state)
    for _, cell in ipairs(state.piece:cells()) do
      count, seen[cell.color] = count + (seen[cell.color] and 0 or 1), true
    end
    state.stats.colors = count
    while state.top > 0 do state:remove_row(0) end
  end
  game(("%d colours are dealt"):format(colors)) {
    set = "options.colors=" .. colors, layer = { on = { spawn = note } },
    inputs = ("drop wait 9 "):rep(30), expect = { stats = { colors = colors } },
  }
end
