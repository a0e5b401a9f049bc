-- Arika's first Grand Master: 999 levels, up to 20G, for a grade. Where sources differ: 30 frames
-- of entry and lock delay, a DAS of 15, points rounded up, and every soft-dropped row counted.

local ars = require "mino.ars"
local deal = require "mino.deal"
local gravity = require "mino.gravity"
local lock = require "mino.lock"

local GRADES = {
  0, 400, 800, 1400, 2000, 3500, 5500, 8000, 12000, -- 9 to 1
  16000, 22000, 30000, 40000, 52000, 66000, 82000, 100000, 120000, -- S1 to S9
}
local GM_GATES = { -- each level must be reached in time, with the points
  { level = 300, time = "255s", score = 12000 },
  { level = 500, time = "450s", score = 40000 },
  { level = 999, time = "810s", score = 126000 },
}

local run = { combo = 1, gates_met = 0, gates_passed = 0 }

local function score(game, event)
  local lines = event.lines
  run.combo = lines == 0 and 1 or run.combo + 2 * lines - 2
  return ((game.level + lines + 3) // 4 + event.soft) * lines * run.combo * (event.empty and 4 or 1)
end

local function grade(game)
  local rank = #GRADES
  while rank > 1 and game.score < GRADES[rank] do rank = rank - 1 end
  local name = rank > 9 and "S" .. rank - 9 or tostring(10 - rank)
  if run.gates_passed == #GM_GATES then name = "GM" end
  if game.stats.grade and game.stats.grade ~= name then game:announce("Grade " .. name) end
  game.stats.grade = name
end

local function progress(game)
  local gate = GM_GATES[run.gates_met + 1]
  while gate and game.level >= gate.level do
    if game.tick <= game:ticks(gate.time) and game.score >= gate.score then
      run.gates_passed = run.gates_passed + 1
    end
    run.gates_met = run.gates_met + 1
    gate = GM_GATES[run.gates_met + 1]
  end
  game.ghost = game.rules.ghost and game.level < 100
  grade(game)
  if game.level >= 999 then game:win("level 999") end
end

local function start(game)
  run = game.kept.tgm or run
  game.kept.tgm = run
  progress(game)
end

-- Each piece but the first is a level, and so is each line. Only a line passes 99, 199 ... 998.
local function count_piece(game, event)
  local stop = game.level % 100 == 99 or game.level == 998
  if game.locked > 0 and not event.held and not stop then game.level = game.level + 1 end
end

local function count_lines(game, event)
  game.level = math.min(game.level + event.lines, 999)
end

-- The level that ends this section. The bar turns red where only a line will do.
local function draw_target(game, pen)
  local first = math.min(game.level // 100 * 100, 900)
  local target = math.min(first + 100, 999)
  local color = game.level == target - 1 and "#ec4f55" or nil
  pen:meter("Target", (game.level - first) / (target - first), color, target)
end

---@type mino.Rules
return {
  kind = "rules",
  name = "TGM",
  description = "Arcade mastery: climb 999 levels to 20G and earn a grade.",
  options = { generator = false }, -- true for the arcade's, or a number for its first state
  level = 0,
  figure = "grade",

  board = { width = 10, height = 20, hidden = 1 },
  pieces = ars.pieces,
  kicks = ars.kicks,
  turn = ars.turn,
  spawn = { turn = true, gravity = "at_once" },
  deal = modify(function(_, rules) return deal.tgm(rules.options.generator) end),
  actions = { drop = false },

  order = { "turn", "shift", "repeat", "keys", "gravity" },
  gravity = gravity.by_level("/256G", {
    [0] = 4, [30] = 6, [35] = 8, [40] = 10, [50] = 12, [60] = 16, [70] = 32, [80] = 48, [90] = 64,
    [100] = 80, [120] = 96, [140] = 112, [160] = 128, [170] = 144, [200] = 4, [220] = 32,
    [230] = 64, [233] = 96, [236] = 128, [239] = 160, [243] = 192, [247] = 224, [251] = 256,
    [300] = 512, [330] = 768, [360] = 1024, [400] = 1280, [420] = 1024, [450] = 768, [500] = 5120,
  }),
  lock = { policy = lock.down_locks(lock.step_reset), delay = 30 },
  handling = { fixed = true, das = 15, arr = 1, soft_drop = "1G" },
  soft_drop = { adds = false },
  delays = { entry = 30, clear = 41 },

  score = score,
  on = {
    start = { progress = start },
    level = { progress = progress },
    lock = { grade = grade },
    spawn = { level = count_piece },
    clear = { level = count_lines },
    draw = { target = draw_target },
  },
}
