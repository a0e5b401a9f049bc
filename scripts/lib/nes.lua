-- The NES's program where it does more than the keys of a rule file can say: its pad, its frames
-- between pieces, and its faults.

local nes = {}

---After a lock the rows from the piece down are drawn again, four in a frame.
---@param event mino.LockEvent
---@return integer frames that the screen takes to catch up
local function redraw_frames(event)
  return 1 + math.max(math.min((event.piece.y + 3) // 4, 4), 0)
end

---The frame in which the next piece appears, by the program's own steps.
---@param tick integer of the lock
---@param redraw integer
---@param clears boolean
---@param lost table<integer, true> frames in which it does nothing
---@return integer
local function spawn_frame(tick, redraw, clears, lost)
  local function run(frame) return lost[frame] and frame + 1 or frame end
  local checked = run(run(tick + redraw) + redraw)
  for _ = 2, 4 do checked = run(checked + 1) end
  -- Five steps of animation, each on every fourth frame.
  local shown = clears and checked + 20 - (checked - 1) % 4 or checked
  local ready = run(clears and shown or shown + 1)
  for _ = 1, 3 do ready = run(ready + 1) end
  return run(math.max(ready, shown + 5))
end

---For `delays`: 10 to 18 frames by the row, and 17 to 20 more for a clear.
nes.delays = {
  entry = function(_, event) return spawn_frame(0, redraw_frames(event), false, {}) end,
  clear = function(game, event)
    local tick, redraw = game.tick, redraw_frames(event)
    return spawn_frame(tick, redraw, true, {}) - spawn_frame(tick, redraw, false, {})
  end,
}

---What the rows of a soft drop add to a score. They are added in binary to two decimal digits.
---@param score integer
---@param rows integer
---@return integer
function nes.drop_points(score, rows)
  if rows <= 0 then return 0 end
  local digits = score % 100
  local byte = digits // 10 * 16 + digits % 10 + rows
  local sum = byte // 16 * 10 + byte % 16
  return (sum < 100 and sum or sum - sum % 10) - digits
end

---@param game mino.Game
---@param event mino.LockEvent
---@return boolean
local function clears_top_row(game, event)
  return game.height == 20 and event.rows[#event.rows] == 19
end

---For `credit`. A clear of the top row takes the bottom row with it, which counts too.
---@param game mino.Game
---@param event mino.LockEvent
---@return integer
function nes.credit(game, event)
  return #event.rows + (clears_top_row(game, event) and #event.rows < 4 and 1 or 0)
end

---The pad is read once a frame, so only how it stands after the tick's inputs counts.
---@param game mino.Game
---@param action mino.Action
---@return boolean
local function is_down(game, action)
  return (game:held(action) or game:pressed(action)) and not game:released(action)
end

---Left, Right and Down alone end a frame early, and the next is lost.
---@return table<integer, true> lost ticks
---@return table on
local function lost_frames()
  local lost, watching, charge = {}, false, 0
  local locked, redraw, clears = 0, 0, false

  local function watch(game)
    watching = game:held("left") and game:held("right") and game:held("down")
    if lost[game.tick] then
      game.charge = charge
    elseif watching and not game:held("cw") and not game:held("ccw") then
      local due = spawn_frame(locked, redraw, clears, lost)
      lost[game.tick + 1], charge = true, game.charge
      game.fall_count = game.fall_count - 1
      if game.delay > 0 then
        game.delay = game.delay + spawn_frame(locked, redraw, clears, lost) - due
      end
    end
    if watching then game:after(1, watch) end
  end

  return lost, {
    press = function(game)
      if watching or not (game:held("left") and game:held("right") and game:held("down")) then
        return
      end
      watching = true
      game:after(0, watch)
    end,
    lock = function(game, event)
      locked, redraw, clears = game.tick, redraw_frames(event), event.lines > 0
      for tick in pairs(lost) do lost[tick] = nil end
    end,
  }
end

local TURNS = { cw = { ["0"] = "R", R = "2", ["2"] = "L", L = "0" }, ccw = {} }
for from, to in pairs(TURNS.cw) do TURNS.ccw[to] = from end
local SIDES = { left = -1, right = 1 }

---Cells that are fixed above the board go unseen, but stay in the way for good.
---@return fun(game: mino.Game, action: mino.Action): boolean blocks
---@return table on
local function stray_cells()
  local strays ---@type table<integer, true>?

  local function blocks(game, action)
    local piece = strays and game.piece and game.piece:copy()
    if not (strays and piece and (SIDES[action] or TURNS[action])) then return false end
    if SIDES[action] then
      piece.x = piece.x + SIDES[action]
    else
      piece.orientation = TURNS[action][piece.orientation]
    end
    for _, cell in ipairs(piece:cells()) do
      if strays[cell.y * 100 + cell.x] then return true end
    end
    return false
  end

  local function fix(game, event)
    local piece = event.piece
    if piece.y + piece.size <= game.height or game.rules.board.hidden > 0 then return end
    for _, cell in ipairs(piece:cells()) do
      if cell.y >= game.height then
        strays = strays or {}
        strays[cell.y * 100 + cell.x] = true
      end
    end
  end

  -- A clear of the top row moves all of memory down by a row, and these with it.
  local function sink(game, event)
    if not clears_top_row(game, event) then return end
    game:remove_row(0)
    local lower = {}
    for place in pairs(strays or {}) do lower[place - 100] = place >= 2100 or nil end
    strays = next(lower) and lower
  end

  return blocks, { lock = fix, clear = sink }
end

---The pad as the console reads it, on top of `handling.mutes`: any press shifts to the right while
---Right is down, and both turn buttons turn once, clockwise.
---@return fun(game: mino.Game, event: mino.AllowEvent): boolean allow
---@return table on the listeners that go with it, by event
function nes.pad()
  local lost, frames = lost_frames()
  local blocks, strays = stray_cells()

  local function allow(game, event)
    local action = event.action
    if lost[game.tick] or action == "ccw" and game:pressed("cw") then return false end
    if not SIDES[action] then return not blocks(game, action) end
    if is_down(game, "down") or action == "left" and game:pressed("right") then return true end
    local side = is_down(game, "right") and "right" or action
    if blocks(game, side) then
      game.charge = game:ticks(game.rules.handling.das)
      return false
    end
    if game:held("down") or action == "left" and game:held("right") then game:act(side) end
    return true
  end

  return allow, {
    press = { pad = frames.press },
    lock = { pad = frames.lock, strays = strays.lock },
    clear = { top_row = strays.clear },
  }
end

return nes
