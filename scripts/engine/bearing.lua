-- A tool: what the key of a --set bears on, as far as the schema can tell.

local schema = require "engine.schema"
local sets = require "engine.sets"

---@param node engine.Node
---@param flag "timing"|"look"
---@return boolean
local function is_all(node, flag)
  for _, field in ipairs(node) do
    if not is_all(field, flag) then return false end
  end
  return node[flag] or node[1] ~= nil
end

---@param key string
---@return "timing"|"look"|"play"
return function(key)
  local node, layer = schema, sets(key .. "=0") ---@type engine.Node, any
  while type(layer) == "table" and node.fields and node.fields[next(layer)] do
    node, layer = node.fields[next(layer)], layer[next(layer)]
  end
  return is_all(node, "timing") and "timing" or is_all(node, "look") and "look" or "play"
end
