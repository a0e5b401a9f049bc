-- The game of the second tutorial, a Java program: a step down that fails fixes the piece at once.
-- It shows no board, pieces or turn, so those are the first tutorial's.

local lock = require "mino.lock"

---@type mino.Rules
return {
  kind = "rules",
  extends = "sketch",
  name = "Instant",
  description = "Bare stacking, fast: no lock delay, and fixed cells turn grey.",

  board = { ceiling = false },
  rate = 60,
  gravity = "200ms",
  lock = { policy = lock.when_blocked },

  style = function(game, cell) return cell.role == "fixed" and game.rules.theme.wall end,
  theme = replace { wall = "#808080" },
}
