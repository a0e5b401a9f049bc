-- A tool: the texts of the files that `mino new` writes.

local literal = require "engine.literal"

local RULES = [[
-- Play this file with `mino play`, and the game changes each time that you save it.
-- `mino show` prints every key that can go here, and `mino check` finds mistakes.

---@type mino.Rules
return {
  extends = $bases,
  name = $name,

  -- Take the dashes off a line to try it.
  -- board = { width = 6 },
  -- gravity = "100ms",
  -- lock = { delay = "2s" },
  -- pieces = { dot = { letter = "*", color = "#ffffff", shape = { "#" } } },

  on = {
    -- Runs whenever a piece is fixed. The window shows what is in game.stats.
    lock = function(game)
      game.stats.placed = (game.stats.placed or 0) + 1
    end,
  },
}
]]

local TEST = [[
-- Run this file with `mino test`.

test "a fixed piece is counted" {
  rules = $file,
  set = "actions.drop=true", -- not every rule set has a hard drop
  inputs = "drop",
  expect = { locked = 1, stats = { placed = 1 } },
}
]]

---@param given { name: string, file: string, bases: string[] }
---@return { rules: string, test: string }
return function(given)
  local words = {
    name = literal(given.name),
    file = literal("./" .. given.file),
    bases = literal(given.bases[2] and given.bases or given.bases[1]),
  }
  return { rules = RULES:gsub("%$(%l+)", words), test = (TEST:gsub("%$(%l+)", words)) }
end
