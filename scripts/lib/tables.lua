-- For `modify`: reaches into pieces and kicks, whichever of their forms a layer was given.

local tables = {}

---@param picture mino.Picture
---@return string[]
local function rows_of(picture)
  if type(picture) == "table" then return picture end
  local rows = {}
  for line in picture:gmatch("%S[^\n]*") do rows[#rows + 1] = line:match("^.*%S") end
  return rows
end

---@param shapes mino.Picture|mino.Picture[] a list of pictures, or one of all side by side
---@return string[][]
local function apart(shapes)
  local list = {}
  local first = type(shapes) == "table" and shapes[1]
  if first and (type(first) == "table" or first:find("\n")) then
    for i, picture in ipairs(shapes --[[@as mino.Picture[] ]]) do list[i] = rows_of(picture) end
    return list
  end
  for y, line in ipairs(rows_of(shapes --[[@as mino.Picture]])) do
    local i = 0
    for row in line:gmatch("%S+") do
      i = i + 1
      list[i] = list[i] or {}
      list[i][y] = row
    end
  end
  return list
end

---A piece's pictures, each a list of rows: one if it has `shape`, and 1, 2 or 4 if `shapes`.
---@param piece { shape?: mino.Picture, shapes?: mino.Picture|mino.Picture[] }
---@return string[][] pictures
---@return integer size the side of the square box that they turn in
function tables.pictures(piece)
  local list, size = apart(piece.shapes or { rows_of(piece.shape) }), 0
  for _, rows in ipairs(list) do size = math.max(size, #rows, #rows[1]) end
  return list, size
end

---Kicks of the same form, with each list of offsets replaced by what `change` makes of it.
---@param kicks table
---@param change fun(offsets: mino.Offset[]): mino.Offset[]
---@return table
function tables.map_kicks(kicks, change)
  if type(kicks) ~= "table" then return kicks end -- "never"
  if kicks[1] or next(kicks) == nil then return change(kicks) end
  local result = {}
  for key, inner in pairs(kicks) do result[key] = tables.map_kicks(inner, change) end
  return result
end

return tables
