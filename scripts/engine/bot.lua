-- Runs a bot file, and checks what it returns.

local files = require "engine.files"
local native = require "engine.native"
local suggest = require "engine.suggest"
local values = require "engine.values"

local MAX_WEIGHT = 1e12

---@param file integer
---@param path string
---@param expected string
---@param value any
local function wrong(file, path, expected, value)
  files.fail(file, path, ("expected %s; got %s"):format(expected, values.quote(value)))
end

---@param file integer
---@param weights any
---@param features string[]
---@return number[] weights in the order of the features
local function read_weights(file, weights, features)
  if type(weights) ~= "table" then
    wrong(file, "weights", "a table such as { holes = -4 }", weights)
  end
  local list, places = {}, {}
  for place, name in ipairs(features) do list[place], places[name] = 0, place end
  for name, weight in pairs(weights) do
    local path = "weights." .. tostring(name)
    if not places[name] then
      local hint = suggest(name, places)
      hint = hint ~= "" and hint or "; there are " .. table.concat(features, ", ")
      files.fail(file, path, "there is no such feature" .. hint)
    elseif type(weight) ~= "number" or weight ~= weight or math.abs(weight) > MAX_WEIGHT then
      wrong(file, path, "a number from -1e12 to 1e12", weight)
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

---@param features string[]
---@return number[] weights
---@return function? evaluate
return function(features)
  local file = assert(native.find(files.RECIPE, "bot"))
  local bot = files.run(file)
  if type(bot) ~= "table" or bot.weights == nil and bot.evaluate == nil then
    files.fail(file, nil, "a bot file returns a table with `weights`, `evaluate` or both")
  end
  local keys = { weights = true, evaluate = true, name = true, description = true }
  for key in pairs(bot) do
    if not keys[key] then
      files.fail(file, tostring(key), "a bot has no such key" .. suggest(key, keys))
    end
  end
  if bot.evaluate ~= nil and type(bot.evaluate) ~= "function" then
    wrong(file, "evaluate", "a function", bot.evaluate)
  end
  return read_weights(file, bot.weights == nil and {} or bot.weights, features),
    bot.evaluate and checked(file, bot.evaluate)
end
