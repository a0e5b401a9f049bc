-- The game of the first tutorial, a Processing sketch, exact to the tick.
-- Ours are the repeat of a held key (it left that to the system) and the game over (it had none).

local lock = require "mino.lock"
local tutorial = require "mino.tutorial"

---@type mino.Rules
return {
  kind = "rules",
  name = "Sketch",
  description = "Bare stacking on white: one turn, a solid ceiling, and full rows stay.",

  board = { width = 10, height = 20, hidden = 0, ceiling = true },
  pieces = tutorial.pieces,
  kicks = tutorial.kicks,
  spawn = { lean = "right", gravity = "beat" },
  actions = { cw = false, drop = false },
  preview = 0,

  rate = 15,
  gravity = "15 ticks",
  lock = { policy = lock.play_time, delay = 15 },
  handling = { das = "400ms", arr = "67ms", soft_drop = "67ms" },
  soft_drop = { wait = "333ms" },
  clear = false,

  ghost = false,
  theme = { board = "#ffffff", grid = "#dcdcdc", wall = "#808080", outline = "#000000" },
}
