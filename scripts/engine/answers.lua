-- What a decider may answer, by the name that the schema gives it. Each `wrap` makes a function
-- that checks the answer, and hands it to C as an Event's `number` and `more`, or acts on it.

local native = require "engine.native"
local rows = require "engine.rows"
local tints_of = require "engine.tints"
local values = require "engine.values"

local MAX_COUNT = (1 << 53) - 1

---@class engine.Answer
---@field type string as the annotations write it
---@field wrap? fun(decide: function, path: string, rules: table): function
---@field check? fun(decide: function, path: string): function in place of that, for a count:
---it gets just the answer, and only if that is not a whole number from 0 to a million

---@type table<string, engine.Answer>
local answers = {}

---@param decider function
---@param path string
---@param expected string?
---@param answer any
local function wrong(decider, path, expected, answer)
  local problem = ("%s: expected the answer to be %s; got %s")
  values.blame(decider, problem:format(path, expected, values.quote(answer)))
end

---@param min integer
---@param max integer
---@return engine.Answer
local function count(min, max)
  return { type = "integer?", check = function(decide, path)
    return function(answer)
      return values.integer(answer or 0, min, max)
        or wrong(decide, path, ("a whole number from %d to %d"):format(min, max), answer)
    end
  end }
end

answers.lines = count(0, 1000000)
answers.points = count(-MAX_COUNT, MAX_COUNT)

answers.whether = { type = "boolean?", wrap = function(decide)
  return function(game, event) return decide(game, event) and 1 or 0 end
end }

answers.consent = { type = "boolean?", wrap = function(decide)
  return function(game, event) return decide(game, event) == false and 0 or 1 end
end }

answers.delay = { type = "mino.Delay", wrap = function(decide, path, rules)
  return function(game, event)
    local answer = decide(game, event)
    local ticks, expected = values.delay(answer, rules.rate)
    return ticks or wrong(decide, path, expected, answer)
  end
end }

answers.speed = { type = "mino.Speed", wrap = function(decide, path, rules)
  local last, fallen, ticks
  return function(game)
    local answer = decide(game)
    if answer ~= last or not fallen then
      last, fallen, ticks = answer, values.speed(answer, rules.rate)
      if not fallen then wrong(decide, path, ticks --[[@as string]], answer) end
    end
    return fallen, ticks
  end
end }

answers.pieces = { type = "mino.Dealt|mino.Dealt[]|nil", wrap = function(decide, path, rules)
  local expected = "the name of a piece in these rules, or a list of up to 256"
  local kinds, kind, one = {}, 0, {}
  for piece in pairs(rules.pieces) do kinds[piece], kind = kind, kind + 1 end

  -- The core keeps colours only near the queue's head, so from the first such piece they go singly.
  local waiting = {}
  local function deal_one()
    local dealt = table.remove(waiting, 1)
    one[1] = type(dealt) == "table" and dealt.name or dealt
    if native.enqueue(one, kinds) then wrong(decide, path, expected, one[1]) end
    if one[1] == dealt then return end
    local tints, problem = tints_of(dealt, rules.pieces[one[1]])
    if not tints then return wrong(decide, path, problem, dealt) end
    native.dress(nil, table.unpack(tints, 1, 8))
  end

  return function(game)
    if waiting[1] then return deal_one() end
    local answer = decide(game)
    one[1] = answer or nil
    local list = type(answer) == "table" and not rawget(answer, "name") and answer or one
    local bad = native.enqueue(list, kinds)
    if bad and type(list[bad]) == "table" and #list <= 256 and native.edition > 1 then
      table.move(list, bad, #list, 1, waiting)
      if bad == 1 then deal_one() end
    elseif bad then
      wrong(decide, path, expected, kinds[list[bad]] and list or list[bad])
    end
  end
end }

answers.piece = { type = "mino.Piece|boolean|nil", wrap = function(decide, path)
  return function(game, event)
    local piece = event.piece
    local answer = decide(game, event)
    if not answer then return 0 end
    if type(answer) ~= "string" and native.answer(answer == true and piece or answer) then
      return 1
    end
    wrong(decide, path, "a piece such as event.piece, or nothing", answer)
  end
end }

answers.spin = { type = "string|false|nil", wrap = function(decide, path)
  return function(game, event)
    local answer = decide(game, event)
    if type(answer) == "string" then
      native.answer(answer)
    elseif answer then
      wrong(decide, path, 'a name such as "full", or nothing', answer)
    end
  end
end }

answers.cells = { type = "integer[]|table[]|nil", wrap = function(decide, path, rules)
  local expected = "a list of rows and cells on the board, such as { 0, { x = 3, y = 1 } }"
  return function(game, event)
    local answer = decide(game, event) or {}
    if type(answer) ~= "table" then wrong(decide, path, expected, answer) end
    if answer == event.rows then rows.follow(game, answer, true) end
    rows.reset()
    for _, item in ipairs(answer) do
      local is_cell, last_row = type(item) == "table", game.height + rules.board.hidden - 1
      local x = is_cell and values.integer(item.x or item[1], 0, game.width - 1)
      local y = values.integer(is_cell and (item.y or item[2]) or item, 0, last_row)
      if not y or is_cell and not x then return wrong(decide, path, expected, item) end
      if x then native.clear_cell(game, x, y) else native.clear_row(game, y) end
    end
  end
end }

answers.look = { type = "mino.Color|false|nil, number?", wrap = function(decide, path)
  return function(game, cell)
    local own = cell.color
    local answer, opacity = decide(game, cell)
    local color, expected = values.color(answer or own)
    if not color then wrong(decide, path, expected, answer) end
    opacity = opacity or 1
    if type(opacity) ~= "number" or opacity ~= opacity then
      wrong(decide, path, "a colour and an opacity from 0 to 1", opacity)
    end
    return color, math.floor(math.max(math.min(opacity, 1), 0) * 255 + 0.5)
  end
end }

return answers
