-- Nintendo's NES game (NTSC). Where sources differ, this follows the disassembly.
-- `options.level` is the start level.

local deal = require "mino.deal"
local gravity = require "mino.gravity"
local lock = require "mino.lock"
local nintendo = require "mino.nintendo"

local speed = gravity.by_level(" ticks", {
  [0] = 48, 43, 38, 33, 28, 23, 18, 13, 8, 6, [10] = 5, [13] = 4, [16] = 3, [19] = 2, [29] = 1,
})

local score, on = nintendo.scoring(function(game)
  local start = game.rules.level
  local first = math.min(10 * start + 10, math.max(100, 10 * start - 50))
  return start + math.max((game.lines - first) // 10 + 1, 0)
end)

-- The first piece hangs for 96 frames and falls in the next, unless Down is pressed.
local hanging = true
local function let_go(game, event)
  if hanging and (event.cause or event.action == "down" or game.locked > 0) then
    hanging = false
    game:retime()
  end
end
on.spawn.hang, on.press.hang, on.fall.hang = let_go, let_go, let_go

---@type mino.Rules
return {
  kind = "rules",
  name = "NES",
  description = "The 1989 classic: no kicks, no hard drop, no lock delay, slow auto-repeat.",
  options = { level = 0 },
  level = modify(function(_, rules) return rules.options.level end),

  board = { width = 10, height = 20, hidden = 0 },
  pieces = nintendo.pieces,
  spawn = { lean = "right" },
  deal = deal.nes(),
  actions = { drop = false },
  ghost = false,

  rate = 60.0988,
  order = { "shift", "repeat", "keys", "gravity" },
  gravity = function(game) return hanging and "97 ticks" or speed(game) end,
  lock = { policy = lock.when_blocked },
  handling = {
    fixed = true, das = 16, arr = 6, soft_drop = "2 ticks", wall_charge = true, keep_charge = true,
    mutes = { down = { "left", "right" }, left = { "down" }, right = { "left", "down" } },
  },
  soft_drop = { tap = false, carry = false, adds = false },
  delays = {
    entry = function(_, event)
      local pivot_row = event.piece.y + 1
      return 10 + 2 * math.max(math.min((pivot_row + 2) // 4, 4), 0)
    end,
    -- Five steps of animation, each on a frame whose number is a multiple of 4.
    clear = function(game) return 20 - game.tick % 4 end,
  },

  score = score,
  top_out = nintendo.top_out,
  on = on,
}
