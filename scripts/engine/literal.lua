-- A value as Lua would write it, on one line.

local native = require "engine.native"
local values = require "engine.values"

local MAX_ITEMS = 2000 -- in one value's text

---@param value any
---@param count { items: integer }
---@return string
local function literal(value, count)
  if type(value) == "string" then return (("%q"):format(value):gsub("\\\n", "\\n")) end
  if type(value) == "function" then
    local file, line = native.where(value)
    return file and ("function at %s:%d"):format(file:match("[^/]*$"), line) or "function"
  end
  if type(value) ~= "table" then return values.quote(value) end
  local items = {}
  for key, item in pairs(value) do
    count.items = count.items + 1
    if count.items > MAX_ITEMS then
      items[#items + 1] = "..."
      break
    end
    local is_word = type(key) == "string" and key:find("^[%a_][%w_]*$")
    local name = key == #items + 1 and ""
      or is_word and key .. " = "
      or ("[%s] = "):format(values.quote(key))
    items[#items + 1] = name .. literal(item, count)
  end
  return items[1] and "{ " .. table.concat(items, ", ") .. " }" or "{}"
end

---@param value any
---@return string
return function(value)
  return literal(value, { items = 0 })
end
