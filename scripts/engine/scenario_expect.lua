-- Holds a game's state against what a scenario expects, and pictures the difference.

local literal = require "engine.literal"
local values = require "engine.values"

local expect = {}

---The fields of `mino run --json`, with false for null, and four that only the runner gets.
---@class engine.State
---@field [string] any
---@field width integer
---@field ignored string|false an action that was pressed, but that the rules do not offer
---@field winner integer|false the seat that has won a match that is over
---@field letters table<string, string> the pieces' names, by letter

---@alias engine.Picture string[][] rows from the floor up, each a list of letters

---@param value any
---@param item_type string
---@return boolean
local function is_list(value, item_type)
  if type(value) ~= "table" then return false end
  for key, item in pairs(value) do
    if math.type(key) ~= "integer" or key > #value or type(item) ~= item_type then return false end
  end
  return true
end

---@alias engine.Form { wants: string, fits: fun(value: any): boolean }

---@type engine.Form
local NUMBER = { wants = "a number", fits = function(value) return type(value) == "number" end }
local BOOLEAN = { wants = "true or false", fits = function(it) return type(it) == "boolean" end }
local NAME = {
  wants = "a name in quotes, or false for none",
  fits = function(value) return value == false or type(value) == "string" end,
}
local SEAT = {
  wants = "the number of a seat, or false for none",
  fits = function(value) return value == false or type(value) == "number" end,
}
local TEXTS = {
  wants = "text, or a list of texts",
  fits = function(value) return type(value) == "string" or is_list(value, "string") end,
}
local CELLS = {
  wants = "a list of cells such as { { 4, 0 }, { 5, 0 } }",
  fits = function(value)
    for _, cell in ipairs(is_list(value, "table") and value or { false }) do
      if not is_list(cell, "number") or #cell ~= 2 then return false end
    end
    return true
  end,
}
local STATS = {
  wants = 'named values such as { grade = "S1" }',
  fits = function(value) return type(value) == "table" and type(next(value)) == "string" end,
}

local ITEMS = {
  wants = 'a list of items such as { { kind = "text", x = 4, text = "GO" } }',
  fits = function(value) return is_list(value, "table") end,
}

---All that can be expected, and in what form.
---@type table<string, engine.Form>
expect.forms = {
  tick = NUMBER, locked = NUMBER, lines = NUMBER, score = NUMBER, level = NUMBER,
  left = NUMBER, bottom = NUMBER, over = BOOLEAN, won = BOOLEAN, winner = SEAT,
  piece = NAME, orientation = NAME, hold = NAME, spin = NAME, reason = NAME,
  next = TEXTS, board = TEXTS, cells = CELLS, stats = STATS, draw = ITEMS,
}
expect.is_list = is_list

