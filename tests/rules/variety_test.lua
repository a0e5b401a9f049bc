-- Buttons, colours, tags, sizes and handling that change in play.

local kit = require "support.kit"

local guideline = kit.tests_of(test, "guideline")

local function logging(what)
  return function(game, event)
    game.stats.log = (game.stats.log or "") .. what .. event.action .. " "
    game.stats.held = game:held("zone")
  end
end

guideline "a button is pressed, held and released, and does nothing by itself" {
  layer = { buttons = { zone = {}, b2 = {} }, on = { press = logging "+", release = logging "-" } },
  queue = "T",
  steps = { { "+ZONE b2", stats = { log = "+zone +b2 -b2 ", held = true } },
            { "-zone -zone wait 1", stats = { log = "+zone +b2 -b2 -zone ", held = false } } },
  expect = { orientation = "0", left = 3, locked = 0 },
}

guideline "input text lists the buttons" {
  layer = { buttons = { zone = {} } }, inputs = "zonk", fault = "hold, zone or",
}

for fault, layer in pairs {
  ["has this word already"] = { buttons = { wait = {} } },
  ["a button's name is"] = { buttons = { ["my key"] = {} } },
  ["`options` has no such value"] = { menu = { level = { min = 0, max = 1 } } },
  ["needs both `min` and `max`"] = { options = { n = 1 }, menu = { n = { min = 0 } } },
  ["is not true or false"] = { options = { n = 1 }, menu = { n = {} } },
  ["at most 1000 values"] = { options = { n = 1 }, menu = { n = { min = 0, max = 5000 } } },
  ["a choice is a number"] = { options = { n = 1 }, menu = { n = { choices = { {} } } } },
  ['the picture has "b"'] = { pieces = { P = { shape = { "ab" }, colors = { a = "#f00" } } } },
  ["one small letter"] = { pieces = { P = { shape = { "#" }, colors = { red = "#f00" } } } },
  ["all are spare"] = { pieces = replace { P = { shape = { "#" }, spare = true } } },
  ["only for letters that it has"] = {
    deal = function() return { name = "T", colors = { a = "#f00" } } end,
  },
  ["only name, color and colors"] = { deal = function() return { name = "T", colour = 1 } end },
  ["a width must be"] = { on = { start = function(game) game:resize(65, 20) end } },
  ['did you mean "clear"'] = { on = { start = function(game) game:sound("claer") end } },
} do
  guideline("a fault says " .. fault) { layer = layer, fault = fault }
end

-- Colours. The board is drawn back, so that they can be expected.

local function colored(deal, body)
  body.layer = {
    pieces = { P = { shape = { "ab" }, color = "#fff", colors = { a = "#f00", b = "#00f" } } },
    deal = deal,
    on = { draw = function(game, pen)
      for y = 0, game.top - 1 do
        for x = 0, game.width - 1 do
          if game:cell(x, y) then pen:cell(x, y, game:cell(x, y).color) end
        end
      end
    end },
  }
  return body
end

local function numbered(many)
  local count = 0
  return function()
    local list = { "O" }
    for i = 1, many do
      count = count + 1
      list[i] = { name = "P", colors = { a = count } }
    end
    return many == 1 and list[1] or list
  end
end

guideline "letters turn with the piece"(colored(function() return "P" end, {
  inputs = "cw drop",
  expect = { draw = { { x = 5, y = 1, color = "#f00" }, { x = 5, y = 0, color = "#00f" } } },
}))

for _, many in ipairs { 1, 200 } do
  guideline("a dealer's colours outlast the hold, by " .. many)(colored(numbered(many), {
    inputs = "hold drop drop hold drop hold drop",
    expect = { draw = { { y = 0, color = 2 }, { y = 1, color = 3 }, { y = 2, color = 1 },
                        { y = 3, color = 4 }, { x = 5, color = "#00f", count = 4 } } },
  }))
end

guideline "they come after a given queue, and plain pieces among them stay plain"(colored(function()
  return { { name = "O", color = 5 }, "O" }
end, {
  queue = "P", inputs = "drop drop drop",
  expect = { draw = { { y = 0, color = "#f00" }, { color = 5, count = 4 }, { y = 2, color = 5 } } },
}))

