-- Kicks that follow the held direction: a blocked turn tries that side before the usual kicks.

---@type mino.Rules
return {
  name = "Steer",
  description = "Hold a direction to choose the side that a turn kicks to.",
  turn = modify(function(turn)
    return function(game, event)
      local side = (game:held("right") and 1 or 0) - (game:held("left") and 1 or 0)
      local steered = side ~= 0
        and event.piece:kick { { 0, 0 }, { side, 0 }, { side, -1 }, { side, 1 }, { 2 * side, 0 } }
      return steered or turn(game, event)
    end
  end),
}
