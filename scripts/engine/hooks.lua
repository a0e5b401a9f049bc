-- Wraps the rules' functions for C: a decider's answer is checked and made plain, and an event's
-- listeners become one function.

local values = require "engine.values"

local MAX_COUNT = (1 << 53) - 1

---@param decider function
---@param name string
---@param expected string?
---@param answer any
local function wrong(decider, name, expected, answer)
  local problem = ("%s: expected the answer to be %s; got %s")
  values.blame(decider, problem:format(name, expected, values.quote(answer)))
end

---@alias engine.Wrapper fun(f: function, name: string, rules: table, raw: engine.Raw): function

---@type engine.Wrapper
local function as_is(decide)
  return decide
end

---@type engine.Wrapper
local function delay(decide, name, rules)
  return function(game, event)
    local answer = decide(game, event)
    local ticks, expected = values.delay(answer, rules.rate)
    return ticks or wrong(decide, name, expected, answer)
  end
end

---@param min integer
---@param max integer
---@return engine.Wrapper
local function count(min, max)
  return function(decide, name)
    return function(game, event)
      local answer = decide(game, event) or 0
      return values.integer(answer, min, max)
        or wrong(decide, name, ("a whole number from %d to %d"):format(min, max), answer)
    end
  end
end

---@type table<string, engine.Wrapper>
local wrappers = {
  ["lock.policy"] = as_is,
  ["lock.delay"] = delay,
  ["delays.entry"] = delay,
  ["delays.clear"] = delay,
  settle = as_is,
  top_out = as_is,
  credit = count(0, 1000000),
  score = count(-MAX_COUNT, MAX_COUNT),
}

function wrappers.deal(decide, name, rules, raw)
  local kinds, kind, one = {}, 0, {}
  for piece in pairs(rules.pieces) do kinds[piece], kind = kind, kind + 1 end
  return function(game)
    local answer = decide(game)
    one[1] = answer or nil
    local list = type(answer) == "table" and answer or one
    local bad = raw.enqueue(list, kinds)
    if bad then
      local expected = "the name of a piece in these rules, or a list of up to 256"
      wrong(decide, name, expected, kinds[list[bad]] and list or list[bad])
    end
  end
end

function wrappers.gravity(decide, name, rules)
  local last, rows, ticks
  return function(game)
    local answer = decide(game)
    if answer ~= last or not rows then
      last, rows, ticks = answer, values.speed(answer, rules.rate)
      if not rows then wrong(decide, name, ticks --[[@as string]], answer) end
    end
    return rows, ticks
  end
end

function wrappers.turn(decide, name)
  return function(game, event)
    local piece = event.piece
    local answer = decide(game, event)
    if answer == true then return piece end
    if not answer or type(answer) == "userdata" and answer ~= game and answer ~= game.timer then
      return answer
    end
    wrong(decide, name, "a piece such as event.piece, or nothing", answer)
  end
end

function wrappers.spin(decide, name)
  return function(game, event)
    local answer = decide(game, event) or nil
    if answer == nil or type(answer) == "string" then return answer end
    wrong(decide, name, 'a name such as "full", or nothing', answer)
  end
end

function wrappers.clear(decide, name, rules, raw)
  local expected = "a list of rows and cells on the board, such as { 0, { x = 3, y = 1 } }"
  local last_row = rules.board.height + rules.board.hidden - 1
  return function(game, event)
    local answer = decide(game, event) or {}
    if type(answer) ~= "table" then wrong(decide, name, expected, answer) end
    for _, item in ipairs(answer) do
      local is_cell = type(item) == "table"
      local x = is_cell and values.integer(item.x or item[1], 0, rules.board.width - 1)
      local y = values.integer(is_cell and (item.y or item[2]) or item, 0, last_row)
      if x and y then
        raw.clear_cell(game, x, y)
      elseif y and not is_cell then
        raw.clear_row(game, y)
      else
        wrong(decide, name, expected, item)
      end
    end
  end
end

function wrappers.style(decide, name)
  return function(game, cell)
    local own = cell.color
    local answer, opacity = decide(game, cell)
    local color, expected = values.color(answer or own)
    if not color then wrong(decide, name, expected, answer) end
    opacity = opacity or 1
    if type(opacity) ~= "number" or opacity ~= opacity then
      wrong(decide, name, "a colour and an opacity from 0 to 1", opacity)
    end
    return color, math.floor(math.max(math.min(opacity, 1), 0) * 255 + 0.5)
  end
end

---Base first; within one layer, by name.
---@param named table<string, function>
---@param path string
---@param ranks table<string, integer>
---@return function?
local function all_listeners(named, path, ranks)
  local list, rank = {}, {}
  for name in pairs(named) do
    list[#list + 1], rank[name] = name, ranks[path .. "." .. name] or 0
  end
  table.sort(list, function(a, b) return rank[a] < rank[b] end)
  for i, name in ipairs(list) do list[i] = named[name] end
  if #list <= 1 then return list[1] end
  return function(game, event)
    for i = 1, #list do list[i](game, event) end
  end
end

---@param loaded engine.Loaded
---@param raw engine.Raw
---@return table<string, function> hooks by key path
return function(loaded, raw)
  local rules, hooks = loaded.rules, {}
  for path, wrap in pairs(wrappers) do
    local outer, inner = path:match("^([^.]+)%.?(.*)$")
    local value = inner == "" and rules[outer] or inner ~= "" and rules[outer][inner]
    if type(value) == "function" then hooks[path] = wrap(value, path, rules, raw) end
  end
  for event, named in pairs(rules.on) do
    hooks["on." .. event] = all_listeners(named, "on." .. event, loaded.ranks)
  end
  return hooks
end
