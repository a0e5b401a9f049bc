-- How The Absolute Plus judges a player: by hidden grade points, and by the time and the tetrises
-- of each section.

local tgm2 = {}

-- There are 32 hidden ranks, from 0. In both tables a row holds from its rank on.
local POINTS = { -- for 1, 2, 3 and 4 lines
  [0] = { 10, 20, 40, 50 }, [1] = { 10, 20, 30, 40 }, [3] = { 10, 15, 30, 40 },
  [4] = { 10, 15, 20, 40 }, [5] = { 5, 15, 20, 30 }, [6] = { 5, 10, 20, 30 },
  [7] = { 5, 10, 15, 30 }, [10] = { 2, 12, 13, 30 },
}
local DECAY = { -- frames for each point lost
  [0] = 125, [1] = 80, [3] = 50, [4] = 45, [7] = 40, [12] = 30, [15] = 20, [20] = 15, [30] = 10,
}
local NAMES = {
  [0] = "9", "8", "7", "6", "5", "4", "4", "3", "3", "2", "2", "2", "1", "1", "1", "S1",
  "S1", "S1", "S2", "S3", "S4", "S4", "S4", "S5", "S5", "S6", "S6", "S7", "S7", "S8", "S8", "S9",
}
local TENTHS = { -- the multiplier, by lines and then by the length of the combo
  { [0] = 10, 12, 12, 14, 14, 14, 14, 15, 15, 20 },
  { [0] = 10, 14, 15, 16, 17, 18, 19, 20, 21, 25 },
  { [0] = 10, 15, 18, 20, 22, 23, 24, 25, 26, 30 },
  { [0] = 10 },
}

---@generic T
---@param rows table<integer, T>
---@param place integer
---@return T
local function at(rows, place)
  while not rows[place] do place = place - 1 end
  return rows[place]
end

---@class mino.tgm2.Grade
---@field name string from "9" to "S9"
---@field points integer 100 of them make the next rank
---@field rank integer
---@field combo integer
---@field frames integer since a point was lost
---@field award fun(lines: integer, level: integer) to be called at each lock
---@field decay fun() to be called in each frame that a piece is in play

---A grade that starts at 9. Clears earn points, which drain away except during a combo. A single
---keeps a combo alive, but does not lengthen it.
---@param kept? mino.tgm2.Grade one to go on from, as `game.kept` has it after a reload
---@return mino.tgm2.Grade
function tgm2.grade(kept)
  local grade = kept or { name = NAMES[0], points = 0, rank = 0, combo = 0, frames = 0 }

  function grade.award(lines, level)
    if lines > 0 then
      local size = math.min(lines, 4)
      local earned = (at(POINTS, grade.rank)[size] * at(TENTHS[size], grade.combo) + 9) // 10
      grade.points = grade.points + earned * (1 + level // 250)
    end
    grade.combo = lines == 0 and 0 or lines == 1 and grade.combo or grade.combo + 1
    if grade.points < 100 then return end
    grade.rank, grade.frames = math.min(grade.rank + 1, #NAMES), 0
    grade.name, grade.points = NAMES[grade.rank], 0
  end

  function grade.decay()
    if grade.combo > 0 or grade.points == 0 then return end
    grade.frames = (grade.frames + 1) % at(DECAY, grade.rank)
    if grade.frames == 0 then grade.points = grade.points - 1 end
  end

  return grade
end

---@class mino.tgm2.Section
---@field frames integer
---@field tetrises integer

---Whether a section, from 1 to 10, is good enough for the M roll. The first five have 65 seconds
---each; the sixth may take two more than their mean, and the rest two more than the one before.
---@param sections table<integer, mino.tgm2.Section>
---@param number integer
---@return boolean
function tgm2.on_pace(sections, number)
  local section, limit = sections[number], 65 * 60
  if number > 5 then
    local first, sum = number == 6 and 1 or number - 1, 0
    for before = first, number - 1 do
      if not sections[before] then return false end
      sum = sum + sections[before].frames
    end
    limit = sum // (number - first) + 2 * 60
  end
  local tetrises = number <= 5 and 2 or number <= 9 and 1 or 0
  return section ~= nil and section.frames <= limit and section.tetrises >= tetrises
end

---Whether a game has earned the M roll: S9 within 8:45, with every section on pace.
---@param grade mino.tgm2.Grade
---@param sections table<integer, mino.tgm2.Section>
---@return boolean
function tgm2.earns_m_roll(grade, sections)
  local frames = 0
  for number = 1, 10 do
    if not tgm2.on_pace(sections, number) then return false end
    frames = frames + sections[number].frames
  end
  return grade.name == "S9" and frames <= 525 * 60
end

return tgm2
