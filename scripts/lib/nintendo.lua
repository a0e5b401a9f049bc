-- What the NES and Game Boy games share: the pieces, the score and the end of the game.

local score = require "mino.score"

local nintendo = {}

---For `pieces`: the seven tetrominoes as the NES turns them.
nintendo.pieces = {
  T = { color = "#e8ecf4", shape = { "...", "###", ".#." } },
  J = { color = "#2f6bff", shape = { "...", "###", "..#" } },
  L = { color = "#4fc3ff", shape = { "...", "###", "#.." } },
  O = { color = "#e8ecf4", shape = { "##", "##" } },
  S = { color = "#2f6bff", shapes = [[
    ... .#.
    .## .##
    ##. ..# ]] },
  Z = { color = "#4fc3ff", shapes = [[
    ... ..#
    ##. .##
    .## .#. ]] },
  I = { color = "#e8ecf4", shapes = [[
    .... ..#.
    .... ..#.
    #### ..#.
    .... ..#. ]] },
}

---A new piece may overlap the stack. The game ends when one is fixed so.
---@param _ mino.Game
---@param event mino.TopOutEvent
---@return boolean
function nintendo.top_out(_, event)
  return event.cause == "overlap" or event.cause == "push"
end

---Lines score by the level after them, and the unbroken soft drop that ends in the lock scores a
---point a row. (The originals' faulty decimal arithmetic on long drops is left out.)
---@param level_at fun(game: mino.Game): integer the level that the game's lines have earned
---@return mino.Scorer score
---@return table on the listeners that go with it
function nintendo.scoring(level_at)
  local run = 0
  local function points(game, event)
    local dropped = event.chain == 1 and game:held("down") and run or 0
    local lines = score.lookup({ 40, 100, 300, 1200 }, event.lines) * (level_at(game) + 1)
    return math.max(math.min(lines + dropped, 999999 - game.score), 0)
  end
  local function break_run(_, event)
    if event.action ~= "cw" and event.action ~= "ccw" then run = 0 end
  end
  local function extend_run(_, event)
    if event.cause == "down" then run = run + event.rows end
  end
  return points, {
    spawn = { soft_run = break_run },
    press = { soft_run = break_run },
    fall = { soft_run = extend_run },
    clear = { level = function(game) game.level = math.max(game.level, level_at(game)) end },
  }
end

return nintendo
