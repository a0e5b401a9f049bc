-- Garbage on the receiving side. Attacks wait in line, oldest first, where they can be cancelled.
-- After `options.garbage_delay` they are ripe, and may rise.

local garbage = {}

local MOST_ROWS = 1000 -- of one attack
local AMBER, RED = "#f2cf3a", "#ec4f55"

---@class garbage.Line
---@field [integer] { rows: integer, ripe: integer, begun: boolean? } `ripe` is a tick
---@field rows integer in all
---@field hole? integer that of the last row to have risen

---@param game mino.Game
---@return garbage.Line
local function line_of(game) return game.kept.garbage end

---@param game mino.Game
---@param change integer
local function count(game, change)
  local line = line_of(game)
  line.rows = line.rows + change
  game.stats.incoming = line.rows
end

---Rounds a number of rows down, and holds it between 0 and 1000. An error starts with `whose`.
---@param amount number
---@param whose string
---@return integer
function garbage.rows(amount, whose)
  if type(amount) ~= "number" or amount ~= amount then
    error(("%s: expected a number of rows; got %s"):format(whose, amount), 0)
  end
  return math.floor(math.max(math.min(amount, MOST_ROWS), 0))
end

---Call this from `on.start`, before any of the others.
---@param game mino.Game
function garbage.start(game)
  game.kept.garbage = game.kept.garbage or { rows = 0 }
  count(game, 0)
end

---`garbage.waiting(game)` gives the rows that wait, and how many of them are ripe.
---@param game mino.Game
---@return integer rows
---@return integer ripe
function garbage.waiting(game)
  local line, ripe = line_of(game), 0
  for _, attack in ipairs(line) do
    if attack.ripe > game.tick then break end
    ripe = ripe + attack.rows
  end
  return line.rows, ripe
end

---`garbage.add(game, rows)` puts an attack at the end of the line.
---@param game mino.Game
---@param rows number
function garbage.add(game, rows)
  rows = garbage.rows(rows, "garbage.add")
  if rows == 0 then return end
  local ripe = game.tick + game:ticks(game.options.garbage_delay)
  table.insert(line_of(game), { rows = rows, ripe = ripe })
  count(game, rows)
end

---`garbage.cancel(game, rows)` takes so many off the front of the line, and gives those left over.
---@param game mino.Game
---@param rows integer
---@return integer
function garbage.cancel(game, rows)
  local line = line_of(game)
  while rows > 0 and line[1] do
    local taken = math.min(rows, line[1].rows)
    rows, line[1].rows = rows - taken, line[1].rows - taken
    if line[1].rows == 0 then table.remove(line, 1) end
    count(game, -taken)
  end
  return rows
end

---`garbage.lift(game, chance)` pushes one row in at the floor. With that chance, from 0 to 1, its
---hole is drawn afresh; if not, it lies under the last one's.
---@param game mino.Game
---@param chance number
function garbage.lift(game, chance)
  local line, scale = line_of(game), game.rules.scale
  local columns = math.max(game.width // scale, 1)
  if not line.hole or line.hole >= columns or math.random() < chance then
    line.hole = (math.random(columns) + game.seat) % columns -- all seats draw the same numbers
  end
  local row = ("#"):rep(line.hole * scale) .. ("."):rep(scale) .. ("#"):rep(game.width)
  for _ = 1, scale do game:insert_row(0, row:sub(1, game.width)) end
end

---Lifts the ripe rows, up to `options.garbage_cap`.
---@param game mino.Game
function garbage.rise(game)
  local line, options = line_of(game), game.options
  if not line[1] then return end
  local _, ripe = garbage.waiting(game)
  local rows = math.min(ripe, options.garbage_cap)
  for _ = 1, rows do
    garbage.lift(game, (line[1].begun and options.messiness or options.attack_messiness) / 100)
    line[1].begun = true
    garbage.cancel(game, 1)
  end
  if rows > 0 then game:sound("garbage") end
end

---How many rows from the floor up have garbage in them.
---@param game mino.Game
---@return integer
function garbage.height(game)
  for y = 0, game.top - 1 do
    local found = false
    for x = 0, game.width - 1 do
      local cell = game:cell(x, y)
      found = cell ~= nil and not cell.piece
      if found then break end
    end
    if not found then return y end
  end
  return game.top
end

---For `on.draw`: a meter to the left of the board, red for ripe rows and amber for the others.
---@param game mino.Game
---@param pen mino.Pen
function garbage.draw(game, pen)
  local rows, ripe = garbage.waiting(game)
  local scale = game.rules.scale
  for y = 0, math.min(rows * scale, game.height) - 1 do
    if y < ripe * scale then pen:cell(-1, y, RED) else pen:cell(-1, y, AMBER, 0.8) end
  end
  if rows * scale > game.height then pen:text(-1, game.height - 1, rows, nil, 0.6) end
end

return garbage
