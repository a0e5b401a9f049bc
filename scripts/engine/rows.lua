-- Keeps track of the rows of a round while its hooks insert and remove others. `event.rows` is left
-- alone until the engine acts on it, since a script may be going through it.

local native = require "engine.native"

local rows = {}

local following = false
local places ---@type table<integer, integer|false>? where each has gone, if any has moved

function rows.begin() following = native.edition > 1 end

function rows.reset() places = nil end

---@param game mino.Game
---@param y integer
---@param by 1|-1 a row was inserted there, or removed
function rows.note(game, y, by)
  if not following then return end
  local height = game.height + game.rules.board.hidden
  if not places then
    places = {}
    for row = 0, height - 1 do places[row] = row end
  end
  for row = 0, height - 1 do
    local place = places[row]
    if place and place >= y then
      places[row] = (by > 0 or place > y) and place + by < height and place + by
    end
  end
end

---@param game mino.Game
---@param y any
---@param filled boolean
---@return boolean
local function is_all(game, y, filled)
  for x = 0, game.width - 1 do
    if math.type(y) ~= "integer" or game:filled(x, y) ~= filled then return false end
  end
  return true
end

---Brings a list of the round's rows up to date, unless the script already has: then they are all
---as they should be, full or empty.
---@param game mino.Game
---@param list integer[]
---@param filled boolean
---@return integer[] list
function rows.follow(game, list, filled)
  local moved, right = places, true
  if not moved then return list end
  places = nil
  local old = table.move(list, 1, #list, 1, {})
  for _, y in ipairs(old) do right = right and is_all(game, y, filled) end
  for i = 1, right and 0 or #old do list[i] = nil end
  for _, y in ipairs(right and {} or old) do
    if moved[y] ~= false then list[#list + 1] = moved[y] or y end
  end
  return list
end

return rows
