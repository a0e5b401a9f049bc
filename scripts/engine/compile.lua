-- What loading a rule set runs, once: the tables for C, and which hooks there are.

local faults = require "engine.faults"
local hooks = require "engine.hooks"
local layers = require "engine.layers"
local normalise = require "engine.normalise"
local validate = require "engine.validate"

---@return table tables
---@return table<string, function[]> hooks
return function()
  local loaded = layers.load()
  faults.raise(validate(loaded))
  return normalise(loaded), hooks.find(loaded)
end
