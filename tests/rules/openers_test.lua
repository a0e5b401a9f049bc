-- The Openers mode: its outlines, misses and successes, and that what it deals can be built.

local kit = require "support.kit"
local known = require("mino.openings").known

local SPIN = "left left ccw" .. (" down"):rep(20) .. " ccw drop "
local TKI = "drop cw left left left left drop right right right right drop cw right right drop "
  .. "drop cw cw drop " .. SPIN
local PAUSE = " wait 46 "

local function says(text) return { { kind = "text", text = text } } end

test "every piece is outlined until it is placed" {
  rules = "guideline+openers", queue = "IT",
  steps = {
    { "", draw = { { kind = "outline", count = 28 },
                   { kind = "cell", opacity = 0.5, count = 4 } } },
    { "drop", draw = { { kind = "outline", count = 24 }, { text = "Hold this one" } } },
  },
}

test "TKI ends in a T-spin double, which counts" {
  rules = "guideline+openers", queue = "ILOSZJT",
  steps = {
    { TKI, spin = "full", lines = 2, stats = { built = 1, missed = 0 }, draw = says "Built!" },
    { PAUSE, board = "", over = false },
  },
}

test "enough of them win" {
  rules = "guideline+openers", queue = "ILOSZJT", set = "options.builds=1", inputs = TKI,
  expect = { won = true, reason = "built" },
}

test "a miss is shown, and then all starts again" {
  rules = "guideline+openers", queue = "TI",
  steps = {
    { "hold left drop", stats = { built = 0, missed = 1 }, draw = says "Missed" },
    { PAUSE, board = "", hold = false, draw = { { kind = "outline", count = 28 } } },
  },
}

test "the T must not clear the rows too soon" {
  rules = "guideline+openers", queue = "T", board = "L..ZZ.S...\nL...ZZSSOO\nLL.IIIISOO",
  inputs = SPIN, expect = { stats = { missed = 1 }, draw = says "T goes last" },
}

test "it goes on from a part of the opening, and deals the rest" {
  rules = "guideline+openers", queue = "J", board = "L..ZZ.S...\nL...ZZSSOO\nLL.IIIISOO",
  inputs = "cw cw drop " .. SPIN, expect = { stats = { built = 1 } },
}

test "any other board is swept" {
  rules = "guideline+openers", board = "#.........", expect = { board = "" },
}

test "in a mirror the opening is mirrored" {
  rules = "guideline+openers+mirror", queue = "O", inputs = "left left left left drop",
  expect = { board = kit.rows(2, "OO........"), stats = { missed = 0 } },
}

for stack, what in pairs {
  ["pentomino+openers"] = "a piece named I",
  ["guideline+big+openers"] = "pieces of the usual size",
  ["guideline+openers+big"] = "pieces of the usual size",
  ["guideline+openers+20g"] = "pieces that fall slowly",
  ["guideline+morph+openers"] = "pieces that keep their shape",
} do
  test(stack .. " is refused") { rules = stack, fault = "this trainer needs " .. what }
end

test "and so is another width" {
  rules = "guideline+openers", set = "board.width=12", fault = "this trainer needs a board 10 wide",
}

-- A player who knows only the picture. It drops a piece if that lands in its place and shuts no
-- other out, turns the last one in if it must, and otherwise holds. `slips` makes it miss at times.
local function builder(opening, slips)
  local picture, spins = opening.picture, opening.spin

  local function wanted(x, y) return (picture[#picture - y] or ""):sub(x + 1, x + 1) end

  local function belongs(game, piece)
    for _, cell in ipairs(piece and piece:cells() or {}) do
      if wanted(cell.x, cell.y) ~= piece.name then return false end
      for y = 0, cell.y - 1 do
        local under = wanted(cell.x, y)
        local other = under ~= "." and under ~= piece.name and under ~= spins
        if other and not game:filled(cell.x, y) then return false end
      end
    end
    return piece ~= nil
  end

  local count = 0
  local function place(game)
    local spun = game.piece.name == spins
    if spun and count < 6 then return nil end
    for _, orientation in ipairs { "0", "R", "2", "L" } do
      for x = -2, 9 do
        local piece = game.piece:copy()
        piece.orientation, piece.x, piece.y = orientation, x, 6
        if piece:fits() then
          while piece:fits(0, -1) do piece.y = piece.y - 1 end
          if spun then piece = piece:turned("ccw") end
          if belongs(game, piece) then return piece end
        end
      end
    end
  end

  local function play(game)
    if not game.piece then return end
    if game.top == 0 then count = 0 end
    if slips and math.random(20) == 1 then return game:lock() end
    local piece = place(game)
    if piece then
      count = count + 1
      game:put(piece)
      return game:lock()
    end
    assert(game.can_hold, "this bag cannot be built")
    game:act("hold")
  end

  return { delays = { entry = 1 }, top_out = function() return false end, on = { tick = play } }
end

for name, opening in pairs(known) do
  local set = "options.opening=" .. name
  test(name .. ": 200 bags in a row can be built with hold") {
    rules = "guideline+openers", set = { set, "options.builds=200" }, layer = builder(opening),
    inputs = "wait 4000", expect = { won = true, stats = { missed = 0 } },
  }
  test(name .. ": and so can those after a miss") {
    rules = "guideline+openers", set = { set, "options.builds=30" },
    layer = builder(opening, true), inputs = "wait 4000", expect = { won = true },
  }
  for _, rules in ipairs {
    "default", "gameboy", "instant", "nes", "research", "sega", "sketch", "srs-plus", "tgm",
    "guideline+cascade", "guideline+add-pentominoes",
  } do
    test(name .. " can be built on " .. rules) {
      rules = rules .. "+openers", set = set, layer = builder(opening), inputs = "wait 900",
      expect = { won = true, stats = { missed = 0 } },
    }
  end
end
