-- The pieces and turns of valid rules, as `show` and `check` look at them.

local kicks = require "engine.kicks"
local pictures = require "engine.pictures"
local values = require "engine.values"

local pieces = {}

---@class engine.Piece
---@field name string
---@field letter string
---@field color string "#rrggbb"
---@field colors table<string, string> likewise, by the letters in its picture
---@field scale integer
---@field spare boolean
---@field grids table<string, engine.Grid> by orientation

---@param color any a valid one
---@return string
local function hex(color) return ("#%06x"):format(values.color(color)) end

---@param rules table
---@return engine.Piece[]
function pieces.list(rules)
  local list = {}
  for name, piece in pairs(rules.pieces) do
    local grids, colors = {}, {}
    for letter, color in pairs(piece.colors or {}) do colors[letter] = hex(color) end
    for i, grid in ipairs(pictures.of(piece)) do grids[kicks.orientations[i]] = grid end
    list[#list + 1] = {
      name = name,
      letter = piece.letter or name:match(utf8.charpattern),
      color = hex(piece.color),
      colors = colors,
      scale = piece.scale or rules.scale,
      spare = piece.spare or false,
      grids = grids,
    }
  end
  return list
end

---A piece's name, and what its picture does not tell.
---@param piece { name: string, letter: string, scale: integer, spare: boolean }
---@return string
function pieces.title(piece)
  return piece.name .. (piece.letter == piece.name and "" or " (" .. piece.letter .. ")")
    .. (piece.scale > 1 and ", scale " .. piece.scale or "") .. (piece.spare and ", spare" or "")
end

---A grid as a rule file would draw it.
---@param grid engine.Grid
---@return string[]
function pieces.rows(grid)
  local rows = {}
  for y, row in ipairs(grid) do
    rows[y] = ""
    for _, cell in ipairs(row) do rows[y] = rows[y] .. (cell == true and "#" or cell or ".") end
  end
  return rows
end

---The turns that the offered keys can lead to.
---@param rules table
---@return string[]
function pieces.turns(rules)
  local can, turns = rules.actions, {}
  local function add(from, step)
    turns[#turns + 1] = kicks.orientations[from + 1] .. kicks.orientations[(from + step) % 4 + 1]
  end
  for from = 0, 3 do
    if can.cw then add(from, 1) end
    if can.ccw then add(from, 3) end
  end
  for from = 0, can.flip and 3 or -1, turns[1] and 1 or 2 do add(from, 2) end
  return turns
end

return pieces
