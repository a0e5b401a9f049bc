-- The members of `game` that Lua can say, on top of those in src/script/game_object.c.

local actions_of = require "engine.actions"
local advice = require "engine.advice"
local native = require "engine.native"
local rows = require "engine.rows"
local suggest = require "engine.suggest"
local values = require "engine.values"

local check_self = values.check_self

local MAX_ALARMS, NAME_BYTES, CALL_OUT_BYTES = 256, 47, 95
local LATER = native.edition > 1
local RANKS = { 1, 2, 3, 4 }
local CELL_KEYS = { piece = true, color = true, id = true, age = true, tag = true }

---@param what string
---@param expected string?
---@param value any
local function wrong(what, expected, value)
  error(("%s: expected %s; got %s"):format(what, expected, values.quote(value)), 0)
end

---What came from `game:cell` may carry a script's own fields, unless they look like slips.
---@param cell table
local function review_cell(cell)
  for key in pairs(cell) do
    local hint = CELL_KEYS[key] and "" or suggest(key, CELL_KEYS)
    if hint ~= "" or not (CELL_KEYS[key] or cell.x) then
      hint = hint ~= "" and hint or "; a cell has piece, color, id, age and tag"
      advice.warn(("game:set ignores the key %s%s"):format(values.quote(key), hint))
    end
  end
end

---@param members table
local function add_board(members)
  local cell_at = native.cell
  function members.cell(game, x, y)
    local color, piece, id, age, tag = cell_at(game, x, y)
    return color and {
      x = x, y = y, piece = piece, color = color, id = id, age = age, tag = LATER and tag or nil,
    }
  end

  function members.set(game, x, y, cell)
    if type(cell) == "table" then
      local color, expected = values.color(cell.color)
      if cell.color and not color then wrong("game:set", expected, cell.color) end
      if not cell.x or native.watchful then review_cell(cell) end
      local tag = cell.tag
      if tag and tag ~= 0 and not values.integer(tag, -1 << 31, (1 << 31) - 1) then
        tag = advice.warn("game:set ignores a tag that is not a whole number of 32 bits")
      end
      native.set(game, x, y, true, cell.piece, color, cell.id, cell.age, tag)
    elseif not cell or cell == "." or cell == "_" then
      native.set(game, x, y, false)
    else
      native.set(game, x, y, true, cell ~= true and cell ~= "#" and cell)
    end
  end

  function members.insert_row(game, y, text)
    check_self(game, "game:insert_row")
    if text ~= nil and (type(text) ~= "string" or utf8.len(text) ~= game.width) then
      wrong("game:insert_row", ("a row of %d cells"):format(game.width), text)
    end
    native.insert_row(game, y)
    rows.note(game, y, 1)
    local x = 0
    for letter in (text or ""):gmatch(utf8.charpattern) do
      members.set(game, x, y, letter)
      x = x + 1
    end
  end

  function members.remove_row(game, y)
    native.remove_rows(game, y)
    rows.note(game, y, -1)
  end
end

