-- The modern standard, endless: SRS, a bag of each piece, hold, move reset and T-spins.
-- Where games differ: resets come back only at a new lowest row, and a mini double scores 400.

local deal = require "mino.deal"
local gravity = require "mino.gravity"
local lock = require "mino.lock"
local modern = require "mino.modern"
local score = require "mino.score"
local srs = require "mino.srs"

---@type mino.Rules
return {
  kind = "rules",
  name = "Guideline",
  description = "The modern standard: SRS, 7-bag, hold, T-spins, combos and back-to-back.",

  board = { width = 10, height = 20, hidden = 20 },
  pieces = srs.pieces,
  kicks = srs.kicks,
  spawn = { place = "above" },
  deal = deal.bag,
  preview = 5,
  actions = { hold = true },

  gravity = gravity.curve,
  lock = { policy = lock.move_reset, delay = "500ms", resets = 15 },

  spin = modern.t_spin,
  score = modern.scorer(),

  -- Block out, or lock out: the whole piece is fixed above the visible rows.
  top_out = function(game, event)
    return event.cause ~= "lock" or event.piece.bottom >= game.height
  end,

  on = {
    spawn = { drop_in = function(game) game:move(0, -1) end },
    fall = { drop_points = modern.drop_points },
    clear = { level = score.level_every(10) },
    draw = { streaks = modern.draw_streaks },
  },
}
