-- Gravity by level, and a way to scale whatever gravity a layer finds under it.

local gravity = {}

local known_level, known_speed ---@type integer?, mino.Speed

---(0.8 - 0.007 (level - 1)) ^ (level - 1) seconds a row, which reaches 20G at level 19.
---@param game mino.Game
---@return mino.Speed
function gravity.curve(game)
  local level = game.level
  if level ~= known_level then
    local steps, seconds = math.max(math.min(level, 20) - 1, 0), 1
    for _ = 1, steps do seconds = seconds * (0.8 - 0.007 * steps) end -- `^` varies by machine
    known_level, known_speed = level, ("%.9fs"):format(seconds)
  end
  return known_speed
end

---Looks the level up in a table in which each figure holds from its level on.
---@param unit string what follows each figure: " ticks" or "/256G"
---@param figures table<integer, number>
---@return fun(game: mino.Game): mino.Speed
function gravity.by_level(unit, figures)
  local levels = {}
  for level in pairs(figures) do table.insert(levels, level) end
  return function(game)
    local level, place = game.level, #levels
    while place > 1 and levels[place] > level do place = place - 1 end
    return figures[levels[place]] .. unit
  end
end

---@param speed mino.Speed
---@param factor number
---@return mino.Speed
local function scaled(speed, factor)
  local above, below, unit = speed:match("^%s*([%d.]+)%s*/?%s*([%d.]*)%s*(%a+)%s*$")
  if not above then return speed end -- the engine will say what is wrong with it
  local figure = tonumber(above) / (tonumber(below) or 1)
  if factor == 0 then return "0G" end
  return ("%.15g%s"):format(unit:lower() == "g" and figure * factor or figure / factor, unit)
end

---For `gravity = gravity.times(0.5)`: the inherited gravity, this many times as fast.
---@param factor number
---@return any
function gravity.times(factor)
  return modify(function(old)
    if type(old) ~= "function" then return scaled(old, factor) end
    return function(game) return scaled(old(game), factor) end
  end)
end

return gravity
