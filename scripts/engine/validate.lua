-- Checks merged rules against the schema, and finds all their faults at once.

local coherence = require "engine.coherence"
local faults = require "engine.faults"
local kicks = require "engine.kicks"
local merge = require "engine.merge"
local pictures = require "engine.pictures"
local schema = require "engine.schema"
local suggest = require "engine.suggest"
local values = require "engine.values"

local MAX_FAULTS, MAX_KICKS, MAX_OFFSET, MAX_NAME = 200, 32, 64, 47

---@class engine.Report
---@field loaded engine.Loaded
---@field faults engine.Fault[]
---@field origin? engine.Origin overrides that of every value

---@param report engine.Report
---@param path string
---@param problem string
---@param origin? engine.Origin
local function add(report, path, problem, origin)
  if #report.faults == MAX_FAULTS then return end
  local loaded = report.loaded
  origin = origin or report.origin or merge.origin(loaded, path) or loaded.stack[1].file
  table.insert(report.faults, faults.at(origin, path:sub(1, 200), problem))
end

---@param list string[]
---@return table<string, true>
local function set_of(list)
  local set = {}
  for _, item in ipairs(list) do set[item] = true end
  return set
end

---@param value any
---@return boolean
local function is_list(value)
  if type(value) ~= "table" then return false end
  local count = 0
  for key in pairs(value) do
    count = count + 1
    if key ~= count then return false end
  end
  return true
end

---Returns what it expected if the value is not that, and reports faults deeper down itself.
---@alias engine.Check fun(value: any, node: engine.Node, path: string, report: engine.Report): any

---@type table<string, engine.Check>
local checks = {}

---@param value any
---@param node engine.Node
---@param path string
---@param report engine.Report
local function check(value, node, path, report)
  if #report.faults == MAX_FAULTS or (node.optional and value == false) then return end
  if node.decider and type(value) == "function" then return end
  local expected = checks[node.type](value, node, path, report)
  if not expected then return end
  local hint = node.choices and suggest(value, set_of(node.choices)) or ""
  if node.decider then expected = expected .. ", or a function" end
  if node.optional then expected = expected .. ", or false" end
  add(report, path, ("expected %s; got %s%s"):format(expected, values.quote(value), hint))
end

function checks.integer(value, node)
  if values.integer(value, node.min, node.max) then return nil end
  if node.min == node.max then return ("%d, the only one that this Mino knows"):format(node.min) end
  return ("a whole number from %d to %d"):format(node.min, node.max)
end

function checks.number(value, node)
  local good = type(value) == "number" and value >= node.min and value <= node.max
  return not good and ("a number from %d to %d"):format(node.min, node.max) or nil
end

function checks.boolean(value) return type(value) ~= "boolean" and "true or false" or nil end
function checks.string(value) return type(value) ~= "string" and "a string" or nil end
function checks.color(value) return select(2, values.color(value)) end
function checks.extends() return nil end -- it has been followed already
checks["function"] = function(value) return type(value) ~= "function" and "a function" or nil end

---@param report engine.Report
---@return number
local function rate_of(report)
  local rate = report.loaded.rules.rate
  return checks.number(rate, schema.fields.rate, "", report) and schema.fields.rate.default or rate
end

function checks.delay(value, _, _, report)
  return select(2, values.delay(value, rate_of(report)))
end

function checks.speed(value, _, _, report)
  local rows, expected = values.speed(value, rate_of(report))
  return not rows and expected --[[@as string]] or nil
end

function checks.choice(value, node)
  if set_of(node.choices)[value] then return nil end
  return 'one of "' .. table.concat(node.choices, '", "') .. '"'
end

function checks.offset(value)
  local good = is_list(value) and #value == 2 and values.integer(value[1], -MAX_OFFSET, MAX_OFFSET)
    and values.integer(value[2], -MAX_OFFSET, MAX_OFFSET)
  return not good and "an offset { x, y } of whole numbers from -64 to 64" or nil
end

function checks.option(value, _, path, report)
  local seen, count = {}, 0
  local function problem(item, depth)
    count = count + 1
    if item ~= item then return "NaN is not a value" end
    if type(item) ~= "table" or count > 100000 then return nil end
    if merge.is_mark(item) then return "an option is one value: modify or replace all of it" end
    if seen[item] then return "this table contains itself" end
    if depth > 16 then return "tables nest more than 16 deep" end
    seen[item] = true
    for _, inner in pairs(item) do
      local found = problem(inner, depth + 1)
      if found then return found end
    end
    seen[item] = nil
  end
  local found = problem(value, 1)
  if found then add(report, path, found) end
end

function checks.shape(value, node, path, report)
  local _, problem = pictures[node.type](value)
  if problem then add(report, path, problem) end
end
checks.shapes = checks.shape

function checks.list(value, node, path, report)
  if not is_list(value) then return "a list" end
  for i, item in ipairs(value) do check(item, node.of, merge.path(path, i), report) end
end