guideline "pieces that are dealt can be painted" {
  queue = "OOOO", inputs = "hold cw drop drop hold drop",
  layer = { on = {
    turn = function(game)
      for color, place in ipairs { "live", 1, "hold" } do game:paint(place, { color = color }) end
    end,
    lock = function(game)
      game.stats.seen = (game.stats.seen or "") .. game:cell(4, game.top - 1).color
    end,
  } },
  expect = { stats = { seen = "123" } },
}

guideline "a tag moves with its cell, and is 0 at first" {
  board = "T.........\n###....###", queue = "I", inputs = "drop",
  layer = { on = {
    start = function(game)
      game.stats.first = game:cell(0, 1).tag
      game:set(0, 1, { piece = "T", tag = -7 })
    end,
    clear = function(game) game.stats.moved = game:cell(0, 0).tag end,
  } },
  expect = { stats = { first = 0, moved = -7 } },
}

-- Sizes.

local function resizing(width, height, body)
  body.layer = {
    buttons = { go = {} },
    on = { press = function(game, event)
      if event.action == "go" then game:resize(width, height) end
    end },
  }
  body.board = body.board or "L........J\nZS......IT"
  return body
end

guideline "a wider board keeps its cells, and centres new pieces"(resizing(15, 30, {
  queue = "OT", inputs = "go +right wait 40 -right drop",
  expect = { board = "L........J...OO\nZS......IT...OO", left = 6, bottom = 29 },
}))

guideline "a narrower one cuts cells off, and brings the piece in"(resizing(4, 10, {
  queue = "II",
  steps = { { "go", board = "L...\nZS..", left = 0 }, { "drop", lines = 1, bottom = 9 } },
}))

guideline "cutting the stack's top off is a push"(resizing(10, 2, {
  set = "board.hidden=0", board = kit.rows(3, "#........."), inputs = "go",
  expect = { reason = "pushed out" },
}))

guideline "a piece has a scale of its own, in its kicks too" {
  set = { "pieces.T.scale=2", "kicks={{1,0}}" }, queue = "TO",
  steps = { { "", left = 2 }, { "cw", left = 6 }, { "drop", left = 4, piece = "O" } },
}

for set, orientation in pairs { ["pieces.B.like=T"] = "0", ["level=0"] = "R" } do
  test("the centre column goes by what a piece is like: " .. set) {
    rules = "tgm+support/placed", queue = "B", board = "....#.....\n..........\n..........",
    layer = { pieces = { B = { shapes = require("mino.ars").pieces.T.shapes } } },
    set = { kit.at(3, 0, "0"), set }, inputs = "cw", expect = { orientation = orientation },
  }
end

guideline "a spare piece is not dealt by the bag" {
  set = { "pieces={I=false,J=false,L=false,S=false,Z=false}", "pieces.T.spare=true" },
  expect = { piece = "O", next = "OOOOO" },
}

-- Handling.

guideline "handling's functions are asked again at a change of level" {
  layer = {
    handling = {
      das = function(game) return game.level == 1 and 20 or 3 end,
      arr = function(game) return game.level == 1 and 20 or 0 end,
      soft_drop = function(game) return game.level == 1 and "0G" or "20G" end,
    },
    on = { turn = function(game) game.level = 2 end },
  },
  queue = "O",
  steps = { { "+left +down wait 15 -left", left = 3, bottom = 18 },
            { "cw +left wait 4", left = 0, bottom = 0 } },
}

guideline "a delay from the start is a game with no piece" {
  layer = { on = { start = function(game) game.delay = "100 ticks" end } },
  steps = { { "wait 99", piece = false, over = false }, { "wait 1", bottom = 19 } },
}

test "piece:turned goes by a turn function" {
  rules = "tgm+morph", queue = "T",
  layer = { on = { spawn = function(game) game.stats.into = game.piece:turned("cw").name end } },
  expect = { piece = "T", stats = { into = "Z" } },
}
