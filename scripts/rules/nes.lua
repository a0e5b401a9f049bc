-- Nintendo's NES game (NTSC), frame for frame. `options.level` is the start level.
-- The oddities of its program are in mino.nes.

local deal = require "mino.deal"
local gravity = require "mino.gravity"
local lock = require "mino.lock"
local nes = require "mino.nes"
local nintendo = require "mino.nintendo"
local score = require "mino.score"

local speed = gravity.by_level(" ticks", {
  [0] = 48, 43, 38, 33, 28, 23, 18, 13, 8, 6, [10] = 5, [13] = 4, [16] = 3, [19] = 2, [29] = 1,
})

-- The first piece hangs for 96 frames and falls in the next, unless Down is pressed.
local hanging = true
local function fall_speed(game) return hanging and "97 ticks" or speed(game) end

local function let_go(game, event)
  if not (hanging and (event.cause or event.action == "down" or game.locked > 0)) then return end
  hanging = false
  game:retime() -- which keeps the count's share of a row; but here the count itself stands
  if event.action and game.rules.gravity == fall_speed then
    game.fall_count = math.min(math.ceil(game.fall_count * 97 / game:ticks(speed(game))), 96)
  end
end

-- Each step of an unbroken soft drop but the first is a point, the one that fails included.
local steps, last_step = 0, nil
local read_pad, on = nes.pad()

local function allow(game, event)
  if event.action == "down" and event.repeated then last_step = game.tick end
  return read_pad(game, event)
end

local function step_down(game, event)
  if event.cause ~= "down" then return end
  steps = steps + event.rows
  game.fall_count = -1 -- gravity starts again from the next frame
end

local function break_run(_, event)
  if event.action ~= "cw" and event.action ~= "ccw" then steps = 0 end
end

local function level_at(game)
  local start = game.rules.level
  local first = math.min(10 * start + 10, math.max(100, 10 * start - 50))
  return start + math.max((game.lines - first) // 10 + 1, 0)
end

local function points(game, event)
  local tries = steps + (last_step == game.tick and 1 or 0)
  local rows = event.chain == 1 and game:held("down") and tries - 1 or 0
  local lines = score.lookup({ 40, 100, 300, 1200 }, event.lines) * (level_at(game) + 1)
  return math.max(math.min(nes.drop_points(game.score, rows) + lines, 999999 - game.score), 0)
end

-- Only for show: the share of lines cleared by fours, the pieces since an I, and a count of each.
local lines_seen, in_fours, drought, counts = 0, 0, 0, {}

local function tally_piece(_, event)
  if event.held then return end
  local name = event.piece.name
  counts[name] = (counts[name] or 0) + 1
  drought = name == "I" and 0 or drought + 1
end

local function tally_lines(_, event)
  lines_seen = lines_seen + event.lines
  if event.lines >= 4 then in_fours = in_fours + event.lines end
end

local function draw_tally(game, pen)
  pen:figure("Tetris rate", 100 * in_fours // math.max(lines_seen, 1) .. "%")
  if game.rules.pieces.I then pen:figure("Drought", drought, drought > 12 and "#ec4f55" or nil) end
  if #game.pieces > 7 then return end -- the panel has no room for more
  for _, name in ipairs(game.pieces) do pen:figure(game:new_piece(name), counts[name] or 0) end
end

on.spawn = { hang = let_go, soft_run = break_run, tally = tally_piece }
on.fall = { hang = let_go, soft_run = step_down }
on.press.hang, on.press.soft_run = let_go, break_run
on.clear.level = function(game) game.level = math.max(game.level, level_at(game)) end
on.clear.tally, on.draw = tally_lines, { tally = draw_tally }

---@type mino.Rules
return {
  kind = "rules",
  name = "NES",
  description = "The 1989 classic: no kicks, no hard drop, no lock delay, slow auto-repeat.",
  options = { level = 0 },
  menu = { level = { label = "Start level", min = 0, max = 19 } },
  level = modify(function(_, rules) return rules.options.level end),

  board = { width = 10, height = 20, hidden = 0 },
  pieces = nintendo.pieces,
  spawn = { lean = "right" },
  deal = deal.nes(),
  actions = { drop = false },
  ghost = false,

  rate = 60.0988,
  order = { "shift", "repeat", "keys", "gravity" },
  gravity = fall_speed,
  lock = { policy = lock.when_blocked },
  handling = {
    fixed = true, das = 16, arr = 6, soft_drop = "2 ticks", wall_charge = true, keep_charge = true,
    mutes = { down = { "left", "right" }, left = { "down" }, right = { "left", "down" } },
  },
  soft_drop = { tap = false, carry = false, adds = false },
  allow = allow,
  delays = nes.delays,

  credit = nes.credit,
  score = points,
  top_out = nintendo.top_out,
  on = on,
}
