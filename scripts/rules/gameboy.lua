-- Nintendo's Game Boy game (version 1.1, type A). `options.level` is the start level.
-- The oddities of its program are in mino.gameboy.

local deal = require "mino.deal"
local gameboy = require "mino.gameboy"
local gravity = require "mino.gravity"
local lock = require "mino.lock"
local nintendo = require "mino.nintendo"
local score = require "mino.score"

local shared = nintendo.pieces
local DARK, MID, LIGHT = "#1f3d1a", "#3f6b2a", "#62892f"

local allow, pad, dropped = gameboy.pad()
local top_out, ending = gameboy.ending()

-- Lines score by the level before them, and a soft drop that ends in the lock scores a point a row.
local function points(game, event)
  local lines = score.lookup({ 40, 100, 300, 1200 }, event.lines) * (game.level + 1)
  return math.max(math.min(lines + dropped(game), 999999 - game.score), 0)
end

local function level_up(game)
  game.level = math.max(game.level, math.min(game.lines // 10, 20))
end

---@type mino.Rules
return {
  kind = "rules",
  name = "Game Boy",
  description = "The handheld classic: 18 rows, slow auto-repeat, left-handed turns.",
  options = { level = 0 },
  menu = { level = { label = "Start level", min = 0, max = 9 } },
  level = modify(function(_, rules) return rules.options.level end),

  board = { width = 10, height = 18, hidden = 1 },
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
  spawn = { offset = { 0, -1 } },
  deal = deal.gameboy(),
  actions = { drop = false },
  allow = allow,
  ghost = false,
  theme = { board = "#c4d49a", grid = "#b7c88c", wall = MID, garbage = "#55643f" },

  rate = 59.73,
  order = { "turn", "shift", "repeat", "keys", "gravity" },
  gravity = gravity.by_level(" ticks", {
    [0] = 53, 49, 45, 41, 37, 33, 28, 22, 17, 11, 10, 9, 8, 7, 6, 6, 5, 5, 4, 4, 3,
  }),
  lock = { policy = lock.when_blocked },
  handling = {
    fixed = true, das = 23, arr = 9, wall_charge = true, keep_charge = true,
    soft_drop = gameboy.soft_drop,
    mutes = { left = { "down" }, right = { "left", "down" } },
  },
  soft_drop = { adds = false },
  delays = { entry = 2, clear = 91 },

  clear = gameboy.clear,
  settle = gameboy.settle,
  score = points,
  top_out = top_out,
  on = {
    spawn = { soft_run = pad.spawn, ending = ending.spawn },
    fall = { soft_run = pad.fall },
    lock = { soft_run = pad.lock, ending = ending.lock },
    clear = { level = level_up },
  },
}
