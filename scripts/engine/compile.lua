-- What loading a rule set runs, once: the tables for C, and which hooks there are.

local faults = require "engine.faults"
local hooks = require "engine.hooks"
local layers = require "engine.layers"
local normalise = require "engine.normalise"
local validate = require "engine.validate"

-- Compiled now, so that no game has to.
require "engine.bind"
require "engine.suggest"

local NO_GAME = {} ---@type any the hooks are only counted here, never called

---@return table tables
---@return table<string, function> hooks
return function()
  local loaded = layers.load()
  faults.raise(validate(loaded))
  local tables = normalise(loaded)
  local functions = hooks(loaded, NO_GAME)
  functions.alarm = error
  return tables, functions
end