---@param members table
---@return fun(game: any) ring runs the alarms that are due
---@return table alarms
local function add_alarms(members)
  local alarms = {} ---@type { tick: integer, run: function }[] the soonest first

  function members.after(game, delay, run)
    check_self(game, "game:after")
    if type(run) ~= "function" then wrong("game:after", "a function after the delay", run) end
    if #alarms == MAX_ALARMS then error("game:after: the limit is 256 alarms at a time", 0) end
    local tick, place = math.max(game.tick + members.ticks(game, delay), 1), #alarms + 1
    while place > 1 and alarms[place - 1].tick > tick do place = place - 1 end
    native.alarm(place == 1 and tick or alarms[1].tick)
    table.insert(alarms, place, { tick = tick, run = run })
  end

  return function(game)
    local due = {}
    while alarms[1] and alarms[1].tick <= game.tick do
      due[#due + 1] = table.remove(alarms, 1).run
    end
    native.alarm(alarms[1] and alarms[1].tick or 0)
    for _, run in ipairs(due) do
      if not game.reason then run(game) end
    end
  end, alarms
end

---@param members table
---@param rules table
local function add_keys(members, rules)
  local names, numbers, key = actions_of(rules), {}, native.key
  for i, name in ipairs(names) do numbers[name] = i - 1 end

  ---@return integer
  local function unknown(game, action)
    check_self(game, "game:held")
    local kind = type(action)
    if kind ~= "string" then error("an action must be a string, not " .. kind, 0) end
    error(('"%s" is not one of %s'):format(action, table.concat(names, ", ")), 0)
  end

  for set, name in ipairs(LATER and { "held", "pressed", "released" } or { "held" }) do
    members[name] = function(game, action)
      return key(set - 1, numbers[action] or unknown(game, action))
    end
  end

  members.act = LATER and function(game, action)
    if not native.act(numbers[action] or unknown(game, action)) then
      error("game:act: the limit is 64 actions at a time", 0)
    end
  end or nil
end

---A list that reads and writes the preview itself.
---@param length integer
---@return string[]
local function preview(length)
  return setmetatable({}, {
    __index = native.next,
    __newindex = function(_, place, name)
      local index = math.tointeger(place)
      if not (index and index >= 1 and index <= length and native.set_next(index, name)) then
        error(("game.next[%s] cannot be set: the preview has no piece there"):format(place), 2)
      end
    end,
    __pairs = ipairs,
    __len = function(list)
      local count = 0
      while list[count + 1] do count = count + 1 end
      return count
    end,
    __metatable = false,
  })
end

---A table that reads and writes the game's named values.
---@return any
local function stats()
  return setmetatable({}, {
    __index = native.get_stat,
    __newindex = function(_, name, value)
      local kind = type(value)
      if not (value == nil or kind == "string" or kind == "boolean"
        or kind == "number" and value - value == 0) then
        error(("game.stats.%s must be a string, a finite number or a boolean"):format(name), 2)
      end
      if not native.set_stat(name, value) then error("game.stats holds at most 12 values", 2) end
      if kind == "string" and #value > NAME_BYTES then
        advice.measure(value, NAME_BYTES, "game.stats." .. name)
      end
      advice.measure(name, NAME_BYTES, "a name in game.stats")
    end,
    __metatable = false,
  })
end

---@param rules table
---@return fun(game: any) ring
---@return table alarms
return function(rules)
  local members = native.game
  members.rules, members.options, members.timer = rules, rules.options, native.the_timer
  members.stats = stats()
  members.next, members.pieces = preview(rules.preview), {}
  for name, piece in pairs(rules.pieces) do
    if not piece.spare then table.insert(members.pieces, name) end
  end

  local rate = rules.rate
  function members.ticks(game, delay)
    check_self(game, "game:ticks")
    local ticks, expected = values.delay(delay, rate)
    return ticks or wrong("a delay", expected, delay)
  end

  members.lock, members.retime = native.lock, native.retime
  add_keys(members, rules)
  if LATER then require("engine.extras")(members, rules) end

  function members.announce(game, text, rank)
    local cut = native.announce(game, text, RANKS[rank])
    if cut then advice.measure(text, CALL_OUT_BYTES, "a call-out") end
  end

  local timer, the_timer, start = native.timer, native.the_timer, native.start
  timer.pause, timer.resume, timer.stop = native.pause, native.resume, native.stop
  function timer.start(self, delay)
    if self ~= the_timer then check_self(nil, "timer:start") end
    if delay then start(members.ticks(self, delay)) else start() end
  end

  function members.win(game, reason)
    check_self(game, "game:win")
    native.finish(true, reason or "goal reached")
    advice.measure(reason, NAME_BYTES, "a reason")
  end

  function members.lose(game, reason)
    check_self(game, "game:lose")
    native.finish(false, reason or "lost")
    advice.measure(reason, NAME_BYTES, "a reason")
  end

  add_board(members)
  return add_alarms(members)
end
