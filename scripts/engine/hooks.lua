-- Finds the functions that the rules have for the schema's hooks.

local schema = require "engine.schema"

local hooks = {}

---@class engine.HookKey
---@field path string
---@field node engine.Node
---@field outer? string the key of the record that it is in

---Every hook, in the schema's order.
---@type engine.HookKey[]
hooks.keys = {}
for _, node in ipairs(schema) do
  if node.hook then table.insert(hooks.keys, { path = node.key, node = node }) end
  for _, inner in ipairs(node --[[@as engine.Node[] ]]) do
    local path = node.key .. "." .. inner.key
    if inner.hook then table.insert(hooks.keys, { path = path, node = inner, outer = node.key }) end
  end
end

---Base first; within one layer, by name.
---@param named table<string, function>
---@param path string
---@param ranks table<string, integer>
---@return function[]
local function in_order(named, path, ranks)
  local list, rank = {}, {}
  for name in pairs(named) do
    list[#list + 1], rank[name] = name, ranks[path .. "." .. name] or 0
  end
  table.sort(list, function(a, b) return rank[a] < rank[b] end)
  for i, name in ipairs(list) do list[i] = named[name] end
  return list
end

---By key path: a decider, or an event's listeners in the order in which they run.
---@param loaded engine.Loaded
---@return table<string, function[]>
function hooks.find(loaded)
  local found = {}
  for _, key in ipairs(hooks.keys) do
    local value = (key.outer and loaded.rules[key.outer] or loaded.rules)[key.node.key]
    if type(value) == "function" then
      found[key.path] = { value }
    elseif value and key.node.type == "listeners" and next(value) then
      found[key.path] = in_order(value, key.path, loaded.ranks)
    end
  end
  return found
end

return hooks
