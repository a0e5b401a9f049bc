-- Scoring and levels. All of it copes with any number of lines at once.

local score = {}

---The points for so many lines. Past the table's end each line adds what its last one did.
---@param points integer[]
---@param lines integer
---@return integer
function score.lookup(points, lines)
  local last = #points
  if lines <= last then return points[lines] or 0 end
  return points[last] + (lines - last) * (points[last] - (points[last - 1] or 0))
end

---Points by lines, times the level before the clear.
---@param points integer[]
---@return mino.Scorer
function score.by_level(points)
  return function(game, event) return score.lookup(points, event.lines) * game.level end
end

---A listener for `on.clear`: one level up for every so many lines.
---@param lines integer
---@return fun(game: mino.Game)
function score.level_every(lines)
  return function(game)
    local earned = game.rules.level + game.lines // lines
    if earned > game.level then game.level = earned end
  end
end

return score
