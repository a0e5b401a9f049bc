-- A tool: the options that rules offer in the window, file by file.

local layers = require "engine.layers"
local literal = require "engine.literal"
local merge = require "engine.merge"
local native = require "engine.native"

---@class engine.Offer
---@field id string the file that first offers it, and its name: "nes.level"
---@field source string what menus call that file
---@field label string
---@field switch boolean
---@field given boolean whether a --set decides it
---@field values { value: any, text: string, set: string }[] each with the --set that chooses it
---@field current integer the place of the one in force, from 0

---@param offer table
---@return any[]
local function values_of(offer)
  if offer.choices then return table.move(offer.choices, 1, #offer.choices, 1, {}) end
  if not offer.min then return { false, true } end
  local list = {}
  for value = offer.min, offer.max, offer.step or 1 do list[#list + 1] = math.tointeger(value) end
  return list
end

---The value in force is offered too, wherever it has come from.
---@param list any[]
---@param value any
---@return integer place
local function include(list, value)
  for place, each in ipairs(list) do
    if each == value then return place end
    if type(each) == "number" and type(value) == "number" and each > value then
      for later = place, #list do
        if list[later] == value then return later end
      end
      table.insert(list, place, value)
      return place
    end
  end
  table.insert(list, value)
  return #list
end

---@param value any
---@return string
local function text_of(value)
  if type(value) == "boolean" then return value and "On" or "Off" end
  return type(value) == "string" and value or literal(value)
end

---The name of the file that an offer comes from, and what menus call it.
---@param loaded engine.Loaded
---@param name string
---@return string, string
local function source_of(loaded, name)
  local origin = merge.origin(loaded, merge.path("menu", name))
  for _, layer in ipairs(loaded.layers) do
    if layer.file == origin then
      return native.name(layer.file):match("[^/]*$"):gsub("%.lua$", ""), layers.name(layer)
    end
  end
  return "set", "Command line"
end

---@param loaded engine.Loaded
---@param name string
---@return engine.Offer
local function describe(loaded, name)
  local offer = loaded.rules.menu[name]
  local list = values_of(offer)
  local current = include(list, loaded.rules.options[name]) - 1
  for i, value in ipairs(list) do
    local set = ("options.%s=%s"):format(name, literal(value))
    list[i] = { value = value, text = text_of(value), set = set }
  end
  local file, source = source_of(loaded, name)
  return {
    id = file .. "." .. name, source = source, label = offer.label or name,
    switch = not (offer.choices or offer.min) and #list == 2,
    given = type(merge.origin(loaded, merge.path("options", name))) == "string",
    values = list, current = current,
  }
end

---@return engine.Offer[]
return function()
  local loaded, names, offers = layers.load(), {}, {}
  for name, offer in pairs(loaded.rules.menu or {}) do
    if offer then names[#names + 1] = name end
  end
  local function rank(name) return loaded.ranks[merge.path("menu", name)] or 0 end
  table.sort(names, function(a, b) return rank(a) < rank(b) end)
  for i, name in ipairs(names) do offers[i] = describe(loaded, name) end
  return offers
end
