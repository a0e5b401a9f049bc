-- A game of colours, not rows: pairs split as they land, and four of a colour that touch pop.
-- What falls into the gap may pop in turn, and each link of such a chain is worth far more.

local gravity = require "mino.gravity"
local lock = require "mino.lock"
local score = require "mino.score"

-- Each colour is also a spare piece of one cell, so that board text can say it.
local COLORS = {
  { name = "red", letter = "R", color = 0xec4f55 },
  { name = "green", letter = "G", color = 0x5ccb52 },
  { name = "blue", letter = "B", color = 0x4a74ee },
  { name = "amber", letter = "A", color = 0xf2cf3a },
  { name = "mauve", letter = "M", color = 0xd05ce0 },
  { name = "cyan", letter = "C", color = 0x8ee8f0 },
}
local pieces, name_of = {}, {}
pieces.pair = { letter = "2", shape = { ".a.", ".b.", "..." },
                colors = { a = COLORS[1].color, b = COLORS[2].color } }
for _, each in ipairs(COLORS) do
  pieces[each.name] = { shape = { "#" }, letter = each.letter, color = each.color, spare = true }
  name_of[each.color] = each.name
end

local function deal(game)
  local function any() return COLORS[math.random(math.min(game.options.colors, #COLORS))].color end
  local name = game.pieces[math.random(#game.pieces)]
  if name ~= "pair" then return { name = name, color = any() } end -- one that a layer has added
  return { name = name, colors = { a = any(), b = any() } }
end

-- Every cell falls by itself, and is known from then on by its colour.
local function collapse(game)
  for x = 0, game.width - 1 do
    local floor = 0
    for y = 0, game.top - 1 do
      local cell = game:cell(x, y)
      if cell and (y > floor or cell.id > 0) then
        cell.piece, cell.id = cell.piece and name_of[cell.color] or cell.piece, 0
        game:set(x, y, nil)
        game:set(x, floor, cell)
      end
      floor = floor + (cell and 1 or 0)
    end
  end
end

local SIDES = { { 1, 0 }, { -1, 0 }, { 0, 1 }, { 0, -1 } }

-- The visible cells, in lists of one colour that touch. Each list's `garbage` is what lies by it.
local function groups(game)
  local list, seen = {}, {}
  local function spread(group, x, y)
    local cell = y < game.height and not seen[y * 100 + x] and game:cell(x, y)
    if not cell then return end
    if not cell.piece then return table.insert(group.garbage, { x, y }) end
    if group[1] and cell.color ~= group[1].color then return end
    seen[y * 100 + x], group[#group + 1] = true, cell
    for _, side in ipairs(SIDES) do spread(group, x + side[1], y + side[2]) end
  end
  for y = 0, game.top - 1 do
    for x = 0, game.width - 1 do
      local group = { garbage = {} }
      spread(group, x, y)
      list[#list + 1] = group[1] and group
    end
  end
  return list
end

local popped = {} -- the groups of this round

local function size(game, group) return #group // (game.rules.scale * game.rules.scale) end

local function clear(game)
  collapse(game)
  local cells = {}
  popped = {}
  for _, group in ipairs(groups(game)) do
    if size(game, group) >= 4 then
      table.insert(popped, group)
      for _, cell in ipairs(group) do table.insert(cells, { cell.x, cell.y }) end
      for _, place in ipairs(group.garbage) do table.insert(cells, place) end
    end
  end
  return cells
end

-- The rest hangs for a moment and falls within the clear delay, so that the eye can follow a chain.
local function settle(game)
  game:after("250ms", collapse)
  return true
end

local CHAIN_BONUS = { 0, 8, 16, 32, 64, 96 } -- and 32 more for each further link
local COLOR_BONUS = { 0, 3, 6, 12, 24 }
local SIZE_BONUS = { [4] = 0, [5] = 2, [6] = 3, [7] = 4, [8] = 5, [9] = 6, [10] = 7 } -- then 10

-- Ten points a cell, times the sum of the bonuses.
local function points(game, event)
  local cells, bonus, colors, seen = 0, score.lookup(CHAIN_BONUS, event.chain), 0, {}
  for _, group in ipairs(popped) do
    local color, count = group[1].color, size(game, group)
    cells, bonus = cells + count, bonus + (SIZE_BONUS[count] or 10)
    colors, seen[color] = colors + (seen[color] and 0 or 1), true
  end
  return 10 * cells * math.max(bonus + score.lookup(COLOR_BONUS, colors), 1)
end

local function count_chain(game, event)
  game.stats.best_chain = math.max(game.stats.best_chain, event.chain)
  if event.chain == 1 then return end
  game:announce("Chain " .. event.chain)
  game:sound("clear", math.min(2 * event.chain, 24))
end

local function draw(game, pen)
  pen:hide("lines")
  pen:figure("Groups", game.lines)
  if game.rules.style then return end -- a layer may be hiding the stack
  for _, group in ipairs(groups(game)) do
    local count = size(game, group)
    if count > 1 then pen:outline(group, "#ffffff", count >= 4 and 1 or 0.2 * count) end
  end
end

local LEFT, RIGHT, UP = { { 0, 0 }, { -1, 0 } }, { { 0, 0 }, { 1, 0 } }, { { 0, 0 }, { 0, 1 } }

---@type mino.Rules
return {
  kind = "rules",
  name = "Pairs",
  description = "Match four of a colour, and set off chains.",
  options = { colors = 4 },
  menu = { colors = { label = "Colours", min = 3, max = #COLORS } },

  board = { width = 6, height = 12, hidden = 2 },
  pieces = pieces,
  kicks = { -- away from whatever the swinging cell meets
    ["0R"] = LEFT, ["2R"] = LEFT, ["0L"] = RIGHT, ["2L"] = RIGHT, ["R2"] = UP, ["L2"] = UP,
    ["R0"] = { { 0, 0 } }, ["L0"] = { { 0, 0 } },
  },
  spawn = { offset = { 0, 1 } },
  deal = deal,
  preview = 2,

  gravity = gravity.curve,
  lock = { policy = lock.move_reset, resets = 8 },
  delays = { entry = "100ms", clear = "550ms" },

  clear = clear,
  settle = settle,
  credit = function() return #popped end,
  score = points,
  on = {
    start = { chain = function(game) game.stats.best_chain = 0 end },
    clear = { chain = count_chain, level = score.level_every(15) },
    draw = { groups = draw },
  },
}
