-- Sega's arcade game of 1988, at Normal difficulty. `options.power_on` deals what a machine with a
-- blank memory does, and `options.level_time` gives every level's timer the same length.

local ars = require "mino.ars"
local deal = require "mino.deal"
local gravity = require "mino.gravity"
local lock = require "mino.lock"
local score = require "mino.score"

local function level_time(game)
  local level, time = game.level, game.options.level_time
  if time then return game:ticks(time) end
  return (level == 0 or level == 9 or level == 10 or level >= 15) and 3584 or 2304
end

-- A level lasts for four lines, or until its time is up and a lock clears nothing.
local function level_up(game, event)
  local began = game.kept.sega or { lines = 0, tick = 0 }
  local late = event.lines == 0 and game.tick - began.tick >= level_time(game)
  if late or game.lines - began.lines >= 4 then
    game.level, game.kept.sega = game.level + 1, { lines = game.lines, tick = game.tick }
  end
end

local function points(game, event)
  local lines = score.lookup({ 100, 400, 900, 2000 }, event.lines) * (event.empty and 10 or 1)
  local dropped = event.chain == 1 and event.soft or 0
  local times = math.min(game.level // 2 + 1, 5)
  return math.max(math.min((lines + dropped) * times, 999999 - game.score), 0)
end

---@type mino.Rules
return {
  kind = "rules",
  name = "Sega",
  description = "The 1988 arcade game: one turn, no kicks, and the first lock delay.",
  options = { level_time = false, power_on = false },
  level = 0,

  board = { width = 10, height = 20, hidden = 0, ceiling = true },
  pieces = ars.pieces,
  deal = modify(function(_, rules) return deal.sega(rules.options.power_on and 0 or nil) end),
  actions = { cw = false, drop = false },
  ghost = false,

  gravity = gravity.by_level(" ticks", {
    [0] = 48, 24, 18, 15, 12, 10, 8, 6, 4, 2, 10, 8, 6, 4, 2, 1,
  }),
  lock = { policy = lock.step_reset, delay = 30 },
  handling = { fixed = true, das = 20, arr = 1, soft_drop = "1G" },
  soft_drop = { adds = false },
  delays = { entry = 30, clear = 42 },

  score = points,
  on = { lock = { level = level_up } },
}
