-- What a game's Lua state runs before it is first saved. The rules are known to be valid.

local answers = require "engine.answers"
local events = require "engine.events"
local game = require "engine.game"
local hooks = require "engine.hooks"
local layers = require "engine.layers"
local native = require "engine.native"

local FOR_EVER = 1000000000 -- the longest delay

---@param list function[]
---@return function
local function all_of(list)
  return #list == 1 and list[1] or function(...)
    for i = 1, #list do list[i](...) end
  end
end

---An event is not made for listeners that have no parameter for it. That of a round is always
---brought up to date, as an earlier hook may have kept it.
---@param hook engine.Hook
---@param list function[]
---@return boolean
local function needs_event(hook, list)
  if hook.answer or hook.event == "LockEvent" then return hook.event ~= nil end
  for _, listener in ipairs(list) do
    local _, _, parameters = native.where(listener)
    if not parameters or parameters > 1 then return hook.event ~= nil end
  end
  return false
end

---@return table<string, function> calls what C calls, by key path
---@return table<string, table> grounds all that each may depend on besides the game, likewise
---@return table<string, table> roots all that leads to the scripts' variables, likewise
return function()
  local loaded = layers.load()
  local rules, roots, calls, grounds = loaded.rules, hooks.find(loaded), {}, {}
  local watch = native.watchful and require "engine.watch"
  for _, key in ipairs(hooks.keys) do
    local hook, path = key.node.hook --[[@as engine.Hook]], key.path
    local list = roots[path]
    list = list and watch and watch(list, key, loaded) or list
    local call = list and all_of(list)
    -- The core would not know of rows that `credit` has moved.
    local plain = hook.always or path == "settle" and roots.credit and native.edition > 1
    call = call or plain and key.node.plain
    if call and hook.answer then call = answers[hook.answer].wrap(call, path, rules) end
    if call and needs_event(hook, list) then call = events[hook.event](call, path, rules) end
    calls[path] = call
  end
  if not rules.deal then
    local function hold_back(begun) begun.delay = FOR_EVER end
    calls["on.start"] = all_of { hold_back, calls["on.start"] or nil }
  end
  calls.alarm, roots.alarm = game(rules)
  roots.options = rules.options
  if native.edition > 1 then
    calls.kept = require("engine.post")(native.game)
    roots.kept = native.the_game.kept
  end
  for path in pairs(calls) do
    local outer = path:match("^(%a+)%.")
    grounds[path] = { roots[path], rules.options, outer ~= "on" and rules[outer] }
  end
  for name in pairs(native.modules) do -- a smaller state is quicker to save
    if name ~= "native" then native.modules[name] = nil end
  end
  return calls, grounds, roots
end
