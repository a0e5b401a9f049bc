-- Gravity for the stack: after a clear, what is left of each piece falls as far as it can.

local cascade = {}

---@class mino.cascade.Group
---@field fall integer
---@field merged? mino.cascade.Group

---@class mino.cascade.Cell: mino.Cell
---@field group mino.cascade.Group

---@param group mino.cascade.Group
---@return mino.cascade.Group
local function root(group)
  return group.merged and root(group.merged) or group
end

---Groups the cells of each piece that touch, in one pass from the bottom left. Cells that were
---given, not played, go by their letter, so garbage is all one piece. A cell that joins two groups
---makes one point to the other.
---@param game mino.Game
---@return mino.cascade.Cell[] cells bottom first
local function read_groups(game)
  local cells, count, below, cell_at = {}, 0, {}, game.cell
  for y = 0, game.top - 1 do
    local left
    for x = 0, game.width - 1 do
      local cell = cell_at(game, x, y) --[[@as mino.cascade.Cell?]]
      local under = below[x]
      if cell then
        local id, name = cell.id, cell.piece
        local beside = left and left.id == id and (id > 0 or left.piece == name) and left.group
        local joins = under and under.id == id and (id > 0 or under.piece == name)
        local group = joins and root(under.group) or beside or { fall = y }
        if beside and beside ~= group then beside.merged = group end
        count = count + 1
        cell.group, cells[count] = group, cell
      end
      left, below[x] = cell, cell
    end
  end
  for i = 1, count do
    if cells[i].group.merged then cells[i].group = root(cells[i].group) end
  end
  return cells
end

---Cuts each group's fall short by what lies under it, until no more need be. Groups that hook
---into each other fall together.
---@param cells mino.cascade.Cell[] bottom first
local function limit_falls(cells)
  repeat
    local changed, below = false, {}
    for i = 1, #cells do
      local cell = cells[i]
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
  local cells = read_groups(game)
  limit_falls(cells)
  for i = 1, #cells do
    local cell = cells[i]
    if cell.group.fall > 0 then
      game:set(cell.x, cell.y, nil)
      game:set(cell.x, cell.y - cell.group.fall, cell)
    end
  end
  return true
end

return cascade
