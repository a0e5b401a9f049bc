-- What follows `game` in a hook's call, by the name that the schema gives it. Each of these takes a
-- function of the script's, and makes one that C can call with an Event's `number` and `details`.

local native = require "engine.native"
local actions_of = require "engine.actions"
local followed = require "engine.rows"

local ACTIONS, ORIENTATIONS = native.actions, native.orientations
local CAUSES = { "gravity", "down", "drop", "sonic", "script" }
local DANGERS = { "block", "overlap", "lock", "push" }
local NO_TAG = native.edition > 1 and 0 or nil
local ROLES = { "fixed", "live", "ghost" }
local ROUND = { -- as in src/script/calls.c
  "piece", "spin", "soft", "hard", "chain", "rows", "cells", "lines", "points", "empty",
}

---@type table<string, fun(hook: function, path: string, rules: table, ...: any): function>
local events = {}

function events.Motion(hook) return hook end -- C gives it words

function events.TurnEvent(hook, path)
  local live = path == "on.turn" and native.live
  return function(game, to, action, from)
    return hook(game, {
      piece = live or native.event_piece(),
      action = ACTIONS[action + 1], from = ORIENTATIONS[from + 1], to = ORIENTATIONS[to + 1],
    })
  end
end

function events.SpinEvent(hook)
  return function(game) return hook(game, { piece = native.event_piece() }) end
end

events.HoldEvent = events.SpinEvent

function events.TopOutEvent(hook)
  return function(game, _, danger)
    return hook(game, { piece = native.event_piece(), cause = DANGERS[danger + 1] })
  end
end

function events.SpawnEvent(hook)
  return function(game, held) return hook(game, { piece = native.live, held = held == 1 }) end
end

function events.PressEvent(hook, _, rules)
  local names = actions_of(rules)
  return function(game, _, action) return hook(game, { action = names[action + 1] }) end
end

function events.AllowEvent(hook, _, rules)
  local names = actions_of(rules)
  return function(game, held, action)
    return hook(game, { action = names[action + 1], repeated = held == 1 })
  end
end

function events.ReceiveEvent(hook)
  local read = require("engine.parcel").read
  return function(game, from)
    return hook(game, { from = from, message = read(native.event_text()) })
  end
end

function events.Pen(hook) return require("engine.pen")(hook) end

function events.ShiftEvent(hook)
  return function(game, dx) return hook(game, { piece = native.live, dx = dx }) end
end

function events.FallEvent(hook)
  return function(game, rows, _, cause)
    return hook(game, { piece = native.live, rows = rows, cause = CAUSES[cause] })
  end
end

function events.LevelEvent(hook)
  return function(game, from) return hook(game, { from = from }) end
end

function events.StyleEvent(hook)
  return function(game, _, x, y, role, color)
    local cell = role == 0 and game:cell(x, y)
      or { x = x, y = y, piece = native.live.name, color = color, id = 0, age = 0, tag = NO_TAG }
    cell.role = ROLES[role + 1]
    return hook(game, cell)
  end
end

---@param lent table<string, boolean>? as lending.lua finds
---@param check function? as in answers.lua
function events.LockEvent(hook, path, rules, lent, check)
  local acts = path == "clear" or path == "credit" or path == "settle"
  if acts then followed.begin() end

  -- C is told by bits which keys to set as a round begins, and which for its later hooks. A lent
  -- table serves every round, so the notes that were left in it are among the first.
  local own = type(rules.clear) == "function"
  local changing = { lines = true, points = true, empty = true, rows = own, cells = own }
  local keys, places, new, later = { table.unpack(ROUND) }, {}, 0, 0
  for place, key in ipairs(keys) do places[key] = place end
  for key in pairs(lent or places) do
    local place = places[key] or #keys + 1
    keys[place], new = key, new | 1 << place - 1
    if changing[key] then later = later | 1 << place - 1 end
  end
  local reset, lends_piece = acts and followed.reset, lent and lent.piece == false
  return native.with_round(hook, check, reset, lent, lends_piece, new, later, table.unpack(keys))
end

return events
