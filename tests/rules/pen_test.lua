-- What scripts draw.

local kit = require "support.kit"

local guideline = kit.tests_of(test, "guideline")

local function drawing(draw, body)
  body.layer, body.queue = { on = { draw = draw } }, body.queue or "T"
  return body
end

guideline "without on.draw nothing is drawn" { expect = { draw = {} } }

guideline "cells and texts are where they were put"(drawing(function(_, pen)
  pen:cell(1, 2, "#f00")
  pen:cell(0.5, -1, { 0, 255, 0 }, 7)
  pen:text(3, 4, 12, "T", 2)
  pen:text(0, 0, "a\27[2Jb")
end, { expect = { draw = {
  { kind = "cell", x = 1, y = 2, color = "#f00", opacity = 1 },
  { kind = "cell", x = 0.5, y = -1, color = 0x00ff00, opacity = 1 },
  { kind = "text", x = 3, y = 4, text = "12", color = "#b05ce0", size = 2 },
  { kind = "text", text = "a?[2Jb" }, { count = 4 },
} } }))

guideline "an outline has only the outer edges"(drawing(function(_, pen)
  pen:outline { { 0, 0 }, { x = 1, y = 0 } }
  pen:outline(5, 5, "#00f")
  pen:outline(nil)
end, { expect = { draw = {
  { x = 0, edges = 13 }, { x = 1, edges = 14 }, { x = 5, edges = 15, color = "#00f" },
  { count = 3 },
} } }))

guideline "a piece is drawn as it would appear, and as it would turn"(drawing(function(game, pen)
  pen:piece(game:new_piece("I"):turned("cw"), nil, 0.5)
end, { expect = { draw = { { kind = "cell", x = 5, opacity = 0.5, count = 4 } } } }))

guideline "layers' figures and meters come in their order" {
  layer = { on = { draw = {
    a = function(game, pen) pen:figure(game:new_piece("S"), 3) end,
    b = function(_, pen) pen:meter("Heat", 2, nil, "hot") end,
  } } },
  expect = { draw = { { kind = "figure", label = "S", text = "3" },
                      { kind = "meter", label = "Heat", share = 1, text = "hot" } } },
}

do
  local locks, frames = 0, 0
  guideline "it sees the script's variables, and what it changes is undone" {
    layer = { on = {
      lock = function() locks = locks + 1 end,
      draw = function(game, pen)
        frames = frames + 1
        pen:text(0, 0, locks .. " " .. frames)
        game.score = 999
        game:set(0, 0, "#")
        game:resize(20, 20)
        game:lose()
      end,
    } },
    queue = "OO",
    steps = { { "drop", draw = { { text = "1 1" } } }, { "drop", draw = { { text = "2 1" } } } },
    expect = { over = false, score = 72, board = kit.rows(4, "....OO....") },
  }
end

for fault, draw in pairs {
  ["expected x to be a number"] = function(_, pen) pen:cell(0 / 0, 0) end,
  ["expected y to be a number"] = function(_, pen) pen:text(0, "top", "a") end,
  ["expected a colour to be"] = function(_, pen) pen:cell(0, 0, "red") end,
  ["expected the text to be"] = function(_, pen) pen:figure("a", nil) end,
  ["expected the share to be"] = function(_, pen) pen:meter("a", "half") end,
  ["expected the part to be preview"] = function(_, pen) pen:hide("scroe") end,
  ["a place in it from 1"] = function(_, pen) pen:restyle(0) end,
  ["with a colon"] = function(_, pen) pen.cell(0, 0) end,
  ['did you mean "text"'] = function(_, pen) pen:txet(0, 0, "a") end,
  ["at most 2000 items"] = function(_, pen) for _ = 0, 2000 do pen:cell(0, 0) end end,
  ["the work limit"] = function() while true do end end,
} do
  guideline("a fault in drawing says " .. fault)(drawing(draw, {
    fault = fault, expect = { draw = {} },
  }))
end
