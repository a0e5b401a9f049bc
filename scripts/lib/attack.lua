-- Attack tables: how many rows a clear is worth. Each is a function for `options.attack`, and takes
-- its figures from the other options.

local score = require "mino.score"

local attack = {}

---What an attack table is asked about.
---@class attack.Clear
---@field lines integer at least 1
---@field spin string? "mini", "full", or another answer of the rules' `spin`
---@field piece mino.Piece
---@field rows integer[] where the cleared rows lay, lowest first
---@field chain integer the round of clearing, from 1
---@field perfect boolean whether it has emptied the board
---@field difficult boolean what `options.difficult` has said of it
---@field combo integer how many clears came straight before it
---@field back_to_back integer if it is difficult, how many such came straight before it; else 0
---@field broken integer if it is not, the `back_to_back` of the clear before; else 0
---@field multiplier number what the answer will be multiplied by, before it is rounded down
---@field dug? boolean in a league, whether it took a row of garbage
---@field parts? integer[] a table may leave here the separate attacks that its answer is made of

---@param options table
---@param clear attack.Clear
---@return number
local function by_lines(options, clear)
  local rows = clear.spin == "mini" and options.mini_rows or clear.spin and options.spin_rows
  rows = rows or options.clear_rows
  return rows[1] and score.lookup(rows, clear.lines) or 0
end

---Past the table's end, its last figure holds.
---@param rows number[]
---@param clear attack.Clear
---@return number
local function by_combo(rows, clear) return rows[clear.combo + 1] or rows[#rows] or 0 end

---For `options.difficult`: spins, and four lines or more, keep back-to-back going.
---@param clear attack.Clear
---@return boolean
function attack.difficult(_, clear) return clear.lines >= 4 or clear.spin ~= nil end

---The guideline's table: rows for the lines, for back-to-back and for the combo are added up. A
---perfect clear has its own figure in place of them all.
---@param game mino.Game
---@param clear attack.Clear
---@return number
function attack.guideline(game, clear)
  local options = game.options
  if clear.perfect then return options.perfect_rows end
  local bonus = clear.back_to_back > 0 and options.back_to_back_rows or 0
  return by_lines(options, clear) + bonus + by_combo(options.combo_rows or {}, clear)
end

---The natural logarithm of a number from 1, by a series: math.log varies by machine.
---@param x number
---@return number
local function log(x)
  if x > 2 then return log(x / 2) + 0.6931471805599453 end
  local ratio, sum = (x - 1) / (x + 1), 0
  for odd = 33, 1, -2 do sum = sum * ratio * ratio + 1 / odd end
  return 2 * ratio * sum
end

---With `chaining` the bonus grows: 1 at first, 2 from the third, 3 from the eighth, and so on.
---@param options table
---@param count integer
---@return number
local function back_to_back_bonus(options, count)
  if count == 0 then return 0 end
  if not options.chaining then return options.back_to_back_rows end
  local level = 1 + log(1 + 0.8 * count)
  return math.floor(level) + (count > 1 and (1 + level % 1) / 3 or 0)
end

---@param options table
---@param clear attack.Clear
---@return number
local function with_combo(options, clear)
  local rows = by_lines(options, clear) + back_to_back_bonus(options, clear.back_to_back)
  if options.combo_rows then return rows + by_combo(options.combo_rows, clear) end
  local least = clear.combo >= 2 and log(1 + 1.25 * clear.combo) or 0
  return math.max(rows * (1 + clear.combo / 4), least)
end

---The rows that a run of back-to-back lets loose when it is broken.
---@param options table
---@param clear attack.Clear
---@return number
local function surge(options, clear)
  if options.surge_at == 0 or clear.broken < options.surge_at then return 0 end
  return clear.broken - options.surge_at + options.surge_base + 1
end

---TETR.IO's table. A combo multiplies the clear, unless there are `combo_rows`. A surge goes first,
---in three parts, and a perfect clear follows as an attack of its own.
---@param game mino.Game
---@param clear attack.Clear
---@return integer
function attack.league(game, clear)
  local options, multiplier = game.options, clear.multiplier
  local dug = clear.dug and attack.difficult(game, clear) and options.dig_rows or 0
  local loosed = math.floor(surge(options, clear) * multiplier)
  local own = math.floor(with_combo(options, clear) * multiplier + dug)
  local perfect = clear.perfect and math.floor(options.perfect_rows * multiplier) or 0
  local third = (loosed + 1) // 3
  clear.parts = { third, third, loosed - 2 * third, own, perfect }
  clear.multiplier = 1 -- each part has had it, and was rounded by itself
  return loosed + own + perfect
end

return attack
