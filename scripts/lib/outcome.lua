-- Who wins a match. A game that ends sends its result to all, and each seat ranks the results by
-- `options.merit`. It is what they say that counts, not when they come, so the lag has no say.

local outcome = {}

---@class outcome.Result
---@field tick integer in which the game ended
---@field won boolean whether it had reached its goal
---@field score number

local FOREVER = 1 << 52

---For `options.merit`: the first to reach the goal is best, and failing that the last to go out.
---@param result outcome.Result
---@return number
function outcome.by_time(_, result) return result.won and FOREVER - result.tick or result.tick end

---For `options.merit`: by time where the rules' `record` is a time, and otherwise by score.
---@param game mino.Game
---@param result outcome.Result
---@return number
function outcome.by_record(game, result)
  return game.rules.record == "time" and outcome.by_time(game, result) or result.score
end

---@param game mino.Game
---@param results table<integer, outcome.Result>
---@return number best the highest merit among the other seats' results
---@return boolean all whether none of them is missing
local function to_beat(game, results)
  local best, count = -math.huge, 0
  for seat, result in pairs(results) do
    if seat ~= game.seat then
      best, count = math.max(best, game.options.merit(game, result)), count + 1
    end
  end
  return best, count == game.seats - 1
end

---For `on.lock`: ends a game that is sure to win, or has no hope left.
---@param game mino.Game
function outcome.judge(game)
  local results = game.kept.results
  if not results then return end
  local merit, best, all = game.options.merit, to_beat(game, results)
  if all and merit(game, { tick = game.tick, won = false, score = game.score }) > best then
    game:win("won the match")
  elseif merit(game, { tick = game.tick, won = true, score = math.huge }) < best then
    game:lose("beaten")
  end
end

---A game that is over may have ended as it did only because it had not heard yet.
---@param game mino.Game
---@param results table<integer, outcome.Result>
local function correct(game, results)
  local own, best, all = game.options.merit(game, results[game.seat]), to_beat(game, results)
  if own < best then
    if game.won then game:lose("beaten") end
  elseif all and own == best then
    game:lose("draw")
  elseif all and not game.won then
    game:win("won the match")
  end
end

---For `on.over`. A seat sends its result to itself too, since only `on.late` can change it.
---@param game mino.Game
function outcome.report(game)
  if game.seats == 1 then return end
  local result = { kind = "result", tick = game.tick, won = game.won, score = game.score }
  game:send(result)
  game:send(result, game.seat)
end

---For both `on.receive` and `on.late`.
---@param game mino.Game
---@param event mino.ReceiveEvent
function outcome.hear(game, event)
  if event.message.kind ~= "result" then return end
  if type(event.message.tick) ~= "number" then
    error(('seat %d sent a message of kind "result", which is the libraries\' own; give yours '
      .. "another kind"):format(event.from), 0)
  end
  local results = game.kept.results or {}
  game.kept.results, results[event.from] = results, event.message
  if game.phase ~= "over" then
    if game.seats > 2 then game:announce(("Seat %d is done"):format(event.from)) end
    outcome.judge(game)
  elseif results[game.seat] then
    correct(game, results)
  end
end

return outcome
