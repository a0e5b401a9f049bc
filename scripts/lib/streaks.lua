-- How a combo and a run of back-to-back clears look and sound. Whoever scores them counts them, and
-- each count leaves out the clear that began it.

local streaks = {}

local SCALE = { 0, 2, 4, 5, 7, 9, 11, 12, 14, 16, 17, 19, 21, 23, 24 } -- major, in semitones
local WARMTH = { "#6fc7ff", "#6fdc9a", "#ffd166", "#ff9f5a", "#ff7373" }

---The sounds of a clear. Each count is a note higher than the one before.
---@param game mino.Game
---@param combo integer
---@param back_to_back integer
---@param before integer the back-to-back count before this clear
function streaks.sound(game, combo, back_to_back, before)
  if combo > 0 then game:sound("combo", SCALE[math.min(combo, #SCALE)]) end
  if back_to_back > 0 then
    game:sound("streak", SCALE[math.min(back_to_back, 8)])
  elseif before > 0 then
    game:sound("break")
  end
end

---@param pen mino.Pen
---@param x number
---@param y number
---@param label string
---@param count integer
local function badge(pen, x, y, label, count)
  if count <= 0 then return end
  local heat = math.min((count + 1) // 2, #WARMTH)
  pen:text(x, y + 1.05, label, WARMTH[heat], 0.6)
  pen:text(x, y + 0.1, "×" .. count, WARMTH[heat], 0.95 + 0.05 * heat)
end

---Shows those counts that are above 0 over the board's top corners, larger and warmer as they grow.
---@param game mino.Game
---@param pen mino.Pen
---@param combo integer
---@param back_to_back integer
function streaks.draw(game, pen, combo, back_to_back)
  local board = game.rules.board
  local y = game.height - (board.ceiling and math.max(2 - board.hidden, 0) or 0)
  local inset = math.min((game.width - 4) / 6, 0.8)
  badge(pen, inset, y, "B2B", back_to_back)
  badge(pen, game.width - 1 - inset, y, "Combo", combo)
end

return streaks
