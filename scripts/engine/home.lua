-- A tool: the list of games that a home screen's file returns.

local files = require "engine.files"
local native = require "engine.native"
local values = require "engine.values"

local MOST = 12

---@param game any
---@return string? problem
local function misfit(game)
  if type(game) ~= "table" or type(game.name) ~= "string" then return "it needs a `name`" end
  for _, key in ipairs { "stack", "description" } do
    if type(game[key] or "") ~= "string" then return ("its `%s` must be a string"):format(key) end
  end
  if game.color and not values.color(game.color) then return "its `color` is no colour" end
  if type(game.picture or {}) ~= "table" then return "its `picture` must be a list of rows" end
end

---@return table[]
return function()
  local file = assert(native.find(files.RECIPE, "stack 1"))
  local list, games = files.run(file), {}
  if type(list) ~= "table" or #list > MOST then
    files.fail(file, nil, ("expected a list of up to %d games"):format(MOST))
  end
  for i, game in ipairs(list) do
    local problem = misfit(game)
    if problem then files.fail(file, nil, ("game %d: %s"):format(i, problem)) end
    games[i] = {
      name = game.name, stack = game.stack, description = game.description,
      color = values.color(game.color or "#99a2b6"), picture = game.picture,
    }
  end
  return games
end
