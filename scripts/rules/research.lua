-- The simplified game of the research papers: independent pieces, and no preview, hold or kicks.
-- Their bots drop each piece straight down, which is `mino sim research --moves drop`.

local deal = require "mino.deal"
local srs = require "mino.srs"

---@type mino.Rules
return {
  kind = "rules",
  name = "Research",
  description = "The game of the papers: no preview, no score, and no cell above the top.",

  board = { width = 10, height = 20, hidden = 4 },
  pieces = srs.pieces,
  spawn = { place = "above", offset = { 0, 2 } }, -- with room to turn over a full board
  deal = deal.uniform,
  preview = 0,

  -- One cell above the top row ends the game, even if it would have been cleared.
  top_out = function() return true end,
}
