-- Says where a fault is: the file, the line on which its key can be found, and the key path.

local native = require "engine.native"

local faults = {}

---@class engine.Fault
---@field message string whole, with its place
---@field problem string without it
---@field path? string
---@field file? string
---@field line? integer

---Steps over a comment or a string at `at`.
---@param text string
---@param at integer
---@return integer? last its last character
function faults.skip(text, at)
  local comment = text:sub(at, at + 1) == "--"
  local level = text:match("^%[(=*)%[", comment and at + 2 or at)
  if level then return select(2, text:find("]" .. level .. "]", at, true)) or #text end
  if comment then return (text:find("\n", at, true) or #text + 1) - 1 end
  local quote = text:match("^[\"']", at)
  if not quote then return nil end
  repeat
    at = text:find("[\\\n" .. quote .. "]", at + 1) or #text
    local escaped = text:sub(at, at) == "\\"
    if escaped then at = at + 1 end
  until not escaped or at >= #text
  return at
end

---@alias engine.Key { name: string, line: integer, parent: engine.Key?, inside: boolean }

local keys_by_file = {} ---@type table<integer, table<string, engine.Key[]>>

---Every `name =` in a file, by name, each knowing the key whose table it stands in.
---@param file integer
---@return table<string, engine.Key[]>
local function keys_of(file)
  if keys_by_file[file] then return keys_by_file[file] end
  local text, keys = native.text(file), {}
  local open, depth, last, line, at = {}, 0, nil, 1, 1
  for _ = 1, 50000 do -- a fault in a larger file goes without its line
    at = text:find("[\n{},%a_\"'%[%-]", at) or #text + 1
    if at > #text then break end
    local character = text:sub(at, at)
    local word, stop = text:match("^([%a_][%w_]*)()", at)
    if character == "[" then word, stop = text:match("^%[ ?[\"']([^\n\"']*)[\"'] ?%]()", at) end
    local ending = not word and faults.skip(text, at)
    if word and text:find("^[ \t]*=[^=]", stop) then
      last = { name = word, line = line, parent = open[depth], inside = depth > 0 }
      keys[word] = keys[word] or {}
      table.insert(keys[word], last)
    elseif ending then
      line = line + select(2, text:sub(at, ending):gsub("\n", ""))
    elseif character == "\n" then
      line = line + 1
    elseif character == "{" then
      open[depth + 1], depth, last = last or open[depth], depth + 1, nil
    elseif character == "}" or character == "," then
      depth, last = character == "}" and math.max(depth - 1, 0) or depth, nil
    elseif word == "return" then
      last = nil
    end
    at = word and stop or (ending or at) + 1
  end
  keys_by_file[file] = keys
  return keys
end

---The line of the key that spells the most of the path, from its end.
---@param file integer
---@param path string
---@return integer?
function faults.line(file, path)
  local names = {}
  for name in path:gsub("%[%d+%]", ""):gmatch("[^.]+") do names[#names + 1] = name end
  for length = #names, 1, -1 do
    local best, most = nil, 0
    for _, key in ipairs(keys_of(file)[names[length]] or {}) do
      local matched, outer = 0, key --[[@as engine.Key?]]
      while outer and outer.name == names[length - matched] do
        matched, outer = matched + 1, outer.parent
      end
      -- A table that stands in a local has that local's name, or none, as its outermost key.
      local stray = outer and outer.inside
      local fit = matched * 4 + (outer and 0 or 2) + (key.inside and 1 or 0)
      if not stray and fit > most then best, most = key.line, fit end
    end
    if best then return best end
  end
  return nil
end

---@param origin engine.Origin?
---@param path string?
---@param problem string
---@return engine.Fault
function faults.at(origin, path, problem)
  path = path and path:gsub("%.#[%d.]+$", "") -- a listener without a name
  local fault = { path = path, problem = problem }
  local place = type(origin) == "string" and "--set " .. origin or "the defaults"
  for _, preference in ipairs(native.preferences) do
    if origin == preference then place = "the player's settings" end
  end
  if math.type(origin) == "integer" then
    ---@cast origin integer
    fault.file, fault.line = native.name(origin), path and faults.line(origin, path)
    place = fault.line and ("%s:%d"):format(fault.file, fault.line) or fault.file
  end
  fault.message = ("%s: %s%s"):format(place, path and path .. ": " or "", problem)
  return fault
end

---Stops with all the faults in one message, if there are any.
---@param list engine.Fault[]
function faults.raise(list)
  if not list[1] then return end
  local lines = {}
  for i = 1, math.min(#list, 10) do lines[i] = list[i].message end
  if #list > 10 then lines[11] = ("and %d more; `mino check` lists them"):format(#list - 10) end
  error { message = table.concat(lines, "\n"), file = list[1].file, line = list[1].line }
end

return faults