function checks.order(value, node, path, report)
  local faults_before = #report.faults
  local expected = checks.list(value, node, path, report)
  if expected or #report.faults > faults_before then return expected end
  local seen = {}
  for _, stage in ipairs(value) do
    if seen[stage] then add(report, path, ('"%s" is listed twice'):format(stage)) end
    seen[stage] = true
  end
  for _, stage in ipairs(node.default) do
    if not seen[stage] then add(report, path, ('"%s" is missing from the list'):format(stage)) end
  end
end

---A key that is known in another place was probably meant for there.
---Failing that, the keys that are known here are listed.
---@param key any
---@param node engine.Node
---@return string
local function elsewhere(key, node)
  if schema.fields[key] then return ('; "%s" belongs in the outermost table'):format(key) end
  for _, record in ipairs(schema) do
    if record.fields and record.fields[key] then
      return ('; did you mean "%s.%s"?'):format(record.key, key)
    end
  end
  if node == schema and (key == "weights" or key == "evaluate") then
    return "; a bot's file is not rules, and goes after --bot"
  end
  if node == schema then return '; a value of your own goes under "options"' end
  local keys = {}
  for i, field in ipairs(node) do keys[i] = field.key end
  return "; the keys here are " .. table.concat(keys, ", ")
end

function checks.record(value, node, path, report)
  if type(value) ~= "table" then return ("a table with keys such as %s"):format(node[1].key) end
  for key, item in pairs(value) do
    if node.fields[key] then
      check(item, node.fields[key], merge.path(path, key), report)
    elseif #report.faults < MAX_FAULTS then
      local hint = suggest(key, node.fields)
      if hint == "" then hint = elsewhere(key, node) end
      add(report, merge.path(path, key), "unknown key" .. hint)
    end
  end
end

---@param name any
---@return boolean
local function is_name(name)
  return type(name) == "string" and #name <= MAX_NAME and name:find("^%C+$") ~= nil
    and utf8.len(name) ~= nil
end

function checks.names(value, node, path, report)
  if type(value) ~= "table" then return "a table of names" end
  local count = 0
  for name, item in pairs(value) do
    local inner = merge.path(path, name)
    count = count + 1
    if node.max and count > node.max then
      local problem = ("there are more than the limit of %d"):format(node.max)
      add(report, path, problem, merge.origin(report.loaded, inner))
      return nil
    elseif not is_name(name) then
      add(report, inner, "each entry needs a name of 1 to 47 bytes of plain text: { name = ... }")
    else
      if node.keys then check(name, node.keys, inner, report) end
      check(item, node.of, inner, report)
    end
  end
  if count < (node.min or 0) then add(report, path, "there are none; at least one is needed") end
end
checks.listeners = checks.names

local OFFSETS = { type = "list", of = { type = "offset" } }

---@param value any
---@param path string
---@param report engine.Report
local function check_offsets(value, path, report)
  if value == "never" then return end
  if not is_list(value) or type(value[1]) == "number" then
    add(report, path, 'expected a list of offsets such as { { 0, 0 }, { -1, 0 } }, or "never"; got '
      .. values.quote(value))
  elseif #value > MAX_KICKS then
    add(report, path, ("a turn tries at most %d offsets, not %d"):format(MAX_KICKS, #value))
  else
    check(value, OFFSETS, path, report)
  end
end

---@param value any
---@param path string
---@param report engine.Report
local function check_kick_table(value, path, report)
  local form = kicks.form(value)
  if form == nil or form == "list" then return check_offsets(value, path, report) end
  for turn, offsets in pairs(value) do
    if kicks.turns[turn] then
      check_offsets(offsets, merge.path(path, turn), report)
    else
      add(report, merge.path(path, turn),
        'unknown turn; a turn is two of 0, R, 2 and L, as in ["0R"]')
    end
  end
end

function checks.kicks(value, _, path, report)
  if kicks.form(value) ~= "pieces" then return check_kick_table(value, path, report) end
  local pieces = report.loaded.rules.pieces
  for name, item in pairs(value) do
    local inner = merge.path(path, name)
    -- Kicks may outlive their piece, so that a layer can drop pieces and say nothing else.
    if name == "all" or report.loaded.ranks[merge.path("pieces", name)] then
      check_kick_table(item, inner, report)
    else
      add(report, inner, 'unknown key: it is not "all", a piece or a turn such as "0R"'
        .. suggest(name, type(pieces) == "table" and pieces or {}))
    end
  end
end

---@param loaded engine.Loaded
---@return engine.Fault[]
return function(loaded)
  local report = { loaded = loaded, faults = {} }
  for _, layer in ipairs(loaded.layers) do
    report.origin = layer.file
    for key, node in pairs(schema.fields) do
      local value = layer.value[key]
      if node.own and value ~= nil then check(value, node, key, report) end
    end
  end
  report.origin = nil
  check(loaded.rules, schema, "", report)
  coherence(loaded, function(path, problem) add(report, path, problem) end)
  for _, misfit in ipairs(loaded.misfits) do
    add(report, misfit.path, misfit.problem, misfit.origin)
  end
  return report.faults
end