---@param text string
---@return string[]
local function letters_of(text)
  local letters = {}
  for letter in text:gsub("%s", ""):gmatch(utf8.charpattern) do letters[#letters + 1] = letter end
  return letters
end

---Reads board text as a starting board is read.
---@param rows string|string[]
---@param state engine.State
---@return engine.Picture picture
---@return boolean live whether it draws the live piece
local function read_picture(rows, state)
  local picture, live = {}, false
  if type(rows) == "table" then rows = table.concat(rows, "\n") end
  for line in rows:gmatch("[^\n]+") do
    local row = letters_of(line)
    for x, letter in ipairs(row) do
      if not state.letters[letter] then
        local capital = letter:upper()
        row[x] = state.letters[capital] and capital or ({ X = "#", _ = "." })[capital] or letter
        live = live or letter == "@"
      end
    end
    if row[1] and (picture[1] or table.concat(row) ~= ("."):rep(state.width)) then
      table.insert(picture, 1, row)
    end
  end
  return picture, live
end

---@param state engine.State
---@param cells? integer[][] drawn as the live piece
---@return engine.Picture
local function draw(state, cells)
  local picture = read_picture(state.board, state)
  for _, cell in ipairs(cells or {}) do
    local x, y = values.integer(cell[1], 0, state.width - 1), values.integer(cell[2], 0, 400)
    for row = #picture + 1, x and y and y + 1 or 0 do
      picture[row] = letters_of(("."):rep(state.width))
    end
    if x and y then picture[y + 1][x + 1] = "@" end
  end
  return picture
end

---Two boards that are the same are drawn once.
---@param wanted engine.Picture
---@param got engine.Picture
---@param width integer
---@return string[] lines
---@return boolean same
local function side_by_side(wanted, got, width)
  local both, alone, same, empty = {}, {}, true, ("."):rep(width)
  local function add(label, left, right, mark)
    local gap = (" "):rep(math.max(width + 2, 8) - (utf8.len(left) or #left) + 3)
    both[#both + 1] = ("%3s %s%s%s%s"):format(label, left, gap, right, mark)
    alone[#alone + 1] = ("%3s %s"):format(label, right)
  end
  add("", "expected", "actual", "")
  for y = math.max(#wanted, #got, 1), 1, -1 do
    local left = wanted[y] and table.concat(wanted[y]) or empty
    local right = got[y] and table.concat(got[y]) or empty
    add(y - 1, "|" .. left .. "|", "|" .. right .. "|", left == right and "" or "  <")
    same = same and left == right
  end
  return same and alone or both, same
end

---@param cells integer[][]
---@return string
local function cells_text(cells)
  local sorted = table.move(cells, 1, #cells, 1, {})
  table.sort(sorted, function(a, b) return a[1] < b[1] or a[1] == b[1] and a[2] < b[2] end)
  for i, cell in ipairs(sorted) do sorted[i] = ("(%g,%g)"):format(cell[1], cell[2]) end
  return sorted[1] and table.concat(sorted, " ") or "none"
end

---@param queue string|string[] letters, names with commas, or a list of names
---@param state engine.State
---@return string
local function queue_text(queue, state)
  local names = queue
  if type(queue) == "string" then
    local by_name = queue:find(",") or queue == state.next[1]
    names = {}
    for word in queue:gmatch(by_name and "[^,%s]+" or "%S[\x80-\xBF]*") do
      names[#names + 1] = not by_name and state.letters[word] or word
    end
  end
  return names[1] and table.concat(names --[[@as table]], ",") or "none"
end

---@param cells integer[][]
---@param axis integer
---@return integer|false
local function least(cells, axis)
  local found = cells[1] and cells[1][axis] or false
  for _, cell in ipairs(cells) do found = math.min(found, cell[axis]) end
  return found
end

---Each wanted item must be there, or `count` times. None wanted means nothing is drawn.
---@param wanted table[]
---@param drawn table[]
---@param lines string[]
local function compare_drawings(wanted, drawn, lines)
  local before = #lines
  for _, pattern in ipairs(wanted[1] and wanted or { { count = 0 } }) do
    local count = 0
    for _, item in ipairs(drawn) do
      local fits = true
      for key, value in pairs(pattern) do
        local color = key == "color" and values.color(value)
        value = color and ("#%06x"):format(color) or value
        fits = fits and (key == "count" or item[key] == value)
      end
      count = count + (fits and 1 or 0)
    end
    if count ~= (pattern.count or math.max(count, 1)) then
      lines[#lines + 1] = ("draw: expected %s, got %d such"):format(literal(pattern), count)
    end
  end
  for i = 1, #lines > before and math.min(#drawn, 12) or 0 do
    for key, value in pairs(drawn[i]) do drawn[i][key] = value or nil end
    lines[#lines + 1] = ("  item %d of %d: %s"):format(i, #drawn, literal(drawn[i]))
  end
end

---What is not as expected, a line for each, and then the boards. Empty if all is well.
---@param wanted table<string, any>
---@param state engine.State
---@return string[]
function expect.compare(wanted, state)
  local lines = {}
  local function check(name, expected, got, quote)
    if expected == got then return end
    if quote then expected, got = quote(expected), quote(got) end
    lines[#lines + 1] = ("%s: expected %s, got %s"):format(name, expected, got)
  end
  state.left, state.bottom = least(state.cells, 1), least(state.cells, 2)
  for key, value in pairs(wanted) do
    if key == "cells" then
      check(key, cells_text(value), cells_text(state.cells))
    elseif key == "next" then
      check(key, queue_text(value, state), queue_text(state.next, state))
    elseif key == "draw" then
      compare_drawings(value, state.draw, lines)
    elseif key == "stats" then
      for name, stat in pairs(value) do
        check(("stats.%s"):format(name), stat, state.stats[name], values.quote)
      end
    elseif key ~= "board" and key ~= "vs" and key ~= 1 then
      check(key, value, state[key], values.quote)
    end
  end
  if not lines[1] and not wanted.board then return lines end

  local picture, live = read_picture(wanted.board or state.board, state)
  local boards, same = side_by_side(picture, draw(state, live and state.cells or nil), state.width)
  if not same then
    lines[#lines + 1] = "board: the rows marked < differ"
  elseif not lines[1] then
    return lines
  elseif not live then
    local cells = wanted.cells or state.cells
    boards = side_by_side(draw(state, cells), draw(state, state.cells), state.width)
  end
  if state.ignored then
    lines[#lines + 1] = ('these rules do not offer "%s", so it did nothing'):format(state.ignored)
  end
  if state.over and wanted.over == nil then
    lines[#lines + 1] = ("the game is over: %s"):format(state.reason)
  end
  return table.move(boards, 1, #boards, #lines + 1, lines)
end

return expect
