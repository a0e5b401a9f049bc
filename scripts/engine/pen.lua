-- What `on.draw` draws with. Each call adds items to a Drawing: see src/core/drawing.h.

local native = require "engine.native"
local suggest = require "engine.suggest"
local values = require "engine.values"

local CELL, OUTLINE, TEXT, FIGURE, METER, HIDE, RESTYLE = 0, 1, 2, 3, 4, 5, 6
local LEFT, RIGHT, BOTTOM, TOP = 1, 2, 4, 8
local REACH = 1000
local PARTS = {
  preview = true, hold = true, score = true, level = true, lines = true, time = true, pace = true,
  danger = true,
}

local item, type = native.item, type
local pen, colors = {}, {} -- the colours that have been read, by how they were written
local game ---@type mino.Game

---@param what string
---@param expected string?
---@param value any
local function wrong(what, expected, value)
  error(("pen: expected %s to be %s; got %s"):format(what, expected, values.quote(value)), 0)
end

---@param value any
---@param what string
---@param min number
---@param max number
---@return number
local function number(value, what, min, max)
  if type(value) == "number" and value >= min and value <= max then return value end
  return wrong(what, ("a number from %s to %s"):format(min, max), value) --[[@as number]]
end

---@param self any
local function check_self(self)
  if self ~= pen then error("call this with a colon, as pen:name(...)", 0) end
end

---@param self any
---@param x any
---@param y any
local function check_place(self, x, y)
  check_self(self)
  number(x, "x", -REACH, REACH)
  number(y, "y", -REACH, REACH)
end

---@param color any a colour, a piece's name, or nil for the usual one
---@return integer?
local function read_color(color)
  if not color then return nil end
  local piece = game.rules.pieces[color]
  local rgb, expected = values.color(piece and piece.color or color)
  if not rgb then wrong("a colour", expected .. ", or a piece's name", color) end
  if type(color) ~= "table" then colors[color] = rgb end
  return rgb
end

---Past either end it stays there, which suits a fade.
---@param value any
---@param what string
---@return number
local function share(value, what)
  if type(value) ~= "number" or value ~= value then wrong(what, "a number", value) end
  return value < 0 and 0 or value > 1 and 1 or value
end

---@param value any
---@return string
local function words(value)
  if type(value) == "string" then return value end
  if type(value) ~= "number" then wrong("the text", "a string or a number", value) end
  return math.type(value) == "integer" and tostring(value) or ("%g"):format(value)
end

function pen.cell(self, x, y, color, opacity)
  if not (self == pen and type(x) == "number" and type(y) == "number"
    and x * x < REACH * REACH and y * y < REACH * REACH) then
    check_place(self, x, y)
  end
  opacity = opacity and share(opacity, "the opacity") or 1
  item(CELL, x, y, colors[color] or read_color(color), opacity)
end

---@param shape any a piece, a list of cells, or nil for none
---@return table[]
local function cells_of(shape)
  if type(shape) == "userdata" then return shape:cells() end
  if shape == nil then return {} end
  if type(shape) ~= "table" then wrong("a shape", "a piece or a list of cells", shape) end
  local cells = {}
  for i, cell in ipairs(shape) do
    if type(cell) ~= "table" then wrong("a cell", "{ x, y }", cell) end
    cells[i] = { x = cell.x or cell[1], y = cell.y or cell[2], color = cell.color }
  end
  return cells
end

function pen.piece(self, shape, color, opacity)
  check_self(self)
  local own = type(shape) == "userdata" and shape.name or nil
  for _, cell in ipairs(cells_of(shape)) do
    pen.cell(self, cell.x, cell.y, color or cell.color or own, opacity)
  end
end

function pen.outline(self, shape, color, opacity, ...)
  check_self(self)
  if type(shape) == "number" then return pen.outline(self, { { shape, color } }, opacity, ...) end
  local cells, has = cells_of(shape), {}
  for _, cell in ipairs(cells) do
    check_place(self, cell.x, cell.y)
    has[cell.y * 4 * REACH + cell.x] = true
  end
  color = read_color(color or type(shape) == "userdata" and shape.name)
  for _, cell in ipairs(cells) do
    local at = cell.y * 4 * REACH + cell.x
    local edges = (has[at - 1] and 0 or LEFT) | (has[at + 1] and 0 or RIGHT)
      | (has[at - 4 * REACH] and 0 or BOTTOM) | (has[at + 4 * REACH] and 0 or TOP)
    item(OUTLINE, cell.x, cell.y, color, share(opacity or 1, "the opacity"), edges)
  end
end

function pen.text(self, x, y, text, color, size)
  check_place(self, x, y)
  size = size and number(size, "the size", 0.2, 8) or 0.7
  item(TEXT, x, y, colors[color] or read_color(color), 1, size, words(text))
end

function pen.figure(self, label, value, color)
  check_self(self)
  local piece = type(label) == "userdata" and label.name or nil
  item(FIGURE, 0, 0, read_color(color), 1, 0, words(value), piece or words(label), piece)
end

function pen.meter(self, label, full, color, text)
  check_self(self)
  item(METER, 0, 0, read_color(color), 1, share(full, "the share"), words(text or ""), words(label))
end

function pen.hide(self, part)
  check_self(self)
  -- Any other name may be that of a value that is yet to be set.
  if type(part) ~= "string"
    or not PARTS[part] and game.stats[part] == nil and suggest(part, PARTS) ~= "" then
    local parts = "preview, hold, score, level, lines, time, pace, danger or one of game.stats"
    wrong("the part", parts, part)
  end
  item(HIDE, 0, 0, nil, 1, 0, part)
end

function pen.restyle(self, part, color, opacity)
  check_self(self)
  local place = values.integer(part, 1, 16)
  if not (place or part == "preview" or part == "hold") then
    wrong("the part", '"hold", "preview" or a place in it from 1', part)
  end
  item(RESTYLE, place or 0, 0, read_color(color), share(opacity or 1, "the opacity"), 0,
    place and "preview" or part)
end

setmetatable(pen, {
  __index = function(_, name) error(('pen has no "%s"%s'):format(name, suggest(name, pen)), 2) end,
  __metatable = false,
})

---@param listener function
---@return function
return function(listener)
  return function(drawn)
    game = drawn
    listener(drawn, pen)
  end
end
