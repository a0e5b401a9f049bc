-- The three forms of a kick table: one list of offsets, a list for each turn, or either by piece.

local kicks = {}

kicks.orientations = { "0", "R", "2", "L" }

---@type table<string, true>
kicks.turns = {}
for _, from in ipairs(kicks.orientations) do
  for _, to in ipairs(kicks.orientations) do kicks.turns[from .. to] = from ~= to or nil end
end

local NONE, IN_PLACE = {}, { { 0, 0 } }

---The word "never" may stand for any list, and forbids the turn.
---@param value any
---@return "list"|"turns"|"pieces"|nil form nil if it is none of them
function kicks.form(value)
  if value == "never" then return "list" end
  if type(value) ~= "table" then return nil end
  if value[1] ~= nil then return "list" end
  local form = "list"
  for key in pairs(value) do
    if kicks.turns[key] then return "turns" end
    form = "pieces"
  end
  return form
end

---@param value any
---@param turn string
---@return any
local function for_turn(value, turn)
  if type(value) ~= "table" then return value == "never" and value or nil end
  return value[turn] or (value[1] or next(value) == nil) and value or nil
end

---The offsets that valid kicks give a piece for a turn such as "0R", or nil if they lack it. What a
---piece's own table lacks comes from `all`.
---@param value any
---@param piece string
---@param turn string
---@return integer[][]|"never"|nil
function kicks.find(value, piece, turn)
  if type(value) ~= "table" then return for_turn(value, turn) end
  return for_turn(value[piece], turn) or for_turn(value.all, turn) or for_turn(value, turn)
end

---The piece whose kicks this one takes.
---@param rules table
---@param piece string
---@return string
function kicks.owner(rules, piece)
  local has_own = kicks.form(rules.kicks) == "pieces" and rules.kicks[piece]
  return not has_own and rules.pieces[piece].like or piece
end

---The offsets that the turn really tries.
---@param rules table
---@param piece string
---@param turn string
---@return integer[][]
function kicks.tried(rules, piece, turn)
  local offsets = kicks.find(rules.kicks, kicks.owner(rules, piece), turn)
  if offsets == "never" then return NONE end
  return offsets and offsets[1] and offsets --[[@as table]] or IN_PLACE
end

return kicks
