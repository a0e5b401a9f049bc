-- Turns the text of a --set, "KEY=VALUE", into a layer.

local marks = require "engine.marks"
local merge = require "engine.merge"
local native = require "engine.native"
local schema = require "engine.schema"

---@param text string
---@param problem string
local function fail(text, problem)
  error { message = ("--set %s: %s"):format(text, problem) }
end

---A Lua literal, or else the text itself.
---@param text string
---@return any
local function read_value(text)
  local globals = setmetatable({ replace = marks.replace }, {
    __index = function(_, name) error(name .. " is not a literal", 0) end,
  })
  local chunk = native.literal("return (" .. text .. "\n)", globals)
  if not chunk then return text end
  local ran, value = pcall(chunk)
  if not ran or value == nil then return text end
  return value
end

---The names in `a.b["c"][2]`, and apart from them the places in lists that follow.
---@param path string
---@return string[]?, (integer|string)[]
local function read_path(path)
  local names, places = {}, {}
  path = path:gsub("%[[\"']([^%]]*)[\"']%]", ".%1")
  local head, tail = path:match("^([^[]*)(.*)$")
  for name in (head .. "."):gmatch("([^.]*)%.") do
    if name == "" then return nil, places end
    names[#names + 1] = name
  end
  tail = tail:gsub("%[(%d+)%]", function(place)
    places[#places + 1] = tonumber(place)
    return ""
  end)
  return tail == "" and names or nil, places
end

---@param text string
---@param places (integer|string)[]
---@param value any
---@return table
local function item_setter(text, places, value)
  return marks.modify(function(old)
    local list = old
    for i, place in ipairs(places) do
      local appends = type(list) == "table" and list[1] ~= nil and place == #list + 1
      if not appends and (type(list) ~= "table" or list[place] == nil) then
        fail(text, ("the value there has no %s"):format(merge.path("", place)))
      end
      if i == #places then list[place] = value else list = list[place] end
    end
    return old
  end)
end

---@param text string
---@return table layer
return function(text)
  local path, source = text:match("^%s*([^=]-)%s*=(.*)$")
  local names, places = read_path(path or "")
  if not names then fail(text, "expected KEY=VALUE, such as lock.delay=500ms") end
  ---@cast names string[]
  local field = schema.fields[names[1]]
  if field and field.own then
    fail(text, names[1] .. " describes a file, and only a file can say it")
  end

  while names[1] == "options" and names[3] do table.insert(places, 1, table.remove(names)) end

  local value = read_value(source)
  if places[1] then value = item_setter(text, places, value) end
  for i = #names, 1, -1 do value = { [names[i]] = value } end
  return value
end
