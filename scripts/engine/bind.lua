-- What each game's own Lua state runs. The rules are known to be valid.

local game = require "engine.game"
local hooks = require "engine.hooks"
local layers = require "engine.layers"

---@param raw engine.Raw
---@return table<string, function> hooks
return function(raw)
  local loaded = layers.load()
  local functions = hooks(loaded, raw)
  functions.alarm = game(loaded.rules, raw)
  return functions
end
