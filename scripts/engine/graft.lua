-- For `mino diff`: the text of a layer that gives other rules just one value of these. Data is
-- written out. A function is taken from its file, which the layer knows as "donor".

local files = require "engine.files"
local literal = require "engine.literal"
local merge = require "engine.merge"
local native = require "engine.native"

local graft = {}

---@alias engine.Graft { text: string, donor?: integer }

---@param path string
---@return string[]
local function names_in(path)
  local event, listener = path:match("^on%.(%a+)%.(.+)$")
  if event then return { "on", event, listener } end
  local names = {}
  for name in path:gmatch("[^.]+") do names[#names + 1] = name end
  return names
end

---@param names string[]
---@param depth integer how many of them lead to the value
---@param value string
---@param donor? integer
---@return engine.Graft
local function nested(names, depth, value, donor)
  for i = depth, 1, -1 do value = ("{ [%q] = %s }"):format(names[i], value) end
  return { text = "return " .. value, donor = donor }
end

---A `modify` on the way is taken whole, and so changes what the other rules have there.
---@param names string[] where the function is to go
---@param entry engine.Entry
---@return engine.Graft?
local function borrowed(names, entry)
  local origin, default = entry.origin, entry.node.default_from
  if not origin and default then
    local file = native.find(files.RECIPE, "require " .. default[1])
    return nested(names, #names, ('require("donor")[%q]'):format(default[2]), file)
  end
  if math.type(origin) ~= "integer" then return nil end
  ---@cast origin integer
  local value, text = files.run(origin), 'require("donor")'
  for depth, name in ipairs(names_in(entry.path)) do
    if merge.is_mark(value) then return nested(names, depth - 1, text, origin) end
    if type(value) ~= "table" then break end -- a listener by itself
    local key = tonumber(name:match("^#%d+%.(%d+)$")) or name
    value, text = value[key], ("%s[%q]"):format(text, key)
  end
  return nested(names, #names, text, origin)
end

---@param path string where the other rules have the value, or would
---@param entry? engine.Entry nil if these rules lack it
---@return engine.Graft?
function graft.value(path, entry)
  local names = names_in(path)
  if not entry then return nested(names, #names, "false") end
  if type(entry.value) == "function" then return borrowed(names, entry) end
  names = names_in(entry.path) -- `shape` may have become `shapes`
  return nested(names, #names, literal(entry.value))
end

---A piece or the like that only one side has comes or goes whole.
---@param rules table
---@param collection string
---@param name string
---@return engine.Graft
function graft.member(rules, collection, name)
  local member = rules[collection] and rules[collection][name]
  local value = ("{ [%q] = %s }"):format(name, member and literal(member) or "false")
  local own_kicks = not member and collection == "pieces" and ([[, kicks = modify(function(old)
    if type(old) == "table" then old[%q] = nil end
    return old or false
  end)]]):format(name)
  return { text = ("return { %s = %s%s }"):format(collection, value, own_kicks or "") }
end

---Every list is spelt out, so that no piece takes the change from another that it is `like`.
---@param others engine.Value[]
---@param changed table<string, string> the new lists by key, as they are shown
---@return engine.Graft
function graft.kicks(others, changed)
  local by_piece, tables = {}, {}
  for _, value in ipairs(others) do
    if value.piece then
      local shown = changed[value.key] or value.text
      local list = shown == "never" and '"never"' or "{" .. shown:gsub("%((.-)%)", "{%1},") .. "}"
      local before = by_piece[value.piece] or ""
      by_piece[value.piece] = ("%s[%q] = %s, "):format(before, value.turn, list)
    end
  end
  for piece, turns in pairs(by_piece) do
    tables[#tables + 1] = ("[%q] = { %s}"):format(piece, turns)
  end
  return { text = "return { kicks = replace { " .. table.concat(tables, ",\n") .. " } }" }
end

return graft
