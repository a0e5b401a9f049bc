-- A tool for `mino sim`: the rules in a few dozen keys, so that it can say how two variants differ.

local flatten = require "engine.flatten"
local layers = require "engine.layers"
local native = require "engine.native"

---@param path string
---@return string key under which it is told
local function key_of(path)
  local first = path:match("^[^.]*")
  if first == "pieces" and path:find("%.color$") then return "the pieces' colours" end
  if first == "pieces" or first == "kicks" then return first end
  return path:match("^[^.]*%.[^.]*") or path
end

---One function from one layer has the same variables too.
---@param entry engine.Entry
---@return string
local function text_of(entry)
  if type(entry.value) ~= "function" then return entry.plain end
  local file, line = native.where(entry.value)
  local layer = entry.origin
  local layer_name = type(layer) == "number" and native.name(layer) or layer
  return ("%s:%s from %s"):format(file, line, layer_name)
end

---@return table<string, { bearing: "look"|"timing"|"play", text: string }>
return function()
  local keys = {}
  for _, entry in ipairs(flatten(layers.load())) do
    if not entry.node.own then
      local key = key_of(entry.path)
      local look = entry.look or key:find("colours")
      local bearing = look and "look" or entry.timing and "timing" or "play"
      keys[key] = keys[key] or { bearing = bearing, text = "" }
      keys[key].text = ("%s%s=%s\n"):format(keys[key].text, entry.path, text_of(entry))
    end
  end
  return keys
end
