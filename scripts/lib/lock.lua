-- Lock policies: when a resting piece is fixed. Each hears what happens to the piece and runs the
-- engine's timer. What they remember is in the timer too, so a bot can try moves out on a copy.
-- All but `play_time` and an unlimited `move_reset` fix a piece that kicks have lifted 100 times.

local lock = {}

local MAX_LIFTS = 100

---Kicks could lift a piece as fast as it falls, for ever. After so many it drops and is fixed.
---@param game mino.Game
local function count_lift(game)
  local timer = game.timer
  timer.lifts = timer.lifts + 1
  if timer.lifts < MAX_LIFTS then return end
  repeat until not game:move(0, -1)
  game:lock()
end

---Counts while the piece rests, and waits while it does not.
---@param game mino.Game
local function count_on_ground(game)
  local timer = game.timer
  if not game.piece.resting then
    timer:pause()
  elseif timer.paused then
    timer:resume()
  elseif not timer.running then
    timer:start()
  end
end

---Once the piece has landed, a shift or turn restarts the timer, `lock.resets` times. With those
---spent it locks as soon as it rests. Getting lower than ever before gives them all back.
---@type mino.Policy
function lock.move_reset(game, motion)
  if motion == "blocked" then return end
  local timer = game.timer
  if motion == "lift" then return timer:pause() end

  local landed, limit = not timer.stopped, game.rules.lock.resets
  local restarts, resets = not landed, nil
  if motion ~= "land" then
    if motion == "shift" and not landed then return end
    local piece = game.piece
    if motion == "turn" and limit and piece.kick_y > 0 then count_lift(game) end
    local bottom = piece.bottom
    if motion == "spawn" or bottom < timer.mark then
      timer.mark = bottom
      if not landed then return end
      timer.resets, resets, restarts = 0, 0, true
      if not piece.resting then return timer:stop() end
    elseif not landed then
      return
    else
      resets = timer.resets
      if motion ~= "fall" and resets ~= limit then
        resets = resets + 1
        timer.resets = resets
        timer:start()
      end
      if not piece.resting then return timer:pause() end
    end
  end

  if restarts then timer:start() else timer:resume() end
  if limit and limit > 0 and (resets or timer.resets) == limit then game:lock() end
end

---Only moving down restarts the timer.
---@type mino.Policy
function lock.step_reset(game, motion)
  if motion == "fall" then game.timer:stop() end
  if motion == "turn" and game.piece.kick_y > 0 then count_lift(game) end
  count_on_ground(game)
end

---No delay: a step down that fails fixes the piece.
---@type mino.Policy
function lock.when_blocked(game, motion)
  if motion == "blocked" then game:lock() end
  if motion == "turn" and game.piece.kick_y > 0 then count_lift(game) end
end

---A step down that fails starts the timer, and any shift or turn calls it off. But the count is
---refilled only at the end of a tick, so a move and a failed step within one tick gain nothing.
---@type mino.Policy
function lock.play_time(game, motion)
  local timer = game.timer
  if (motion == "shift" or motion == "turn") and timer.running then
    timer:pause()
    timer.mark = game.tick
  elseif motion == "blocked" and timer.paused and timer.mark == game.tick then
    timer:resume()
  elseif motion == "blocked" and not timer.running then
    timer:start()
  end
end

---Adds to a policy that Down locks a resting piece at once.
---@param policy mino.Policy
---@return mino.Policy
function lock.down_locks(policy)
  return function(game, motion, cause)
    if motion == "blocked" and cause == "down" then game:lock() end
    policy(game, motion, cause)
  end
end

return lock
