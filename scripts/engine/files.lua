-- Runs script files, each once and with globals of its own.

local marks = require "engine.marks"
local native = require "engine.native"

local files = {}

files.RECIPE = -1

local replace, modify = framed(marks.replace), framed(marks.modify)
local results = {} ---@type table<integer, { value: any }>
local running = {} ---@type integer[]

---Stops with a fault in a file as a whole, or at a key of the table that it returns.
---@param file integer
---@param path string?
---@param problem string
function files.fail(file, path, problem)
  error(require("engine.faults").at(file, path, problem))
end

---The names of a chain of files that leads back to `file`, or nil if `file` is not in it.
---@param chain integer[]
---@param file integer
---@return string?
function files.cycle(chain, file)
  local names
  for _, link in ipairs(chain) do
    names = names or link == file and {} or nil
    if names then names[#names + 1] = native.name(link) end
  end
  return names and table.concat(names, " -> ") .. " -> " .. native.name(file)
end

---@param from integer
---@param name any
---@return any
function files.require(from, name)
  if type(name) ~= "string" then error('require takes a name, such as "mino.lock"', 0) end
  local file, problem = native.find(from, "require " .. name)
  if not file then error("require: " .. problem, 0) end
  local cycle = files.cycle(running, file)
  if cycle then error("require goes round in a cycle: " .. cycle, 0) end
  local value = files.run(file)
  if value == nil then
    files.fail(file, nil, "the module returns nothing; is `return` missing at its end?")
  end
  return value
end

---Those that have been run, in the order of their numbers.
---@return integer[]
function files.all()
  local list = {}
  for file in pairs(results) do list[#list + 1] = file end
  return list
end

---What the file returns.
---@param file integer
---@param extra? table<string, any> more globals for it
---@return any
function files.run(file, extra)
  if results[file] then return results[file].value end
  local chunk, globals = native.chunk(file)
  rawset(globals, "replace", replace)
  rawset(globals, "modify", modify)
  rawset(globals, "require", framed(function(name) return (files.require(file, name)) end))
  for name, value in pairs(extra or {}) do rawset(globals, name, value) end
  running[#running + 1] = file
  local _ <close> = setmetatable({}, { __close = function() running[#running] = nil end })
  results[file] = { value = chunk() }
  return results[file].value
end

return files
