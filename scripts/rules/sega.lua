-- Sega's arcade game of 1988, at Normal difficulty. The sources give neither its 1000 pieces nor
-- the length of its level timer, so the seed draws the one and `options.level_time` sets the other.

local ars = require "mino.ars"
local deal = require "mino.deal"
local gravity = require "mino.gravity"
local lock = require "mino.lock"
local score = require "mino.score"

-- A level lasts for four lines, or until the first lock after its time is up.
local lines_then, tick_then = 0, 0
local function level_up(game)
  local levels = (game.lines - lines_then) // 4
  if levels > 0 then
    lines_then = lines_then + 4 * levels
  elseif game.tick - tick_then >= game:ticks(game.options.level_time) then
    levels, lines_then = 1, game.lines
  else
    return
  end
  game.level, tick_then = game.level + levels, game.tick
end

---@type mino.Rules
return {
  kind = "rules",
  name = "Sega",
  description = "The 1988 arcade game: one turn, no kicks, and the first lock delay.",
  options = { level_time = "60s" },
  level = 0,

  board = { width = 10, height = 20, hidden = 0, ceiling = true },
  pieces = ars.pieces,
  deal = deal.looped(1000),
  actions = { cw = false, drop = false },
  ghost = false,

  gravity = gravity.by_level(" ticks", {
    [0] = 48, 24, 18, 15, 12, 10, 8, 6, 4, 2, 10, 8, 6, 4, 2, 1,
  }),
  lock = { policy = lock.step_reset, delay = 30 },
  handling = { fixed = true, das = 20, arr = 1, soft_drop = "1G" },
  soft_drop = { adds = false },
  delays = { entry = 30, clear = 42 },

  score = function(game, event)
    local points = score.lookup({ 100, 400, 900, 2000 }, event.lines)
    return points * math.min(game.level // 2 + 1, 5) * (event.empty and 10 or 1)
  end,
  on = { lock = { level = level_up } },
}
