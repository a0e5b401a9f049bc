-- Speed Mania: 20G, with delays and auto-repeat that shorten every hundred levels.
-- Pieces turn plain from level 1000, and at 1300 a minute of big pieces ends the game.
local ars = require "mino.ars"
local history = require("mino.deal").history { draws = 6, history = { "Z", "S", "Z", "S" } }
local PLAIN, LAST, BONUS = 1000, 1300, { 1, 2, 4, 6 }

local function by_section(ticks)
  return function(game) return ticks[math.min(game.level // 100 + 1, #ticks)] end
end

local pieces = {}
for name, piece in pairs(ars.pieces) do
  pieces[name] = piece
  pieces["big_" .. name] = { shape = piece.shape, shapes = piece.shapes, color = piece.color,
                             letter = name:lower(), scale = 2, like = name, spare = true }
end

local function deal(game) return (game.level >= LAST and "big_" or "") .. history(game) end

local function fade(game)
  if game.level < PLAIN then return end
  for _, place in ipairs { "live", "hold", 1, 2, 3 } do game:paint(place, { color = "#d8d8d8" }) end
end

local function climb(game, event)
  if game.level >= LAST then return end
  game.level = math.min(game.level + BONUS[math.min(event.lines, 4)], LAST)
  if game.level < LAST then return end
  while game.top > 0 do game:remove_row(0) end
  for place, name in ipairs(game.next) do game.next[place] = "big_" .. name end
  game:after("1min", function() game:win("survived") end)
end

return {
  kind = "rules", name = "Speed Mania", level = 0, gravity = "20G", preview = 3,
  pieces = pieces, kicks = ars.kicks, turn = ars.turn, deal = deal,
  actions = { drop = false, sonic = true, hold = true }, spawn = { turn = true, hold = true },
  handling = { fixed = true, arr = 1, das = by_section { 9, 7, 7, 7, 7, 5 } },
  delays = { entry = by_section { 12, 12, 12, 6 }, clear = by_section { 6, 5, 4, 4, 4, 3 } },
  lock = { policy = require("mino.lock").down_locks(require("mino.lock").step_reset),
           delay = by_section { 18, 18, 17, 15, 13, 12, 12, 12, 12, 12, 12, 10, 8, 15 } },
  allow = function(game, event) -- a big piece shifts by two columns
    local shift = event.action == "left" or event.action == "right"
    if shift and game.piece and game.piece.name:find "^big_" then game:act(event.action) end
    return true
  end,
  on = {
    clear = climb,
    spawn = function(game, event)
      fade(game)
      if event.held or game.locked == 0 or game.level >= LAST then return end
      if game.level % 100 < 99 then game.level = game.level + 1 end
    end,
  },
}
