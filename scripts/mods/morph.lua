-- A turn that changes the piece: clockwise into the next by name, otherwise into the one before.

---@type mino.Rules
return {
  name = "Morph",
  description = "Every turn changes the piece into another.",
  turn = modify(function(turn)
    return function(game, event)
      local piece, names = event.piece, game.pieces
      local own = piece.name
      local step = event.action == "cw" and 1 or -1
      for i, name in ipairs(names) do
        if name == own then piece.name = names[(i - 1 + step) % #names + 1] end
      end
      local morphed = turn(game, event)
      if morphed then return morphed end
      piece.name = own -- the other piece has no room here
      return turn(game, event)
    end
  end),
}
