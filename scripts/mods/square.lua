-- Whole pieces that fill a 4 x 4 square fuse into a block: gold if all are of one kind, or else
-- silver. Each row of a block earns a bonus as it clears. A cell's `tag` says which metal it is.

local GOLD, SILVER = 1, 2
local METALS = {
  [GOLD] = { name = "Gold", option = "gold", color = "#a8740c", shine = "#ffe08a" },
  [SILVER] = { name = "Silver", option = "silver", color = "#7f8b9e", shine = "#eef3fa" },
}
local FIRST_ID = 1000000000 -- each block has an id of its own, and so holds together in a cascade

-- The cells of the square with this corner and their metal, if whole pieces fill it.
local function square_at(game, left, bottom)
  local side, cells, counts, metal = 4 * game.rules.scale, {}, {}, GOLD
  for y = bottom + side - 1, bottom, -1 do
    for x = left, left + side - 1 do
      if not game:filled(x, y) then return nil end
    end
  end
  for i = 0, side * side - 1 do
    local cell = game:cell(left + i % side, bottom + i // side)
    if not cell.piece or cell.tag ~= 0 or game.rules.pieces[cell.piece].spare then return nil end
    local key = cell.id .. cell.piece -- cells that were given have no id, and go by their letter
    cells[i + 1], counts[key] = cell, (counts[key] or 0) + 1
    if cell.piece ~= cells[1].piece then metal = SILVER end
  end
  for _, cell in ipairs(cells) do
    if counts[cell.id .. cell.piece] % #game:new_piece(cell.piece):cells() > 0 then return nil end
  end
  return cells, metal
end

-- The blocks on the board, each a list of cells, and the highest id among them.
local function blocks(game)
  local list, by_id, last_id = {}, {}, FIRST_ID
  for y = 0, game.top - 1 do
    for x = 0, game.width - 1 do
      local cell = game:cell(x, y)
      if cell and METALS[cell.tag] then
        if not by_id[cell.id] then
          by_id[cell.id], last_id = {}, math.max(last_id, cell.id)
          table.insert(list, by_id[cell.id])
        end
        table.insert(by_id[cell.id], cell)
      end
    end
  end
  return list, last_id
end

local function fuse(game, cells, metal)
  local _, last_id = blocks(game)
  for _, cell in ipairs(cells) do
    cell.id, cell.tag, cell.color, cell.age = last_id + 1, metal, METALS[metal].color, 0
    game:set(cell.x, cell.y, cell)
  end
  game:announce(METALS[metal].name .. " square")
end

local function fuse_all(game)
  local side = 4 * game.rules.scale
  for wanted = GOLD, SILVER do -- where two squares overlap, gold comes first
    for y = 0, game.top - side do
      for x = 0, game.width - side do
        local cells, metal = square_at(game, x, y)
        if metal == wanted then fuse(game, cells, metal) end
      end
    end
  end
end

local function bonus(game, rows)
  local sum, scale = 0, game.rules.scale
  for _, y in ipairs(rows) do
    for x = 0, game.width - 1 do
      local cell = type(y) == "number" and game:cell(x, y)
      local metal = cell and METALS[cell.tag]
      if metal then sum = sum + game.options[metal.option] end
    end
  end
  return sum // (4 * scale * scale)
end

-- A block gets an edge, and a raised plate of tiles that lie over the corners between its cells.
local function draw_block(pen, block, opacity)
  local shine, has = METALS[block[1].tag].shine, {}
  for _, cell in ipairs(block) do
    local at = cell.y * 100 + cell.x
    has[at] = true
    if has[at - 1] and has[at - 100] and has[at - 101] then
      pen:cell(cell.x - 0.5, cell.y - 0.5, shine, opacity)
    end
  end
  pen:outline(block, shine, opacity)
end

local function draw(game, pen)
  for _, block in ipairs((blocks(game))) do
    local cell, opacity = block[1], nil
    if game.rules.style then -- it fades with its cells, if a layer hides them
      cell.role = "fixed"
      opacity = select(2, game.rules.style(game, cell))
    end
    draw_block(pen, block, opacity)
  end
end

---@type mino.Rules
return {
  name = "Square",
  description = "Build 4 x 4 squares of whole pieces, for gold and silver bonuses.",
  options = { gold = 1000, silver = 500 }, -- points for each row of a block

  clear = modify(function(clear, rules)
    local rows_stay = not rules.clear -- here they clear all the same
    return function(game, event)
      fuse_all(game)
      local due = rows_stay and event.rows or clear(game, event) or {}
      event.bonus = bonus(game, due) -- by the time of `score` the cells are gone
      return due
    end
  end),
  score = modify(function(score)
    return function(game, event)
      return (score(game, event) or 0) + (#event.rows > 0 and event.bonus or 0)
    end
  end),
  on = { clear = { square = fuse_all }, draw = { square = draw } },
}
