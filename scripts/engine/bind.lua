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

---@return table<string, function> calls what C calls, by key path
---@return table<string, table> roots all that leads to the scripts' variables, likewise
return function()
  local loaded = layers.load()
  local rules, roots, calls = loaded.rules, hooks.find(loaded), {}
  local watch = native.watchful and require "engine.watch"
  for _, key in ipairs(hooks.keys) do
    local hook, path = key.node.hook --[[@as engine.Hook]], key.path
    local list = roots[path]
    local call = list and all_of(watch and watch(list, key, loaded) or list)
    -- The core would not know of rows that `credit` has moved.
    local plain = hook.always or path == "settle" and roots.credit and native.edition > 1
    call = call or plain and key.node.plain
    if call and hook.answer then call = answers[hook.answer].wrap(call, path, rules) end
    if call and hook.event then call = events[hook.event](call, path, rules) end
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
  for name in pairs(native.modules) do -- a smaller state is quicker to save
    if name ~= "native" then native.modules[name] = nil end
  end
  return calls, roots
end
