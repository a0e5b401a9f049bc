-- The Game Boy's program where it does more than the keys of a rule file can say: its pad, the top
-- of its board, and its end.

local gameboy = {}

---@param game mino.Game
---@param action mino.Action
---@return boolean
local function is_down(game, action)
  return game:held(action) or game:pressed(action)
end

---For `handling.soft_drop`: a step in every tick, of which `pad` allows each third. Any other speed
---is taken as it is.
gameboy.soft_drop = "3/3G"

---The pad. Down works once it has been pressed alone since the last lock, and then stops gravity's
---count. Both turn buttons turn once, counter-clockwise.
---@return fun(game: mino.Game, event: mino.AllowEvent): boolean allow
---@return table on the listeners that go with it, by event
---@return fun(game: mino.Game): integer dropped the rows of the soft drop that is under way
function gameboy.pad()
  local armed, cleared, held_at, next_step, run = true, false, 0, 0, 0

  local function allow(game, event)
    if event.action ~= "down" then return event.action ~= "cw" or not game:pressed("ccw") end
    if not event.repeated then
      if is_down(game, "left") or is_down(game, "right") then return true end -- held, but muted
      armed = true
    end
    if not (armed and game.piece) then return armed end

    local tick = game.tick
    if held_at < tick - 1 then run = 0 end
    if held_at < tick then game.fall_count = game.fall_count - 1 end
    held_at = tick
    if tick < next_step then return false end
    if game.rules.handling.soft_drop == gameboy.soft_drop then next_step = tick + 3 end
    return true
  end

  local on = {}
  function on.fall(_, event)
    if event.cause == "down" then run = run + event.rows end
  end
  function on.lock(game, event)
    armed, cleared, run = false, event.cells > 0, 0
    if not (game:held("left") or game:held("right")) then game.charge = 0 end
  end
  function on.spawn(_, event) -- a press between pieces counts, but not after a clear
    if cleared and not event.held then armed = false end
  end

  return allow, on, function(game) return held_at == game.tick and run or 0 end
end

---For `clear`. The top two rows are never checked.
---@param game mino.Game
---@param event mino.LockEvent
---@return integer[]
function gameboy.clear(game, event)
  local rows = event.rows
  while #rows > 0 and rows[#rows] >= game.height - 2 do table.remove(rows) end
  return rows
end

---For `settle`. Hidden rows never move, and each line but the last leaves a copy of the top row.
---@param game mino.Game
---@param event mino.LockEvent
function gameboy.settle(game, event)
  local top = game.height - 1
  for i = #event.rows, 1, -1 do
    game:remove_row(event.rows[i])
    if game.top >= top then
      game:insert_row(top)
      for x = 0, game.width - 1 do game:set(x, top, i > 1 and game:cell(x, top - 1) or nil) end
    end
  end
end

---The game ends when a second piece is fixed where it appeared, whether it overlaps others or not.
---@return fun(game: mino.Game, event: mino.TopOutEvent): boolean top_out
---@return table on the listeners that go with it, by event
function gameboy.ending()
  local x, y, stuck = 0, 0, false

  local function top_out(_, event)
    return event.cause == "push" or event.cause == "overlap" and stuck
  end

  local on = {}
  function on.spawn(_, event)
    x, y = event.piece.x, event.piece.y
  end
  -- The engine asks `top_out` only if there is an overlap. Asking it here lets `zen` have its say.
  function on.lock(game, event)
    local piece, ends = event.piece, game.rules.top_out or top_out
    if piece.x ~= x or piece.y ~= y or game.top == 0 then return end
    if stuck and ends(game, { cause = "overlap", piece = piece }) then game:lose("block out") end
    stuck = true
  end

  return top_out, on
end

return gameboy
