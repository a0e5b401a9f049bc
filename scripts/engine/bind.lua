-- What a game's Lua state runs before it is first saved. The rules are known to be valid.

local answers = require "engine.answers"
local events = require "engine.events"
local game = require "engine.game"
local hooks = require "engine.hooks"
local layers = require "engine.layers"
local lending = require "engine.lending"
local native = require "engine.native"

local FOR_EVER = 1000000000 -- the longest delay

---@param list function[]
---@return function
local function all_of(list)
  return #list == 1 and list[1] or function(...)
    for i = 1, #list do list[i](...) end
  end
end

---The hooks of a round share one event, so it is lent to all or none. Where a hook decides what
---clears or how it settles, the engine too has a use for it.
---@param roots table<string, function[]>
---@return table<string, boolean>? keys
local function lend_round(roots)
  if native.watchful or roots.clear or roots.credit or roots.settle then return nil end
  local all = {}
  for _, key in ipairs(hooks.keys) do
    local list = key.node.hook.event == "LockEvent" and roots[key.path] or {}
    table.move(list, 1, #list, #all + 1, all)
  end
  return lending(all)
end

---An event is not made for listeners that have no parameter for it. That of a round is brought up
---to date all the same, if an earlier hook may have kept it.
---@param hook engine.Hook
---@param list function[]
---@param lent table?
---@return boolean
local function needs_event(hook, list, lent)
  if hook.answer or hook.event == "LockEvent" and not lent then return hook.event ~= nil end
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
  local lent = lend_round(roots)
  for _, key in ipairs(hooks.keys) do
    local hook, path = key.node.hook --[[@as engine.Hook]], key.path
    local list = roots[path]
    list = list and watch and watch(list, key, loaded) or list
    local call = list and all_of(list)
    -- The core would not know of rows that `credit` has moved.
    local plain = hook.always or path == "settle" and roots.credit and native.edition > 1
    call = call or plain and key.node.plain
    local answer = call and answers[hook.answer] or {}
    if answer.wrap then call = answer.wrap(call, path, rules) end
    if call and needs_event(hook, list, lent) then
      call = events[hook.event](call, path, rules, lent, answer.check and answer.check(call, path))
    end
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
