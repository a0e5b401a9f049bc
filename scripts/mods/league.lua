-- Versus as in TETR.IO's league: combos multiply, and a broken back-to-back lets a surge loose.
-- Spins and gravity stay the rule set's. Messiness and sudden death are not the original's.

local attack = require "mino.attack"
local garbage = require "mino.garbage"

local buried = 0 -- rows of garbage under the live piece; by its lock, those it clears are gone

---@type mino.Rules
return {
  kind = "mode",
  extends = "versus",
  name = "League",
  description = "Versus in which combos multiply, and back-to-back charges a surge.",

  options = {
    attack = function(game, clear)
      clear.dug = (clear.rows[1] or buried) < buried
      return attack.league(game, clear)
    end,
    difficult = function(game, clear)
      return attack.difficult(game, clear) or clear.perfect and game.options.perfect_is_difficult
    end,
    clear_rows = { 0, 1, 2, 4, 5 },
    spin_rows = { 2, 4, 6, 10, 12 },
    mini_rows = { 0, 1, 2, 10, 12 },
    combo_rows = false,
    perfect_rows = 5,
    perfect_is_difficult = true,
    dig_rows = 1,
    chaining = false,
    surge_at = 4,
    surge_base = 3,
    opener_pieces = 14,

    garbage_delay = "333ms",
    garbage_cap = 8,
    clears_block = true,
    messiness = 0,
    margin_time = "3min",
  },
  menu = { chaining = { label = "Back-to-back chaining" } },

  on = {
    spawn = { league = function(game) buried = garbage.height(game) end },
    draw = {
      league = function(game, pen)
        local count, at = game.kept.versus.streak - 1, game.options.surge_at
        if count < 1 then return end
        pen:figure("Back-to-back", count, at > 0 and count >= at and "#f2cf3a" or nil)
      end,
    },
  },
}
