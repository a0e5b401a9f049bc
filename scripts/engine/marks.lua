-- `replace` and `modify`. What they return are empty tables, with their meaning kept here.

local marks = {}

---@class engine.Mark
---@field replace? table
---@field modify? function

---@type table<any, engine.Mark>
marks.meanings = {}

---@param meaning engine.Mark
---@return table
local function mark(meaning)
  local token = {}
  marks.meanings[token] = meaning
  return token
end

---@param value any
---@return table
function marks.replace(value)
  if type(value) ~= "table" then error("replace takes a table: replace { ... }", 0) end
  return marks.meanings[value] and value or mark { replace = value }
end

---@param change any
---@return table
function marks.modify(change)
  if type(change) ~= "function" then
    error("modify takes a function: modify(function(old, rules) return ... end)", 0)
  end
  return mark { modify = change }
end

return marks
