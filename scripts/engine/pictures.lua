-- Shapes as people draw them, turned into square grids.

local values = require "engine.values"

local pictures = {}

local MAX_SIZE = 8

---Rows from the top, each a list from the left: false for no cell, and a letter or true for one.
---@alias engine.Grid (boolean|string)[][]

---A long string's lines without their margins, or a list of strings as it is.
---@param picture any
---@return string[]?
function pictures.lines(picture)
  local lines = {}
  if type(picture) == "string" then
    for line in picture:gmatch("[^\n]+") do
      local first = line:find("%S")
      if first then lines[#lines + 1] = line:sub(first):match("^.*%S") end
    end
  elseif type(picture) == "table" then
    for key, line in pairs(picture) do
      if key ~= #lines + 1 or type(line) ~= "string" then return nil end
      lines[key] = line
    end
  end
  return lines[1] and lines or nil
end

---@param line string
---@return (boolean|string)[]?, string?
local function read_row(line)
  local row = {}
  for character in line:gmatch("[^\x80-\xBF][\x80-\xBF]*") do
    if character == "\u{3000}" or character == "\u{A0}" then
      return nil, 'has a full-width or non-breaking space; use "." for an empty cell'
    elseif not character:find("^[#X._ a-z]$") then
      return nil, ('has %s; use "#" for a cell and "." for none'):format(values.quote(character))
    end
    row[#row + 1] = character == "#" or character == "X" or character:match("%l") or false
    if #row > MAX_SIZE then return nil, "is longer than the limit of 8 cells" end
  end
  return row
end

---@param picture any
---@return engine.Grid?, string?
local function read_grid(picture)
  local lines = pictures.lines(picture)
  if not lines then
    return nil, 'expected a picture such as { ".#.", "###" }, got ' .. values.quote(picture)
  end
  if #lines > MAX_SIZE then return nil, "a shape has at most 8 rows, not " .. #lines end
  local grid, any = {}, false
  for y, line in ipairs(lines) do
    local row, problem = read_row(line)
    if not row then return nil, ("row %d %s"):format(y, problem) end
    if y > 1 and #row ~= #grid[1] then
      return nil, ('ragged rows: row %d has %d cells but row 1 has %d; pad them with "."')
        :format(y, #row, #grid[1])
    end
    grid[y], any = row, any or line:find("[#Xa-z]") ~= nil
  end
  if not any then return nil, 'the shape has no cells; draw them with "#"' end
  return grid
end

---Centres a grid in a square, leaning up and to the left.
---@param grid engine.Grid
---@param size integer
---@return engine.Grid
local function square(grid, size)
  local top, left, result = (size - #grid) // 2, (size - #grid[1]) // 2, {}
  for y = 1, size do
    result[y] = {}
    for x = 1, size do result[y][x] = grid[y - top] and grid[y - top][x - left] or false end
  end
  return result
end

---@param grid engine.Grid
---@return engine.Grid
local function turned_clockwise(grid)
  local result = {}
  for y = 1, #grid do
    result[y] = {}
    for x = 1, #grid do result[y][x] = grid[#grid + 1 - x][y] end
  end
  return result
end

---@param picture any
---@return engine.Grid[]? orientations
---@return string? problem
function pictures.shape(picture)
  local grid, problem = read_grid(picture)
  if not grid then return nil, problem end
  local grids = { square(grid, math.max(#grid, #grid[1])) }
  for i = 2, 4 do grids[i] = turned_clockwise(grids[i - 1]) end
  return grids
end

---Cuts one picture of several shapes into one for each; a list of pictures is left as it is.
---@param shapes any
---@return any[]
local function apart(shapes)
  if type(shapes) == "table" and (type(shapes[1]) ~= "string" or shapes[1]:find("\n")) then
    return shapes
  end
  local list = {}
  for y, line in ipairs(pictures.lines(shapes) or {}) do
    local count = 0
    for part in line:gmatch("%S+") do
      count = count + 1
      if y == 1 then list[count] = {} end
      if not list[count] then return {} end
      list[count][y] = part
    end
    if count ~= #list then return {} end
  end
  return list
end

---@param shapes any
---@return engine.Grid[]? orientations
---@return string? problem
function pictures.shapes(shapes)
  local list = apart(shapes)
  local count = rawlen(list)
  if count ~= 1 and count ~= 2 and count ~= 4 then
    return nil, "expected 1, 2 or 4 pictures: a list of them, or side by side with spaces between"
  end
  local grids, size = {}, 0
  for i = 1, count do
    local grid, problem = read_grid(list[i])
    if not grid then return nil, ("picture %d: %s"):format(i, problem) end
    grids[i], size = grid, math.max(size, #grid, #grid[1])
  end
  for i = 4, 1, -1 do grids[i] = square(grids[(i - 1) % count + 1], size) end
  return grids
end

---The four orientations of a piece that has passed validation.
---@param piece table
---@return engine.Grid[]
function pictures.of(piece)
  return assert(piece.shape and pictures.shape(piece.shape) or pictures.shapes(piece.shapes))
end

---The letters that a valid piece has colours for, in the order of the core's tints after the first.
---@param piece table
---@return string[]
function pictures.letters(piece)
  local letters = {}
  for letter in pairs(piece.colors or {}) do letters[#letters + 1] = letter end
  return letters
end

return pictures
