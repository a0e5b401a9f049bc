-- Runs a bot file and those that it extends, and checks what they return.

local files = require "engine.files"
local native = require "engine.native"
local suggest = require "engine.suggest"
local values = require "engine.values"

local MAX_WEIGHT, MAX_THINK = 1e12, 10000000

---@param file integer
---@param path string
---@param expected string
---@param value any
local function wrong(file, path, expected, value)
  files.fail(file, path, ("expected %s; got %s"):format(expected, values.quote(value)))
end

---@param kind string
---@return fun(value: any): boolean
local function is(kind)
  return function(value) return type(value) == kind end
end

---What each key must be, and a test of that.
---@type table<string, [string, fun(value: any): any]>
local KEYS = {
  name = { "text", is "string" },
  description = { "text", is "string" },
  extends = { "the name or path of a bot", is "string" },
  weights = { "a table such as { holes = -4 }", is "table" },
  evaluate = { "a function", is "function" },
  threat = { "a name in game.stats", is "string" },
  think = {
    "a whole number of positions from 1 to " .. MAX_THINK,
    function(value) return values.integer(value, 1, MAX_THINK) end,
  },
  hands = {
    "presses a second, from 0.1 to 1000",
    function(value) return type(value) == "number" and value >= 0.1 and value <= 1000 end,
  },
  reaction = {
    'a time such as "200ms"',
    function(it) return type(it) == "string" and it:find("%a") and values.delay(it, 1000) end,
  },
}

---@class engine.Bot
---@field [string] any the keys of its files, the last file's winning
---@field weights table<string, number>
---@field origins table<string, integer> the file that gave each weight, and `evaluate`

---@param file integer
---@param chain integer[] the files that extend it
---@return engine.Bot
local function read(file, chain)
  local own = files.run(file)
  if type(own) ~= "table" or not (own.extends or own.weights ~= nil or own.evaluate ~= nil) then
    files.fail(file, nil, "a bot file returns a table with `weights`, `evaluate` or both")
  end
  for key, value in pairs(own) do
    if not KEYS[key] then
      files.fail(file, tostring(key), "a bot has no such key" .. suggest(key, KEYS))
    elseif not KEYS[key][2](value) then
      wrong(file, key, KEYS[key][1], value)
    end
  end

  local bot = { weights = {}, origins = {} }
  if own.extends then
    local is_path = own.extends:find("[/.]")
    local base = native.find(file, "require " .. (is_path and "" or "bots/") .. own.extends)
    if not base then
      files.fail(file, "extends", "there is no bot " .. values.quote(own.extends))
    end
    ---@cast base integer
    chain[#chain + 1] = file
    local cycle = files.cycle(chain, base)
    if cycle then files.fail(file, "extends", "this goes round in a cycle: " .. cycle) end
    bot = read(base, chain)
  end
  bot.name, bot.description = nil, nil
  for key, value in pairs(own) do
    if key ~= "weights" then bot[key], bot.origins[key] = value, file end
  end
  for name, weight in pairs(own.weights or {}) do
    bot.weights[name], bot.origins["weights." .. tostring(name)] = weight, file
  end
  return bot
end

---@param bot engine.Bot
---@param features string[]
---@return number[] weights in the order of the features
local function list_weights(bot, features)
  local list, places = {}, {}
  for place, name in ipairs(features) do list[place], places[name] = 0, place end
  for name, weight in pairs(bot.weights) do
    local path = "weights." .. tostring(name)
    if not places[name] then
      local hint = suggest(name, places)
      hint = hint ~= "" and hint or "; there are " .. table.concat(features, ", ")
      local whose = bot.think and " for a bot that has `think`" or ""
      files.fail(bot.origins[path], path, "there is no such feature" .. whose .. hint)
    elseif type(weight) ~= "number" or weight ~= weight or math.abs(weight) > MAX_WEIGHT then
      wrong(bot.origins[path], path, "a number from -1e12 to 1e12", weight)
    end
    list[places[name]] = weight
  end
  return list
end

---@param file integer
---@param evaluate function
---@return fun(move: table): number
local function checked(file, evaluate)
  return function(move)
    local value = evaluate(move)
    if type(value) ~= "number" or value ~= value then
      wrong(file, "evaluate", "the answer to be a number", value)
    end
    return value
  end
end

---@param features string[] what a bot can weigh
---@param traits string[] the same, if it looks ahead
---@return table bot as src/script/bot_file.c reads it
return function(features, traits)
  local bot = read(assert(native.find(files.RECIPE, "bot")), {})
  bot.weights = list_weights(bot, bot.think and traits or features)
  bot.evaluate = bot.evaluate and checked(bot.origins.evaluate, bot.evaluate)
  bot.reaction = bot.reaction and values.delay(bot.reaction, 1000) / 1000
  return bot
end
