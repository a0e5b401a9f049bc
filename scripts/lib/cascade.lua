-- Gravity for the stack: after a clear, what is left of each piece falls as far as it can.

local cascade = {}

---@alias mino.cascade.Group { fall: integer }
---@alias mino.cascade.Cell { x: integer, y: integer, id: integer, group: mino.cascade.Group? }

local SIDES = { { 1, 0 }, { -1, 0 }, { 0, 1 }, { 0, -1 } }

---Gives one group to the cell and to all of its piece that touch it. Garbage is all one piece.
---@param grid table<integer, table<integer, mino.cascade.Cell>>
---@param start mino.cascade.Cell
local function join(grid, start)
  local open = { start }
  start.group = { fall = start.y }
  for _, cell in ipairs(open) do
    for _, side in ipairs(SIDES) do
      local row = grid[cell.y + side[2]]
      local other = row and row[cell.x + side[1]]
      if other and other.id == cell.id and not other.group then
        other.group, open[#open + 1] = start.group, other
      end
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
  local grid, cells = {}, {}
  for y = 0, game.top - 1 do
    grid[y] = {}
    for x = 0, game.width - 1 do
      grid[y][x] = game:cell(x, y)
      cells[#cells + 1] = grid[y][x]
    end
  end
  for _, cell in ipairs(cells) do
    if not cell.group then join(grid, cell) end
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
