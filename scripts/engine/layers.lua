-- From the recipe to merged rules: follows `extends`, puts the layers in order and lays them.

local files = require "engine.files"
local merge = require "engine.merge"
local native = require "engine.native"
local values = require "engine.values"

local layers = {}

---@class engine.Layer
---@field file integer
---@field value table what the file returned
---@field root? integer the file that says kind = "rules", if this is a rule set

---An option that no file declares, or whose type has changed.
---@alias engine.Misfit { path: string, origin: engine.Origin, problem: string }

---@class engine.Loaded: engine.Merged
---@field layers engine.Layer[] all of them, base first
---@field stack engine.Layer[] those that the user named, after `default` if it was added
---@field misfits engine.Misfit[]

local MAX_DEPTH = 32

---@param file integer
---@return table
local function table_of(file)
  local value = files.run(file)
  if value == nil then
    files.fail(file, nil, "the file returns nothing; a rule file ends with `return { ... }`")
  elseif type(value) ~= "table" or merge.is_mark(value) then
    files.fail(file, nil, "a rule file must return a plain table: `return { ... }`")
  end
  return value
end

---@param layer engine.Layer
---@return string[]
local function bases_of(layer)
  local extends = layer.value.extends
  local names = type(extends) == "table" and extends or { extends }
  for key, name in pairs(names) do
    if math.type(key) ~= "integer" or type(name) ~= "string" then
      files.fail(layer.file, "extends", "expected a name, a path, or a list of them")
    end
  end
  return names
end

---Adds a layer to `list` after all that it extends. `list.seen` has those already there, by file.
---@param list { [integer]: engine.Layer, seen: table<integer, engine.Layer> }
---@param layer engine.Layer
---@param chain integer[] the files on the way here
---@return engine.Layer
local function add(list, layer, chain)
  local file = layer.file
  chain[#chain + 1] = file
  for place, name in ipairs(bases_of(layer)) do
    local base_file, problem = native.find(file, "extends " .. name)
    local cycle = base_file and files.cycle(chain, base_file)
    if cycle then problem = "this goes round in a cycle: " .. cycle end
    if #chain > MAX_DEPTH then problem = "files extend one another more than 32 deep" end
    if problem then files.fail(file, "extends", problem) end
    ---@cast base_file integer
    local base = list.seen[base_file]
      or add(list, { file = base_file, value = table_of(base_file) }, chain)
    if base.root and layer.root and base.root ~= layer.root then
      files.fail(file, "extends", ('"%s" is a second rule set; there can be only one'):format(name))
    end
    if base.root and not layer.root and place > 1 then
      files.fail(file, "extends", ('"%s" is a rule set, so it must come first'):format(name))
    end
    layer.root = layer.root or base.root
  end
  chain[#chain] = nil
  if layer.value.kind == "rules" then layer.root = file end
  list[#list + 1], list.seen[file] = layer, layer
  return layer
end

---@param list { [integer]: engine.Layer, seen: table<integer, engine.Layer> }
---@param file integer
---@return engine.Layer
local function add_file(list, file)
  return list.seen[file] or add(list, { file = file, value = table_of(file) }, {})
end

---The recipe's files, and its scenario's inline layer, with no rule set put under them.
---@param base? integer a file to start with
---@return engine.Layer[] all
---@return engine.Layer[] stack
local function gather(base)
  local list, stack = { seen = {} }, {}
  if base then stack[1] = add_file(list, base) end
  for place = 1, math.huge do
    local file = native.find(files.RECIPE, "stack " .. place)
    if not file then break end
    if not list.seen[file] then stack[#stack + 1] = add_file(list, file) end
  end
  if native.test > 0 then
    local file = assert(native.find(files.RECIPE, "scenario"))
    local value = require("engine.scenario_file").layer(file, native.test)
    stack[#stack + 1] = add(list, { file = file, value = value }, {})
  end
  return list, stack
end

---@return engine.Layer[] all
---@return engine.Layer[] stack
local function order()
  local list, stack = gather()
  for place = 2, #stack do
    if stack[place].root then
      local problem = stack[1].root and "this is a second rule set; a stack has one, then layers"
        or "this is a rule set, so it must come first in the stack"
      files.fail(stack[place].file, nil, problem)
    end
  end
  if stack[1] and stack[1].root then return list, stack end
  local default, problem = native.find(files.RECIPE, "extends default")
  return gather(default or error { message = problem })
end

---An option keeps its type, but a delay has two and false may stand for none.
---@param old any
---@param new any
---@return string? problem
local function misfit(old, new)
  if not old or not new or type(old) == type(new) then return nil end
  if values.delay(old, 1) and values.delay(new, 1) then return nil end
  return ("expected a %s; got %s"):format(type(old), values.quote(new))
end

---A value that does not fit is noted and left out, so that no `modify` trips over it.
---@param loaded engine.Loaded
---@param options any
---@param origin engine.Origin
local function add_options(loaded, options, origin)
  if options == nil then return end
  local function refuse(path, problem)
    table.insert(loaded.misfits, { path = path, origin = origin, problem = problem })
  end
  local before = {}
  for name, value in pairs(loaded.rules.options) do before[name] = value end
  merge.add(loaded, { options = options }, origin)
  if type(loaded.rules.options) ~= "table" then
    loaded.rules.options = before
    return refuse("options", "expected a table of names; got " .. values.quote(options))
  end
  for name, new in pairs(loaded.rules.options) do
    local problem = misfit(before[name], new)
    if before[name] == nil and type(origin) == "string" then
      problem = "unknown key: no file declares it" .. require "engine.suggest" (name, before)
    end
    if problem then
      loaded.rules.options[name] = before[name]
      refuse(merge.path("options", name), problem)
    end
  end
end

---@param value table
---@return table
local function without_options(value)
  if value.options == nil then return value end
  local rest = {}
  for key, item in pairs(value) do rest[key] = item end
  rest.options = nil
  return rest
end

---@param texts string[]
---@return { value: table, origin: string }[]
local function read_sets(texts)
  local list = {}
  for i, text in ipairs(texts) do
    list[i] = { value = require "engine.sets" (text), origin = text }
  end
  return list
end

---Runs and merges the recipe's files. Options come first, so that `modify` sees them final.
---@return engine.Loaded
function layers.load()
  local loaded = merge.new(function(name) return files.require(files.RECIPE, name) end)
  ---@cast loaded engine.Loaded
  loaded.layers, loaded.stack = order()
  loaded.misfits = {}
  local sets = read_sets(native.sets)

  for _, layer in ipairs(loaded.layers) do add_options(loaded, layer.value.options, layer.file) end
  for _, set in ipairs(sets) do add_options(loaded, set.value.options, set.origin) end

  for _, layer in ipairs(loaded.layers) do
    merge.add(loaded, without_options(layer.value), layer.file)
  end
  local handling = loaded.rules.handling
  if type(handling) == "table" and not handling.fixed then
    for _, set in ipairs(read_sets(native.preferences)) do
      merge.add(loaded, set.value, set.origin)
    end
  end
  for _, set in ipairs(sets) do merge.add(loaded, without_options(set.value), set.origin) end
  merge.finish(loaded)
  return loaded
end

---What menus call a layer.
---@param layer engine.Layer
---@return string
function layers.name(layer)
  if type(layer.value.name) == "string" then return layer.value.name end
  return (native.name(layer.file):match("[^/]*$"):gsub("%.lua$", ""))
end

return layers
