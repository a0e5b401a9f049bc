-- The members of `game` that Lua can say, on top of those in src/script/game_object.c.

local values = require "engine.values"

local MAX_ALARMS = 256

---@param what string
---@param expected string?
---@param value any
local function wrong(what, expected, value)
  error(("%s: expected %s; got %s"):format(what, expected, values.quote(value)), 0)
end

---@param self any
---@param name string
local function check_self(self, name)
  if type(self) ~= "userdata" then error(("call this with a colon: %s(...)"):format(name), 0) end
end

---@param members table
---@param rules table
---@param raw engine.Raw
local function add_board(members, rules, raw)
  function members.cell(game, x, y)
    local color, piece, id, age = raw.cell(game, x, y)
    return color and { x = x, y = y, piece = piece, color = color, id = id, age = age }
  end

  function members.set(game, x, y, cell)
    if type(cell) == "table" then
      local color, expected = values.color(cell.color)
      if cell.color and not color then wrong("game:set", expected, cell.color) end
      raw.set(game, x, y, true, cell.piece, color, cell.id, cell.age)
    elseif not cell or cell == "." or cell == "_" then
      raw.set(game, x, y, false)
    else
      raw.set(game, x, y, true, cell ~= true and cell ~= "#" and cell)
    end
  end

  function members.insert_row(game, y, text)
    if text ~= nil and (type(text) ~= "string" or utf8.len(text) ~= rules.board.width) then
      wrong("game:insert_row", ("a row of %d cells"):format(rules.board.width), text)
    end
    raw.insert_row(game, y)
    local x = 0
    for letter in (text or ""):gmatch(utf8.charpattern) do
      members.set(game, x, y, letter)
      x = x + 1
    end
  end
end

---@param members table
---@param raw engine.Raw
---@return fun(game: any) ring runs the alarms that are due
local function add_alarms(members, raw)
  local alarms = {} ---@type { tick: integer, run: function }[] the soonest first

  function members.after(game, delay, run)
    check_self(game, "game:after")
    if type(run) ~= "function" then wrong("game:after", "a function after the delay", run) end
    if #alarms == MAX_ALARMS then error("game:after: the limit is 256 alarms at a time", 0) end
    local tick, place = math.max(game.tick + members.ticks(game, delay), 1), #alarms + 1
    while place > 1 and alarms[place - 1].tick > tick do place = place - 1 end
    raw.alarm(place == 1 and tick or alarms[1].tick)
    table.insert(alarms, place, { tick = tick, run = run })
  end

  return function(game)
    local due = {}
    while alarms[1] and alarms[1].tick <= game.tick do
      due[#due + 1] = table.remove(alarms, 1).run
    end
    raw.alarm(alarms[1] and alarms[1].tick or 0)
    for _, run in ipairs(due) do
      if not game.reason then run(game) end
    end
  end
end

---A list that reads and writes the preview itself.
---@param raw engine.Raw
---@return string[]
local function preview(raw)
  return setmetatable({}, {
    __index = raw.next,
    __newindex = raw.set_next,
    __pairs = ipairs,
    __len = function(list)
      local count = 0
      while list[count + 1] do count = count + 1 end
      return count
    end,
    __metatable = false,
  })
end

---@param rules table
---@param raw engine.Raw
---@return fun(game: any) ring
return function(rules, raw)
  local members = raw.game
  members.rules, members.options, members.timer = rules, rules.options, raw.the_timer
  members.width = math.tointeger(rules.board.width)
  members.height = math.tointeger(rules.board.height)
  members.stats = setmetatable({}, {
    __index = raw.get_stat, __newindex = raw.set_stat, __metatable = false,
  })
  members.next, members.pieces = preview(raw), {}
  for name in pairs(rules.pieces) do table.insert(members.pieces, name) end

  local rate = rules.rate
  function members.ticks(game, delay)
    check_self(game, "game:ticks")
    local ticks, expected = values.delay(delay, rate)
    return ticks or wrong("a delay", expected, delay)
  end

  function raw.timer.start(timer, delay)
    if timer ~= raw.the_timer then check_self(nil, "timer:start") end
    raw.start_timer(delay and members.ticks(timer, delay) or nil)
  end

  function members.move(game, dx, dy)
    check_self(game, "game:move")
    local piece = game.piece
    if not piece or not piece:fits(dx, dy) then return false end
    piece = piece:copy()
    piece.x, piece.y = piece.x + (dx or 0), piece.y + (dy or 0)
    return game:put(piece)
  end

  function members.win(game, reason)
    check_self(game, "game:win")
    raw.finish(true, reason or "goal reached")
  end

  function members.lose(game, reason)
    check_self(game, "game:lose")
    raw.finish(false, reason or "lost")
  end

  add_board(members, rules, raw)
  return add_alarms(members, raw)
end
