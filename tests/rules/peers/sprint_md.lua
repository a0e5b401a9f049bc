-- Sprint MD: 40 lines, while each new piece is turned for you and the turn keys work only once.
-- Every ten lines the board loses a column.
local TURNS = { "cw", "ccw", "flip" }
local IS_TURN = { cw = true, ccw = true, flip = true }
local spent = false

return {
  kind = "mode", name = "Sprint MD", extends = "sprint",
  allow = function(game, event)
    if not IS_TURN[event.action] or not game.piece then return true end
    local allowed = not spent
    spent = true
    return allowed
  end,
  on = {
    spawn = function(game)
      spent = false
      game:act(TURNS[math.random(#TURNS)])
    end,
    clear = function(game)
      game:resize(game.rules.board.width - math.min(game.lines // 10, 3), game.height)
    end,
  },
}
