-- What games after the Guideline score: T-spins, back-to-back, combos, perfect clears and drops.

local score = require "mino.score"
local streaks = require "mino.streaks"

local modern = {}

---The corners of a T's box that it points between, then the two behind it.
local CORNERS = {
  ["0"] = { { 0, 2 }, { 2, 2 }, { 0, 0 }, { 2, 0 } },
  ["R"] = { { 2, 2 }, { 2, 0 }, { 0, 2 }, { 0, 0 } },
  ["2"] = { { 2, 0 }, { 0, 0 }, { 2, 2 }, { 0, 2 } },
  ["L"] = { { 0, 0 }, { 0, 2 }, { 2, 0 }, { 2, 2 } },
}

---Three corners make a T-spin, and both front ones a full one. So does the kick one across and two
---down, wherever a table lists it. (Some games promote any fifth kick.)
---@param game mino.Game
---@param event mino.SpinEvent
---@return string?
function modern.t_spin(game, event)
  local piece = event.piece
  local own = game.rules.pieces[piece.name]
  if (own.like or piece.name) ~= "T" then return nil end
  local scale = own.scale or game.rules.scale
  local front, all = 0, 0
  for i, corner in ipairs(CORNERS[piece.orientation]) do
    if game:filled(piece.x + corner[1] * scale, piece.y + corner[2] * scale) then
      front, all = front + (i <= 2 and 1 or 0), all + 1
    end
  end
  if all < 3 then return nil end
  local deep = math.abs(piece.kick_x) == scale and piece.kick_y == -2 * scale
  return (front == 2 or deep) and "full" or "mini"
end

local POINTS = {
  plain = { [0] = 0, 100, 300, 500, 800 },
  mini = { [0] = 100, 200, 400 },
  full = { [0] = 400, 800, 1200, 1600 },
}
local PERFECT, PERFECT_BACK_TO_BACK = { 800, 1200, 1800, 2000 }, 3200
local CLEARS = { "Single", "Double", "Triple", "Quad" }

---@param game mino.Game
---@param piece string
---@param spin string
---@param lines integer
local function announce_spin(game, piece, spin, lines)
  local clear = CLEARS[lines] or lines > 0 and lines .. " lines"
  local name = game.rules.pieces[piece].like or piece
  local text = (spin == "mini" and "Mini " or "") .. name .. "-spin"
  local rank = clear and spin ~= "mini" and 3 or 2
  game:announce(clear and text .. " " .. clear:lower() or text, rank)
  game:sound("spin", rank == 3 and 2 * math.min(lines, 4) or -3)
end

local scorers = 0

---A scorer. It leaves `combo` and `back_to_back` in the event for the listeners.
---@return mino.Scorer
function modern.scorer()
  scorers = scorers + 1
  local name, run = "scorer " .. scorers, nil
  return function(game, event)
    if not run then
      run = game.kept[name] or { combo = -1, streak = 0 }
      game.kept[name] = run
    end
    local lines, spin = event.lines, event.spin
    if lines == 0 then
      run.combo, event.combo, event.back_to_back = -1, 0, false
      if not spin then return 0 end
      announce_spin(game, event.piece.name, spin, 0)
      return (POINTS[spin] or POINTS.full)[0] * game.level
    end

    local combo, before = run.combo + 1, run.streak
    local streak = (lines >= 4 or spin) and before + 1 or 0
    local back_to_back = streak > 1
    run.combo, run.streak, event.combo, event.back_to_back = combo, streak, combo, back_to_back
    streaks.sound(game, combo, streak - 1, before - 1)

    local points = score.lookup(POINTS[spin or "plain"] or POINTS.full, lines)
    if back_to_back then
      points = points * 3 // 2
      game:announce("Back-to-back", 1)
    end
    if spin then
      announce_spin(game, event.piece.name, spin, lines)
    elseif lines >= 4 then
      game:announce(CLEARS[lines] or lines .. " lines", 3)
    end
    if combo > 0 then game:announce("Combo " .. combo, 1) end
    if event.empty then
      local best = lines >= 4 and back_to_back
      points = points + (best and PERFECT_BACK_TO_BACK or score.lookup(PERFECT, lines))
      game:announce("Perfect clear", 4)
      game:sound("perfect")
    end
    return (points + 50 * combo) * game.level
  end
end

---A listener for `on.draw`: the scorer's combo and back-to-back, for as long as they last.
---@param game mino.Game
---@param pen mino.Pen
function modern.draw_streaks(game, pen)
  for number = scorers, 1, -1 do
    local run = game.kept["scorer " .. number]
    if run then return streaks.draw(game, pen, run.combo, run.streak - 1) end
  end
end

local DROP_POINTS = { down = 1, sonic = 1, drop = 2 }

---A listener for `on.fall`: a point a row for a soft drop, and two for a hard one.
---@param game mino.Game
---@param event mino.FallEvent
function modern.drop_points(game, event)
  local points = DROP_POINTS[event.cause]
  if points then game.score = game.score + event.rows * points end
end

return modern
