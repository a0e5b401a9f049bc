-- Master mode of Arika's The Absolute Plus: TGM, but faster after 500, and ending in a credit roll.
-- Where sources differ: 25 frames of entry, a DAS of 15, points rounded up, a roll of 3701 frames.

local deal = require "mino.deal"
local tgm2 = require "mino.tgm2"

local TIMINGS = { -- in frames; each row holds from its level on
  { level = 0,   entry = 25, after_clear = 25, clear = 40, das = 15, lock = 30 },
  { level = 500, entry = 25, after_clear = 25, clear = 25, das = 9,  lock = 30 },
  { level = 600, entry = 25, after_clear = 16, clear = 16, das = 9,  lock = 30 },
  { level = 700, entry = 16, after_clear = 12, clear = 12, das = 9,  lock = 30 },
  { level = 800, entry = 12, after_clear = 6,  clear = 6,  das = 9,  lock = 30 },
  { level = 900, entry = 12, after_clear = 6,  clear = 6,  das = 7,  lock = 17 },
}
local BEFORE_ROLL, ROLL = 150, 3701
local GREEN, ORANGE = "#5ccb52", "#f2913a"

local grade, sections, section = tgm2.grade(), {}, 1
local sonic, active = 0, 0 -- the piece's longest sonic drop, and its frames
local run = { combo = 1, frames = 0, m_roll = false, roll_lines = 0 } -- `frames` stop at level 999

local function timing(game)
  local row = #TIMINGS
  while row > 1 and game.level < TIMINGS[row].level do row = row - 1 end
  return TIMINGS[row]
end

local function entry(game, event)
  if game.level >= 999 and not run.roll_ends then return BEFORE_ROLL end
  return (event.lines > 0 or event.chain > 1) and timing(game).after_clear or timing(game).entry
end

local function show_grade(game, name)
  if game.stats.grade and game.stats.grade ~= name then game:announce("Grade " .. name) end
  game.stats.grade = name
end

local function score(game, event)
  local lines, level = event.lines, game.level
  run.roll_lines = run.roll_lines + (run.roll_ends and lines or 0)
  if level >= 999 then return 0 end
  grade.award(lines, level)
  show_grade(game, grade.name)
  if lines >= 4 then sections[section].tetrises = sections[section].tetrises + 1 end
  run.combo = lines == 0 and 1 or run.combo + 2 * lines - 2
  if lines == 0 then return 0 end
  local base = (level + lines + 3) // 4 + event.soft + 2 * sonic
  local speed = math.max(timing(game).lock - active, 0)
  return base * lines * run.combo * (event.empty and 4 or 1)
    + (math.min(level + lines, 999) + 1) // 2 + 7 * speed
end

local function enter_section(game)
  section = math.min(game.level // 100, 9) + 1
  sections[section] = sections[section] or { frames = 0, tetrises = 0 }
  game.ghost = game.rules.ghost and game.level < 100
end

local function await_end(game)
  game:after(math.max(run.roll_ends - game.tick, 0), function() game:win("credit roll") end)
end

local function start(game)
  run.frames = game.tick
  run = game.kept.tgm2 or run
  grade, sections = tgm2.grade(run.grade), run.sections or sections
  game.kept.tgm2, run.grade, run.sections = run, grade, sections
  if run.roll_ends then await_end(game) end
  enter_section(game)
  show_grade(game, grade.name)
end

local function progress(game)
  enter_section(game)
  if game.level < 999 or run.roll_ends then return end
  run.m_roll = tgm2.earns_m_roll(grade, sections)
  while game.top > 0 do game:remove_row(game.top - 1) end
  game:announce("Credit roll")
end

local function tick(game)
  if game.level >= 999 then return end
  run.frames, sections[section].frames = run.frames + 1, sections[section].frames + 1
  if not game.piece then return end
  active = active + 1
  grade.decay()
end

local function spawn(game)
  sonic, active = 0, 0
  if game.level < 999 or run.roll_ends then return end
  run.roll_ends = game.tick + ROLL
  await_end(game)
end

local function note_sonic(_, event)
  if event.cause == "sonic" then sonic = math.max(sonic, event.rows) end
end

-- To enter the M roll is an M, and to last it out a GM. An orange line takes 32 lines in it too.
local function judge(game)
  if not run.roll_ends then return end
  local lasted = game.tick >= run.roll_ends
  if run.m_roll then show_grade(game, lasted and "GM" or "M") end
  game.stats.line = lasted and (not run.m_roll or run.roll_lines >= 32) and "orange" or "green"
end

-- In the roll a cell fades out in its fifth second. In the M roll it is gone after three frames.
local function style(game, cell)
  if not run.roll_ends or cell.role ~= "fixed" or game.reason then return end
  if run.m_roll then return nil, cell.age < 3 and 1 or 0 end
  return nil, math.max(math.min((300 - cell.age) / 60, 1), 0)
end

-- The arcade counts 60 frames to its second, so its clock runs a little fast.
local function clock(count)
  return ("%d:%02d.%02d"):format(count // 3600, count // 60 % 60, count % 60 * 100 // 60)
end

local function draw(game, pen)
  pen:hide("time")
  pen:figure("Time", clock(run.frames))
  if run.roll_ends then
    pen:meter("Credit roll", (run.roll_ends - game.tick) / ROLL, ORANGE)
  else
    pen:meter("Grade points", grade.points / 100, nil, grade.points)
  end
  for number = 1, section do
    local done = number < section or game.level >= 999
    local color = done and tgm2.on_pace(sections, number) and GREEN or nil
    if sections[number] then
      pen:figure(("%03d"):format(100 * number - 100), clock(sections[number].frames), color)
    end
  end
end

---@type mino.Rules
return {
  kind = "rules",
  extends = "tgm",
  name = "TGM2",
  description = "The Absolute Plus, Master: ever faster, to an invisible credit roll.",
  options = replace {},

  deal = deal.history {
    draws = 6, history = { "Z", "S", "S", "Z" }, never_first = { "S", "Z", "O" },
  },
  actions = { sonic = true },

  rate = 61.68,
  lock = { delay = function(game) return timing(game).lock end },
  handling = { das = function(game) return timing(game).das end },
  delays = { entry = entry, clear = function(game) return timing(game).clear end },

  score = score,
  style = style,
  on = {
    start = { progress = start },
    level = { progress = progress },
    lock = { grade = false },
    spawn = { roll = spawn },
    fall = { sonic = note_sonic },
    tick = { clock = tick },
    over = { grade = judge },
    draw = { sections = draw },
  },
}
