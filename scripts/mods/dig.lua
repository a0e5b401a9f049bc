-- Starts with `options.rows` of garbage, up to half the board. Each has one gap, never straight
-- above the last.

local function count_garbage(game)
  local rows = 0
  for y = 0, game.top - 1 do
    for x = 0, game.width - 1 do
      local cell = game:cell(x, y)
      if cell and not cell.piece then
        rows = rows + 1
        break
      end
    end
  end
  game.stats.garbage_left = math.ceil(rows / game.rules.scale)
  if rows == 0 then game:win() end
end

local function bury(game)
  local scale = game.rules.scale
  local columns = math.max(game.width // scale, 2)
  local gap = math.random(columns) - 1
  for _ = 1, math.min(game.options.rows, game.height // scale // 2) do
    gap = (gap + math.random(columns - 1)) % columns
    local row = ("#"):rep(gap * scale) .. ("."):rep(scale) .. ("#"):rep(game.width)
    for _ = 1, scale do game:insert_row(0, row:sub(1, game.width)) end
  end
  count_garbage(game)
end

---@type mino.Rules
return {
  kind = "mode",
  name = "Dig",
  description = "Dig through ten rows of garbage as fast as you can.",
  options = { rows = 10 },
  clear = modify(function(_, rules) return rules.clear or true end), -- even where rows would stay
  countdown = "3s",
  record = "time",
  on = { start = { garbage = bury }, clear = { garbage = count_garbage } },
}
