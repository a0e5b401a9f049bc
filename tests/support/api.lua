-- For tests/unit/generated.c: holds engine.api against a live game, and raises what differs.

local game, game_members, timer_members, piece_members = ...
local api = require "engine.api"
local events = require "engine.events"
local hooks = require "engine.hooks"

local differences = {}
local function differ(...) differences[#differences + 1] = string.format(...) end

local function compare(class, real)
  local listed = {}
  for _, member in ipairs(class) do
    listed[member.key] = true
    if real[member.key] == nil then differ("%s.%s does not exist", class.name, member.key) end
  end
  for key in pairs(real) do
    if not listed[key] then differ("%s.%s exists but is not listed", class.name, key) end
  end
end

local function compare_values(class, object)
  for _, member in ipairs(class) do
    local value = object[member.key]
    local listed = member.takes and "function" or member.type:match("^(%l+)%??$")
    local real = math.type(value) or type(value)
    if listed and listed ~= real and not (value == nil and member.type:find("%?$")) then
      differ("%s.%s is a %s, not a %s", class.name, member.key, real, listed)
    end
    local can_set = pcall(function() object[member.key] = value end)
    if type(object) == "userdata" and can_set ~= (member.set or false) then
      differ("%s.%s %s be set", class.name, member.key, can_set and "can" or "cannot")
    end
  end
end

local objects = { game, game.timer, game.piece:copy() }
for i, members in ipairs { game_members, timer_members, piece_members } do
  local all = {}
  for _, part in ipairs(members) do
    for key in pairs(part) do all[key] = true end
  end
  compare(api.objects[i], all)
  compare_values(api.objects[i], objects[i])
end

compare(api.pen, (function()
  local pen
  events.Pen(function(_, given) pen = given end)(game)
  return pen
end)())

local classes = {}
for _, class in ipairs(api.tables) do classes[class.name] = class end
compare(classes.Cell, game:cell(0, 0))
compare(classes.Point, game.piece:cells()[1])

for _, key in ipairs(hooks.keys) do
  local name = key.node.hook.event
  if name and not api.arguments[name] then
    local event = events[name](function(_, given) return given end, key.path, game.rules)
    event = event(game, 1, 1, 1, 1, 1)
    compare(classes[name], event)
    compare_values(classes[name], event)
  end
end

local message = "scripts/engine/api.lua: " .. table.concat(differences, "; ")
if differences[1] then error { message = message } end
