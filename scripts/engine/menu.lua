-- A tool: the options that valid rules offer in the window, in the order in which they were declared.

local layers = require "engine.layers"
local literal = require "engine.literal"

---@class engine.Offer
---@field name string
---@field label string
---@field switch boolean
---@field values { text: string, set: string }[] each with the --set that chooses it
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

---@return engine.Offer[]
return function()
  local loaded, offers = layers.load(), {}
  for name, offer in pairs(loaded.rules.menu or {}) do
    local list = values_of(offer)
    local current = include(list, loaded.rules.options[name]) - 1
    for i, value in ipairs(list) do
      local text = type(value) == "string" and value or literal(value)
      list[i] = { text = text, set = ("options.%s=%s"):format(name, literal(value)) }
    end
    offers[#offers + 1] = {
      name = name, label = offer.label or name, switch = not (offer.choices or offer.min),
      values = list, current = current,
    }
  end
  local function rank(offer) return loaded.ranks["menu." .. offer.name] or 0 end
  table.sort(offers, function(a, b) return rank(a) < rank(b) end)
  return offers
end
