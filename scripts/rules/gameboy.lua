-- Nintendo's Game Boy game, with the DAS of 23 frames that most sources give.
-- Where they say nothing (spawn columns, Down, the end) the choices are ours, mostly the NES's.

local deal = require "mino.deal"
local gravity = require "mino.gravity"
local lock = require "mino.lock"
local nintendo = require "mino.nintendo"

local shared = nintendo.pieces
local DARK, MID, LIGHT = "#1f3d1a", "#3f6b2a", "#62892f"

local score, on = nintendo.scoring(function(game)
  return math.max(game.rules.level, math.min(game.lines // 10, 20))
end)

---@type mino.Rules
return {
  kind = "rules",
  name = "Game Boy",
  description = "The handheld classic: 18 rows, slow auto-repeat, left-handed turns.",
  options = { level = 0 },
  level = modify(function(_, rules) return rules.options.level end),

  board = { width = 10, height = 18, hidden = 0 },
  pieces = {
    T = { color = MID, shape = shared.T.shape },
    J = { color = LIGHT, shape = shared.J.shape },
    L = { color = DARK, shape = shared.L.shape },
    O = { color = DARK, shape = shared.O.shape },
    S = { color = MID, shapes = { { "...", ".##", "##." }, { "#..", "##.", ".#." } } },
    Z = { color = LIGHT, shapes = { { "...", "##.", ".##" }, { ".#.", "##.", "#.." } } },
    I = { color = MID, shapes = { { "....", "....", "####", "...." },
                                  { ".#..", ".#..", ".#..", ".#.." } } },
  },
  deal = deal.gameboy(),
  actions = { drop = false },
  ghost = false,
  theme = { board = "#c4d49a", grid = "#b7c88c", wall = MID, garbage = "#55643f" },

  rate = 59.73,
  gravity = gravity.by_level(" ticks", {
    [0] = 53, 49, 45, 41, 37, 33, 28, 22, 17, 11, 10, 9, 8, 7, 6, 6, 5, 5, 4, 4, 3,
  }),
  lock = { policy = lock.when_blocked },
  handling = { fixed = true, das = 23, arr = 9, soft_drop = "3 ticks" },
  soft_drop = { carry = false, adds = false },
  delays = { entry = 2, clear = 91 },

  score = score,
  top_out = nintendo.top_out,
  on = on,
}
