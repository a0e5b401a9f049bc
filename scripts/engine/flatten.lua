-- Valid merged rules as a flat list, in the schema's order: what `show` prints and `diff` compares.

local kicks = require "engine.kicks"
local literal = require "engine.literal"
local merge = require "engine.merge"
local pictures = require "engine.pictures"
local pieces = require "engine.pieces"
local schema = require "engine.schema"
local values = require "engine.values"

---@class engine.Entry
---@field path string
---@field node engine.Node its kind of value
---@field value any as the script gave it
---@field text string the same, on one line
---@field plain string the same for equal values however they were written: "30 ticks", "#ffaa00"
---@field origin? engine.Origin nil for a default
---@field timing? boolean as in the schema
---@field look? boolean

local OFFSETS = { type = "offsets" }

---@param grids engine.Grid[]
---@return string
local function drawn(grids)
  local parts = {}
  for i, grid in ipairs(grids) do parts[i] = table.concat(pieces.rows(grid), "/") end
  return table.concat(parts, " ")
end

---@param kind string
---@param value any
---@param rate number
---@return string?
local function plain(kind, value, rate)
  if not value or type(value) == "function" then return nil end
  if kind == "color" then return ("#%06x"):format(values.color(value)) end
  if kind == "shape" or kind == "shapes" then return drawn(assert(pictures[kind](value))) end
  if kind == "delay" then
    local ticks = values.delay(value, rate)
    return ticks == 1 and "1 tick" or ticks .. " ticks"
  elseif kind == "speed" then
    local rows, ticks = values.speed(value, rate)
    return ticks == 0 and "20G" or ticks == 1 and rows .. "G" or ("%d/%dG"):format(rows, ticks)
  end
  return nil
end

---The names in a collection: listeners in the order that they run, turns from 0 round to L.
---@param loaded engine.Loaded
---@param node engine.Node
---@param value table
---@param path string
---@return string[]
local function names_of(loaded, node, value, path)
  local names, rank = {}, {}
  for name in pairs(value) do
    names[#names + 1], rank[name] = name, #names + 1
    if node.type == "listeners" then
      rank[name] = loaded.ranks[merge.path(path, name)] or 0
    elseif node.type == "kicks" and name == "all" then
      rank[name] = 0
    elseif node.type == "kicks" and kicks.turns[name] then
      rank[name] = 4 * ("0R2L"):find(name:sub(1, 1)) + ("0R2L"):find(name:sub(2))
    end
  end
  table.sort(names, function(a, b) return rank[a] < rank[b] end)
  return names
end

---@param loaded engine.Loaded
---@return engine.Entry[]
return function(loaded)
  local entries = {}

  ---@param node engine.Node
  ---@param value any
  ---@param path string
  ---@param field engine.Node the nearest record's key
  local function walk(node, value, path, field)
    if node.type == "kicks" and kicks.form(value) == "list" then node = OFFSETS end
    if node.type == "record" and next(value) ~= nil then -- a button may be just `{}`
      for _, inner in ipairs(node --[=[@as engine.Node[]]=]) do
        local item = value[inner.key]
        if item ~= nil then walk(inner, item, merge.path(path, inner.key), inner) end
      end
    elseif node.type == "names" or node.type == "listeners" or node.type == "kicks" then
      for _, name in ipairs(names_of(loaded, node, value, path)) do
        walk(node.of or node, value[name], merge.path(path, name), field)
      end
    else
      local is_drawing = type(value) == "string" and node.type:find("^shape")
      local text = literal(is_drawing and pictures.lines(value) or value)
      entries[#entries + 1] = {
        path = path, node = node, value = value, text = text,
        plain = plain(node.type, value, loaded.rules.rate) or text,
        origin = merge.origin(loaded, path), timing = field.timing, look = field.look,
      }
    end
  end

  walk(schema, loaded.rules, "", schema)
  return entries
end
