-- Starts with `options.rows` of garbage, up to half the board, or with that of a given position.
-- Each row has one gap, never straight above the last.

local function has_garbage(game, y)
  for x = 0, game.width - 1 do
    local cell = game:cell(x, y)
    if cell and not cell.piece then return true end
  end
  return false
end

local function count_garbage(game)
  local rows = 0
  for y = 0, game.top - 1 do
    if has_garbage(game, y) then rows = rows + 1 end
  end
  return math.ceil(rows / game.rules.scale)
end

local function count_down(game)
  game.stats.garbage_left = count_garbage(game)
  if game.stats.garbage_left == 0 then game:win() end
end

local function bury(game, rows)
  local scale = game.rules.scale
  local columns = math.max(game.width // scale, 2)
  local gap = math.random(columns) - 1
  for _ = 1, math.min(rows, game.height // scale // 2) do
    gap = (gap + math.random(columns - 1)) % columns
    local row = ("#"):rep(gap * scale) .. ("."):rep(scale) .. ("#"):rep(game.width)
    for _ = 1, scale do game:insert_row(0, row:sub(1, game.width)) end
  end
end

local function start(game)
  if not game.given or count_garbage(game) == 0 then bury(game, game.options.rows) end
  count_down(game)
end

-- Garbage that has gone without being dug, as when Zen sweeps the board, comes back.
local function refill(game)
  local owed = game.stats.garbage_left or 0
  if owed > 0 and not has_garbage(game, 0) and count_garbage(game) == 0 then bury(game, owed) end
end

---@type mino.Rules
return {
  kind = "mode",
  name = "Dig",
  description = "Dig through the garbage as fast as you can.",
  options = { rows = 10 },
  menu = { rows = { label = "Depth", min = 1, max = 10 } },
  clear = modify(function(_, rules) return rules.clear or true end), -- even where rows would stay
  countdown = "3s",
  goal = "lines",
  record = "time",
  figure = "garbage_left",
  on = {
    start = { garbage = start }, spawn = { refill = refill }, clear = { garbage = count_down },
  },
}
