-- The two tutorials made into a whole game. Their board, pieces, kicks and dealer stay, with the
-- lock delay that the first one describes; row clearing, levels and the other keys are added.

local deal = require "mino.deal"
local gravity = require "mino.gravity"
local lock = require "mino.lock"
local score = require "mino.score"
local tutorial = require "mino.tutorial"

---@type mino.Rules
return {
  kind = "rules",
  name = "Mino",
  description = "Clear rows, level up, and take your time to lock.",

  board = { width = 10, height = 20 },
  pieces = tutorial.pieces,
  kicks = tutorial.kicks,
  spawn = { lean = "right" },
  deal = deal.uniform,
  preview = 1,

  gravity = gravity.curve,
  lock = { policy = lock.move_reset, delay = "1s", resets = false },

  score = score.by_level { 100, 300, 500, 800 },
  on = { clear = { level = score.level_every(10) } },
}
