-- An SVG picture of every piece in every orientation, and of every kick that each turn tries.

local kicks = require "engine.kicks"
local pieces = require "engine.pieces"

local MARGIN, BIG, SMALL, GAP, LABEL, WIDTH = 24, 16, 8, 12, 56, 1000
local MAX_PANEL = 120 -- long kicks are drawn with smaller cells

local STYLE = [[
<style>
text { font: 12px sans-serif; fill: #aab2c2 }
.title { font-size: 22px; font-weight: bold; fill: #eef1f7 }
.name { font-size: 17px; font-weight: bold; fill: #eef1f7 }
.note { font-size: 10px }
.box { fill: #1b2030 }
.was { fill: none; stroke: #eef1f7; stroke-width: 0.14; stroke-linecap: square }
</style>]]

local SHAPE = '<defs><g id="%s">%s</g><path id="%s-edge" class="was" d="%s"/></defs>'
local ORIENTATION = '<g transform="translate(%d %d) scale(%d)">'
  .. '<rect class="box" width="%d" height="%d"/><use href="#%s"/></g>'

-- Filled in twice: for a turn, and then for each of its kicks.
local PANEL = '<g transform="translate(%%d %%d)"><g transform="scale(%g)">'
  .. '<rect class="box" width="%d" height="%d"/>'
  .. '<use href="#%s-%s" x="%%d" y="%%d"/><use href="#%s-%s-edge" x="%d" y="%d"/></g>'
  .. '<text class="note" y="%g">%%d, %%d</text></g>'

---@class engine.Sheet
---@field [integer] string its elements
---@field y integer where the next part goes

local ENTITIES = { ["&"] = "&amp;", ["<"] = "&lt;", [">"] = "&gt;" }

---@param text string
---@return string
local function escaped(text)
  return (text:gsub("[&<>]", ENTITIES):gsub("%c", " "):gsub("\xEF\xBF[\xBE\xBF]", "?"))
end

---@param sheet engine.Sheet
---@param x number
---@param y number
---@param text string
---@param class? string
local function write(sheet, x, y, text, class)
  local attribute = class and (' class="%s"'):format(class) or ""
  sheet[#sheet + 1] = ('<text x="%g" y="%g"%s>%s</text>'):format(x, y, attribute, escaped(text))
end

---In cells: a path of squares for each colour, and the path data of the edge around them all.
---@param piece engine.Piece
---@param grid engine.Grid
---@return string squares
---@return string edge
local function paths(piece, grid)
  local by_color, squares, edge = {}, {}, {}
  for y = 1, #grid + 1 do
    for x = 1, #grid + 1 do
      local row, above = grid[y] or {}, grid[y - 1] or {}
      local here, corner = row[x] or false, ("M%d %d"):format(x - 1, y - 1)
      if here then
        local color = piece.colors[here] or piece.color
        by_color[color] = (by_color[color] or "") .. corner .. "m.05.05h.9v.9h-.9z"
      end
      if (not here) ~= (not above[x]) then edge[#edge + 1] = corner .. "h1" end
      if (not here) ~= (not row[x - 1]) then edge[#edge + 1] = corner .. "v1" end
    end
  end
  for color, data in pairs(by_color) do
    squares[#squares + 1] = ('<path fill="%s" d="%s"/>'):format(color, data)
  end
  return table.concat(squares), table.concat(edge)
end

---Defines the shapes that the panels use, as ID-0, ID-0-edge and so on, and draws each once.
---@param sheet engine.Sheet
---@param piece engine.Piece
---@param id string
local function draw_orientations(sheet, piece, id)
  local size = #piece.grids["0"]
  write(sheet, MARGIN, sheet.y + 16, pieces.title(piece), "name")
  local x, y = MARGIN + LABEL, sheet.y + 26
  for _, name in ipairs(kicks.orientations) do
    local squares, edge = paths(piece, piece.grids[name])
    local shape = id .. "-" .. name
    sheet[#sheet + 1] = SHAPE:format(shape, squares, shape, edge)
    sheet[#sheet + 1] = ORIENTATION:format(x, y, BIG, size, size, shape)
    write(sheet, x, y + size * BIG + 14, name)
    x = x + size * BIG + 2 * GAP
  end
  sheet.y = y + size * BIG + 16 + GAP
end

---How far a piece's kicks reach to each side, and how many its longest list has.
---@param lists integer[][][]
---@return { left: integer, right: integer, up: integer, down: integer, count: integer }
local function reach_of(lists)
  local reach = { left = 0, right = 0, up = 0, down = 0, count = 0 }
  for _, offsets in ipairs(lists) do
    reach.count = math.max(reach.count, #offsets)
    for _, offset in ipairs(offsets) do
      reach.left, reach.right = math.max(reach.left, -offset[1]), math.max(reach.right, offset[1])
      reach.down, reach.up = math.max(reach.down, -offset[2]), math.max(reach.up, offset[2])
    end
  end
  return reach
end

---A run of panels for each turn, as many runs abreast as fit.
---@param sheet engine.Sheet
---@param rules table
---@param piece engine.Piece
---@param id string
local function draw_kicks(sheet, rules, piece, id)
  local turns, lists = {}, {}
  for _, turn in ipairs(pieces.turns(rules)) do
    local offsets = kicks.tried(rules, piece.name, turn)
    if offsets[1] then turns[#turns + 1], lists[#turns + 1] = turn, offsets end
  end
  if not turns[1] then return end
  local reach, size = reach_of(lists), #piece.grids["0"]
  local columns, rows = size + reach.left + reach.right, size + reach.up + reach.down
  local cell = math.min(SMALL, MAX_PANEL / math.max(columns, rows))
  local width = math.max(math.ceil(columns * cell), 36) + 6
  local height = math.ceil(rows * cell) + 14 + GAP
  local per_run = math.min(reach.count, (WIDTH - 2 * MARGIN - LABEL) // width)
  local run_width = LABEL + per_run * width + GAP
  local run_height = math.ceil(reach.count / per_run) * height
  local abreast = math.max((WIDTH - 2 * MARGIN + GAP) // run_width, 1)

  for i, turn in ipairs(turns) do
    local left = MARGIN + (i - 1) % abreast * run_width
    local top = sheet.y + (i - 1) // abreast * run_height
    local from, to = turn:sub(1, 1), turn:sub(2)
    write(sheet, left + 8, top + rows * cell / 2 + 4, from .. " \u{2192} " .. to)
    local panel = PANEL:format(cell, columns, rows, id, to, id, from, reach.left, reach.up,
      rows * cell + 12)
    for k, offset in ipairs(lists[i]) do
      local x, y = left + LABEL + (k - 1) % per_run * width, top + (k - 1) // per_run * height
      sheet[#sheet + 1] = panel:format(x, y, reach.left + offset[1], reach.up - offset[2],
        offset[1], offset[2])
    end
  end
  sheet.y = sheet.y + math.ceil(#turns / abreast) * run_height + GAP
end

---@param title string
---@param rules table valid ones
---@return string[] lines
return function(title, rules)
  local sheet = { y = MARGIN + 56 }
  write(sheet, MARGIN, MARGIN + 18, title, "title")
  write(sheet, MARGIN, MARGIN + 40, "Each turn tries its kicks from left to right. The outline is "
    .. "the piece before the turn; x is to the right and y up."
    .. (rules.turn and " A turn function has the last word." or ""))
  for i, piece in ipairs(pieces.list(rules)) do
    draw_orientations(sheet, piece, "p" .. i)
    draw_kicks(sheet, rules, piece, "p" .. i)
  end
  local height = math.ceil(sheet.y)
  local lines = {
    ('<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %d %d">')
      :format(WIDTH, height, WIDTH, height),
    "<title>" .. escaped(title) .. "</title>",
    (STYLE:gsub("\n", " ")),
    '<rect width="100%" height="100%" fill="#0d1017"/>',
  }
  table.move(sheet, 1, #sheet, #lines + 1, lines)
  lines[#lines + 1] = "</svg>"
  return lines
end
