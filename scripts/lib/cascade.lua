-- Gravity for the stack: after a clear, what is left of each piece falls as far as it can.

local cascade = {}

---@alias mino.cascade.Group { fall: integer }
---@alias mino.cascade.Cell { x: integer, y: integer, id: integer, group: mino.cascade.Group? }

---Gives one group to the cell at a place, and to all of its piece that touch it.
---@param grid table[] row after row, with false for an empty cell and after each row
---@param stride integer from a place to the one above it
---@param start integer
local function join(grid, stride, start)
  local id, group = grid[start].id, { fall = grid[start].y }
  local open, count = { start }, 1
  while count > 0 do
    local at = open[count]
    local cell = grid[at]
    count = count - 1
    if cell and cell.id == id and not cell.group then -- garbage is all one piece
      cell.group = group
      open[count + 1], open[count + 2] = at - 1, at + 1
      open[count + 3], open[count + 4] = at - stride, at + stride
      count = count + 4
    end
  end
end

---Cuts each group's fall short by what lies under it, until no more need be. Groups that hook
---into each other fall together.
---@param cells mino.cascade.Cell[] bottom first
local function limit_falls(cells)
  repeat
    local changed, below = false, {}
    for _, cell in ipairs(cells) do
      local under = below[cell.x]
      local room = under and cell.y - under.y - 1 + under.group.fall or cell.y
      if room < cell.group.fall then cell.group.fall, changed = room, true end
      below[cell.x] = cell
    end
  until not changed
end

---A `settle` function. It asks for another round, since the fall may have filled a row.
---@param game mino.Game
---@return boolean
function cascade.settle(game)
  local grid, cells, cell_at, width = {}, {}, game.cell, game.width
  for y = 0, game.top - 1 do
    for x = 0, width - 1 do
      local cell = cell_at(game, x, y)
      grid[y * (width + 1) + x + 1], cells[#cells + 1] = cell or false, cell
    end
    grid[(y + 1) * (width + 1)] = false
  end
  for at = 1, #grid do
    if grid[at] and not grid[at].group then join(grid, width + 1, at) end
  end
  limit_falls(cells)
  for _, cell in ipairs(cells) do
    if cell.group.fall > 0 then
      game:set(cell.x, cell.y, nil)
      game:set(cell.x, cell.y - cell.group.fall, cell)
    end
  end
  return true
end

return cascade
